use super::samples::{eight_bit, indexed, shallow_grey, sixteen_bit, triples, unpack, zeroed};
use super::{Indexed, Outcome, Picture, PictureError, check_size};
use png::{BitDepth, ColorType, Compression, Encoder, Filter, PixelDimensions, Unit};
use std::io::Cursor;

/// The most text that one compressed chunk may swell to.
const TEXT_LIMIT: usize = 1 << 16;

pub(super) fn decode(bytes: &[u8]) -> Outcome<Picture> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let (width, height) = (header.width as usize, header.height as usize);
    check_size(width, height)?;
    let mut reader = decoder.read_info()?;
    let (color, depth) = reader.output_color_type();
    let length = reader.output_buffer_size().ok_or(PictureError::OutOfMemory)?;
    let pixels = if depth == BitDepth::Sixteen {
        let mut samples = zeroed::<u16>(length / 2)?;
        reader.next_frame(bytemuck::cast_slice_mut(&mut samples))?;
        samples.iter_mut().for_each(|sample| *sample = u16::from_be(*sample));
        sixteen_bit(samples, color.samples())
    } else {
        let mut samples = zeroed(length)?;
        reader.next_frame(&mut samples)?;
        let bits = depth as usize;
        let samples = unpack(samples, width, bits);
        match color {
            ColorType::Indexed => indexed(samples, triples(reader.info().palette.as_deref().unwrap_or_default()))?,
            _ if bits < 8 => shallow_grey(samples, bits),
            _ => eight_bit(samples, color.samples()),
        }
    };
    // Text may follow the pixels.
    reader.finish()?;
    Ok(Picture { text: text_chunks(reader.info()), ..Picture::new(width, height, pixels) })
}

/// Editors may save a chunk again as any of the three kinds.
fn text_chunks(info: &png::Info) -> Vec<(String, String)> {
    const MOST: usize = 64;
    let plain = info.uncompressed_latin1_text.iter().map(|chunk| (chunk.keyword.clone(), chunk.text.clone()));
    let compressed = info.compressed_latin1_text.iter().take(MOST).cloned().filter_map(|mut chunk| {
        let text = chunk.decompress_text_with_limit(TEXT_LIMIT).and_then(|()| chunk.get_text());
        Some((chunk.keyword, text.ok()?))
    });
    let international = info.utf8_text.iter().take(MOST).cloned().filter_map(|mut chunk| {
        let text = chunk.decompress_text_with_limit(TEXT_LIMIT).and_then(|()| chunk.get_text());
        Some((chunk.keyword, text.ok()?))
    });
    plain.chain(compressed).chain(international).collect()
}

pub(super) fn encode(picture: &Indexed, (pixel_width, pixel_height): (u32, u32)) -> Outcome<Vec<u8>> {
    Ok(write(picture.width, &picture.pixels, &[], |encoder| {
        use_palette(encoder, picture);
        // Frames are written by the thousand, and a higher level takes twice the time to save a twentieth.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_pixel_dims(Some(PixelDimensions {
            xppu: pixel_height,
            yppu: pixel_width,
            unit: Unit::Unspecified,
        }));
    })?)
}

/// An indexed PNG with these text chunks.
pub(crate) fn encode_indexed_with_text(picture: &Indexed, text: &[(&str, String)]) -> Result<Vec<u8>, PictureError> {
    write(picture.width, &picture.pixels, text, |encoder| use_palette(encoder, picture))
}

/// An eight-bit grey PNG with these text chunks.
pub(crate) fn encode_grey_with_text(
    width: usize,
    levels: &[u8],
    text: &[(&str, String)],
) -> Result<Vec<u8>, PictureError> {
    write(width, levels, text, |encoder| encoder.set_color(ColorType::Grayscale))
}

fn use_palette(encoder: &mut Encoder<&mut Vec<u8>>, picture: &Indexed) {
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(picture.color_table().to_vec());
    // The difference between two indices means little, so filters only get in the compressor's way.
    encoder.set_filter(Filter::NoFilter);
}

fn write(
    width: usize,
    pixels: &[u8],
    text: &[(&str, String)],
    describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_compression(Compression::Balanced);
    describe(&mut encoder);
    let finish = || {
        for (keyword, text) in text {
            let add = if text.is_ascii() { Encoder::add_text_chunk } else { Encoder::add_itxt_chunk };
            add(&mut encoder, (*keyword).to_owned(), text.clone())?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()
    };
    finish().map_err(|cause| PictureError::Unwritable(cause.to_string()))?;
    Ok(bytes)
}
