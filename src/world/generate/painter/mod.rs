//! Gives each cell a palette index: what covers it picks a ramp, and the light on it picks the shade.

mod light;
mod scheme;
mod survey;
mod texture;
mod water;

pub use light::Sun;
pub use scheme::{Material, Scheme, Waters};
pub use survey::Site;
pub use water::Wet;

use super::field::Lattice;
use super::noise::{Scatter, Seed};
use crate::world::World;
use light::Light;
use survey::Survey;
use texture::Textures;

/// Land that is ready to paint.
pub struct Canvas {
    pub map: Lattice,
    /// Heights in steps of 1/256 of a unit of the height map.
    pub surface: Vec<u16>,
    pub wet: Vec<Wet>,
    pub paces_per_step: f32,
}

/// Whether trees are part of the height map.
#[derive(Clone, Copy, PartialEq)]
pub enum Trees {
    Standing,
    /// They are lit and cast shadows, but the heights stay as they came.
    Drawn,
}

impl Canvas {
    pub fn paint(mut self, scheme: &Scheme, trees: Trees, seed: Seed) -> World {
        let map = self.map;
        let textures = Textures::new(map, seed);
        let survey = Survey::new(&self, seed);
        // This grid holds materials first, and then, in place, their shades.
        let mut colors = map.collect(|x, y| match self.wet[map.size.address(x, y)] {
            Wet::DRY => (scheme.cover)(&survey.site(&self, &textures, x, y)),
            _ => 0,
        });

        let whole_units = |surface: &[u16]| surface.iter().map(|&steps| (steps >> 8) as u8).collect::<Vec<_>>();
        let bare = (trees == Trees::Drawn).then(|| whole_units(&self.surface));
        self.plant(scheme, &mut colors, seed.of("trees"));

        scheme.sun.sweep(&self, &mut colors, |x, y, sunshine, color| {
            let site = survey.site(&self, &textures, x, y);
            *color = match self.wet[map.size.address(x, y)] {
                Wet::DRY => scheme.land_index(*color, Light::on(&self, x, y, &site, scheme.sun, sunshine), &site),
                wet => wet.index(&scheme.waters, &site, textures.ripple(x, y), sunshine),
            };
        });
        drop((survey, self.wet));
        let heights = bare.unwrap_or_else(|| whole_units(&self.surface));
        World::new(map.size, heights, colors, scheme.palette()).expect("both grids were made for this size")
    }

    /// The height of a cell in paces.
    #[inline]
    fn height(&self, x: i32, y: i32) -> f32 {
        f32::from(self.surface[self.map.size.address(x, y)]) * self.paces_per_step
    }

    /// The rise per pace along x and y.
    #[inline]
    fn gradient(&self, x: i32, y: i32) -> (f32, f32) {
        let rise = |dx, dy| (self.height(x + dx, y + dy) - self.height(x - dx, y - dy)) * 0.5 / self.map.spacing;
        (rise(1, 0), rise(0, 1))
    }

    /// Raises a round crown wherever a tree takes root in a wooded material.
    fn plant(&mut self, scheme: &Scheme, materials: &mut [u8], seed: Seed) {
        let map = self.map;
        for (x, y, luck) in Scatter::new(seed, map, 3.4, 0.9).points() {
            let root = map.size.address((x / map.spacing) as i32, (y / map.spacing) as i32);
            let material = materials[root];
            let tallest = scheme.materials[usize::from(material)].tree_height;
            if tallest == 0.0 || self.wet[root] != Wet::DRY {
                continue;
            }
            let radius = 1.6 + 0.9 * luck;
            for (address, distance) in map.disc(x, y, radius).filter(|&(address, _)| self.wet[address] == Wet::DRY) {
                let crown = tallest * (0.55 + 0.45 * luck) * (1.0 - distance * distance / (radius * radius));
                self.surface[address] = self.surface[address].saturating_add((crown / self.paces_per_step) as u16);
                materials[address] = material;
            }
        }
    }
}
