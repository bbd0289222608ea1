//! Sunlight, cast shadows and skylight.

use super::{Canvas, Site};
use crate::world::generate::field::{ease, length, lerp};
use rayon::prelude::*;

/// A ray of sunlight crosses this many cells along x for each along y.
const SLANT: f32 = 2.5;

/// Shadows are found for this many rows at a time, and the rows are then shaded on all cores.
const BAND_ROWS: usize = 32;

#[derive(Clone, Copy)]
pub struct Sun {
    /// The tangent of its angle above the horizon.
    pub elevation: f32,
}

impl Sun {
    /// Lets `shade` see each row of `cells`, with its y and how much of the sun shows on each cell, from 0 to 1.
    pub(super) fn sweep(self, canvas: &Canvas, cells: &mut [u8], shade: impl Fn(usize, &[f32], &mut [u8]) + Sync) {
        let (width, height) = (canvas.map.size.width(), canvas.map.size.height());
        let fall = self.elevation * length(SLANT, 1.0) * canvas.map.spacing;
        // The top of the shadow over each cell of a row is that of the row before, moved along the ray.
        let (mut tops, mut next) = (vec![0.0; width], vec![0.0; width]);
        let mut advance = |y: i32, sunshine: &mut [f32]| {
            for x in 0..width {
                let before = |back: usize| tops[x.wrapping_sub(back) & (width - 1)];
                let (shadow, ground) = (
                    lerp(before(SLANT as usize), before(SLANT as usize + 1), SLANT % 1.0) - fall,
                    canvas.height(x as i32, y),
                );
                sunshine[x] = ease(1.6, -0.2, shadow - ground);
                next[x] = shadow.max(ground);
            }
            std::mem::swap(&mut tops, &mut next);
        };

        let mut sunshine = vec![0.0; width * BAND_ROWS];
        let longest_shadow = (65536.0 * canvas.paces_per_step / fall) as usize + 1;
        (-(longest_shadow.min(2 * height) as i32)..0).for_each(|y| advance(y, &mut sunshine));
        for (band, cells) in cells.chunks_mut(width * BAND_ROWS).enumerate() {
            let rows = band * BAND_ROWS..height;
            rows.zip(sunshine.chunks_mut(width)).for_each(|(y, sunshine)| advance(y as i32, sunshine));
            let rows = cells.par_chunks_mut(width).zip(sunshine.par_chunks(width)).enumerate();
            rows.for_each(|(row, (cells, sunshine))| shade(band * BAND_ROWS + row, sunshine, cells));
        }
    }
}

/// A place on a ramp: about 0.25 in open shade, 0.6 on sunny level ground, and 0.9 on a slope that faces the sun.
#[inline]
pub fn light_on(canvas: &Canvas, x: i32, y: i32, site: &Site, sun: Sun, sunshine: f32) -> f32 {
    let (rise_x, rise_y) = site.rise;
    let (away_from_sun, upright) = ((rise_x * SLANT + rise_y) / length(SLANT, 1.0), 1.0 / length(1.0, site.slope));
    let facing = ((sun.elevation + away_from_sun) * upright / length(1.0, sun.elevation)).max(0.0);
    let around = canvas.height(x - 1, y) + canvas.height(x + 1, y) + canvas.height(x, y - 1) + canvas.height(x, y + 1);
    let crevice = ((around * 0.25 - site.height) / canvas.map.spacing).clamp(-0.3, 0.6) * upright * upright;
    let gully = (0.06 + 0.2 * site.hollow).clamp(-0.08, 0.45);
    let openness = (1.0 - 0.7 * crevice - gully - 0.009 * site.valley.clamp(-5.0, 15.0)).max(0.1);
    // A brighter side to the sky keeps the shape of the land readable in shadow.
    let skylight = (0.21 + 0.07 * upright + 0.13 * (0.5 * rise_x - 0.85 * rise_y) * upright) * openness;
    let direct = lerp(facing, facing.sqrt(), 0.5) * sunshine * lerp(1.0, openness, 0.65);
    skylight + 0.62 * direct
}
