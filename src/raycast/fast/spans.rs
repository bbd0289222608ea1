//! The list of spans that a run starts, and the marks that they leave.

use super::{GROUP, Marks, STRIP};
use crate::raycast::{Shading, Step};
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

/// The most spans that one run can start in a strip.
const MOST_SPANS: usize = STRIP * Step::RUN;

/// Spans are marked this many at a time, which keeps the loop's end easy to predict.
const BATCH: usize = 8;

/// The spans that one run started in a strip.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Spans {
    /// The high half is the span's place among the marks. The low half is its change of colour (classic),
    /// its haze and colour (far), or its haze, step and place between cells (smooth).
    pub entries: [i32; MOST_SPANS + GROUP],
    /// In smooth runs, the colours of the four cells around each.
    pub corners: [i32; MOST_SPANS + GROUP],
}

impl Spans {
    /// Leaves a mark for each of the first `count` spans.
    #[inline(always)]
    pub fn mark(&mut self, count: usize, shading: Option<&Shading>, smooth: bool, marks: &mut Marks) {
        // The last batch is filled up with spans in a place that no strip reaches.
        self.entries[count..][..BATCH].fill(-1);
        let batches = bytemuck::cast_slice::<_, [[u16; 2]; BATCH]>(&self.entries[..count.next_multiple_of(BATCH)]);
        let halves = |entry: &[u16; 2]| {
            let (low, high) = (usize::from(cfg!(target_endian = "big")), usize::from(cfg!(target_endian = "little")));
            (usize::from(entry[high]), entry[low])
        };
        match shading {
            None => {
                for batch in batches {
                    batch.iter().map(halves).for_each(|(place, change)| marks.changes[place] = change as u8);
                }
            }
            Some(shading) if smooth => {
                for ((place, key), corners) in batches.as_flattened()[..count].iter().map(halves).zip(&self.corners) {
                    let corners = corners.to_le_bytes();
                    marks.shaded[place] =
                        shading.blended(corners, key as u8, (key >> 8) as u8, place, usize::from(key >> 14));
                }
            }
            Some(shading) => {
                for batch in batches {
                    batch.iter().map(halves).for_each(|(place, key)| marks.shaded[place] = shading.hazed(key));
                }
            }
        }
    }
}

/// Writes the chosen lanes at the start of `list`, and rubbish after them.
#[inline(always)]
pub(super) fn append<S: Simd>(values: S::i32s, chosen: S::mask32s, list: &mut [i32]) {
    let list = &mut list[..S::i32s::LEN];
    // SSE2 has no shuffle to do it with, and the library's stand-in goes a byte at a time.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if matches!(values.token().level(), fearless_simd::Level::Sse2(_)) {
        let bits = chosen.to_bitmask() as usize;
        let (one, two) = (bits & 1, (bits & 1) + (bits >> 1 & 1));
        return [0, one, two, two + (bits >> 2 & 1)]
            .into_iter()
            .zip(values.as_slice())
            .for_each(|(at, &value)| list[at] = value);
    }
    values.compress(chosen).store_slice(list);
}
