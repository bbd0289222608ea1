//! One test binary, so that the library is linked once.

mod palette_files;
mod vga;
mod worlds;
