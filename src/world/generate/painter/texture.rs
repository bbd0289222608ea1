//! Small tiles of noise that repeat across the map. None is white noise, which would shimmer in the distance.

use crate::world::MapSize;
use crate::world::generate::field::{Field, Lattice};
use crate::world::generate::noise::{Noise, Scatter, Seed, Warp};

const TILE_SIDE: usize = 256;

pub struct Textures {
    pub grain: Field,
    pub mottle: Field,
    pub waves: Field,
    pub cracks: Field,
}

impl Textures {
    pub fn new(map: Lattice, seed: Seed) -> Self {
        let size = MapSize::new(map.size.width().min(TILE_SIDE), map.size.height().min(TILE_SIDE));
        let tile = Lattice { size: size.expect("the lesser of two powers of two"), ..map };
        let noise = |purpose, wavelength, octaves, gain| Noise::new(seed.of(purpose), tile, wavelength, octaves, gain);
        let (grain, mottle) = (noise("grain", 4.6, 2, 0.75), noise("mottle", 26.0, 3, 0.65));
        let waves = noise("waves", 22.0, 3, 0.85);
        let (plates, warp) = (Scatter::new(seed.of("plates"), tile, 11.0, 1.0), Warp::new(seed, tile, 12.0, 1, 2.5));
        Self {
            grain: Field::new(tile, |x, y| grain.at(x, y)),
            mottle: Field::new(tile, |x, y| mottle.at(x, y)),
            // Whole multiples of x and y stretch the waves on a slant, and still wrap.
            waves: Field::new(tile, |x, y| waves.at(x, 3.0 * y + x)),
            cracks: Field::new(tile, |x, y| {
                let (x, y) = warp.bend(x, y);
                plates.plate(x, y).1
            }),
        }
    }
}
