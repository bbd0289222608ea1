//! An emulated VGA card and the 1997 fixed-point voxel terrain renderer.

pub mod color;
pub mod flight;
pub mod formats;
pub mod load;
pub mod math;
mod names;
pub mod raycast;
pub mod style;
pub mod vga;
pub mod world;

pub use names::{Named, UnknownName};
