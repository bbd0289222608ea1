//! Seas, lakes, rivers and lava. What moves is painted in phases of a cycling ramp.

use super::scheme::{CURRENT, DEPTHS, GLINTS, SURF};
use super::{Site, Waters};
use crate::world::generate::field::ease;

/// Whether a cell is dry, under still water, or in a river; and if so, where in a ripple.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wet(u8);

impl Wet {
    pub const DRY: Self = Self(0);
    pub const STILL: Self = Self(1);
    /// Values from here up are the phases of a ripple.
    const PHASES: u8 = 128;

    pub fn flowing(paces_to_sea: f32) -> Self {
        const RIPPLE_PACES: f32 = 14.0;
        Self(Self::PHASES | (paces_to_sea / RIPPLE_PACES * f32::from(Self::PHASES)) as u32 as u8)
    }

    /// The palette index of a wet cell.
    #[inline]
    pub(super) fn index(self, waters: &Waters, site: &Site, sunshine: f32) -> u8 {
        if self == Self::STILL {
            return if waters.molten { crust(site) } else { sea(waters, site, sunshine) };
        }
        let phase = f32::from(self.0 - Self::PHASES) / f32::from(Self::PHASES);
        if waters.molten || sunshine + 0.5 * site.grain > 0.7 {
            CURRENT.round(phase + 0.35 * site.grain)
        } else {
            DEPTHS.index(0.42 - 0.2 * sunshine + 0.08 * site.grain)
        }
    }
}

fn sea(waters: &Waters, site: &Site, sunshine: f32) -> u8 {
    const SURF_WAVELENGTH: f32 = 6.0;
    if sunshine > 0.5 && site.shore < waters.surf_reach * (1.0 + 0.7 * site.mottle + 0.3 * site.grain) {
        return SURF.round(site.shore / SURF_WAVELENGTH + 1.5 * site.patch + 0.25 * site.mottle);
    }
    let offshore = site.shore / waters.shelf * (1.0 + 0.6 * site.patch + 0.25 * site.mottle).max(0.4);
    let inshore = 1.0 - offshore.min(1.0);
    let depth = (0.8 + 0.07 * site.patch + 0.02 * site.mottle) * (1.0 - inshore * inshore);
    if sunshine > 0.5 && depth > 0.7 && site.wave > 0.85 - 0.3 * site.patch {
        return GLINTS.round(2.0 * site.mottle + 0.3 * site.grain);
    }
    let reef = ease(0.1, 0.25, depth) * ease(0.7, 0.4, depth) * ease(0.25, 0.6, site.mottle + 0.4 * site.grain);
    DEPTHS.index(depth + 0.17 * reef - 0.06 * site.wave + 0.02 * site.grain + (0.3 - 0.15 * depth) * (1.0 - sunshine))
}

/// Dark plates adrift on lava, which shows between them and along the shore.
fn crust(site: &Site) -> u8 {
    let gap = 0.45 + 0.9 * site.patch + 1.1 * site.mottle + 2.5 * ease(6.0, 0.0, site.shore);
    if site.shore < 1.5 {
        SURF.round(site.mottle)
    } else if site.crack < gap {
        GLINTS.round(1.5 * site.mottle + site.patch)
    } else {
        DEPTHS.index(((site.crack - gap) / 3.5).sqrt() + 0.1 * site.grain)
    }
}
