//! From indices to the pixels of a true-colour screen.

use super::{Dac, Frame};
use crate::color::Rgb;

impl Dac {
    /// Writes what the screen shows as opaque ARGB pixels, in rows that start `pitch` pixels apart.
    pub fn scan_out(&self, frame: &Frame, argb: &mut [u32], pitch: usize) {
        let table = self.colors().map(|Rgb([red, green, blue])| u32::from_be_bytes([0xff, red, green, blue]));
        for (row, indices) in argb.chunks_mut(pitch.max(1)).zip(frame.pixels().chunks_exact(frame.mode().width())) {
            for (pixel, &index) in row.iter_mut().zip(indices) {
                *pixel = table[usize::from(index)];
            }
        }
    }
}
