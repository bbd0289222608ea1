use super::error::early_end;
use super::samples::{indexed, triples, zeroed};
use super::{Indexed, Outcome, Picture, check_size};
use crate::formats::gif_aspect::WithAspect;

pub(super) fn decode(bytes: &[u8]) -> Outcome<Picture> {
    let mut decoder = gif::Decoder::new(bytes)?;
    let screen = (usize::from(decoder.width()), usize::from(decoder.height()));
    check_size(screen.0.max(1), screen.1.max(1))?;
    let frame = decoder.next_frame_info()?.ok_or_else(early_end)?;
    let [left, top, frame_width, frame_height] = [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    let (width, height) = (screen.0.max(left + frame_width), screen.1.max(top + frame_height));
    check_size(frame_width, frame_height).and(check_size(width, height))?;
    let mut indices = zeroed(frame_width * frame_height)?;
    decoder.read_into_buffer(&mut indices)?;
    if (frame_width, frame_height) != (width, height) {
        let mut whole = vec![decoder.bg_color().unwrap_or(0) as u8; width * height];
        for (row, frame_row) in whole.chunks_exact_mut(width).skip(top).zip(indices.chunks_exact(frame_width)) {
            row[left..][..frame_width].copy_from_slice(frame_row);
        }
        indices = whole;
    }
    Ok(Picture::new(width, height, indexed(indices, triples(decoder.palette()?))?))
}

pub(super) fn encode(picture: &Indexed, pixel_aspect: (u32, u32)) -> Outcome<Vec<u8>> {
    let (width, height) = (picture.width.try_into()?, picture.height.try_into()?);
    let mut encoder =
        gif::Encoder::new(WithAspect::new(Vec::new(), pixel_aspect), width, height, picture.color_table())?;
    encoder.write_frame(&gif::Frame { width, height, buffer: (&picture.pixels).into(), ..Default::default() })?;
    Ok(encoder.into_inner()?.into_inner())
}
