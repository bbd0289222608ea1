//! Bytes to values and back. Nothing here touches a file.

pub mod palette;

pub mod picture;
pub mod world_pair;
