//! The logs that the three 1997 programs gave on our own maps.

use crate::formats::world_pair::{self, PairError};
use crate::world::World;
use std::path::{Path, PathBuf};

const PREFIX: &str = "1997:";

pub(super) struct BuiltInLog {
    pub name: &'static str,
    pub text: &'static [u8],
    pub map: &'static BuiltInMap,
}

pub(super) struct BuiltInMap {
    pub name: &'static str,
    pub heights: &'static [u8],
    pub colors: &'static [u8],
}

macro_rules! map {
    ($name:literal) => {
        BuiltInMap {
            name: $name,
            heights: include_bytes!(concat!("../../tests/vectors/maps/", $name, "-heights.png")),
            colors: include_bytes!(concat!("../../tests/vectors/maps/", $name, "-colors.png")),
        }
    };
}

pub(super) static HILLS: BuiltInMap = map!("hills");
pub(super) static EDGES: BuiltInMap = map!("edges");

macro_rules! logs {
    ($($name:literal on $map:ident),+) => {
        [$(logs!(@ $name, "-320x200", $map), logs!(@ $name, "-320x240", $map), logs!(@ $name, "-640x480", $map)),+]
    };
    (@ $name:literal, $mode:literal, $map:ident) => {
        BuiltInLog {
            name: concat!($name, $mode),
            text: include_bytes!(concat!("../../tests/vectors/", $name, $mode, ".tsv")),
            map: &$map,
        }
    };
}

pub(super) static LOGS: [BuiltInLog; 12] =
    logs!("stills-hills" on HILLS, "stills-edges" on EDGES, "flight-hills" on HILLS, "flight-backwards" on HILLS);

impl BuiltInLog {
    pub fn world(&self) -> Result<World, PairError> {
        world_pair::decode(self.map.heights, self.map.colors)
    }

    pub fn path(&self) -> PathBuf {
        format!("{PREFIX}{}", self.name).into()
    }
}

/// The names of the built-in 1997 logs, such as `1997:stills-hills-320x200`. They go wherever a log's path does.
pub fn built_in_logs() -> Vec<PathBuf> {
    LOGS.iter().map(BuiltInLog::path).collect()
}

pub(super) fn find(path: &Path) -> Option<&'static BuiltInLog> {
    let name = path.to_str()?.strip_prefix(PREFIX)?;
    LOGS.iter().find(|log| log.name == name)
}
