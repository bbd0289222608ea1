use crate::color::Rgb;

/// The weather over a world, from which the demo style makes its sky and haze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atmosphere {
    /// The sky at the horizon, which is also the colour of the haze.
    pub horizon: Rgb,
    /// The sky a third of the way up the screen's upper half.
    pub middle: Rgb,
    /// The sky overhead.
    pub zenith: Rgb,
    /// The sunlit edge of a cloud.
    pub cloud_light: Rgb,
    /// The thick middle of a cloud.
    pub cloud_shade: Rgb,
    /// How much of the sky is cloud, in percent.
    pub cloud_cover: u8,
}

/// A fair day.
impl Default for Atmosphere {
    fn default() -> Self {
        Self {
            horizon: Rgb::hex(0xc6dbea),
            middle: Rgb::hex(0x7db0e3),
            zenith: Rgb::hex(0x2f63bd),
            cloud_light: Rgb::hex(0xfffdf6),
            cloud_shade: Rgb::hex(0xaebbd4),
            cloud_cover: 42,
        }
    }
}
