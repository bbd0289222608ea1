//! Web map tiles, which spread a height over three channels and do not say so.

use crate::color::Rgb;
use std::ops::RangeInclusive;

/// From the deepest trench to well above the highest summit, in metres.
const ON_EARTH: RangeInclusive<f32> = -11_500.0..=16_000.0;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Terrarium,
    Mapbox,
}

impl Encoding {
    /// The encoding in which these pixels are plausible heights, and smoother ones than their brightness is.
    pub fn detect(pixels: &[Rgb]) -> Option<Self> {
        [Self::Terrarium, Self::Mapbox].into_iter().find(|encoding| encoding.explains(pixels))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Terrarium => "Terrarium metres",
            Self::Mapbox => "Mapbox terrain-RGB metres",
        }
    }

    /// NaN for a void: black, which is what tiles have where they have no data, or a stray value.
    pub fn metres(self, color: Rgb) -> f32 {
        let [red, green, blue] = color.0;
        let code = i32::from_be_bytes([0, red, green, blue]);
        let metres = match self {
            Self::Terrarium => (code - (32_768 << 8)) as f32 / 256.0,
            Self::Mapbox => (code - 100_000) as f32 / 10.0,
        };
        if code != 0 && ON_EARTH.contains(&metres) { metres } else { f32::NAN }
    }

    fn explains(self, pixels: &[Rgb]) -> bool {
        let [mut decoded, mut luma, mut red] = [Spread::EMPTY; 3];
        let (mut valid, mut stray) = (0, 0);
        for &color in pixels.iter().filter(|&&color| color != Rgb::BLACK) {
            let metres = self.metres(color);
            if metres.is_nan() {
                stray += 1;
                continue;
            }
            valid += 1;
            decoded.add(metres);
            luma.add(color.luma().into());
            red.add(color.0[0].into());
        }
        // While red hardly changes, the lower channels may not wrap round, and then brightness is as smooth as the
        // heights. So steady red is evidence in itself, unless it is merely absent from a green or blue picture.
        let steady_red = red.high - red.low <= 1.0 && red.high > 0.0;
        let allowance = if steady_red { 1.25 } else { 0.8 };
        valid > 100 * stray && decoded.roughness() <= allowance * luma.roughness()
    }
}

/// The range of a run of values, and how far they travel within it.
struct Spread {
    low: f32,
    high: f32,
    last: Option<f32>,
    travel: f64,
}

impl Spread {
    const EMPTY: Self = Self { low: f32::MAX, high: f32::MIN, last: None, travel: 0.0 };

    fn add(&mut self, value: f32) {
        (self.low, self.high) = (self.low.min(value), self.high.max(value));
        self.travel += f64::from((value - self.last.replace(value).unwrap_or(value)).abs());
    }

    fn roughness(&self) -> f64 {
        if self.low < self.high { self.travel / f64::from(self.high - self.low) } else { 0.0 }
    }
}
