use super::{Replay, Take, in_order};
use crate::Named;
use crate::formats::frame_log::{Column, Row, Value};
use crate::load::files::FileError;

/// The first value in a log that is not ours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The row, counted from 1 through all segments.
    pub row: u64,
    /// Its line in the file.
    pub line: u64,
    /// The first of its columns that differs.
    pub column: Column,
    /// What the log says.
    pub logged: Value,
    /// What we get.
    pub computed: Value,
}

/// How a log compares with our frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// How many rows were compared.
    pub rows: u64,
    /// How many of them have a `crc32`, so that their frame was compared and not only their state.
    pub frames: u64,
    /// How many rows differ.
    pub wrong_rows: u64,
    /// Where they begin to.
    pub first_mismatch: Option<Mismatch>,
}

/// Replays a log and compares every result that it holds. `progress` is told the number of rows done.
///
/// A log that gives nothing to compare is an error, and so is one whose world or look has changed.
pub fn verify(replay: Replay, mut progress: impl FnMut(u64)) -> Result<Verdict, FileError> {
    let path = replay.path().to_owned();
    let mut verdict = Verdict::default();
    let takes = replay.map(|take| {
        let take = take?;
        if let Some(reason) = &take.segment.outdated {
            return Err(FileError::new(&path, format!("{reason}; `hash --input` writes it afresh")));
        }
        if results(&take).next().is_none() {
            let cause = format!("line {}: there is nothing to compare; `hash --input` adds a crc32 column", take.line);
            return Err(FileError::new(&path, cause));
        }
        Ok(take)
    });
    let work = |take: &Take, frame: &mut _| difference(take, &take.perform(frame));
    in_order(takes, 256, work, |take, difference| {
        verdict.rows += 1;
        verdict.frames += u64::from(take.logged.get(Column::Crc32).is_some());
        if let Some((column, logged, computed)) = difference {
            verdict.wrong_rows += 1;
            verdict.first_mismatch.get_or_insert(Mismatch {
                row: verdict.rows,
                line: take.line,
                column,
                logged,
                computed,
            });
        }
        progress(verdict.rows);
        Ok(())
    })?;
    Ok(verdict)
}

/// The logged values that are results rather than input.
fn results(take: &Take) -> impl Iterator<Item = (Column, Value)> {
    let is_result = |column: &Column| match column {
        Column::Crc32 | Column::Dac => true,
        Column::Keys => false,
        _ => take.is_keyed(),
    };
    Column::ALL.iter().copied().filter(is_result).filter_map(|column| Some((column, take.logged.get(column)?)))
}

fn difference(take: &Take, computed: &Row) -> Option<(Column, Value, Value)> {
    results(take)
        .find_map(|(column, logged)| Some((column, logged, computed.get(column).filter(|&ours| ours != logged)?)))
}
