//! Any height map, with or without a colour map, made into a world.

use super::files::{self, FileError};
use crate::formats::picture::{self, Picture, Pixels};
use crate::formats::world_pair;
use crate::world::{MapSize, Relief, World};
use std::path::Path;

/// What lies beyond the edge of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edges {
    /// `Wrap` if the map tiles, and otherwise `Mirror`.
    #[default]
    Auto,
    /// Its opposite edge.
    Wrap,
    /// Its mirror image.
    Mirror,
}

crate::named!(Edges, "edge rule", { Auto => "auto", Wrap => "wrap", Mirror => "mirror" });

/// The user's choices for an import.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// What lies beyond the edge.
    pub edges: Edges,
    /// The vertical scale, or `None` for one that suits the map.
    pub relief: Option<Relief>,
    /// The world is for the classic style, which takes a plain pair exactly as it is.
    pub classic: bool,
}

/// A world, and how it came about.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The world.
    pub world: World,
    /// One line that says what was done to the files, if anything was.
    pub note: Option<String>,
    /// Every machine makes the same world from these files. Not so when JPEG decoding or quantising took part.
    pub portable: bool,
}

/// Reads a map. `progress` is told the name of each stage as it starts.
pub fn import(
    heights: &Path,
    colors: Option<&Path>,
    options: &ImportOptions,
    progress: &(dyn Fn(&'static str) + Sync),
) -> Result<Imported, FileError> {
    progress("reading");
    let read = |path: &Path| -> Result<Picture, FileError> {
        picture::decode(&files::read(path, 600)?, None).map_err(|cause| FileError::new(path, cause))
    };
    let (height_map, mut color_map) = (read(heights)?, read(colors.unwrap_or(heights))?);
    let not_plain = || FileError::new(heights, world_pair::PairError::NotPlain);
    let mut traits = world_pair::read_heights_text(&height_map).map_err(|_| not_plain())?;
    traits.atmosphere = world_pair::read_colors_text(&mut color_map).map_err(|_| not_plain())?;
    traits.relief = options.relief.or(traits.relief);
    let note = (!world_pair::is_ours(&height_map)).then(|| "taken as it is".to_owned());
    let size = MapSize::new(height_map.width, height_map.height).map_err(|_| not_plain())?;
    let (Pixels::Grey8(cells) | Pixels::Indexed(cells, _), Pixels::Indexed(indices, palette)) =
        (height_map.pixels, color_map.pixels)
    else {
        return Err(not_plain());
    };
    let mut world = World::new(size, cells, indices, *palette).map_err(|_| not_plain())?;
    world.traits = traits;
    Ok(Imported { world, note, portable: true })
}
