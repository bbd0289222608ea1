//! Animated GIF, written a frame at a time.

use super::gif_aspect::WithAspect;
use super::picture::Indexed;
use super::snapshot::Geometry;
use crate::color::Palette;
use std::io::{self, Write};
use std::time::Duration;
use weezl::BitOrder;
use weezl::encode::Encoder;

/// Viewers slow down a GIF whose frames last under two hundredths of a second.
pub const MOST_FRAMES_A_SECOND: u32 = 50;

/// A frame whose pixels are already compressed. That is the slow part, and any thread can do it.
pub struct PackedFrame {
    frame: gif::Frame<'static>,
    palette: Palette,
}

impl From<Indexed> for PackedFrame {
    fn from(Indexed { width, height, pixels, palette }: Indexed) -> Self {
        // The `gif` crate would do this with an older, slower weezl. The stream starts with its code size.
        let mut packed = Vec::with_capacity(pixels.len());
        packed.push(8);
        let length = Encoder::new(BitOrder::Lsb, 8).into_vec(&mut packed).encode_all(&pixels).consumed_out;
        packed.truncate(1 + length);
        let frame =
            gif::Frame { width: width as u16, height: height as u16, buffer: packed.into(), ..Default::default() };
        Self { frame, palette }
    }
}

/// A looping GIF under way.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<WithAspect<W>>,
    global: Palette,
    /// Hundredths of a second so far.
    shown: u64,
}

impl<W: Write> GifWriter<W> {
    /// Starts the file. Frames with colours other than `palette` carry their own.
    pub fn new(out: W, geometry: Geometry, palette: Palette) -> io::Result<Self> {
        let (width, height) = geometry.size();
        let out = WithAspect::new(out, geometry.pixel_aspect());
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, bytemuck::cast_slice(palette.table()))
            .map_err(plain)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(plain)?;
        Ok(Self { encoder, global: palette, shown: 0 })
    }

    /// Adds a frame that stays until `until`, counted from the start, so that rounded delays add up to the right speed.
    pub fn add(&mut self, PackedFrame { mut frame, palette }: PackedFrame, until: Duration) -> io::Result<()> {
        let hundredths = (until.as_micros() as u64 + 5000) / 10_000;
        frame.delay = hundredths.saturating_sub(self.shown).clamp(2, u16::MAX.into()) as u16;
        self.shown += u64::from(frame.delay);
        frame.palette = (palette != self.global).then(|| bytemuck::cast_slice(palette.table()).to_vec());
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(plain)
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<W> {
        Ok(self.encoder.into_inner().map_err(plain)?.into_inner())
    }
}

fn plain(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
