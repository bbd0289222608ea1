//! A flight starts at the centre of the map, heading toward +y. This puts a good view there.

use super::field::{Field, mean, split};
use super::land::Land;

/// Paces between the places that are tried.
const SPACING: f32 = 16.0;

/// Slides the land round its wrapped edges until the best view is the one from the centre.
pub fn centre_best_view(mut land: Land) -> Land {
    let map = land.ground.lattice;
    let heights = Field::new(map.coarsened(SPACING), |x, y| land.ground.at(x, y));
    let scores = heights.lattice.collect(|x, y| score(&heights, x, y));
    let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    let (x, y) = heights.lattice.cell(best);
    let (x, y) = heights.lattice.centre(x, y);
    let (width, height) = (map.size.width(), map.size.height());
    let shift =
        map.size.wrap(split(x / map.spacing).0 - width as i32 / 2, split(y / map.spacing).0 - height as i32 / 2);
    slide(&mut land.ground.values, width, shift);
    slide(&mut land.wet, width, shift);
    land
}

/// A good view has a clear way ahead, both water and land in the foreground, and a peak beyond.
fn score(heights: &Field, x: i32, y: i32) -> f32 {
    let wedge = |rows: std::ops::Range<i32>, narrowness: i32| {
        rows.flat_map(move |ahead| {
            let reach = 1 + ahead / narrowness;
            (-reach..=reach).map(move |aside| heights.get(x + aside, y + ahead))
        })
    };

    let obstacles = mean(wedge(-1..14, 8));
    let water = mean(wedge(5..18, 2).map(|height| f32::from(height <= 0.0)));
    let peak = wedge(19..30, 4).fold(0.0, f32::max);
    peak - 6.0 * obstacles - 120.0 * (water - 0.45).abs()
}

fn slide<T>(cells: &mut [T], width: usize, (x, y): (usize, usize)) {
    cells.rotate_left(y * width);
    cells.chunks_mut(width).for_each(|row| row.rotate_left(x));
}
