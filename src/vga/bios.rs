use crate::color::{Palette, Rgb};

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/// The five channel levels of each hue wheel: three brightnesses, each at three saturations.
const WHEELS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];

/// The colours that the BIOS loads when it sets mode 13h.
pub fn bios_palette() -> Palette {
    Palette::from(std::array::from_fn(|index| Rgb::from_six_bits(entry(index))))
}

fn entry(index: usize) -> [u8; 3] {
    match index {
        // The CGA monitor turned dark yellow into brown.
        6 => [42, 21, 0],
        0..16 => [2, 1, 0].map(|bit| (42 * (index >> bit & 1) + 21 * (index >> 3)) as u8),
        16..32 => [GREYS[index - 16]; 3],
        32..248 => {
            let (levels, hue) = (WHEELS[(index - 32) / 24], (index - 32) % 24);
            [0, 16, 8].map(|phase| {
                let position = (hue + phase) % 24;
                levels[position.min(16usize.saturating_sub(position)).min(4)]
            })
        }
        _ => [0; 3],
    }
}
