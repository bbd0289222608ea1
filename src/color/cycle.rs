use super::Rgb;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A run of palette entries that rotate, as in Deluxe Paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The lowest entry.
    pub first: u8,
    /// The highest entry.
    pub last: u8,
    /// 16384 is 60 steps a second.
    pub rate: u16,
    /// Colours move toward lower entries.
    pub reverse: bool,
}

impl Cycle {
    /// The entries that move.
    pub fn entries(self) -> RangeInclusive<usize> {
        self.first.into()..=self.last.into()
    }

    /// Moves the colours to where they are after `time`.
    pub fn rotate(self, colors: &mut [Rgb; 256], time: Duration) {
        if self.first >= self.last {
            return;
        }
        let run = &mut colors[self.entries()];
        let steps = time.as_micros() * u128::from(self.rate) * 60 / (16_384 * 1_000_000);
        let steps = (steps % run.len() as u128) as usize;
        if self.reverse { run.rotate_left(steps) } else { run.rotate_right(steps) }
    }
}
