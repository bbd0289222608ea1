use crate::args::SceneArgs;
use crate::{stopwatch, terminal};
use std::hint::black_box;
use voxel13h::flight::Flight;
use voxel13h::math::VectorLevel;
use voxel13h::style::Stage;
use voxel13h::{Controls, Frame, Kernel, Mode, Scene, Shot, Style};

/// Time the kernels against each other, on one thread
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  voxel13h bench
  voxel13h bench --classic --mode 1024x768 --map alps

Without --mode it runs 320x200 and 640x480, without a style both, and without --vector every level of this CPU.")]
pub struct Args {
    /// How many frames of the hands-off flight to time
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u16).range(1..))]
    frames: u16,
    #[command(flatten)]
    scene: SceneArgs,
}

/// The timed frames are this many ticks apart, so that they cover a good part of the world.
const STRIDE: usize = 16;
/// One ray for each pixel is so slow that it gets only every so many frames.
const PER_PIXEL_STRIDE: usize = 30;

pub fn run(args: Args) -> anyhow::Result<()> {
    let (overrides, scene, mut loader) = (args.scene.overrides()?, args.scene.scene()?, args.scene.loader());
    let levels = args.scene.vector.map_or_else(VectorLevel::available, |level| vec![level]);
    terminal::print(format_args!(
        "{:<9}{:<10}{:<14}{:>12}{:>22}\n",
        "style", "mode", "kernel", "µs a frame", "speed over reference"
    ))?;
    for style in overrides.style.map_or(vec![Style::Classic, Style::Demo], |style| vec![style]) {
        for mode in overrides.mode.map_or(vec![Mode::M320x200, Mode::M640x480], |mode| vec![mode]) {
            let stage = loader.stage(&Scene { mode, style, ..scene.clone() })?;
            let mut flight = Flight::new(&stage);
            let shots = std::iter::repeat_with(|| flight.advance(&stage, Controls::default()));
            let shots: Vec<_> = shots.step_by(STRIDE).take(args.frames.into()).collect();
            let few: Vec<_> = shots.iter().copied().step_by(PER_PIXEL_STRIDE).collect();

            let reference = (Kernel::Reference, VectorLevel::default());
            let kernels: Vec<_> =
                [reference].into_iter().chain(levels.iter().rev().map(|&level| (Kernel::Fast, level))).collect();
            let times = time(&stage, &shots, &kernels, 7);
            let slow = time(&stage, &few, &[reference, (Kernel::PerPixel, reference.1)], 2);
            let row = |name: String, seconds: f64, ratio: f64| {
                let digits = if ratio < 0.1 { 3 } else { 2 };
                terminal::print(format_args!(
                    "{style:<9}{mode:<10}{name:<14}{:>12.1}{ratio:>21.digits$}x\n",
                    seconds * 1e6
                ))
            };
            for (&(kernel, level), &seconds) in kernels.iter().zip(&times) {
                row(
                    if kernel == Kernel::Fast { format!("{kernel} {level}") } else { kernel.to_string() },
                    seconds,
                    times[0] / seconds,
                )?;
            }
            row(Kernel::PerPixel.to_string(), slow[1], slow[0] / slow[1])?;
        }
    }
    Ok(())
}

/// The seconds that a frame takes on each kernel.
fn time(stage: &Stage, shots: &[Shot], kernels: &[(Kernel, VectorLevel)], rounds: usize) -> Vec<f64> {
    let job = |&(kernel, level)| {
        let mut frame = Frame::new(stage.mode());
        move || shots.iter().for_each(|shot| stage.draw(shot, kernel, level, black_box(&mut frame)))
    };
    let mut jobs: Vec<_> = kernels.iter().map(job).collect();
    let mut jobs: Vec<_> = jobs.iter_mut().map(|job| job as &mut dyn FnMut()).collect();
    stopwatch::race(rounds, &mut jobs).into_iter().map(|seconds| seconds / shots.len() as f64).collect()
}
