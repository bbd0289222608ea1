//! Numbers that are the same on every machine: fixed point, angles and the 1997 random generators.

mod angle;
mod fixed;
mod random;
mod vector_level;

pub use angle::{Angle, Direction, Trig};
pub use fixed::Fixed;
pub(crate) use random::{Random, Runtime};
pub use vector_level::VectorLevel;
