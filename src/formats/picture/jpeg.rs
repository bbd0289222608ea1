use super::error::early_end;
use super::samples::read_image;
use super::{Outcome, Picture, check_size};
use image::codecs::jpeg::JpegDecoder;
use std::io::Cursor;

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

pub(super) fn decode(bytes: &[u8]) -> Outcome<Picture> {
    // The decoder would fill the rest of a cut-off picture with grey and say nothing.
    if !scans(bytes)?.array_windows().any(|pair| *pair == END_OF_IMAGE) {
        return Err(early_end().into());
    }
    Ok(Picture { lossy: true, ..read_image(JpegDecoder::new(Cursor::new(bytes))?)? })
}

/// The bytes from the first scan on: past any thumbnail, which has an end marker of its own.
fn scans(mut rest: &[u8]) -> Outcome<&[u8]> {
    let number = |high: u8, low: u8| usize::from(u16::from_be_bytes([high, low]));
    loop {
        if let [0xff, 0xc0..=0xc2, _, _, _, height_high, height_low, width_high, width_low, ..] = *rest {
            check_size(number(width_high, width_low), number(height_high, height_low))?;
        }
        let step = match *rest {
            [0xff, START_OF_SCAN, ..] => return Ok(rest),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => 2 + number(high, low),
            _ => 1,
        };
        rest = rest.get(step..).ok_or_else(early_end)?;
    }
}
