//! `diff`, `trace`, `kit` and golden files.

use crate::support::{Sandbox, column};
use voxel13h::check::golden;
use voxel13h::color::{Palette, Rgb};
use voxel13h::formats::picture::{self, Indexed, PictureFormat};
use voxel13h::{Camera, Scene};

const SHOT: &str = "--input first-frame.tsv --frame 1";

fn kit() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("kit -o .").ends(0);
    sandbox
}

#[test]
fn the_kit_is_whole_and_agrees_with_itself() {
    let kit = kit();
    assert!(
        kit.shell("voxel13h verify first-frame.tsv stills-*.tsv flight-backwards-320x200.tsv")
            .ends(0)
            .contains("8 of 8")
    );
    assert_eq!(
        format!("{:08x}", crc32fast::hash(&kit.read("first-frame.raw"))),
        column(&kit.text("first-frame.tsv"), "crc32")[0]
    );
    let log = kit.run("hash --input first-frame.tsv").ends(0);
    assert_eq!(format!("{:08x}", crc32fast::hash(&kit.read("maps/hills-dac.raw"))), column(&log, "dac")[0]);
    let world = ["heights", "colors", "dac"].map(|part| kit.read(format!("maps/hills-{part}.raw"))).concat();
    assert!(log.contains(&format!("# world-crc32: {:08x}", crc32fast::hash(&world))));
    assert!(kit.text("trig-320x200.tsv").contains("\n160\t3547\t2047\n"));

    kit.run("kit -o .").ends(0);
    kit.write("README.md", "my port");
    kit.run("kit -o .").refuses(&["README.md", "already"]);
    assert_eq!(kit.text("README.md"), "my port");
}

#[test]
fn diff_names_a_simple_cause() {
    let kit = kit();
    let ours = kit.read("first-frame.raw");
    let pixel = |x: usize, y: usize| ours[y.min(199) * 320 + x.min(319)];
    type Port<'a> = &'a dyn Fn(usize, usize) -> u8;
    let cases: [(Port, &str); 9] = [
        (&|x, y| pixel(x, 199 - y), "upside down"),
        (&|x, y| pixel(319 - x, y), "mirrored"),
        (&|x, y| pixel(x.min(318), y), "only the last column"),
        (&|x, y| pixel(x + 1, y), "shifted left"),
        (&|x, y| pixel(x.saturating_sub(1), y), "shifted right"),
        (&|x, y| pixel(x, y + 1), "shifted up"),
        (&|x, y| pixel(x, y.saturating_sub(1)), "shifted down"),
        (&|x, y| pixel((y * 320 + x) / 200, (y * 320 + x) % 200), "by columns"),
        (&|x, y| if (x, y) == (1, 0) { 9 } else { pixel(x, y) }, "label"),
    ];
    for (theirs, cause) in cases {
        kit.write("theirs.raw", (0..64_000).map(|at| theirs(at % 320, at / 320)).collect::<Vec<_>>());
        let out = kit.run(&format!("diff theirs.raw {SHOT}")).ends(1);
        assert!(out.contains(cause), "{cause}: {out}");
    }
}

#[test]
fn diff_counts_marks_and_leads_to_trace() {
    let kit = kit();
    let mut theirs = kit.read("first-frame.raw");
    (theirs[150 * 320 + 40], theirs[190 * 320 + 77]) = (250, 251);
    kit.write("theirs.bin", &theirs);
    let out = kit.run(&format!("diff theirs.bin {SHOT} -o diff.png")).ends(1);
    assert!(out.contains("2 of 64000 pixels differ") && out.contains("x 40, y 150") && !out.contains("cause"), "{out}");
    let marked = picture::decode(&kit.read("diff.png"), None).unwrap().to_rgb8();
    let magenta: Vec<_> = (0..64_000).filter(|&at| marked[at] == Rgb::hex(0xff00ff)).collect();
    assert_eq!(magenta, [150 * 320 + 40, 190 * 320 + 77]);

    // The traced spans, laid end to end, are the column.
    let table = kit.shell(out.split_once("trace it: ").unwrap().1).ends(0);
    let mut traced = Vec::new();
    for cells in table.lines().skip(3).map(|line| line.split('\t').collect::<Vec<_>>()).filter(|cells| cells[8] != "-")
    {
        traced
            .resize(cells[8].split_once('-').unwrap().1.parse::<usize>().unwrap() + 1, cells[5].parse::<u8>().unwrap());
    }
    traced.resize(200, 0);
    assert_eq!(traced, kit.read("first-frame.raw").chunks(320).rev().map(|row| row[40]).collect::<Vec<_>>());
    kit.run(&format!("trace {SHOT} --column 320")).refuses(&["0 to 319"]);
}

#[test]
fn diff_takes_pictures_at_any_whole_scale_and_in_any_palette_order() {
    let kit = kit();
    for flags in ["-o a.bmp", "--scale 3 -o a.pcx", "--scale 2 --aspect 4:3 -o a.gif"] {
        kit.run(&format!("render {SHOT} {flags}")).ends(0);
        kit.run(&format!("diff {} {SHOT}", flags.rsplit(' ').next().unwrap())).ends(0);
    }
    let ours = picture::decode(&kit.read("first-frame.png"), None).unwrap();
    let palette = Palette::new(ours.palette().unwrap().table().iter().rev().copied()).unwrap();
    let reordered = Indexed {
        width: 320,
        height: 200,
        pixels: kit.read("first-frame.raw").iter().map(|index| !index).collect(),
        palette,
    };
    kit.write("reordered.png", picture::encode(PictureFormat::Png, &reordered, (1, 1)).unwrap());
    kit.run(&format!("diff reordered.png {SHOT}")).ends(0);

    // A screenshot from a program that widens six bits with a plain shift.
    let doubled = ours
        .to_rgb8()
        .chunks(320)
        .flat_map(|row| [row, row])
        .flatten()
        .flat_map(|color| [color.0.map(|value| value & 0xfc); 2])
        .collect::<Vec<_>>();
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 640, 400);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(doubled.as_flattened()).unwrap();
    kit.write("screen.png", png);
    kit.run(&format!("diff screen.png {SHOT}")).ends(0);
    kit.run("diff screen.png --input first-frame.tsv --mode 800x600").refuses(&["screen.png", "640x400"]);
    kit.write("big.raw", vec![7; 640 * 480]);
    kit.run(&format!("diff big.raw {SHOT}")).refuses(&["big.raw", "--mode 640x480"]);
}

#[test]
fn a_golden_file_that_differs_leaves_the_actual_and_the_diff() {
    let (sandbox, mut machine) = (Sandbox::new(), Scene::classic().open().unwrap());
    let path = sandbox.path("view.png");
    machine.draw(Camera::new(10, 20, 950, 80, 0));
    assert!(golden(&machine, &path).unwrap_err().to_string().contains("VOXEL13H_UPDATE_GOLDEN=1"));
    std::fs::rename(sandbox.path("view.actual.png"), &path).unwrap();

    let mut recolored = Scene { palette: Some("night".into()), ..Scene::classic() }.open().unwrap();
    recolored.draw(Camera::new(10, 20, 950, 80, 0));
    assert!(golden(&recolored, &path).unwrap_err().to_string().contains("colours differ"));

    machine.draw(Camera::new(11, 20, 950, 80, 0));
    assert!(golden(&machine, &path).unwrap_err().to_string().contains("pixel(s) differ"));
    assert_eq!(sandbox.names(), ["view.actual.png", "view.diff.png", "view.png"]);

    machine.draw(Camera::new(10, 20, 950, 80, 0));
    golden(&machine, &path).unwrap();
    assert_eq!(sandbox.names(), ["view.png"]);
}

#[test]
fn the_environment_variable_updates_a_golden_file() {
    // A test cannot set a variable of its own process, so it runs itself again.
    if let Some(path) = std::env::var_os("GOLDEN_TO_WRITE") {
        let mut machine = Scene::classic().open().unwrap();
        machine.draw(Camera::new(10, 20, 950, 80, 0));
        return golden(&machine, path).unwrap();
    }
    let sandbox = Sandbox::new();
    let mut again = sandbox.command(std::env::current_exe().unwrap());
    again
        .arg("the_environment_variable_updates")
        .env("GOLDEN_TO_WRITE", "new/view.png")
        .env("VOXEL13H_UPDATE_GOLDEN", "1");
    crate::support::Ran::of(&mut again).ends(0);
    sandbox.run("diff new/view.png --classic --camera 10,20,950,80,0").ends(0);
}
