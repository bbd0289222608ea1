//! Square grids of heights with no header.

use super::{Picture, PictureError, Pixels, check_size};

/// What the extension says of the samples.
#[derive(Clone, Copy)]
pub(super) enum RawKind {
    /// Eight or sixteen bits: no length is both a square and twice a square.
    Either,
    Bytes,
    Words,
    Floats,
    /// SRTM's big-endian signed metres.
    Srtm,
}

impl RawKind {
    pub fn named(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "raw" => Some(Self::Either),
            "r8" => Some(Self::Bytes),
            "r16" => Some(Self::Words),
            "r32" => Some(Self::Floats),
            "hgt" => Some(Self::Srtm),
            _ => None,
        }
    }

    /// The side, and the bytes in a sample.
    pub fn shape(self, length: usize) -> Result<(usize, usize), PictureError> {
        let (sample_lengths, depths): (&[usize], _) = match self {
            Self::Either => (&[1, 2], "8-bit or 16-bit"),
            Self::Bytes => (&[1], "8-bit"),
            Self::Words | Self::Srtm => (&[2], "16-bit"),
            Self::Floats => (&[4], "32-bit"),
        };
        let mut shapes = sample_lengths.iter().map(|&sample| ((length / sample).isqrt(), sample));
        shapes.find(|(side, sample)| side * side * sample == length).ok_or(PictureError::NotSquare { length, depths })
    }
}

pub(super) fn decode(bytes: &[u8], kind: RawKind) -> Result<Picture, PictureError> {
    let (side, sample_length) = kind.shape(bytes.len())?;
    check_size(side, side)?;
    let words = bytes.as_chunks().0;
    let pixels = match (kind, sample_length) {
        (RawKind::Srtm, _) => Pixels::Signed16(words.iter().map(|&word| i16::from_be_bytes(word)).collect()),
        (_, 1) => Pixels::Grey8(bytes.to_vec()),
        (_, 2) if roughness(words, u16::from_be_bytes) < roughness(words, u16::from_le_bytes) => {
            Pixels::Grey16(words.iter().map(|&word| u16::from_be_bytes(word)).collect())
        }
        (_, 2) => Pixels::Grey16(words.iter().map(|&word| u16::from_le_bytes(word)).collect()),
        _ => Pixels::Float(bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect()),
    };
    Ok(Picture::new(side, side, pixels))
}

/// The sum of the differences between neighbours, which is far larger in the wrong byte order.
fn roughness(words: &[[u8; 2]], read: impl Fn([u8; 2]) -> u16) -> u64 {
    words.array_windows().map(|&[left, right]| u64::from(read(left).abs_diff(read(right)))).sum()
}
