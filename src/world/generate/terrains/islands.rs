use super::super::erosion::{cut_valleys, rain_on};
use super::super::field::{Lattice, ease};
use super::super::land::{Land, Rivers, roughen};
use super::super::noise::{Noise, Seed};
use super::super::painter::{Material, Scheme, Site, Sun, Waters};
use super::{Design, regions};
use crate::color::Rgb;
use crate::world::Atmosphere;

pub const DESIGN: Design = Design {
    description: "jungle peaks and white beaches in a turquoise sea",
    relief: 1.75,
    shape,
    scheme: Scheme {
        sun: Sun { elevation: 0.55 },
        materials: &[
            Material::bare([0x5c6478, 0xa8a094, 0xecd8a8, 0xfff8dc], 0.05), // sand
            Material::bare([0x203838, 0x506c40, 0xa0ac50, 0xe0d884], 0.13), // dry grass
            Material::bare([0x102c30, 0x2c5c34, 0x68a034, 0xbcd858], 0.12), // grass
            Material::wooded([0x082024, 0x1c4c2c, 0x4c882c, 0xa8c844], 2.0), // palms
            Material::wooded([0x04141c, 0x0c3828, 0x28682c, 0x70a83c], 2.6), // jungle
            Material::bare([0x0c2028, 0x24482c, 0x547c30, 0x9cb44c], 0.2),  // ferns
            Material::bare([0x181c2c, 0x484850, 0x8c7c68, 0xdcc49c], 0.22), // rock
            Material::bare([0x202028, 0x504838, 0x947444, 0xd8ac68], 0.18), // earth
        ],
        cover,
        waters: Waters {
            depths: &[0xa0e8d0, 0x48d4c8, 0x1cacc0, 0x1480b4, 0x105ca0, 0x0c3c7c],
            shelf: 48.0,
            surf: &[0xf0fcf8, 0xb8f0e4, 0x88e4d4, 0x74dccc, 0x70dccc, 0x90e4d4],
            surf_reach: 4.0,
            glints: &[0x1468a8, 0x2478b4, 0x4c98cc, 0x2074b0, 0x1468a8],
            current: &[0x38b0c0, 0x50c4cc, 0x98e4e0, 0x44b8c4],
            molten: false,
        },
    },
    atmosphere: Atmosphere {
        horizon: Rgb::hex(0xc4e4f0),
        middle: Rgb::hex(0x68b4ec),
        zenith: Rgb::hex(0x2068d0),
        cloud_light: Rgb::hex(0xfffcf4),
        cloud_shade: Rgb::hex(0xb0c4e0),
        cloud_cover: 38,
    },
};

fn shape(map: Lattice, seed: Seed) -> Land {
    const SEA: f32 = 0.52;
    let mut uplift = regions(map, seed, 290.0, Noise::at);
    let cliffs = Noise::new(seed.of("cliffs"), map, 170.0, 2, 0.5);
    uplift.reshape(|x, y, rank| {
        let beach = 0.1 * ease(0.5, -0.3, cliffs.at(x, y));
        (rank - SEA).min(0.06) + 1.6 * ease(SEA + beach - 0.02, SEA + beach + 0.16, rank)
    });
    let hills = cut_valleys(&uplift, 5000.0, map, seed).scaled_to(108.0);
    let mut ground = roughen(&hills, 1.5, map, seed);
    rain_on(&mut ground, 9.0, seed.of("rain"));
    Land::new(ground).with_rivers(&Rivers { source_area: 4500.0, widest: 2.0 }, |_, _| 1.0, seed)
}

fn cover(site: &Site) -> u8 {
    let [sand, dry_grass, grass, palms, jungle, ferns, rock, earth] = std::array::from_fn(|number| number as u8);
    let steepness = site.slope + 0.25 * site.mottle + 0.15 * site.grain - 0.15 * site.hollow;
    let damp = site.patch + 0.5 * site.mottle + 0.25 * site.grain + 0.3 * site.hollow + 0.03 * site.valley;
    match site.altitude {
        _ if steepness > 1.75 => rock,
        _ if site.height + 0.1 * site.shore < 1.9 + 0.7 * site.mottle + 0.3 * site.grain => sand,
        _ if steepness > 1.55 && damp < -0.2 => earth,
        _ if steepness > 1.25 => ferns,
        altitude if damp > 0.15 + altitude => jungle,
        altitude if damp > altitude - 0.2 => palms,
        _ if damp > -0.75 => grass,
        _ => dry_grass,
    }
}
