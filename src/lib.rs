//! An emulated VGA card and the 1997 fixed-point voxel terrain renderer, with no window and no clock.
//!
//! A [`Scene`] names a world, a mode, a style and a palette, and opens as a [`Machine`]:
//!
//! ```
//! use voxel13h::load::map::MapSource;
//! use voxel13h::{Controls, Scene};
//!
//! let map = MapSource::parse("tests/vectors/maps/hills".as_ref(), ".".as_ref())?;
//! let mut machine = Scene { map, ..Scene::classic() }.open()?;
//! let shot = machine.advance(Controls::default());
//! // The first frame of the 1997 DOS program over this map.
//! assert_eq!(machine.draw(shot).crc32(), 0x116f_8fb4);
//! let top_left = machine.dac().colors()[usize::from(machine.frame().pixels()[0])];
//! # Ok::<(), voxel13h::load::files::FileError>(())
//! ```
//!
//! For a world of your own cells, start from [`world::World`] and [`style::Stage`]. For tests, see [`check::golden`].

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
