//! What is on the screen: the card's frame, the overlays on a copy of it, and fades of the DAC.

use super::input::Toggle;
use super::screenshot;
use crate::terminal;
use std::time::{Duration, Instant};
use voxel13h::color::Rgb;
use voxel13h::overlay::{Pen, Readings};
use voxel13h::vga::{Dac, DacBits};
use voxel13h::{Frame, Mode, Renderer, Shot};

pub struct Display {
    frame: Frame,
    overlaid: Frame,
    dac: Dac,
    /// The shot on the screen, unless something else has changed since it was drawn.
    shown: Option<Shot>,
    last_shot: Shot,
    page: Option<Toggle>,
    instruments: bool,
    paused: bool,
    /// With the time at which it goes.
    message: Option<(String, Instant)>,
    fade: Option<Fade>,
}

struct Fade {
    from: [Rgb; 256],
    /// Otherwise it is to the renderer's colours.
    to_black: bool,
    start: Instant,
    length: Duration,
}

impl Display {
    pub fn new() -> Self {
        let frame = Frame::new(Mode::default());
        Self {
            overlaid: frame.clone(),
            frame,
            dac: Dac::new(DacBits::Six),
            shown: None,
            last_shot: Shot::default(),
            page: None,
            instruments: false,
            paused: false,
            message: None,
            fade: None,
        }
    }

    /// Makes the next frame be drawn even if its shot is the same.
    pub fn touch(&mut self) {
        self.shown = None;
    }

    pub fn toggle(&mut self, toggle: Toggle) {
        match toggle {
            Toggle::Help | Toggle::Swatches => {
                (self.page, self.message) = ((self.page != Some(toggle)).then_some(toggle), None)
            }
            Toggle::Instruments => self.instruments ^= true,
            Toggle::Pause => self.paused ^= true,
        }
        self.touch();
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Shows a message for about as long as it takes to read.
    pub fn say(&mut self, text: impl ToString) {
        let text = text.to_string();
        let time = Duration::from_millis(1800 + 50 * text.len().min(160) as u64);
        self.message = Some((text, Instant::now() + time));
        self.touch();
    }

    /// Shows an error, and prints it too, since the screen has little room.
    pub fn complain(&mut self, error: impl std::fmt::Display) {
        terminal::error(&error);
        self.say(error);
    }

    /// Fades from the colours on the screen to the renderer's or, with `to_black`, to black.
    pub fn fade(&mut self, length: Duration, to_black: bool) {
        self.fade = Some(Fade { from: self.dac.colors(), to_black, start: Instant::now(), length });
    }

    /// Fades up from black.
    pub fn fade_in(&mut self, length: Duration) {
        self.dac.load(&[Rgb::BLACK; 256]);
        self.fade(length, false);
    }

    /// Saves the last frame, without overlays and in its settled colours.
    pub fn screenshot(&mut self, renderer: &Renderer) {
        match screenshot::save(&renderer.frame(&self.last_shot), &renderer.dac(&self.last_shot)) {
            Ok(name) => self.say(format_args!("saved {name}")),
            Err(error) => self.complain(error),
        }
    }

    /// The card's next output, or `None` if the screen already shows it.
    pub fn compose(
        &mut self,
        renderer: &Renderer,
        shot: &Shot,
        readings: Readings,
        now: Instant,
    ) -> Option<(&Frame, &Dac)> {
        let expired = self.message.take_if(|(_, until)| now >= *until).is_some();
        if self.shown.replace(*shot) == Some(*shot) && !expired && self.fade.is_none() {
            return None;
        }
        self.last_shot = *shot;
        renderer.draw(shot, &mut self.frame);
        self.dac = renderer.dac(shot);
        if let Some(Fade { from, to_black, start, length }) = self.fade {
            let amount = (now.saturating_duration_since(start).div_duration_f32(length) * 256.0) as u32;
            let to = if to_black { [Rgb::BLACK; 256] } else { self.dac.colors() };
            self.dac.load(&std::array::from_fn(|index| from[index].lerp(to[index], amount)));
            self.fade.take_if(|_| amount >= 256 && !to_black);
        }

        let message = self
            .message
            .as_ref()
            .map(|(text, _)| text.as_str())
            .or((self.paused && self.page.is_none()).then_some("paused"));
        if message.is_none() && self.page.is_none() && !self.instruments {
            return Some((&self.frame, &self.dac));
        }
        self.overlaid.clone_from(&self.frame);
        let mut pen = Pen::new(&mut self.overlaid, renderer.palette());
        match self.page {
            Some(Toggle::Help) => pen.help(),
            Some(_) => pen.swatches(),
            None if self.instruments => pen.instruments(renderer.stage(), readings),
            None => {}
        }
        message.into_iter().for_each(|text| pen.message(text));
        Some((&self.overlaid, &self.dac))
    }
}
