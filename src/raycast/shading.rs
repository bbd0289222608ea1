//! The tables through which the demo style turns cells and sky into indices.

use super::Camera;
use crate::color::Rgb;
use crate::math::Fixed;
use bytemuck::{Pod, Zeroable};

/// The order in which the pixels of a 4x4 block turn to a mark's second colour.
pub(super) const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// What a span is painted with: two indices, and how many pixels in 16 take the second.
///
/// From the lowest byte: a 1, so that no mark is zero; the share; the second index; the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Mark(pub(super) u32);

impl Mark {
    pub fn new(first: u8, second: u8, sixteenths: u8) -> Self {
        Self(u32::from_be_bytes([first, second, sixteenths, 1]))
    }

    #[inline(always)]
    pub fn solid(index: u8) -> Self {
        Self::new(index, index, 0)
    }

    #[inline(always)]
    pub(super) fn index_at(self, column: usize, row: usize) -> u8 {
        let [first, second, sixteenths, _] = self.0.to_be_bytes();
        if DITHER[row & 3][column & 3] < sixteenths { second } else { first }
    }
}

/// A row or two of the sky.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    /// How far away its clouds are, in 16ths of a cell of the cloud map.
    pub distance: i32,
    /// Its row in the table of sky colours.
    pub level: u8,
}

impl Band {
    #[inline(always)]
    pub(super) fn cloud_address(self, origin: [i32; 2], cos: i32, sin: i32) -> u32 {
        let along =
            |origin: i32, direction: i32| origin.wrapping_add(self.distance.wrapping_mul(direction)) as u32 >> 16;
        (along(origin[0], cos) % Sky::CLOUD_SIDE as u32)
            + (along(origin[1], sin) % Sky::CLOUD_SIDE as u32) * Sky::CLOUD_SIDE as u32
    }
}

/// A gradient under a wrapping map of clouds.
pub(crate) struct Sky {
    /// From the horizon up. The first also covers all below it, and the last all above.
    pub bands: Vec<Band>,
    /// A band is `1 << band_shift` rows high.
    pub band_shift: u32,
    pub clouds: Box<[u8; Sky::CLOUD_SIDE * Sky::CLOUD_SIDE]>,
    /// By a band's level, then by the cloud map's value.
    pub marks: Box<[[Mark; 256]; Sky::LEVELS]>,
}

impl Sky {
    pub const CLOUD_SIDE: usize = 512;
    pub const LEVELS: usize = 64;

    /// The eye's place on the cloud map, in 16.16.
    pub(super) fn origin(&self, camera: Camera, drift: Fixed) -> [i32; 2] {
        // A quarter of the ground's speed makes the clouds look far above it.
        [camera.x + drift, camera.y + drift / 2].map(|at| at.bits().wrapping_mul(4))
    }

    /// The band that is this many rows above the horizon.
    #[inline(always)]
    pub(super) fn band_at(&self, rows: i32) -> usize {
        ((rows >> self.band_shift).max(0) as usize).min(self.bands.len() - 1)
    }

    #[inline(always)]
    pub(super) fn mark(&self, band: Band, cloud_address: u32) -> Mark {
        let cloud = self.clouds[cloud_address as usize % self.clouds.len()];
        self.marks[usize::from(band.level) % Self::LEVELS][usize::from(cloud)]
    }
}

/// Haze, blending and sky.
pub(crate) struct Shading {
    /// By haze level, then by palette index.
    hazed: Box<[Mark; Shading::HAZE_LEVELS * 256]>,
    /// By colour, with five bits each of red, green and blue from the lowest bit up.
    mixes: Box<[Mark; 1 << 15]>,
    /// Each entry's six-bit channels, 21 bits apart, so that one product scales all three.
    spread: [u64; 256],
    /// For each haze level, what the haze adds to a blend.
    fog: [u64; Shading::HAZE_LEVELS],
    pub sky: Sky,
}

/// Set in the spread form of a colour that cycles. No sum or product carries from it into a channel.
const CYCLING: u64 = 1 << 63;

fn spread(channels: [u8; 3]) -> u64 {
    channels.iter().rev().fold(0, |spread, &channel| spread << 21 | u64::from(channel))
}

impl Shading {
    /// Level 0 is clear air, and each level adds a 64th of the haze's colour, but for the last, which is haze alone.
    pub const HAZE_LEVELS: usize = 64;

    /// `hazed` gives the mark for an index at a level, and `mix` the mark for any colour.
    pub fn new(
        colors: &[Rgb; 256],
        cycling: [bool; 256],
        haze: Rgb,
        sky: Sky,
        hazed: impl Fn(u8, Rgb, u32) -> Mark,
        mix: impl Fn(Rgb) -> Mark,
    ) -> Self {
        let hazed = table(|key| {
            let (level, index) = (key as u32 >> 8, key as u8);
            let amount = if level + 1 == Self::HAZE_LEVELS as u32 { 256 } else { level * 4 };
            hazed(index, colors[usize::from(index)].lerp(haze, amount), amount)
        });
        let mixes = table(|key| {
            mix(Rgb([0, 5, 10].map(|shift| ((key >> shift & 31) * 255 + 63) as f32 / 31.5).map(|value| value as u8)))
        });
        // The second term is half a six-bit step, which makes the cut to five bits a rounding.
        let fog = std::array::from_fn(|level| spread(haze.six_bits()) * 256 * level as u64 + (spread([1; 3]) << 13));
        let spread =
            std::array::from_fn(|index| spread(colors[index].six_bits()) | if cycling[index] { CYCLING } else { 0 });
        Self { hazed, mixes, spread, fog, sky }
    }

    /// `key` is the haze level times 256, plus the index.
    #[inline(always)]
    pub(super) fn hazed(&self, key: u16) -> Mark {
        self.hazed[usize::from(key) % self.hazed.len()]
    }

    /// The colour between four cells. `place` is 16 times the 16ths down, plus the 16ths across.
    #[inline(always)]
    pub(super) fn blended(&self, corners: [u8; 4], place: u8, haze: u8, column: usize, step: usize) -> Mark {
        let (across, down) = (place & 15, place >> 4);
        let [upper_left, upper_right, lower_left, lower_right] = corners.map(|index| self.spread[usize::from(index)]);
        if (upper_left | upper_right | lower_left | lower_right) & CYCLING != 0 {
            // A blend would stop water from moving, so cycling colours are dithered into each other instead.
            let dither = DITHER[step & 3][column & 3];
            let corner = 8 * u32::from(across > dither) + 16 * u32::from(down > (dither * 5 + 3) & 15);
            let index = (u32::from_le_bytes(corners) >> corner) as u8;
            if self.spread[usize::from(index)] & CYCLING != 0 {
                return self.hazed(u16::from_le_bytes([index, haze]));
            }
        }
        let lerp = |from: u64, to: u64, amount: u8| {
            (from << 4).wrapping_add(to.wrapping_sub(from).wrapping_mul(amount.into()))
        };
        let ground =
            lerp(lerp(upper_left, upper_right, across), lerp(lower_left, lower_right, across), down) & !CYCLING;
        let haze = usize::from(haze) % Self::HAZE_LEVELS;
        let top_bits = (ground * (Self::HAZE_LEVELS - haze) as u64 + self.fog[haze]) >> 15 & (31 | 31 << 21 | 31 << 42);
        self.mixes[(top_bits | top_bits >> 16 | top_bits >> 32) as usize % self.mixes.len()]
    }
}

fn table<const N: usize>(entry: impl Fn(usize) -> Mark) -> Box<[Mark; N]> {
    let mut table: Box<[Mark; N]> = bytemuck::zeroed_box();
    table.iter_mut().enumerate().for_each(|(key, mark)| *mark = entry(key));
    table
}
