//! Bare tables of red, green and blue bytes: VGA dumps, Doom's PLAYPAL, Adobe's ACT and Animator's COL.

use super::{PaletteError, triples};
use crate::color::{Palette, Rgb};

const TABLE_BYTES: usize = 768;
/// Doom's PLAYPAL holds 14 tables and Hexen's 28. A longer file is some other kind of raw data.
const MOST_TABLES: usize = 32;

/// Whether a file of this length can be a raw palette.
pub(super) fn has_length(length: usize) -> bool {
    matches!(length, 48 | 96 | 192 | 772)
        || length.is_multiple_of(TABLE_BYTES) && (1..=MOST_TABLES).contains(&(length / TABLE_BYTES))
}

pub(super) fn decode(file: &[u8], extension: &str) -> Result<Palette, PaletteError> {
    let palette = match file.split_at_checked(TABLE_BYTES) {
        _ if !has_length(file.len()) => return Err(PaletteError::OtherBytes { length: file.len() }),
        Some((table, &[high, low, _, _])) => match u16::from_be_bytes([high, low]) {
            // Both mean that the count was never set.
            0 | 0xffff => Palette::new(triples(table)),
            count @ 1..=256 => Palette::new(triples(table).take(count.into())),
            _ => return Err(PaletteError::OtherBytes { length: file.len() }),
        },
        Some((table, [])) if extension == "act" => Palette::new(triples(table)),
        _ if file.iter().all(|&value| value < 64) => Palette::new(triples(file).map(|six| Rgb::from_six_bits(six.0))),
        _ => Palette::new(triples(file)),
    };
    palette.ok_or(PaletteError::Empty)
}

/// An Animator Pro COL file, given the length in its header and what follows that header.
pub(super) fn animator(stated_length: u16, table: &[u8]) -> Result<Palette, PaletteError> {
    let table = table.get(..usize::from(stated_length).saturating_sub(8)).ok_or(PaletteError::CutOff("COL"))?;
    Palette::new(triples(table)).ok_or(PaletteError::Empty)
}
