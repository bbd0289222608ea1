use crate::terminal;
use std::path::PathBuf;

/// Write a folder with all that a porter needs to test another renderer
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  voxel13h kit -o kit")]
pub struct Args {
    /// The folder, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let count = voxel13h::check::write_kit(&args.output)?;
    terminal::note(format_args!("wrote {count} files; start with {}", args.output.join("README.md").display()));
    Ok(())
}
