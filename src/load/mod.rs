//! Built-in assets, names and paths.

pub mod built_in_worlds;
pub mod files;
pub mod import;
pub mod pair;
pub mod palette;
