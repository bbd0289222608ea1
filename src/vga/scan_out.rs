//! From indices to the pixels of a true-colour screen.

use super::{Dac, Frame};
use crate::color::Rgb;
use crate::math::VectorLevel;

impl Dac {
    /// Writes what the screen shows as opaque ARGB pixels, in rows that start `pitch` pixels apart.
    pub fn scan_out(&self, frame: &Frame, argb: &mut [u32], pitch: usize, level: VectorLevel) {
        let colors = self.colors();
        let table = colors.map(|Rgb([red, green, blue])| u32::from_be_bytes([0xff, red, green, blue]));
        let planes: [[u8; 256]; 3] = std::array::from_fn(|channel| colors.map(|color| color.0[channel]));
        for (row, indices) in argb.chunks_mut(pitch.max(1)).zip(frame.pixels().chunks_exact(frame.mode().width())) {
            let done = by_shuffles(level, &planes, indices, row);
            for (pixel, &index) in row[done..].iter_mut().zip(&indices[done..]) {
                *pixel = table[usize::from(index)];
            }
        }
    }
}

/// Does as much of a row as it can 64 pixels at a time, and returns how many that is.
///
/// Only AVX-512 can hold the whole table in registers. With narrower shuffles, plain loads are faster.
#[cfg(target_arch = "x86_64")]
fn by_shuffles(level: VectorLevel, planes: &[[u8; 256]; 3], indices: &[u8], row: &mut [u32]) -> usize {
    use fearless_simd::{prelude::*, u8x64, u16x32, u32x16};

    let Some(simd) = level.level.as_avx512() else { return 0 };
    simd.vectorize(
        #[inline(always)]
        || {
            let blocks = indices.as_chunks().0.iter().zip(row.as_chunks_mut::<64>().0);
            let done = 64 * blocks.len();
            for (indices, pixels) in blocks {
                let indices = u8x64::load_array_ref(simd, indices);
                let mut channels = [indices; 3];
                for (channel, plane) in channels.iter_mut().zip(planes) {
                    let quarter = |number: usize| u8x64::from_slice(simd, &plane[64 * number..][..64]);
                    let lower = quarter(0).concat_swizzle_dyn(quarter(1), indices & 127);
                    let upper = quarter(2).concat_swizzle_dyn(quarter(3), indices & 127);
                    *channel = indices.simd_lt(128).select(lower, upper);
                }
                let [red, green, blue] = channels;
                let (blue_green, red_alpha) = (blue.interleave(green), red.interleave(0xff));
                let halves = [(blue_green.0, red_alpha.0), (blue_green.1, red_alpha.1)];
                for ((low, high), pixels) in halves.into_iter().zip(pixels.as_chunks_mut::<32>().0) {
                    let (first, second) = low.bitcast::<u16x32<_>>().interleave(high.bitcast::<u16x32<_>>());
                    first.bitcast::<u32x16<_>>().store_slice(&mut pixels[..16]);
                    second.bitcast::<u32x16<_>>().store_slice(&mut pixels[16..]);
                }
            }
            done
        },
    )
}

#[cfg(not(target_arch = "x86_64"))]
fn by_shuffles(_: VectorLevel, _: &[[u8; 256]; 3], _: &[u8], _: &mut [u32]) -> usize {
    0
}
