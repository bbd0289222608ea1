use std::fmt;

/// The sides of a map: powers of two, so that coordinates wrap with a mask and rows are found with a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    width_shift: u32,
    height_shift: u32,
}

/// A side that is not a power of two, or is too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a map's side must be a power of two up to {max}, such as 512 or 1024, not {0}", max = MapSize::MAX_SIDE)]
pub struct BadMapSize(pub usize);

impl MapSize {
    /// The longest side, in cells.
    pub const MAX_SIDE: usize = 8192;

    /// A size in cells.
    pub fn new(width: usize, height: usize) -> Result<Self, BadMapSize> {
        let shift = |side: usize| {
            if side.is_power_of_two() && side <= Self::MAX_SIDE { Ok(side.ilog2()) } else { Err(BadMapSize(side)) }
        };
        Ok(Self { width_shift: shift(width)?, height_shift: shift(height)? })
    }

    /// Cells along x.
    pub const fn width(self) -> usize {
        1 << self.width_shift
    }

    /// Cells along y.
    pub const fn height(self) -> usize {
        1 << self.height_shift
    }

    /// Cells in all.
    pub const fn cells(self) -> usize {
        self.width() << self.height_shift
    }

    /// The size of a grid with one entry for each square of `1 << shift` cells a side.
    pub(crate) const fn shrunk(self, shift: u32) -> Self {
        Self {
            width_shift: self.width_shift.saturating_sub(shift),
            height_shift: self.height_shift.saturating_sub(shift),
        }
    }

    /// The same place within the map.
    #[inline]
    pub const fn wrap(self, x: i32, y: i32) -> (usize, usize) {
        (x as usize & (self.width() - 1), y as usize & (self.height() - 1))
    }

    /// Where cell (x, y) stands in a grid, after wrapping.
    #[inline]
    pub const fn address(self, x: i32, y: i32) -> usize {
        let (x, y) = self.wrap(x, y);
        x + (y << self.width_shift)
    }
}

impl fmt::Display for MapSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}
