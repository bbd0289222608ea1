use super::{Moment, Sink};
use std::path::{Path, PathBuf};
use voxel13h::formats::picture::{self, Indexed, PictureFormat};
use voxel13h::formats::snapshot::Geometry;
use voxel13h::load::files::{self, FileError};

/// A file name with `%d` or `%05d` in it. Any other `%` is itself.
pub struct Pattern {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let name = path.file_name().and_then(|name| name.to_str());
        let name = name
            .ok_or_else(|| FileError::new(path, "the name of numbered files must be UTF-8; their folder's need not"))?;
        let pattern = name.rmatch_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            let digits = if digits.is_empty() { 0 } else { digits.parse().ok().filter(|&digits| digits <= 20)? };
            Some(Self {
                folder: path.parent()?.to_owned(),
                before: name[..at].to_owned(),
                digits,
                after: after.to_owned(),
            })
        });
        pattern.ok_or_else(|| {
            FileError::new(path, "numbered PNGs need a place for the number, as in 'out/%05d.png'; `render` writes one")
        })
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits))
    }
}

pub struct Numbered {
    pattern: Pattern,
    next: u64,
}

impl Numbered {
    pub fn new(pattern: Pattern, first: u32) -> Result<Self, FileError> {
        std::fs::create_dir_all(&pattern.folder).map_err(|cause| FileError::writing(&pattern.folder, cause))?;
        Ok(Self { pattern, next: first.into() })
    }
}

impl Sink for Numbered {
    type Packed = Vec<u8>;

    fn pack(picture: Indexed, geometry: Geometry) -> anyhow::Result<Vec<u8>> {
        Ok(picture::encode(PictureFormat::Png, &picture, geometry.pixel_aspect())?)
    }

    fn add(&mut self, _: &Moment, bytes: Vec<u8>) -> anyhow::Result<()> {
        self.next += 1;
        Ok(files::write(&self.pattern.path(self.next - 1), &bytes)?)
    }

    fn finish(self) -> anyhow::Result<()> {
        Ok(())
    }
}
