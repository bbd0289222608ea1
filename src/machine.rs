//! The facade: a flight, a renderer and the card that they draw on.

use crate::color::{self, Fit, Palette};
use crate::flight::{Controls, Flight};
use crate::math::VectorLevel;
use crate::raycast::Kernel;
use crate::style::{Shot, Stage};
use crate::vga::{Dac, DacBits, Frame};
use std::sync::Arc;

/// What goes into the DAC. None of it changes an index.
#[derive(Clone, Debug)]
pub struct Coloring {
    /// A palette to use instead of the world's own.
    pub palette: Option<Palette>,
    /// How that palette is dealt out to the world's indices.
    pub fit: Fit,
    /// Whether cycling ranges move.
    pub cycle: bool,
    /// The DAC's width.
    pub bits: DacBits,
}

impl Default for Coloring {
    fn default() -> Self {
        Self { palette: None, fit: Fit::Auto, cycle: true, bits: DacBits::Six }
    }
}

/// Turns shots into frames and DAC contents. It has no state that drawing changes, so threads can share it.
#[derive(Clone)]
pub struct Renderer {
    stage: Arc<Stage>,
    palette: Palette,
    fit: Option<Fit>,
    dac: Dac,
    /// Which kernel draws.
    pub kernel: Kernel,
    /// Which vector instructions the fast kernel uses.
    pub level: VectorLevel,
}

impl Renderer {
    /// A renderer on the fast kernel, at the CPU's best vector level.
    pub fn new(stage: impl Into<Arc<Stage>>, coloring: &Coloring) -> Self {
        let stage = stage.into();
        let fitted =
            coloring.palette.as_ref().map(|new| color::fit(stage.palette(), stage.index_weights(), new, coloring.fit));
        let fit = fitted.as_ref().map(|fitted| fitted.chosen);
        let palette = fitted.map_or_else(|| stage.palette().clone(), |fitted| fitted.palette);
        let palette = if coloring.cycle { palette } else { palette.with_cycles([]) };
        let mut dac = Dac::new(coloring.bits);
        dac.load(palette.table());
        Self { stage, palette, fit, dac, kernel: Kernel::Fast, level: VectorLevel::default() }
    }

    /// What it draws.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// The colours that its DAC holds at tick 0, and the ranges of them that move.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The fit that was used, if the palette is not the world's own.
    pub fn fit(&self) -> Option<Fit> {
        self.fit
    }

    /// Sets every pixel of `frame`, and its mode if that differs.
    pub fn draw(&self, shot: &Shot, frame: &mut Frame) {
        self.stage.draw(shot, self.kernel, self.level, frame);
    }

    /// A new frame of `shot`.
    pub fn frame(&self, shot: &Shot) -> Frame {
        let mut frame = Frame::new(self.stage.mode());
        self.draw(shot, &mut frame);
        frame
    }

    /// The DAC at the time of `shot`.
    pub fn dac(&self, shot: &Shot) -> Dac {
        let mut dac = self.dac.clone();
        if !self.palette.cycles().is_empty() {
            let (mut colors, time) = (*self.palette.table(), self.stage.duration(shot.tick));
            self.palette.cycles().iter().for_each(|cycle| cycle.rotate(&mut colors, time));
            dac.load(&colors);
        }
        dac
    }
}

/// The whole demo without a window: advance it a tick, draw the shot, and read the card.
#[derive(Clone)]
pub struct Machine {
    renderer: Renderer,
    flight: Flight,
    frame: Frame,
    dac: Dac,
}

impl Machine {
    /// A machine at the start of its flight, with a blank frame.
    pub fn new(renderer: Renderer) -> Self {
        let (flight, frame) = (Flight::new(&renderer.stage), Frame::new(renderer.stage.mode()));
        Self { dac: renderer.dac.clone(), renderer, flight, frame }
    }

    /// Flies one tick. This is cheap, and draws nothing.
    pub fn advance(&mut self, controls: Controls) -> Shot {
        self.flight.advance(&self.renderer.stage, controls)
    }

    /// Draws a shot, or a [`Camera`](crate::Camera) as a still, and sets the DAC for it.
    pub fn draw(&mut self, shot: impl Into<Shot>) -> &Frame {
        let shot = shot.into();
        self.renderer.draw(&shot, &mut self.frame);
        self.dac = self.renderer.dac(&shot);
        &self.frame
    }

    /// The frame last drawn.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The DAC that goes with it.
    pub fn dac(&self) -> &Dac {
        &self.dac
    }

    /// The flight.
    pub fn flight(&self) -> &Flight {
        &self.flight
    }

    /// The renderer, for drawing shots on other threads.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }
}
