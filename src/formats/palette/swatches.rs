//! Palettes in pictures: flat cells of colour, or the table of an indexed picture.

use super::PaletteError;
use crate::color::{Palette, Rgb};
use crate::formats::picture::Picture;
use crate::formats::world_pair;

/// A grid of more cells than this is a picture of something.
const MOST_IN_GRID: usize = 1024;
/// A grey picture whose sides are both this long has room for a landscape.
const SMALLEST_HEIGHT_MAP: usize = 32;

pub(super) fn decode(mut picture: Picture) -> Result<Palette, PaletteError> {
    world_pair::read_colors_text(&mut picture)?;
    let pixels = picture.to_rgb8();
    let cells = Cells::of(&pixels, picture.width);
    match (picture.palette(), cells.colors(&pixels)) {
        (Some(table), Some(strip)) if cells.is_strip() && shows_all_of(&strip, table) => {
            Ok(strip.with_cycles(table.cycles().iter().copied()))
        }
        (Some(table), _) => Ok(table.clone()),
        (None, swatches) => swatches.ok_or(PaletteError::NotSwatches),
    }
}

/// Whether `table` is only the strip's colours, perhaps sorted, rid of repeats or padded.
fn shows_all_of(strip: &Palette, table: &Palette) -> bool {
    let (strip, table) = (strip.colors(), table.colors());
    strip.iter().any(|color| *color != strip[0])
        && table.iter().all(|color| strip.contains(color) || Some(color) == table.last())
}

pub(super) fn looks_like_heights(picture: &Picture) -> bool {
    let pixels = picture.to_rgb8();
    picture.width.min(picture.height) >= SMALLEST_HEIGHT_MAP
        && pixels.iter().all(|&Rgb([red, green, blue])| red == green && green == blue)
        && !Cells::of(&pixels, picture.width).is_strip()
}

/// The coarsest grid of flat cells that a picture divides into.
struct Cells {
    width: usize,
    height: usize,
    columns: usize,
    rows: usize,
}

impl Cells {
    fn of(pixels: &[Rgb], picture_width: usize) -> Self {
        let lines: Vec<_> = pixels.chunks_exact(picture_width).collect();
        let runs = lines.iter().flat_map(|line| line.chunk_by(PartialEq::eq));
        let mut width = common_length(runs.map(<[_]>::len));
        let mut height = common_length(lines.chunk_by(PartialEq::eq).map(<[_]>::len));
        // Cells are square where they can be, so that a colour may repeat. Thin bars are a gradient, and stay whole.
        let side = width.min(height);
        let is_bars = (width == side && height == lines.len()) || (height == side && width == picture_width);
        if width.max(height).is_multiple_of(side) && (!is_bars || side == picture_width.min(lines.len())) {
            (width, height) = (side, side);
        }
        Self { width, height, columns: picture_width / width, rows: lines.len() / height }
    }

    fn is_strip(&self) -> bool {
        self.width == self.height && (self.columns == 1) != (self.rows == 1)
    }

    /// In reading order, if these are swatches.
    fn colors(&self, pixels: &[Rgb]) -> Option<Palette> {
        let most = if self.width.min(self.height) > 2 { MOST_IN_GRID } else { 256 };
        if self.columns.min(self.rows) > 1 && self.columns * self.rows > most {
            return None;
        }
        let lines = pixels.chunks_exact(self.columns * self.width).step_by(self.height);
        Palette::new(lines.flat_map(|line| line.iter().step_by(self.width)).copied())
    }
}

/// The greatest common divisor.
fn common_length(lengths: impl Iterator<Item = usize>) -> usize {
    let mut common = 0;
    for mut length in lengths {
        while length > 0 {
            (common, length) = (length, common % length);
        }
        if common == 1 {
            break;
        }
    }
    common
}
