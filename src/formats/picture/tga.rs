use super::error::early_end;
use super::samples::{indexed, read_image};
use super::{Outcome, Picture, PictureError, Pixels};
use crate::color::Rgb;
use image::codecs::tga::TgaDecoder;
use std::io::Read;

const HEADER_LENGTH: usize = 18;
const TRUE_COLOR: u8 = 2;
/// The bits of the descriptor byte that give the corner where the pixels start.
const ORIENTATION: u8 = 0x30;

pub(super) fn decode(bytes: &[u8]) -> Outcome<Picture> {
    if !matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]) {
        return Err(PictureError::NotAPicture.into());
    }
    let (header, rest) = bytes.split_first_chunk::<HEADER_LENGTH>().ok_or_else(early_end)?;
    let &[id_length, 1, kind @ (1 | 9), first, 0, count_low, count_high, entry_bits, .., 8, descriptor] = header else {
        return read_image(TgaDecoder::new(bytes)?);
    };
    let entries = usize::from(u16::from_le_bytes([count_low, count_high]));
    let table_length = entries * usize::from(entry_bits.div_ceil(8));
    let after_id = rest.get(id_length.into()..);
    let (table, data) = after_id.and_then(|rest| rest.split_at_checked(table_length)).ok_or_else(early_end)?;

    // `image` gives only colours, so it reads the indices as a grey picture and the table as a picture of one row.
    let part = |kind: u8, size: &[u8], bits: u8, descriptor: u8, data: &[u8]| {
        let header = [&[0, 0, kind], &[0; 9][..], size, &[bits, descriptor]].concat();
        read_image(TgaDecoder::new(header.as_slice().chain(data))?)
    };
    let picture = part(kind + 2, &header[12..16], 8, descriptor & ORIENTATION, data)?;
    let colors = part(TRUE_COLOR, &[count_low, count_high, 1, 0], entry_bits, 0, table)?.to_rgb8();
    let Pixels::Grey8(indices) = picture.pixels else { return Err("its indices did not decode".into()) };
    let table = std::iter::repeat_n(Rgb::BLACK, first.into()).chain(colors);
    Ok(Picture::new(picture.width, picture.height, indexed(indices, table)?))
}
