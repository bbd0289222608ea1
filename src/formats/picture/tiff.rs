use super::samples::{eight_bit, first_channels, indexed, shallow_grey, sixteen_bit, unpack};
use super::{MAX_SIDE, Outcome, Picture, Pixels, check_size};
use crate::color::Rgb;
use bytemuck::Pod;
use std::io::{Cursor, Read, Seek};
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{CompressionMethod, PhotometricInterpretation, Tag};

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

pub(super) fn decode(bytes: &[u8]) -> Outcome<Picture> {
    let mut reader = open(Cursor::new(bytes))?;
    let (width, height) = size(&mut reader)?;
    let photometric = reader.find_tag_unsigned(Tag::PhotometricInterpretation)?;
    let pixels = if photometric == Some(PhotometricInterpretation::RGBPalette.to_u16()) {
        read_paletted(&mut reader, bytes, width)?
    } else {
        read_direct(&mut reader, width)?
    };
    let no_data = reader.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    let lossy = reader.find_tag_unsigned(Tag::Compression)? == Some(CompressionMethod::ModernJPEG.to_u16());
    Ok(Picture { no_data: no_data.map(|value| value as f32), lossy, ..Picture::new(width, height, pixels) })
}

pub(super) fn size(reader: &mut Decoder<impl Read + Seek>) -> Outcome<(usize, usize)> {
    let (width, height) = reader.dimensions()?;
    check_size(width as usize, height as usize)?;
    Ok((width as usize, height as usize))
}

pub(super) fn open<R: Read + Seek>(file: R) -> Outcome<Decoder<R>> {
    Ok(Decoder::new(file)?.with_limits(limits()))
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    // The largest picture at eight bytes a pixel, even as one strip.
    limits.decoding_buffer_size = MAX_SIDE * MAX_SIDE * 8;
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    limits
}

fn read_direct(reader: &mut Reader, width: usize) -> Outcome<Pixels> {
    let color = reader.colortype()?;
    let (channels, kept) = match color {
        ColorType::Gray(_) => (1, 1),
        ColorType::GrayA(_) => (2, 1),
        ColorType::Multiband { num_samples, .. } => (num_samples.into(), 1),
        ColorType::RGB(_) | ColorType::YCbCr(8) => (3, 3),
        ColorType::RGBA(_) => (4, 3),
        _ => return Err(format!("its colours are {color:?}").into()),
    };
    let planar = reader.image_buffer_layout()?.planes > 1;
    let (samples, bands) = match (planar, kept) {
        (false, _) => (reader.read_image()?, Bands { channels, planar }),
        // This reads only the first plane.
        (true, 1) => (reader.read_image()?, Bands { channels: 1, planar: false }),
        (true, _) => (read_three_planes(reader)?, Bands { channels: 3, planar }),
    };
    let bits = usize::from(color.bit_depth());
    Ok(match samples {
        DecodingResult::U8(packed) if channels == 1 && matches!(bits, 1 | 2 | 4) => {
            shallow_grey(unpack(packed, width, bits), bits)
        }
        _ if !matches!(bits, 8 | 16 | 32 | 64) => return Err(format!("it has {bits} bits a sample").into()),
        DecodingResult::U8(samples) if color == ColorType::YCbCr(8) => {
            Pixels::Rgb8(bands.first(samples, 3).as_chunks().0.iter().map(from_ycbcr).collect())
        }
        DecodingResult::U8(samples) => eight_bit(bands.first(samples, kept), kept),
        DecodingResult::U16(samples) => sixteen_bit(bands.first(samples, kept), kept),
        DecodingResult::I16(samples) => Pixels::Signed16(bands.first(samples, 1)),
        DecodingResult::F32(samples) => Pixels::Float(bands.first(samples, 1)),
        DecodingResult::F16(samples) => bands.floats(samples.iter().map(|sample| sample.to_f32())),
        DecodingResult::F64(samples) => bands.floats(samples.iter().map(|&sample| sample as f32)),
        DecodingResult::I8(samples) => bands.floats(samples.iter().map(|&sample| sample.into())),
        DecodingResult::I32(samples) => bands.floats(samples.iter().map(|&sample| sample as f32)),
        DecodingResult::I64(samples) => bands.floats(samples.iter().map(|&sample| sample as f32)),
        DecodingResult::U32(samples) => bands.floats(samples.iter().map(|&sample| sample as f32)),
        DecodingResult::U64(samples) => bands.floats(samples.iter().map(|&sample| sample as f32)),
    })
}

/// Chunk by chunk, because the `tiff` crate overruns its buffer on the bottom tiles of every plane but the first.
fn read_three_planes(reader: &mut Reader) -> Outcome<DecodingResult> {
    let (width, height) = size(reader)?;
    let (chunk_width, chunk_height) = reader.chunk_dimensions();
    let (chunk_width, chunk_height) = (chunk_width as usize, chunk_height as usize);
    let mut layout = reader.image_buffer_layout()?;
    let (plane_length, sample_length) = (layout.len, layout.len / (width * height));
    layout.complete_len = 3 * plane_length;
    let mut samples = DecodingResult::U8(Vec::new());
    samples.resize_to(&layout, &limits())?;
    let mut buffer = samples.as_buffer(0);
    let bands = buffer.as_bytes_mut().chunks_mut(plane_length);
    let mut number = 0;
    for band in bands.flat_map(|plane| plane.chunks_mut(chunk_height * width * sample_length)) {
        for left in (0..width).step_by(chunk_width) {
            let mut chunk = reader.read_chunk(number)?;
            let (chunk, length) = (chunk.as_buffer(0), chunk_width.min(width - left) * sample_length);
            for (row, part) in band.chunks_mut(width * sample_length).zip(chunk.as_bytes().chunks(length)) {
                row[left * sample_length..][..length].copy_from_slice(part);
            }
            number += 1;
        }
    }
    Ok(samples)
}

/// How the samples of a pixel lie in the buffer.
struct Bands {
    channels: usize,
    /// Each channel is a picture of its own.
    planar: bool,
}

impl Bands {
    /// The first one or three channels, pixel by pixel.
    fn first<T: Pod>(&self, samples: Vec<T>, kept: usize) -> Vec<T> {
        let pixels = samples.len() / self.channels;
        match (self.planar, kept) {
            (true, _) => (0..pixels * kept).map(|at| samples[at % kept * pixels + at / kept]).collect(),
            (false, 1) => first_channels::<_, 1>(samples, self.channels),
            (false, _) => first_channels::<_, 3>(samples, self.channels),
        }
    }

    fn floats(&self, samples: impl Iterator<Item = f32>) -> Pixels {
        Pixels::Float(self.first(samples.collect(), 1))
    }
}

/// JPEG's conversion, which the `tiff` crate leaves to its caller.
fn from_ycbcr(&[luma, blue, red]: &[u8; 3]) -> Rgb {
    let (blue, red) = (f32::from(blue) - 128.0, f32::from(red) - 128.0);
    let offsets = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
    Rgb(offsets.map(|offset| (f32::from(luma) + offset + 0.5) as u8))
}

/// The `tiff` crate refuses paletted pictures, so it decodes a copy that says it is grey.
fn read_paletted(reader: &mut Reader, bytes: &[u8], width: usize) -> Outcome<Pixels> {
    let table = reader.get_tag_u16_vec(Tag::ColorMap)?;
    let entries = table.len() / 3;
    // Some programs write eight-bit values where the format wants sixteen.
    let shift = if table.iter().all(|&value| value < 256) { 0 } else { 8 };
    let colors = (0..entries).map(|entry| Rgb([0, 1, 2].map(|band| (table[band * entries + entry] >> shift) as u8)));

    let directory = reader.ifd_pointer().ok_or("it has no directory")?.0;
    let copy = relabelled_grey(bytes, directory.try_into()?).ok_or("its directory is inconsistent")?;
    let mut reader = open(Cursor::new(copy))?;
    match (reader.colortype()?, reader.read_image()?) {
        (ColorType::Gray(bits @ (1 | 2 | 4 | 8)), DecodingResult::U8(packed)) => {
            indexed(unpack(packed, width, bits.into()), colors)
        }
        (ColorType::Multiband { bit_depth: 8, num_samples }, DecodingResult::U8(samples)) => {
            indexed(first_channels::<_, 1>(samples, num_samples.into()), colors)
        }
        _ => Err("it has more than 256 palette entries".into()),
    }
}

fn relabelled_grey(bytes: &[u8], directory: usize) -> Option<Vec<u8>> {
    let number = if bytes.starts_with(b"II") { u16::to_le_bytes } else { u16::to_be_bytes };
    let big = bytes.get(2..4)? == number(43);
    let (count_length, entry_length, value_offset) = if big { (8, 20, 12) } else { (2, 12, 8) };
    let tag = number(Tag::PhotometricInterpretation.to_u16());
    let mut copy = bytes.to_vec();
    let entries = copy.get_mut(directory.checked_add(count_length)?..)?;
    let entry = entries.chunks_exact_mut(entry_length).find(|entry| entry.starts_with(&tag))?;
    let value = entry[value_offset..].iter_mut().find(|byte| **byte != 0)?;
    *value = PhotometricInterpretation::BlackIsZero.to_u16() as u8;
    Some(copy)
}
