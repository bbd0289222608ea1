use super::error::early_end;
use super::samples::{first_channels, indexed, read_image};
use super::{Indexed, Outcome, Picture, Pixels, check_size, density};
use crate::color::Rgb;
use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use std::io::Cursor;

const DATA_OFFSET: usize = 10;
const INFO_HEADER: usize = 14;
const PIXELS_PER_METRE: usize = 38;
const COLORS_USED: usize = 46;
/// The length of the OS/2 header, whose fields are 16 bits wide and whose table entries are three bytes long.
const CORE_HEADER_LENGTH: usize = 12;

/// "BM" alone would also match a headerless grid that starts with those two heights.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BM") && matches!(field(bytes, INFO_HEADER, 4), Ok(12 | 16 | 40 | 52 | 56 | 64 | 108 | 124))
}

fn field(bytes: &[u8], offset: usize, length: usize) -> std::io::Result<usize> {
    let field = bytes.get(offset..offset + length).ok_or_else(early_end)?;
    Ok(field.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
}

pub(super) fn decode(bytes: &[u8]) -> Outcome<Picture> {
    let header_length = field(bytes, INFO_HEADER, 4)?;
    let core = header_length == CORE_HEADER_LENGTH;
    let side = |offset| field(bytes, offset, 4).map(|side| (side as i32).unsigned_abs() as usize);
    if !core {
        check_size(side(18)?, side(22)?)?;
    }
    let bits = field(bytes, if core { 24 } else { 28 }, 2)?;
    if !(1..=8).contains(&bits) {
        return read_image(BmpDecoder::new(Cursor::new(bytes))?);
    }

    let (table_start, data_start) = (INFO_HEADER + header_length, field(bytes, DATA_OFFSET, 4)?);
    let (head, data) = bytes.split_at_checked(data_start).ok_or_else(early_end)?;
    let (header, table) = head.split_at_checked(table_start).ok_or("its pixels start within its header")?;
    let entry_length = if core { 3 } else { 4 };
    let colors_used = if core { 0 } else { field(bytes, COLORS_USED, 4)? };
    let entries = if colors_used == 0 { 1 << bits } else { colors_used };
    let colors = table.chunks_exact(entry_length).take(entries).map(|entry| Rgb([entry[2], entry[1], entry[0]]));

    // `image` gives only colours for most indexed kinds, so it decodes a copy in which each colour is its own index.
    let mut copy = header.to_vec();
    copy.extend((0..=255).flat_map(|index| std::iter::repeat_n(index, entry_length)));
    let moved_data_start = copy.len() as u32;
    copy[DATA_OFFSET..][..4].copy_from_slice(&moved_data_start.to_le_bytes());
    if let Some(colors_used) = copy[..table_start].get_mut(COLORS_USED..COLORS_USED + 4) {
        colors_used.fill(0);
    }
    copy.extend_from_slice(data);
    let picture = read_image(BmpDecoder::new(Cursor::new(copy))?)?;
    let Pixels::Rgb8(greys) = picture.pixels else { return Err("its indices did not decode".into()) };
    let indices = first_channels::<u8, 1>(bytemuck::cast_vec(greys), 3);
    Ok(Picture::new(picture.width, picture.height, indexed(indices, colors)?))
}

pub(super) fn encode(picture: &Indexed, pixel_aspect: (u32, u32)) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let (width, height) = (picture.width as u32, picture.height as u32);
    let table = Some(picture.color_table().as_chunks().0);
    let one_byte = image::ExtendedColorType::L8;
    BmpEncoder::new(&mut bytes).encode_with_palette(&picture.pixels, width, height, one_byte, table)?;
    // 72 dots an inch.
    let (across, down) = density(pixel_aspect, 2835);
    bytes[PIXELS_PER_METRE..][..8].copy_from_slice([across, down].map(u32::to_le_bytes).as_flattened());
    Ok(bytes)
}
