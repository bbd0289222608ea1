//! One test binary, so that the library is linked once.

mod import;
mod palette_commands;
mod palette_files;
mod palette_fits;
mod pictures;
mod vga;
mod worlds;
