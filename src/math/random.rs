/// The C runtime whose `rand()` a 1997 program called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// The DOS program's.
    Dos,
    /// The Windows programs'.
    Windows,
}

/// A 1997 `rand()`, never seeded.
#[derive(Clone, Debug)]
pub struct Random {
    runtime: Runtime,
    state: u32,
}

impl Random {
    /// The generator as a program found it at start.
    pub fn new(runtime: Runtime) -> Self {
        Self { runtime, state: 1 }
    }

    /// `rand() % limit`.
    pub(crate) fn below(&mut self, limit: i32) -> i32 {
        let (multiplier, increment) = match self.runtime {
            Runtime::Dos => (1_103_515_245, 12_345),
            Runtime::Windows => (214_013, 2_531_011),
        };
        self.state = self.state.wrapping_mul(multiplier).wrapping_add(increment);
        ((self.state >> 16) & 0x7fff) as i32 % limit
    }
}
