//! An emulated VGA card and the 1997 fixed-point voxel terrain renderer.

pub mod check;
pub mod color;
pub mod flight;
pub mod formats;
pub mod load;
mod machine;
pub mod math;
mod names;
pub mod overlay;
pub mod raycast;
pub mod style;
pub mod vga;
pub mod world;

pub use flight::Controls;
pub use load::Scene;
pub use machine::{Coloring, Machine, Renderer};
pub use names::{Named, UnknownName};
pub use raycast::{Camera, Kernel};
pub use style::{Shot, Style};
pub use vga::{Frame, Mode};
