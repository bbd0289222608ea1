//! Slow work, done on another thread while the flight goes on.

use super::recorder;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use voxel13h::Scene;
use voxel13h::color::Palette;
use voxel13h::flight::Flight;
use voxel13h::load::Loader;
use voxel13h::load::dropped::{self, Dropped};
use voxel13h::load::files::FileError;
use voxel13h::load::map::MapSource;
use voxel13h::style::Stage;

/// A scene that is ready to fly.
pub struct Staged {
    pub scene: Scene,
    pub stage: Arc<Stage>,
    pub flight: Flight,
    /// The loader, which now holds this world.
    pub loader: Loader,
    /// A copy of the world beside the recording, if it needs one.
    pub saved_map: Option<MapSource>,
}

impl Staged {
    /// `always_save` is for files that may have changed under the same name.
    pub fn load(
        scene: Scene,
        mut loader: Loader,
        recording: Option<&Path>,
        always_save: bool,
    ) -> Result<Self, FileError> {
        let stage = loader.stage(&scene)?;
        stage.warm_up();
        let world = loader.world(&scene)?;
        let recording = recording.filter(|_| always_save || !loader.is_portable());
        let saved_map = recording.map(|log| recorder::save_world(log, &world)).transpose()?;
        Ok(Self { flight: Flight::new(&stage), scene, stage, loader, saved_map })
    }
}

pub enum Request {
    Scene(Scene),
    /// Files, and the scene that a map among them goes into.
    Drop {
        scene: Scene,
        paths: Vec<PathBuf>,
        as_map: bool,
    },
}

pub enum Arrival {
    Stage(Box<Staged>),
    DroppedMap(Box<Staged>),
    Palette(PathBuf, Box<Palette>),
}

/// One job at a time. Of the requests that come meanwhile, the last is kept.
#[derive(Default)]
pub struct Loading {
    running: Option<JoinHandle<Result<Arrival, FileError>>>,
    waiting: Option<Request>,
}

impl Loading {
    pub fn request(&mut self, request: Request) {
        self.waiting = Some(request);
    }

    pub fn has_scene_waiting(&self) -> bool {
        matches!(self.waiting, Some(Request::Scene(_)))
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_none()
    }

    /// Returns a finished job's result, or else starts the waiting one.
    pub fn poll(&mut self, loader: &Loader, recording: Option<&Path>) -> Option<Result<Arrival, String>> {
        if let Some(finished) = self.running.take_if(|job| job.is_finished()) {
            return Some(
                finished
                    .join()
                    .map_or(Err("loading failed".to_owned()), |result| result.map_err(|error| error.to_string())),
            );
        }
        if self.running.is_none() {
            let (request, loader, recording) = (self.waiting.take()?, loader.clone(), recording.map(Path::to_owned));
            self.running = Some(std::thread::spawn(move || fulfil(request, loader, recording.as_deref())));
        }
        None
    }
}

fn fulfil(request: Request, mut loader: Loader, recording: Option<&Path>) -> Result<Arrival, FileError> {
    Ok(match request {
        Request::Scene(scene) => Arrival::Stage(Box::new(Staged::load(scene, loader, recording, false)?)),
        Request::Drop { scene, paths, as_map } => match dropped::interpret(&paths, as_map)? {
            Dropped::Palette(path, palette) => Arrival::Palette(path, palette),
            Dropped::Map(map) => {
                loader.forget();
                let again = map == scene.map;
                Arrival::DroppedMap(Box::new(Staged::load(Scene { map, ..scene }, loader, recording, again)?))
            }
        },
    })
}
