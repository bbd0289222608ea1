//! The pixel aspect in a GIF's header, which the `gif` crate leaves at zero.

use std::io::{self, Write};

/// Where the logical screen descriptor keeps it.
const OFFSET: usize = 12;

/// Passes a GIF through, with its aspect byte set.
pub(super) struct WithAspect<W> {
    out: W,
    byte: u8,
    written: usize,
}

impl<W> WithAspect<W> {
    pub fn new(out: W, (width, height): (u32, u32)) -> Self {
        // The format's rule: aspect = (byte + 15) / 64.
        let sixty_fourths = (f64::from(width) * 64.0 / f64::from(height)).round();
        Self { out, byte: (sixty_fourths - 15.0).max(1.0) as u8, written: 0 }
    }

    pub fn into_inner(self) -> W {
        self.out
    }
}

impl<W: Write> Write for WithAspect<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = match OFFSET.checked_sub(self.written) {
            Some(0) if !bytes.is_empty() => self.out.write(&[self.byte])?,
            Some(before) => self.out.write(&bytes[..before.min(bytes.len())])?,
            None => self.out.write(bytes)?,
        };
        self.written = self.written.saturating_add(count);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
