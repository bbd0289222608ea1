//! A world on disk: `PREFIX-heights.png` and `PREFIX-colors.png`.

use super::files::{Draft, FileError};
use crate::formats::world_pair;
use crate::world::World;
use std::path::{Path, PathBuf};

/// The heights file and the colours file of the pair named `prefix`.
pub fn paths(prefix: &Path) -> [PathBuf; 2] {
    ["-heights.png", "-colors.png"].map(|suffix| {
        let mut path = prefix.as_os_str().to_owned();
        path.push(suffix);
        path.into()
    })
}

/// Writes both files, or neither.
pub fn save(prefix: &Path, world: &World) -> Result<(), FileError> {
    let [heights_path, colors_path] = paths(prefix);
    let [heights, colors] = world_pair::encode(world).map_err(|cause| FileError::new(&heights_path, cause))?;
    let drafts = [Draft::with_bytes(&heights_path, &heights)?, Draft::with_bytes(&colors_path, &colors)?];
    drafts.into_iter().try_for_each(Draft::commit)
}

/// Fails as [`save`] would for a missing or read-only folder, so that this is known before a long job.
pub fn check_writable(prefix: &Path) -> Result<(), FileError> {
    let [heights, _] = paths(prefix);
    Draft::new(&heights).map(drop)
}
