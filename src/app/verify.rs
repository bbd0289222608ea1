use crate::args::SceneArgs;
use crate::{Outcome, terminal};
use anyhow::bail;
use serde_json::json;
use std::path::{Path, PathBuf};
use voxel13h::check::{self, Mismatch, Replay, Verdict};
use voxel13h::formats::frame_log::Column;
use voxel13h::load::files::FileError;

/// Replay frame logs and compare every result; with no log, the built-in 1997 ones
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  voxel13h verify
  voxel13h verify --kernel reference --json 1997:stills-hills-320x200

Exit status: 0 all equal, 1 frames differ, 2 a log cannot be checked.")]
pub struct Args {
    /// Frame logs; - is standard input
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let logs = if args.logs.is_empty() { check::built_in_logs() } else { args.logs.clone() };
    let (overrides, loader, flags) = (args.scene.overrides()?, args.scene.loader(), args.scene.retyped());
    let mut results = Vec::new();
    for log in &logs {
        let result = Replay::open(log, overrides.clone(), loader.clone()).and_then(|replay| {
            let bar = terminal::progress(None, log.display().to_string());
            check::verify(replay, |rows| bar.set_position(rows))
        });
        match &result {
            // The only log's error is the command's own, which is printed last.
            Err(error) if logs.len() > 1 => terminal::error(error),
            Ok(verdict) if !args.json => terminal::print(describe(log, verdict, &flags))?,
            _ => {}
        }
        results.push(result);
    }

    let verdicts = || results.iter().flatten();
    let frames: u64 = verdicts().map(|verdict| verdict.frames).sum();
    let passed = verdicts().filter(|verdict| verdict.wrong_rows == 0).count();
    let (failed, errors) = (verdicts().count() - passed, results.len() - verdicts().count());
    if args.json {
        let logs: Vec<_> = logs.iter().zip(&results).map(|(log, result)| to_json(log, result, &flags)).collect();
        let ok = failed + errors == 0;
        let report =
            json!({ "ok": ok, "passed": passed, "failed": failed, "errors": errors, "frames": frames, "logs": logs });
        terminal::print(format_args!("{report:#}\n"))?;
    } else if errors < logs.len() {
        terminal::print(format_args!("{passed} of {} logs passed; {frames} frames compared\n", logs.len()))?;
    }
    match results.pop() {
        Some(Err(error)) if logs.len() == 1 => Err(error.into()),
        _ if errors > 0 => bail!("{errors} of {} logs could not be checked", logs.len()),
        _ => Ok(if failed > 0 { Outcome::FramesDiffer } else { Outcome::Done }),
    }
}

/// The flags that name a log's row.
fn shot(log: &Path, mismatch: &Mismatch, flags: &str) -> String {
    format!("--input {} --frame {}{flags}", terminal::quoted_path(log), mismatch.row)
}

fn render_command(log: &Path, mismatch: &Mismatch, flags: &str) -> String {
    format!("voxel13h render {} -o frame-{}.png", shot(log, mismatch, flags), mismatch.row)
}

fn describe(log: &Path, verdict: &Verdict, flags: &str) -> String {
    let Some(mismatch @ Mismatch { row, line, column, logged, computed }) = &verdict.first_mismatch else {
        let unseen = verdict.rows - verdict.frames;
        let but = if unseen > 0 {
            format!("; {unseen} rows have no crc32, so their frames were not compared")
        } else {
            String::new()
        };
        return format!("ok      {}: {} frames{but}\n", log.display(), verdict.frames);
    };
    let mut text = format!(
        "FAILED  {}: {} of {} rows differ\n  first at row {row} (line {line}): {column} is {logged} in the log, and {computed} here\n  draw it:     {}\n",
        log.display(),
        verdict.wrong_rows,
        verdict.rows,
        render_command(log, mismatch, flags),
    );
    if *column == Column::Crc32 {
        text += &format!("  compare it:  voxel13h diff YOUR-FRAME {} -o diff.png\n", shot(log, mismatch, flags));
    } else if *column != Column::Dac {
        text += "  the flight went wrong in this tick, before anything was drawn\n";
    }
    text
}

fn to_json(log: &Path, result: &Result<Verdict, FileError>, flags: &str) -> serde_json::Value {
    let name = log.to_string_lossy();
    let verdict = match result {
        Ok(verdict) => verdict,
        Err(error) => return json!({ "log": name, "status": "error", "error": error.to_string() }),
    };
    let first = verdict.first_mismatch.as_ref().map(|mismatch| {
        json!({
            "row": mismatch.row,
            "line": mismatch.line,
            "column": mismatch.column.to_string(),
            "logged": mismatch.logged.to_string(),
            "computed": mismatch.computed.to_string(),
            "command": render_command(log, mismatch, flags),
        })
    });
    let status = if first.is_some() { "failed" } else { "ok" };
    json!({ "log": name, "status": status, "rows": verdict.rows, "frames": verdict.frames, "wrong_rows": verdict.wrong_rows, "first_mismatch": first })
}
