//! From a scene to a renderer, loading only what has changed since the last.

use super::files::FileError;
use super::import::ImportOptions;
use super::map::MapSource;
use super::{Scene, Switch, palette};
use crate::color::{Fit, Palette};
use crate::machine::{Coloring, Renderer};
use crate::math::VectorLevel;
use crate::raycast::Kernel;
use crate::style::{Stage, Style};
use crate::world::World;
use std::sync::Arc;

/// Something that a [`Loader`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A stage of a long job has begun.
    Progress(&'static str),
    /// The job is over.
    Done,
    /// A line about what was done.
    Note(String),
}

/// Makes renderers, and keeps the last world and stage for the next.
#[derive(Clone, Default)]
pub struct Loader {
    /// The kernel that its renderers use.
    pub kernel: Kernel,
    /// Their vector level.
    pub level: VectorLevel,
    listener: Option<Arc<dyn Fn(Notice) + Send + Sync>>,
    world: Option<LoadedWorld>,
    stage: Option<Arc<Stage>>,
}

#[derive(Clone)]
struct LoadedWorld {
    source: MapSource,
    options: ImportOptions,
    world: Arc<World>,
    portable: bool,
}

fn import_options(scene: &Scene) -> ImportOptions {
    let classic = scene.style == Style::Classic && matches!(scene.map, MapSource::Files(..));
    ImportOptions { edges: scene.edges, relief: scene.relief, classic }
}

impl Loader {
    /// This loader, telling `listener` what it does.
    pub fn reporting_to(self, listener: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Passes a notice to the listener.
    pub fn report(&self, notice: Notice) {
        if let Some(listener) = &self.listener {
            listener(notice);
        }
    }

    /// Takes `world` as what `scene` names, without reading anything.
    pub(crate) fn assume(&mut self, scene: &Scene, world: World) {
        let (source, options) = (scene.map.clone(), import_options(scene));
        self.world = Some(LoadedWorld { source, options, world: Arc::new(world), portable: true });
        self.stage = None;
    }

    /// Makes the next load read its map again, even from the same files.
    pub fn forget(&mut self) {
        (self.world, self.stage) = (None, None);
    }

    /// The scene's world.
    pub fn world(&mut self, scene: &Scene) -> Result<Arc<World>, FileError> {
        let options = import_options(scene);
        if let Some(loaded) =
            self.world.as_ref().filter(|loaded| loaded.source == scene.map && loaded.options == options)
        {
            return Ok(loaded.world.clone());
        }
        self.forget();
        let imported = scene.map.load(&options, &|stage| self.report(Notice::Progress(stage)));
        self.report(Notice::Done);
        let imported = imported?;
        if let Some(note) = imported.note {
            self.report(Notice::Note(note));
        }
        let world = Arc::new(imported.world);
        self.world =
            Some(LoadedWorld { source: scene.map.clone(), options, world: world.clone(), portable: imported.portable });
        Ok(world)
    }

    /// Whether every machine would make the last world from its files. Not so for a JPEG or true colour.
    pub fn is_portable(&self) -> bool {
        self.world.as_ref().is_none_or(|loaded| loaded.portable)
    }

    /// The scene's world, ready to draw.
    pub fn stage(&mut self, scene: &Scene) -> Result<Arc<Stage>, FileError> {
        let world = self.world(scene)?;
        let kept = self.stage.take().filter(|stage| (stage.mode(), stage.style()) == (scene.mode, scene.style));
        Ok(self.stage.insert(kept.unwrap_or_else(|| Arc::new(Stage::new(world, scene.mode, scene.style)))).clone())
    }

    /// A renderer of the scene. Its palette file is read afresh.
    pub fn renderer(&mut self, scene: &Scene) -> Result<Renderer, FileError> {
        let palette = scene.palette.as_deref().map(palette::load).transpose()?;
        let stage = self.stage(scene)?;
        let renderer = self.colored(stage, scene, palette);
        self.report_fit(scene, &renderer);
        Ok(renderer)
    }

    /// Tells the listener what the automatic fit chose, if it had a choice to make.
    pub fn report_fit(&self, scene: &Scene, renderer: &Renderer) {
        if let (Fit::Auto, Some(name), Some(chosen)) = (scene.fit, &scene.palette, renderer.fit()) {
            self.report(Notice::Note(format!("{}: the auto fit chose {chosen}", name.display())));
        }
    }

    /// A renderer of `stage` in the scene's colours, where `palette` is what the scene's palette holds.
    pub fn colored(&self, stage: Arc<Stage>, scene: &Scene, palette: Option<Palette>) -> Renderer {
        let coloring = Coloring { palette, fit: scene.fit, cycle: scene.cycle == Switch::On, bits: scene.dac_bits };
        let mut renderer = Renderer::new(stage, &coloring);
        (renderer.kernel, renderer.level) = (self.kernel, self.level);
        renderer
    }
}
