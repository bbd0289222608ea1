//! One tick's controls in, a new camera out.

mod autopilot;
mod classic;
mod controls;
mod glider;
mod survey;

pub use controls::{Controls, Key, Keys};

use crate::style::{Shot, Stage, Style};

/// A flight over a stage, by the rules of that stage's style.
#[derive(Clone, Debug)]
pub struct Flight {
    model: Model,
    shot: Shot,
}

#[derive(Clone, Debug)]
enum Model {
    Classic(classic::Craft),
    Demo(Box<glider::Glider>),
}

impl Flight {
    /// The start state.
    pub fn new(stage: &Stage) -> Self {
        let (camera, model) = match stage.style() {
            Style::Classic => {
                let craft = classic::Craft::new(stage);
                (craft.camera(), Model::Classic(craft))
            }
            Style::Demo => {
                let glider = glider::Glider::new(stage);
                (glider.camera(stage), Model::Demo(Box::new(glider)))
            }
        };
        Self { model, shot: camera.into() }
    }

    /// The flight on `stage` that follows this one. A demo flight goes on over the same world in another mode.
    pub fn carried_to(&self, stage: &Stage) -> Self {
        match (&self.model, stage.style()) {
            (Model::Demo(glider), Style::Demo) => {
                Self { model: self.model.clone(), shot: Shot { camera: glider.camera(stage), ..self.shot } }
            }
            _ => Self::new(stage),
        }
    }

    /// Flies one tick over the stage that the flight was made for.
    pub fn advance(&mut self, stage: &Stage, controls: Controls) -> Shot {
        let (label, camera) = match &mut self.model {
            Model::Classic(craft) => (craft.advance(stage, controls.keys), craft.camera()),
            Model::Demo(glider) => {
                glider.advance(stage, controls);
                (None, glider.camera(stage))
            }
        };
        self.shot = Shot { camera, tick: self.shot.tick.wrapping_add(1), label };
        self.shot
    }

    /// The shot of the last tick.
    pub fn shot(&self) -> Shot {
        self.shot
    }

    /// Cells a tick in the classic style, and cells a second in the demo.
    pub fn speed(&self) -> i32 {
        match &self.model {
            Model::Classic(craft) => craft.speed,
            Model::Demo(glider) => glider.speed.round() as i32,
        }
    }

    /// Whether the autopilot is flying.
    pub fn on_autopilot(&self) -> bool {
        match &self.model {
            Model::Classic(craft) => craft.autopilot,
            Model::Demo(glider) => glider.on_autopilot(),
        }
    }
}
