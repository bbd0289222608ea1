//! Palette files. The content tells the format: first a magic number, then being text, and only then the size.

mod text;

use crate::color::Palette;

/// Why some bytes are not a palette.
#[derive(Debug, thiserror::Error)]
pub enum PaletteError {
    /// No bytes, or only blank space.
    #[error("the file is empty; save the palette again")]
    Empty,
    /// Text that is about something else.
    #[error("line {line}: this text is not a palette; each row should be a colour, such as 255 128 0 or ff8000")]
    OtherText {
        /// The first line that is not a colour, from 1.
        line: usize,
    },
    /// A text palette with a mistake in it.
    #[error("line {line}: {cause}")]
    Row {
        /// From 1.
        line: usize,
        /// The mistake.
        cause: RowError,
    },
}

/// What is wrong at one line of a text palette.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    /// A channel below 0 or above 255.
    #[error("{0} is out of range; red, green and blue go from 0 to 255")]
    OutOfRange(String),
    /// A word where a channel should be.
    #[error("{0:?} is not a whole number; write red, green and blue from 0 to 255, or start a comment with ;")]
    NotNumber(String),
    /// A word where a hex colour should be.
    #[error("{0:?} is not a colour; write six or eight hex digits, such as ff8000, or start a comment with ;")]
    NotHex(String),
    /// A row that stops after this many channels.
    #[error("the row has only {0} of its 3 values (red, green, blue); is the file cut off?")]
    TooFewValues(usize),
    /// A JASC header with no count.
    #[error("{0:?} is not a number of colours; a JASC palette starts with the lines JASC-PAL, 0100 and the count")]
    NotCount(String),
    /// The rows end early.
    #[error(
        "the file ends after {found} of the {promised} colours in its header; it is cut off, or the count is wrong"
    )]
    TooFewColors {
        /// The count in the header.
        promised: usize,
        /// The rows that are there.
        found: usize,
    },
    /// The file stops partway through a hex colour.
    #[error("the last colour has fewer digits than the others; the file is cut off, or needs a line end after it")]
    ShortLastColor,
    /// Only a header or comments.
    #[error("the file ends before its first colour; is it cut off?")]
    NoColors,
}

/// The palette in `bytes`. The file's `extension` settles only what the content leaves open.
pub fn decode(bytes: &[u8], extension: Option<&str>) -> Result<Palette, PaletteError> {
    let extension = extension.unwrap_or_default().to_ascii_lowercase();
    Palette::new(text::decode(&encoding_rs::UTF_8.decode(bytes).0, &extension)?).ok_or(PaletteError::Empty)
}
