//! Finding the two palette entries that dither to a colour.

use crate::color::Rgb;
use crate::raycast::Mark;
use fearless_simd::{Level, dispatch};

/// How much the grain of a dither counts against it, beside its error of colour.
const GRAIN_COST: f32 = 0.2;

/// A colour as luma and two differences. A dither averages in this space, and its distances roughly follow the eye.
pub(super) fn point(Rgb(channels): Rgb) -> [f32; 3] {
    let [red, green, blue] = channels.map(f32::from);
    let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
    [luma, 0.75 * (red - luma), 0.55 * (blue - luma)]
}

/// The inverse of [`point`].
pub(super) fn color([luma, red, blue]: [f32; 3]) -> Rgb {
    let (red, blue) = (luma + red / 0.75, luma + blue / 0.55);
    Rgb([red, (luma - 0.3 * red - 0.11 * blue) / 0.59, blue].map(|channel| (channel + 0.5) as u8))
}

/// A palette's entries as points, an axis to an array so that searches run on the vector unit.
pub(super) struct Points(pub [[f32; 256]; 3]);

impl Points {
    /// Stands for an entry that no search may pick.
    pub const ABSENT: [f32; 3] = [1e6; 3];

    pub fn new(entry: impl Fn(usize) -> [f32; 3]) -> Self {
        Self(std::array::from_fn(|axis| std::array::from_fn(|index| entry(index)[axis])))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> [f32; 3] {
        [self.0[0][index], self.0[1][index], self.0[2][index]]
    }

    pub fn set(&mut self, index: usize, point: [f32; 3]) {
        self.0.iter_mut().zip(point).for_each(|(axis, value)| axis[index] = value);
    }

    pub fn nearest(&self, target: [f32; 3]) -> usize {
        dispatch!(Level::new(), _ => self.cheapest(#[inline(always)] |point| distance_squared(point, target)))
    }

    /// The entry of least `cost`, which is never negative; of equals, the first.
    #[inline(always)]
    fn cheapest(&self, cost: impl Fn([f32; 3]) -> f32) -> usize {
        // Such floats order like their bits, so the index can ride in the lowest byte of one integer minimum.
        let mut least = i32::MAX;
        for index in 0..256 {
            least = least.min(cost(self.get(index)).to_bits() as i32 & 0x7fff_ff00 | index as i32);
        }
        least as usize & 0xff
    }
}

#[inline(always)]
fn minus(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(super) fn distance_squared(a: [f32; 3], b: [f32; 3]) -> f32 {
    dot(minus(a, b), minus(a, b))
}

pub(super) struct Mixer {
    colors: [Rgb; 256],
    /// The entries that do not cycle.
    steady: Points,
}

impl Mixer {
    pub fn new(colors: &[Rgb; 256], cycling: &[bool; 256]) -> Self {
        let all_cycle = !cycling.contains(&false);
        let steady =
            Points::new(|index| if cycling[index] && !all_cycle { Points::ABSENT } else { point(colors[index]) });
        Self { colors: *colors, steady }
    }

    /// The best dither for `target`, of entries that do not cycle.
    pub fn mix(&self, target: Rgb) -> Mark {
        self.mix_from(self.steady.nearest(point(target)) as u8, target)
    }

    /// The best dither for `target` between `first` and an entry that does not cycle.
    pub fn mix_from(&self, first: u8, target: Rgb) -> Mark {
        let from = point(self.colors[usize::from(first)]);
        let wanted = minus(point(target), from);
        let second = dispatch!(Level::new(), _ => self.steady.cheapest(#[inline(always)] |to| toward(wanted, minus(to, from)).1));
        let sixteenths = (toward(wanted, minus(self.steady.get(second), from)).0 * 16.0 + 0.5) as u8;
        // The lower index goes first, so that the pattern does not flip where the nearest entry changes.
        match (sixteenths, second as u8) {
            (0, _) => Mark::solid(first),
            (_, second) if first < second => Mark::new(first, second, sixteenths),
            (_, second) => Mark::new(second, first, 16 - sixteenths),
        }
    }
}

/// How much of `offer` comes closest to `wanted`, and what that dither costs.
#[inline(always)]
fn toward(wanted: [f32; 3], offer: [f32; 3]) -> (f32, f32) {
    let (along, length) = (dot(wanted, offer), dot(offer, offer) + 1e-3);
    let share = (along / length).clamp(0.0, 1.0);
    let error = dot(wanted, wanted) - share * (2.0 * along - share * length);
    (share, error + GRAIN_COST * share * (1.0 - share) * length + 1.0)
}
