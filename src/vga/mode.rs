use crate::Named;
use crate::math::{Runtime, Trig};
use std::sync::OnceLock;

/// A 256-colour video mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Mode 13h.
    #[default]
    M320x200,
    /// Mode X.
    M320x240,
    /// VESA 101h.
    M640x480,
    /// VESA 103h.
    M800x600,
    /// VESA 105h.
    M1024x768,
}

crate::named!(Mode, "mode", {
    M320x200 => "320x200",
    M320x240 => "320x240",
    M640x480 => "640x480",
    M800x600 => "800x600",
    M1024x768 => "1024x768",
});

impl Mode {
    /// Columns and rows.
    pub const fn size(self) -> (usize, usize) {
        match self {
            Self::M320x200 => (320, 200),
            Self::M320x240 => (320, 240),
            Self::M640x480 => (640, 480),
            Self::M800x600 => (800, 600),
            Self::M1024x768 => (1024, 768),
        }
    }

    /// Columns.
    pub const fn width(self) -> usize {
        self.size().0
    }

    /// Rows.
    pub const fn height(self) -> usize {
        self.size().1
    }

    /// The width and height of a pixel when the mode fills a 4:3 screen.
    pub const fn pixel_aspect(self) -> (u32, u32) {
        if matches!(self, Self::M320x200) { (5, 6) } else { (1, 1) }
    }

    /// Screen refreshes in 10,000 seconds.
    pub const fn refreshes_per_10_000_seconds(self) -> u32 {
        match self {
            Self::M320x200 => 700_860,
            Self::M320x240 => 597_130,
            Self::M640x480 => 599_400,
            Self::M800x600 => 603_170,
            Self::M1024x768 => 600_040,
        }
    }

    /// Steps of an [`Angle`](crate::math::Angle) in a turn: the screen spans 60 degrees.
    pub const fn angles(self) -> i32 {
        6 * self.width() as i32
    }

    /// How much steeper a sight line is than that of the row below, in 4096ths of altitude for every two cells.
    pub const fn row_slope(self) -> i32 {
        4096 / (self.width() as i32 / 64)
    }

    /// The pitch that a 1997 flight starts with. Pitch is the horizon's row, counted from the top.
    pub const fn start_pitch(self) -> i32 {
        self.width() as i32 / 4
    }

    pub(crate) const fn runtime(self) -> Runtime {
        if matches!(self, Self::M320x200) { Runtime::Dos } else { Runtime::Windows }
    }

    /// The mode's cosine and sine tables.
    pub fn trig(self) -> &'static Trig {
        static TABLES: [OnceLock<Trig>; Mode::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[self as usize].get_or_init(|| Trig::new(self.angles()))
    }
}
