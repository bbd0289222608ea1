//! What water does to land: rivers cut the valleys, and raindrops the gullies.

use super::drainage::Drainage;
use super::field::{Field, Lattice, length, lerp, split};
use super::noise::{Noise, Seed, Warp};

/// The spacing of each stage of valley cutting, and its rounds. The coarse stages settle the map; the fine add branches.
const STAGES: [(f32, usize); 4] = [(16.0, 24), (8.0, 12), (4.0, 5), (2.0, 2)];

/// Land in which uplift and the cutting of rivers are in balance, so that the more a stream drains, the gentler it runs.
///
/// `uplift` is the steepness of the hillsides, and the sea lies where it is not above zero. A valley flattens out once
/// it drains `valley_area` square paces. The result has a sample every two paces.
pub fn cut_valleys(uplift: &Field, valley_area: f32, map: Lattice, seed: Seed) -> Field {
    let mut ground = uplift.clone();
    for (stage, (spacing, rounds)) in STAGES.into_iter().enumerate() {
        let (lattice, seed) = (map.coarsened(spacing), seed.pick(stage as u64));
        let uplift = Field::new(lattice, |x, y| uplift.at(x, y));
        let warp = Warp::new(seed.of("warp"), map, spacing * 5.0, 1, spacing * 0.9);
        let bumps = Noise::new(seed.of("bumps"), map, spacing * 3.0, 1, 0.5);
        ground = Field::new(lattice, |x, y| {
            let (bent_x, bent_y) = warp.bend(x, y);
            let (lift, height) = (uplift.at(x, y), ground.at(bent_x, bent_y));
            if lift > 0.0 { (height + bumps.at(x, y) * lift * spacing * 0.3).max(0.01) } else { 0.0 }
        });
        // Fine stages have too few rounds to mend the cliffs that a new divide makes, so each change stays local.
        let reach = if stage < 2 { 1.0 } else { 0.85 };
        for _ in 0..rounds {
            settle(&mut ground, &uplift, valley_area, reach, seed);
        }
    }
    ground
}

/// Moves the ground toward the slopes that the stream-power law gives its present drainage.
fn settle(ground: &mut Field, uplift: &Field, valley_area: f32, reach: f32, seed: Seed) {
    let drainage = Drainage::new(ground, seed);
    let spacing = ground.lattice.spacing;
    let areas = drainage.gather(vec![spacing * spacing; ground.values.len()]);
    let mut balanced = vec![0.0; areas.len()];
    for link in &drainage.links {
        let (from, to) = (link.from as usize, link.to as usize);
        let ease_of_flow = ((1.0 + areas[from] / 150.0).sqrt() * (1.0 + areas[from] / valley_area)).sqrt();
        let rise = link.length * (uplift.values[from] / ease_of_flow + 0.004);
        balanced[from] = lerp(ground.values[from], balanced[to] + rise, reach);
        ground.values[from] = lerp(ground.values[from], balanced[from], 0.5);
    }
}

/// Runs a raindrop for every `area_per_drop` square paces. Each digs where it speeds up and drops silt where it slows.
pub fn rain_on(ground: &mut Field, area_per_drop: f32, seed: Seed) {
    const STEPS: usize = 28;
    const INERTIA: f32 = 0.35;
    const CAPACITY: f32 = 1.1;
    const DIGGING: f32 = 0.22;
    const SETTLING: f32 = 0.2;
    const SHOWERS: u64 = 4;

    let Lattice { size, spacing } = ground.lattice;
    // Each shower works its way across the map, which keeps the ground under the drops in the cache.
    let stride = (area_per_drop * SHOWERS as f32).sqrt().max(2.0 * spacing) / spacing;
    let [columns, rows] = [size.width(), size.height()].map(|side| (side as f32 / stride) as u64);
    for drop in 0..SHOWERS * rows * columns {
        let [x, y, ..] = seed.pick(drop).fractions();
        let mut x = ((drop % columns) as f32 + x) * size.width() as f32 / columns as f32;
        let mut y = ((drop / columns % rows) as f32 + y) * size.height() as f32 / rows as f32;
        let (mut heading_x, mut heading_y, mut silt) = (0.0, 0.0, 0.0);
        let mut here = Footing::new(ground, x, y);
        for step in 0..STEPS {
            heading_x = heading_x * INERTIA - here.slope.0;
            heading_y = heading_y * INERTIA - here.slope.1;
            let speed = length(heading_x, heading_y);
            if speed < 0.02 || here.height <= 0.0 {
                break;
            }
            (x, y) = (x + heading_x / speed, y + heading_y / speed);
            let next = Footing::new(ground, x, y);
            let fall = here.height - next.height.max(0.0);
            let spare = fall.clamp(0.0, 1.2) * CAPACITY * (1.0 - step as f32 / STEPS as f32).sqrt() - silt;
            let dug = if spare > 0.0 { (spare * DIGGING).min(fall) } else { spare * SETTLING };
            silt += dug;
            here.corners.iter().for_each(|&(address, share)| ground.values[address] -= dug * share);
            here = next;
        }
    }
}

/// The ground under a raindrop.
struct Footing {
    height: f32,
    slope: (f32, f32),
    /// The four samples around it, and the share of each.
    corners: [(usize, f32); 4],
}

impl Footing {
    #[inline]
    fn new(ground: &Field, x: f32, y: f32) -> Self {
        let ((x, across), (y, down)) = (split(x), split(y));
        let corner = |right, below, share| (ground.lattice.size.address(x + right, y + below), share);
        let corners = [
            corner(0, 0, (1.0 - across) * (1.0 - down)),
            corner(1, 0, across * (1.0 - down)),
            corner(0, 1, (1.0 - across) * down),
            corner(1, 1, across * down),
        ];
        let [a, b, c, d] = corners.map(|(address, _)| ground.values[address]);
        let height = lerp(lerp(a, b, across), lerp(c, d, across), down);
        Self { height, slope: (lerp(b - a, d - c, down), lerp(c - a, d - b, across)), corners }
    }
}
