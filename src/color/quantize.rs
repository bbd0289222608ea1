//! True colour to a palette of its own.

use super::{Palette, Rgb};
use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::{Srgb, cast};
use quantette::kmeans::{Kmeans, KmeansOptions};
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteBuf, PaletteSize};
use rayon::prelude::*;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The palette is chosen from one pixel in this many, within [`SAMPLES`].
const PIXELS_PER_SAMPLE: usize = 256;
const SAMPLES: RangeInclusive<usize> = 1 << 12..=1 << 16;

/// An index for each pixel, and a palette of at most `entries` colours (1 to 256), darkest first.
///
/// A picture with no more colours than that keeps them exactly. Nothing is dithered: the renderer would magnify it.
pub fn quantize(pixels: &[Rgb], entries: usize) -> (Vec<u8>, Palette) {
    let entries = entries.clamp(1, 256);
    if let Some((mut indices, colors)) = few_colors(pixels, entries) {
        let palette = darkest_first(colors.clone());
        let mut places = [0; 256];
        for (place, color) in places.iter_mut().zip(colors) {
            *place = palette.colors().iter().position(|&sorted| sorted == color).unwrap_or(0) as u8;
        }
        indices.iter_mut().for_each(|index| *index = places[usize::from(*index)]);
        return (indices, palette);
    }
    let palette = darkest_first(choose_colors(pixels, entries).unwrap_or_default());
    (nearest_indices(pixels, &palette), palette)
}

fn darkest_first(mut colors: Vec<Rgb>) -> Palette {
    colors.sort_by_key(|color| (color.luma(), color.0));
    colors.dedup();
    Palette::new(colors).unwrap_or_else(|| [Rgb::BLACK; 256].into())
}

/// Indices into the picture's own colours, if there are no more than `limit` of them.
fn few_colors(pixels: &[Rgb], limit: usize) -> Option<(Vec<u8>, Vec<Rgb>)> {
    // A hash table of guesses, which saves nearly every search of the list.
    let mut guesses = [0u8; 1 << 14];
    let (mut indices, mut colors) = (Vec::with_capacity(pixels.len()), Vec::new());
    for &color in pixels {
        let [red, green, blue] = color.0;
        let guess = &mut guesses[(u32::from_le_bytes([red, green, blue, 0]).wrapping_mul(0x9e37_79b1) >> 18) as usize];
        if colors.get(usize::from(*guess)) != Some(&color) {
            let place = colors.iter().position(|&known| known == color).unwrap_or(colors.len());
            if place == limit {
                return None;
            } else if place == colors.len() {
                colors.push(color);
            }
            *guess = place as u8;
        }
        indices.push(*guess);
    }
    Some((indices, colors))
}

/// Wu's method for a first guess, then k-means.
fn choose_colors(pixels: &[Rgb], entries: usize) -> Option<Vec<Rgb>> {
    let wanted = (pixels.len() / PIXELS_PER_SAMPLE).clamp(*SAMPLES.start(), *SAMPLES.end());
    // Steps of the golden ratio spread evenly and fall in with no width of picture.
    let place =
        |number: u64| ((u128::from(number.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * pixels.len() as u128) >> 64) as usize;
    let samples: Vec<Srgb<u8>> = (0..wanted as u64).map(|number| pixels[place(number)].0.into()).collect();
    let histogram = WuU8x3::run_slice(&samples, BinnerU8x3::rgb()).ok()?;
    let mut guess = histogram.palette(PaletteSize::from_usize_clamped(entries)).into_vec();
    // Snow or desert fills few of Wu's bins, which would leave entries unused.
    for color in &samples {
        if guess.len() < entries && !guess.contains(color) {
            guess.push(*color);
        }
    }
    let widen = |color: &Srgb<u8>| Srgb::<f32>::from(cast::into_array(*color).map(f32::from));
    let samples: Vec<_> = samples.iter().map(widen).collect();
    let guess = PaletteBuf::new(guess.iter().map(widen).collect()).ok()?;
    let means = Kmeans::run_slice(&samples, guess, KmeansOptions::new()).ok()?.into_palette();
    Some(means.iter().map(|&mean| Rgb(cast::into_array(mean).map(|channel| (channel + 0.5) as u8))).collect())
}

/// Colours that agree in the top six bits of each channel share one search. Six is all that a VGA's DAC tells apart.
fn nearest_indices(pixels: &[Rgb], palette: &Palette) -> Vec<u8> {
    const CUBES: usize = 1 << 18;
    const BATCH: usize = 1 << 16;
    let mut indices = vec![0; pixels.len()];
    let Ok(colors) = PaletteBuf::<Srgb<u8>>::new(palette.colors().iter().map(|color| color.0.into()).collect()) else {
        return indices;
    };
    let search = NearestNeighborColorMap::new(colors);
    let centre = |color: Rgb| color.0.map(|channel| channel & !3 | 2);
    // Each cube's index plus one, so that 0 is "not yet known". Threads that race store the same value.
    let known: Vec<AtomicU8> = std::iter::repeat_with(AtomicU8::default).take(CUBES).collect();
    indices.par_chunks_mut(BATCH).zip(pixels.par_chunks(BATCH)).for_each(|(indices, pixels)| {
        let known = &known[..CUBES];
        for (index, &color) in indices.iter_mut().zip(pixels) {
            let [red, green, blue] = color.six_bits().map(usize::from);
            let slot = &known[red << 12 | green << 6 | blue];
            *index = slot.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
                std::hint::cold_path();
                let found = search.palette_index(&centre(color).into());
                slot.store(found.wrapping_add(1), Relaxed);
                found
            });
        }
    });
    indices
}
