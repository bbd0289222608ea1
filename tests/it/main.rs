//! One test binary, so that the library is linked once.

mod vga;
mod worlds;
