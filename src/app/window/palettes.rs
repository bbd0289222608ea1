//! The list that P steps through, and watching the user's own palette file.

use super::input::Way;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use voxel13h::load::palette::{BUILT_IN, is_built_in};

const LOOK_EVERY: Duration = Duration::from_millis(60);

/// The world's own palette, then the user's, then the built-in ones.
pub struct Palettes {
    /// The last one given as a flag or dropped, unless it is in the list anyway.
    users: Option<PathBuf>,
    loaded: Option<Stamp>,
    seen: Option<Stamp>,
    looked: Instant,
}

type Stamp = (SystemTime, u64);

/// Polling by name also follows an editor that saves by renaming a new file over the old.
fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file() && !is_built_in(path))?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Palettes {
    pub fn new(given: Option<&Path>) -> Self {
        let users =
            given.filter(|name| !BUILT_IN.iter().any(|palette| name.as_os_str().eq_ignore_ascii_case(palette.name)));
        let loaded = users.and_then(stamp);
        Self { users: users.map(Path::to_owned), loaded, seen: loaded, looked: Instant::now() }
    }

    pub fn step(&self, way: Way, current: Option<&Path>) -> Option<PathBuf> {
        let built_in = BUILT_IN.iter().map(|palette| PathBuf::from(palette.name));
        let list: Vec<_> =
            std::iter::once(None).chain(self.users.clone().into_iter().chain(built_in).map(Some)).collect();
        let is_current = |name: &&Option<PathBuf>| {
            name.as_ref().zip(current).is_some_and(|(a, b)| a.as_os_str().eq_ignore_ascii_case(b))
        };
        way.step(&list, list.iter().find(is_current).unwrap_or(&None))
    }

    /// The user's file, once it has been saved anew and has stopped changing.
    pub fn saved_file(&mut self) -> Option<PathBuf> {
        if self.looked.elapsed() < LOOK_EVERY {
            return None;
        }
        self.looked = Instant::now();
        let now = stamp(self.users.as_ref()?);
        let settled = std::mem::replace(&mut self.seen, now) == now;
        (settled && now.is_some() && std::mem::replace(&mut self.loaded, now) != now).then(|| self.users.clone())?
    }
}
