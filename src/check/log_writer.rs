use super::{Segment, Take};
use crate::formats::frame_log::{self, Column, Header, Line, Setting};
use crate::style::{LOOK, Style};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Writes takes as a frame log, with a new segment wherever the scene changes.
pub struct LogWriter<W> {
    out: W,
    folder: Option<PathBuf>,
    last: Option<(Arc<Segment>, &'static [Column])>,
}

impl<W: Write> LogWriter<W> {
    /// Paths are written relative to the log at `path`, or absolute if it has none.
    pub fn new(out: W, path: Option<&Path>) -> Self {
        Self { out, folder: path.and_then(Path::parent).map(Path::to_owned), last: None }
    }

    /// Adds a take, whose [performed](Take::perform) row is `line`.
    pub fn write(&mut self, take: &Take, line: &str) -> io::Result<()> {
        let columns = take.columns();
        if !self.last.as_ref().is_some_and(|last| Arc::ptr_eq(&last.0, &take.segment) && last.1 == columns) {
            self.begin(&take.segment, columns)?;
        }
        self.out.write_all(line.as_bytes())
    }

    fn begin(&mut self, segment: &Arc<Segment>, columns: &'static [Column]) -> io::Result<()> {
        let last = self.last.replace((segment.clone(), columns));
        let (scene, before) = (&segment.scene, last.as_ref().map(|(last, _)| &last.scene));
        let mut lines = scene.lines_since(before, self.folder.as_deref());
        if before.is_none_or(|before| !before.same_world(scene)) {
            lines.push((Setting::WorldCrc32, format!("{:08x}", segment.renderer.stage().world_crc32())));
        }
        if scene.style == Style::Demo && before.is_none_or(|before| before.style != Style::Demo) {
            lines.push((Setting::Look, LOOK.to_string()));
        }
        if lines.is_empty() && last.as_ref().is_some_and(|last| last.1 == columns) {
            return Ok(());
        }
        let lines = lines.into_iter().map(|(setting, value)| Line { number: 0, setting, value }).collect();
        let first_line = if last.is_none() { frame_log::first_line() } else { String::new() };
        self.out.write_all(
            format!("{first_line}{}", Header { lines, columns: columns.to_vec(), passed_over: Vec::new() }).as_bytes(),
        )
    }

    /// What it writes to.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }
}
