//! True colour to a palette of its own.

use super::{Palette, Rgb};
use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::{Srgb, cast};
use quantette::kmeans::{Kmeans, KmeansOptions};
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteBuf, PaletteSize};
use rayon::prelude::*;

/// The palette is chosen from this many pixels; more would hardly change it.
const SAMPLES: usize = 1 << 17;

/// An index for each pixel, and a palette of at most `entries` colours (1 to 256), darkest first.
///
/// A picture with no more colours than that keeps them exactly. Nothing is dithered: the renderer would magnify it.
pub fn quantize(pixels: &[Rgb], entries: usize) -> (Vec<u8>, Palette) {
    let entries = entries.clamp(1, 256);
    let mut colors = few_colors(pixels, entries).or_else(|| choose_colors(pixels, entries)).unwrap_or_default();
    colors.sort_by_key(|color| (color.luma(), color.0));
    colors.dedup();
    let palette = Palette::new(colors).unwrap_or_else(|| [Rgb::BLACK; 256].into());
    (nearest_indices(pixels, &palette), palette)
}

/// The picture's colours, if there are no more than `limit`.
fn few_colors(pixels: &[Rgb], limit: usize) -> Option<Vec<Rgb>> {
    let mut seen = vec![0u64; 1 << 18];
    let mut colors = Vec::new();
    for &color in pixels {
        let (word, bit) = (&mut seen[key(color) as usize >> 6], 1 << (key(color) & 63));
        if *word & bit == 0 {
            if colors.len() == limit {
                return None;
            }
            *word |= bit;
            colors.push(color);
        }
    }
    Some(colors)
}

/// Wu's method for a first guess, then k-means.
fn choose_colors(pixels: &[Rgb], entries: usize) -> Option<Vec<Rgb>> {
    // The step is odd, so that the samples do not line up in the columns of a power-of-two picture.
    let samples: Vec<Srgb<u8>> =
        pixels.iter().step_by((pixels.len() / SAMPLES) | 1).map(|color| color.0.into()).collect();
    let histogram = WuU8x3::run_slice(&samples, BinnerU8x3::<32, 32, 32>::new()).ok()?;
    let mut guess = histogram.palette(PaletteSize::from_usize_clamped(entries)).into_vec();
    if guess.len() < entries {
        // Snow or desert fills few of Wu's bins, which would leave entries unused.
        let mut others = samples.clone();
        others.sort_unstable_by_key(|&color| cast::into_array(color));
        others.dedup();
        others.retain(|color| !guess.contains(color));
        let missing = (entries - guess.len()).min(others.len());
        guess.extend((0..missing).map(|place| others[place * others.len() / missing]));
    }
    let widen = |color: &Srgb<u8>| Srgb::<f32>::from(cast::into_array(*color).map(f32::from));
    let samples: Vec<_> = samples.iter().map(widen).collect();
    let guess = PaletteBuf::new(guess.iter().map(widen).collect()).ok()?;
    let means = Kmeans::run_slice(&samples, guess, KmeansOptions::new()).ok()?.into_palette();
    Some(means.iter().map(|&mean| Rgb(cast::into_array(mean).map(|channel| (channel + 0.5) as u8))).collect())
}

fn nearest_indices(pixels: &[Rgb], palette: &Palette) -> Vec<u8> {
    const BATCH: usize = 1 << 18;
    const CACHE_BITS: u32 = 16;
    let mut indices = vec![0; pixels.len()];
    let Ok(colors) = PaletteBuf::<Srgb<u8>>::new(palette.colors().iter().map(|color| color.0.into()).collect()) else {
        return indices;
    };
    let search = NearestNeighborColorMap::new(colors);
    // An entry is a colour's key and then its index. Every slot starts out as the true entry for black.
    let entry = |color: Rgb| key(color) << 8 | u32::from(search.palette_index(&color.0.into()));
    let new_cache = || vec![entry(Rgb::BLACK); 1 << CACHE_BITS];
    indices.par_chunks_mut(BATCH).zip(pixels.par_chunks(BATCH)).for_each_init(new_cache, |cache, (indices, pixels)| {
        for (index, &color) in indices.iter_mut().zip(pixels) {
            let slot = &mut cache[(key(color).wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize];
            if *slot >> 8 != key(color) {
                *slot = entry(color);
            }
            *index = *slot as u8;
        }
    });
    indices
}

fn key(Rgb([red, green, blue]): Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}
