//! Sunlight, cast shadows and skylight.

use super::super::field::{ease, length, lerp};
use super::{Canvas, Site};
use rayon::prelude::*;

/// A ray of sunlight crosses this many cells along x for each along y. It comes over the shoulder of a new flight.
const SLANT: f32 = 2.5;

/// Shadows are found for this many rows at a time, and the rows are then shaded on all cores.
const BAND_ROWS: usize = 32;

#[derive(Clone, Copy)]
pub struct Sun {
    /// The tangent of its angle above the horizon.
    pub elevation: f32,
}

impl Sun {
    /// Lets `shade` see each cell with how much of the sun shows there, from 0 to 1.
    pub(super) fn sweep(self, canvas: &Canvas, cells: &mut [u8], shade: impl Fn(i32, i32, f32, &mut u8) + Sync) {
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
            cells.par_chunks_mut(width).zip(sunshine.par_chunks(width)).enumerate().for_each(
                |(row, (cells, sunshine))| {
                    for (x, (cell, &sunshine)) in cells.iter_mut().zip(sunshine).enumerate() {
                        shade(x as i32, (band * BAND_ROWS + row) as i32, sunshine, cell);
                    }
                },
            );
        }
    }
}

/// A place on a ramp: about 0.2 in open shade, 0.6 on sunny level ground, and 1 on a slope that faces the sun.
#[derive(Clone, Copy)]
pub struct Light(pub f32);

impl Light {
    #[inline]
    pub(super) fn on(canvas: &Canvas, x: i32, y: i32, site: &Site, sun: Sun, sunshine: f32) -> Self {
        let (rise_x, rise_y) = canvas.gradient(x, y);
        let (away_from_sun, upright) = ((rise_x * SLANT + rise_y) / length(SLANT, 1.0), 1.0 / length(1.0, site.slope));
        let facing = ((sun.elevation + away_from_sun) * upright / length(1.0, sun.elevation)).max(0.0);
        let around =
            canvas.height(x - 1, y) + canvas.height(x + 1, y) + canvas.height(x, y - 1) + canvas.height(x, y + 1);
        let crevice = ((around * 0.25 - canvas.height(x, y)) / canvas.map.spacing).clamp(-0.6, 0.6);
        let openness =
            1.0 - 0.45 * crevice - (0.17 * site.hollow).clamp(-0.2, 0.45) - 0.01 * site.valley.clamp(-15.0, 15.0);
        // Light thrown back by the sunny side keeps the shape of the land readable in shadow.
        let skylight = (0.15 + 0.1 * upright + 0.1 * (0.5 * rise_x - 0.85 * rise_y) * upright) * openness;
        let direct = lerp(facing, facing.sqrt(), 0.3) * sunshine * lerp(1.0, openness, 0.5);
        Self(skylight + 0.74 * direct)
    }
}
