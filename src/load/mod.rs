//! Built-in assets, names and paths.

pub mod files;
pub mod palette;
