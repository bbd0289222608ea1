use crate::UnknownName;
use fearless_simd::Level;
use std::fmt;
use std::str::FromStr;

/// A set of vector instructions that this CPU has. No frame depends on which one is used.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl VectorLevel {
    /// The levels that this CPU has, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => {
                [
                    ("sse2", best.as_sse2().map(Level::Sse2)),
                    ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
                    ("avx2", best.as_avx2().map(Level::Avx2)),
                    ("avx512", best.as_avx512().map(Level::Avx512)),
                ]
            }
            target_arch = "aarch64" => { [("neon", Some(best))] }
            _ => { [("portable", Some(best))] }
        };
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }
}

/// The widest that this CPU has.
impl Default for VectorLevel {
    fn default() -> Self {
        Self::available().pop().unwrap_or(Self { name: "portable", level: Level::new() })
    }
}

impl FromStr for VectorLevel {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let levels = Self::available();
        let found = levels.iter().copied().find(|level| level.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownName::new("vector level for this CPU", name, levels.iter().map(|level| level.name)))
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
