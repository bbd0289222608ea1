//! Text and instruments, drawn on a copy of the frame in whatever colours the DAC holds.

mod help;
mod instruments;
mod pen;
mod swatches;

pub use instruments::Readings;
pub use pen::Pen;
