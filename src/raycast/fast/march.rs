//! Sampling one run of steps for one group of columns, and listing the spans that it starts.

use super::{GROUP, Group, Marks, Packed, STRIP};
use crate::math::Fixed;
use crate::raycast::view::{HALF_CELL, View};
use crate::raycast::{Shading, Step};
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

/// A group's samples of one run.
type Samples = [[i32; GROUP]; Step::RUN];

/// The most spans that one run can start in a strip.
const MOST_SPANS: usize = STRIP * Step::RUN;

/// The spans that one run started in a strip, and room to work in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Spans {
    addresses: Samples,
    cells: Samples,
    /// In smooth runs, the cells one row further down the map.
    lower_cells: Samples,
    /// The high half is the span's place among the marks. The low half is its change of colour (classic),
    /// its haze and colour (far), or its haze, step and place between cells (smooth).
    entries: [i32; MOST_SPANS + GROUP],
    /// In smooth runs, the colours of the four cells around each.
    corners: [i32; MOST_SPANS + GROUP],
}

impl Spans {
    /// Leaves a mark for each of the first `count` spans.
    #[inline(always)]
    pub fn mark(&self, count: usize, shading: Option<&Shading>, smooth: bool, marks: &mut Marks) {
        let entries = bytemuck::cast_slice::<_, u32>(&self.entries[..count]);
        let place = |entry: u32| (entry >> 16) as usize;
        match shading {
            None => entries.iter().for_each(|&entry| marks.changes[place(entry)] = entry as u8),
            Some(shading) if smooth => {
                for (&entry, corners) in entries.iter().zip(self.corners) {
                    let [upper_left, lower_left, upper_right, lower_right] = corners.to_le_bytes();
                    let corners = [upper_left, upper_right, lower_left, lower_right];
                    let (haze, step) = ((entry >> 8) as u8, (entry >> 14) as usize);
                    marks.shaded[place(entry)] = shading.blended(corners, entry as u8, haze, place(entry), step);
                }
            }
            Some(shading) => entries.iter().for_each(|&entry| marks.shaded[place(entry)] = shading.hazed(entry as u16)),
        }
    }
}

/// A step, with what the closed form needs of it worked out.
#[derive(Clone, Copy)]
#[repr(C)]
struct Prepared {
    distance: i32,
    /// Times 16, for a whole height or, at a smooth step, for one in 8.8.
    relief: i32,
    /// The distance times the slope of one row.
    row_rise: i32,
    per_row_rise: f32,
    /// The step's part of a span's entry.
    tag: i32,
}

pub(super) struct Marcher<'a> {
    view: &'a View<'a>,
    packed: &'a Packed,
    runs: Vec<[Prepared; Step::RUN]>,
}

impl<'a> Marcher<'a> {
    #[inline(always)]
    pub fn new(view: &'a View<'a>, packed: &'a Packed, steps: &[Step]) -> Self {
        // The last run is padded with repeats of the last step, which can start no second span.
        let prepare = |number: usize| {
            let Step { distance, relief, haze } = steps[number.min(steps.len() - 1)];
            let row_rise = distance * view.settings.mode.row_slope();
            let (relief, tag) = if number < view.settings.smooth_steps {
                (relief.bits() >> 4, (number as i32 & 3) << 14)
            } else {
                (relief.bits() << 4, 0)
            };
            Prepared {
                distance,
                relief,
                row_rise,
                per_row_rise: 1.0 / row_rise as f32,
                tag: tag | i32::from(haze) << 8,
            }
        };
        let runs = (0..steps.len()).step_by(Step::RUN).map(|first| std::array::from_fn(|step| prepare(first + step)));
        Self { view, packed, runs: runs.collect() }
    }

    /// Adds the spans that `run` starts in `group` after the first `count`, and returns the new count.
    #[inline(always)]
    pub fn run<S: Simd, const SHADED: bool, const SMOOTH: bool>(
        &self,
        simd: S,
        group: &mut Group,
        run: usize,
        spans: &mut Spans,
        mut count: usize,
    ) -> usize {
        let steps = &self.runs[run];
        self.locate::<S, SMOOTH>(simd, group, steps, &mut spans.addresses);
        self.fetch::<SMOOTH>(spans);

        let (mode, eye) = (self.view.settings.mode, self.view.camera.altitude.bits() << 4);
        let [x, y] = self.origin::<SMOOTH>();
        let height = S::i32s::splat(simd, mode.height() as i32);
        for first in (0..GROUP).step_by(S::i32s::LEN) {
            let lanes = first..first + S::i32s::LEN;
            let slope = S::i32s::from_slice(simd, &group.slope[lanes.clone()]);
            let column = S::i32s::from_slice(simd, &group.column[lanes.clone()]) << 16;
            let mut row = S::i32s::from_slice(simd, &group.row[lanes.clone()]);
            let mut color = S::i32s::from_slice(simd, &group.color[lanes.clone()]);
            let rows_to_horizon = S::f32s::float_from(slope) * (-1.0 / mode.row_slope() as f32) + 0.5;

            for (number, step) in steps.iter().enumerate() {
                let cell = S::i32s::from_slice(simd, &spans.cells[number][lanes.clone()]);
                let lower = S::i32s::from_slice(simd, &spans.lower_cells[number][lanes.clone()]);
                let (ground, entry) = if SMOOTH {
                    let across =
                        ((S::i32s::from_slice(simd, &group.cos[lanes.clone()]) * step.distance + x) >> 7) & 255;
                    let down = ((S::i32s::from_slice(simd, &group.sin[lanes.clone()]) * step.distance + y) >> 7) & 255;
                    let upper = lerp::<S>((cell >> 8) & 255, (cell >> 24) & 255, across);
                    let lower = lerp::<S>((lower >> 8) & 255, (lower >> 24) & 255, across);
                    (lerp::<S>(upper, lower, down) >> 8, (down & 0xf0) | (across >> 4) | step.tag)
                } else if SHADED {
                    (cell >> 8, (cell & 255) | step.tag)
                } else {
                    (cell >> 8, (cell ^ color) & 255)
                };

                // Floats find the row whose sight line is nearest to the ground; integers then decide on which side it is.
                let rise = ground * step.relief - eye;
                let estimate = S::f32s::float_from(rise).mul_add(step.per_row_rise, rows_to_horizon);
                let nearest = S::i32s::truncate_from(estimate).min(height);
                let sight_line = nearest * step.row_rise + slope * step.distance;
                let starts = rise.simd_gt(sight_line).select(nearest + 1, nearest).simd_gt(row);
                let end = rise.simd_lt(sight_line).select(nearest, nearest + 1);

                let room = count..count + S::i32s::LEN;
                ((row << (16 + STRIP.ilog2())) | column | entry)
                    .compress(starts)
                    .store_slice(&mut spans.entries[room.clone()]);
                if SMOOTH {
                    ((cell & 0x00ff_00ff) | ((lower & 0x00ff_00ff) << 8))
                        .compress(starts)
                        .store_slice(&mut spans.corners[room]);
                }
                count += starts.to_bitmask().count_ones() as usize;
                row = starts.select(end, row);
                if !SHADED {
                    color = starts.select(cell, color);
                }
            }
            row.store_slice(&mut group.row[lanes.clone()]);
            color.store_slice(&mut group.color[lanes]);
        }
        count
    }

    /// The eye's place in 17.15. It may wrap, since only the bits within the map are used.
    #[inline(always)]
    fn origin<const SMOOTH: bool>(&self) -> [i32; 2] {
        let shift = if SMOOTH { HALF_CELL } else { 0 };
        [(self.view.camera.x.bits() - shift) << 3, (self.view.camera.y.bits() - shift) << 3]
    }

    #[inline(always)]
    fn locate<S: Simd, const SMOOTH: bool>(
        &self,
        simd: S,
        group: &Group,
        steps: &[Prepared; Step::RUN],
        addresses: &mut Samples,
    ) {
        let ([x, y], size) = (self.origin::<SMOOTH>(), self.packed.size);
        for first in (0..GROUP).step_by(S::i32s::LEN) {
            let lanes = first..first + S::i32s::LEN;
            let cos = S::i32s::from_slice(simd, &group.cos[lanes.clone()]);
            let sin = S::i32s::from_slice(simd, &group.sin[lanes.clone()]);
            for (step, addresses) in steps.iter().zip(addresses.iter_mut()) {
                let x = ((cos * step.distance + x) >> (Fixed::SHIFT + 3)) & (size.width() as i32 - 1);
                let y = ((sin * step.distance + y) >> (Fixed::SHIFT + 3)) & (size.height() as i32 - 1);
                (y * self.packed.stride as i32 + x).store_slice(&mut addresses[lanes.clone()]);
            }
        }
    }

    /// Plain loads, which are as fast as a hardware gather. At a smooth step each takes two cells.
    #[inline(always)]
    fn fetch<const SMOOTH: bool>(&self, spans: &mut Spans) {
        let cells = &self.packed.cells[..];
        for step in 0..Step::RUN {
            for lane in 0..GROUP {
                let address = spans.addresses[step][lane] as u32 as usize;
                if SMOOTH {
                    let pair =
                        |address: usize| i32::from_le_bytes(bytemuck::cast([cells[address], cells[address + 1]]));
                    spans.lower_cells[step][lane] = pair(address + self.packed.stride);
                    spans.cells[step][lane] = pair(address);
                } else {
                    spans.cells[step][lane] = u16::from_le_bytes(cells[address]).into();
                }
            }
        }
    }
}

/// 256 times the value that is `amount` 256ths of the way from `from` to `to`.
#[inline(always)]
fn lerp<S: Simd>(from: S::i32s, to: S::i32s, amount: S::i32s) -> S::i32s {
    (from << 8) + (to - from) * amount
}
