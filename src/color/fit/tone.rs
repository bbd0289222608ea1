//! The `tone` fit. Lightness picks a place along the new palette, and hue picks among the inks near that place.
//!
//! One ramp thus acts as a gradient map. Several ramps act as a colour grade: sea takes the bluest and forest the
//! greenest, whether or not those are blue and green.

use super::{Ink, Scene};
use crate::color::{Oklab, Rgb};

/// A palette with no more colours than this is wanted for exactly those colours, so they are never mixed.
const MOST_UNMIXED: usize = 64;
/// The Oklab chroma of ordinary grass or sea, which is mapped to the inks' own spread of hue.
const ORDINARY_CHROMA: f32 = 0.075;
/// Chroma from the first of these to the second is ever more surely lava or flame, which shines in its own colour.
const GLOW: [f32; 2] = [0.15, 0.19];
/// Inks whose hues miss by less than this in Oklab mix about equally.
const HUE_BLUR: f32 = 0.022;

pub(super) fn table(scene: &Scene, mut inks: Vec<Ink>) -> [Rgb; 256] {
    inks.sort_by(|a, b| a.lab.lightness.total_cmp(&b.lab.lightness).then(a.rgb.0.cmp(&b.rgb.0)));
    inks.dedup_by_key(|ink| ink.rgb);
    let mut levels: Vec<f32> = scene.shown().map(|(_, color)| color.lightness).collect();
    levels.sort_by(f32::total_cmp);
    let mixing = inks.len() > MOST_UNMIXED;
    scene.colors.map(|color| {
        let near = inks_near(&inks, stretched(&levels, color.lightness), mixing);
        let wanted = wanted_hue(near.clone(), color);
        let weighted = near.map(|(ink, weight)| {
            let miss = hue_distance_squared(ink.lab, wanted) + HUE_BLUR * HUE_BLUR;
            (ink.rgb, weight / (miss * miss))
        });
        if mixing { mix(weighted) } else { weighted.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0 }
    })
}

/// Where `lightness` lies from 0 to 1 among the scene's sorted `levels`.
fn stretched(levels: &[f32], lightness: f32) -> f32 {
    match *levels {
        [darkest, .., lightest] if lightest - darkest > 0.01 => (lightness - darkest) / (lightest - darkest),
        _ => lightness,
    }
    .clamp(0.0, 1.0)
}

/// The inks about `place` of the way from darkest to lightest, each weighted by how close it is. Never empty.
fn inks_near(inks: &[Ink], place: f32, mixing: bool) -> impl Iterator<Item = (Ink, f32)> + Clone {
    let count = inks.len() as f32;
    let centre = (place * count).clamp(0.5, count - 0.5);
    let reach = if mixing { count / 14.0 } else { count / 6.0 };
    // Narrower at the ends, or black and white would be out of reach.
    let reach = reach.min(centre * 2.0).min((count - centre) * 2.0).max(0.51);
    let first = (centre - reach) as usize;
    let ranks = first..inks.len().min((centre + reach) as usize + 1);
    let weighted = ranks.map(move |rank| (inks[rank], 1.0 - (rank as f32 + 0.5 - centre).abs() / reach));
    weighted.filter(|&(_, weight)| weight > 0.0)
}

/// The inks' mean hue, pushed toward that of `color` as far as the inks vary.
fn wanted_hue(near: impl Iterator<Item = (Ink, f32)> + Clone, color: Oklab) -> [f32; 2] {
    let [a, b] = weighted_mean(near.clone().map(|(ink, weight)| ([ink.lab.a, ink.lab.b], weight)));
    let [spread] = weighted_mean(near.map(|(ink, weight)| ([hue_distance_squared(ink.lab, [a, b]).sqrt()], weight)));
    let gain = spread / ORDINARY_CHROMA;
    let chroma = hue_distance_squared(color, [0.0; 2]).sqrt();
    let glow = if color.a > 0.0 { ((chroma - GLOW[0]) / (GLOW[1] - GLOW[0])).clamp(0.0, 1.0) } else { 0.0 };
    [(a, color.a), (b, color.b)].map(|(centre, own)| (centre + gain * own) * (1.0 - glow) + own * glow)
}

fn hue_distance_squared(color: Oklab, [a, b]: [f32; 2]) -> f32 {
    (color.a - a) * (color.a - a) + (color.b - b) * (color.b - b)
}

fn mix(colors: impl Iterator<Item = (Rgb, f32)>) -> Rgb {
    Rgb(weighted_mean(colors.map(|(color, weight)| (color.0.map(f32::from), weight))).map(|value| (value + 0.5) as u8))
}

fn weighted_mean<const N: usize>(points: impl Iterator<Item = ([f32; N], f32)>) -> [f32; N] {
    let (sums, total) = points.fold(([0.0; N], 0.0), |(sums, total), (point, weight)| {
        (std::array::from_fn(|axis| sums[axis] + point[axis] * weight), total + weight)
    });
    sums.map(|sum| sum / total)
}
