use super::{Cycle, Rgb};

/// One to 256 colours, and the ranges of them that cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    table: [Rgb; 256],
    len: usize,
    cycles: Vec<Cycle>,
}

impl Palette {
    /// The first 256 of `colors`, or `None` if there is none.
    pub fn new(colors: impl IntoIterator<Item = Rgb>) -> Option<Self> {
        let mut table = [Rgb::BLACK; 256];
        let len = table.iter_mut().zip(colors).map(|(entry, color)| *entry = color).count();
        (len > 0).then_some(Self { table, len, cycles: Vec::new() })
    }

    /// This palette with those of `cycles` that move and lie within it.
    pub fn with_cycles(mut self, cycles: impl IntoIterator<Item = Cycle>) -> Self {
        let moves = |cycle: &Cycle| cycle.first < cycle.last && usize::from(cycle.last) < self.len && cycle.rate > 0;
        self.cycles = cycles.into_iter().filter(moves).collect();
        self
    }

    /// The colours that it was made from.
    pub fn colors(&self) -> &[Rgb] {
        &self.table[..self.len]
    }

    /// The colours, then black up to 256 entries.
    pub fn table(&self) -> &[Rgb; 256] {
        &self.table
    }

    /// The ranges that cycle.
    pub fn cycles(&self) -> &[Cycle] {
        &self.cycles
    }

    /// Whether `index` lies in a range that cycles.
    pub fn is_cycling(&self, index: u8) -> bool {
        self.cycles.iter().any(|cycle| cycle.entries().contains(&index.into()))
    }
}

impl From<[Rgb; 256]> for Palette {
    fn from(table: [Rgb; 256]) -> Self {
        Self { table, len: 256, cycles: Vec::new() }
    }
}
