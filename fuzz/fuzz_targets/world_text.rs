//! The text chunks of a world's pair, one to a line as `keyword=text`. A world that loads must fly.

#![no_main]

use std::sync::LazyLock;
use voxel13h::formats::world_pair::{decode, encode};
use voxel13h::style::Stage;
use voxel13h::world::{MapSize, World};
use voxel13h::{Coloring, Controls, Machine, Mode, Renderer, Style};

/// The signature and the header chunk.
const PNG_START: usize = 33;

static PAIR: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let cells: Vec<u8> = (0..8).map(|cell| cell * 36).collect();
    encode(&World::new(MapSize::new(8, 1).unwrap(), cells.clone(), cells, voxel13h::vga::bios_palette()).unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut chunks = Vec::new();
    for line in bytes.split(|&byte| byte == b'\n') {
        let body: Vec<_> = b"tEXtvoxel13h:".iter().chain(line).map(|&byte| if byte == b'=' { 0 } else { byte }).collect();
        chunks.extend([&(body.len() as u32 - 4).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat());
    }
    let [heights, colors] = PAIR.each_ref().map(|png| [&png[..PNG_START], &chunks, &png[PNG_START..]].concat());
    if let Ok(world) = decode(&heights, &colors) {
        // The demo's tables take long to build, so it gets only a few of the inputs.
        let style = if crc32fast::hash(bytes).is_multiple_of(512) { Style::Demo } else { Style::Classic };
        let mut machine = Machine::new(Renderer::new(Stage::new(world, Mode::default(), style), &Coloring::default()));
        let shot = machine.advance(Controls::default());
        machine.draw(shot);
    }
});
