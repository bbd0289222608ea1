//! One test binary, so that the library is linked once.

mod import;
mod palette_files;
mod pictures;
mod vga;
mod worlds;
