//! Reading within a limit, and writing whole or not at all.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Something wrong with one file. The message names the file and the cause.
#[derive(thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Box<dyn Error + Send + Sync>,
}

/// The message, since this is what a failed test or a `main` that returns the error prints.
impl std::fmt::Debug for FileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

impl FileError {
    /// `cause` is what is wrong with `path`.
    pub fn new(path: &Path, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }

    /// `path` could not be read.
    pub fn reading(path: &Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::new(path, "no such file; check the name and the folder"),
            io::ErrorKind::IsADirectory => Self::new(path, "this is a folder; name a file in it"),
            _ => Self::new(path, format!("cannot read it: {cause}")),
        }
    }

    /// `path` could not be written.
    pub fn writing(path: &Path, cause: io::Error) -> Self {
        // The kind alone, because the error's own text may name the temporary file.
        let kind = cause.kind();
        let message = match kind {
            io::ErrorKind::NotFound => "its folder does not exist; make the folder first".to_owned(),
            io::ErrorKind::StorageFull => "the disk is full; free some space or write elsewhere".to_owned(),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem | io::ErrorKind::IsADirectory => {
                format!("{kind}; write elsewhere")
            }
            _ => cause.to_string(),
        };
        Self::new(path, format!("cannot write it: {message}"))
    }
}

/// A whole file. One longer than `limit_mb` megabytes is refused before it is read.
pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>, FileError> {
    let limit = limit_mb << 20;
    let unreadable = |cause| FileError::reading(path, cause);
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.try_reserve_exact(length as usize).map_err(|cause| FileError::new(path, cause))?;
        // A pipe or a device has no length to go by.
        file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if length.max(bytes.len() as u64) > limit {
        return Err(FileError::new(path, format!("it is over the limit of {limit_mb} MB; is it the right file?")));
    }
    Ok(bytes)
}

/// Writes `bytes` to `path`, whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Draft::with_bytes(path, bytes)?.commit()
}

/// The temporary files of all drafts, so that an interrupt can remove them.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every uncommitted [`Draft`] and ends the process. For a Ctrl-C handler, since an exit runs no destructor.
pub fn abandon_drafts_and_exit(status: i32) -> ! {
    let drafts = unfinished();
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    std::process::exit(status)
}

/// A file being written beside its destination, which it replaces on [`commit`](Self::commit) and never otherwise.
#[derive(Debug)]
pub struct Draft {
    destination: PathBuf,
    file: BufWriter<File>,
    /// `None` for a pipe or a device, which is written in place.
    temporary: Option<Temporary>,
}

#[derive(Debug)]
struct Temporary {
    path: PathBuf,
    /// The destination with links followed, so that a link stays a link.
    replaces: PathBuf,
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        unfinished().retain(|path| *path != self.path);
    }
}

impl Draft {
    /// Starts an empty draft of `destination`.
    pub fn new(destination: &Path) -> Result<Self, FileError> {
        let (file, temporary) = Self::open(destination).map_err(|cause| FileError::writing(destination, cause))?;
        Ok(Self { destination: destination.to_owned(), file: BufWriter::with_capacity(1 << 16, file), temporary })
    }

    /// A draft that holds `bytes`. Draft each of a set of files before committing any.
    pub fn with_bytes(destination: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let mut draft = Self::new(destination)?;
        draft.write_all(bytes).and_then(|()| draft.flush()).map_err(|cause| FileError::writing(destination, cause))?;
        Ok(draft)
    }

    fn open(destination: &Path) -> io::Result<(File, Option<Temporary>)> {
        let existing = fs::metadata(destination).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok((File::create(destination)?, None));
        }
        let replaces = fs::canonicalize(destination).or_else(|_| std::path::absolute(destination))?;
        let mut drafts = unfinished();
        let (file, path) = tempfile::Builder::new()
            .prefix(".voxel13h-")
            .make_in(replaces.parent().unwrap_or(&replaces), |path| File::create_new(path))?
            .keep()?;
        drafts.push(path.clone());
        drop(drafts);
        let temporary = Temporary { path, replaces };
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok((file, Some(temporary)))
    }

    /// Where the bytes are until the commit, for another program to write to.
    pub fn path(&self) -> &Path {
        self.temporary.as_ref().map_or(&self.destination, |temporary| &temporary.path)
    }

    /// Puts the draft in its destination's place.
    pub fn commit(mut self) -> Result<(), FileError> {
        let rename = |temporary: &Temporary| fs::rename(&temporary.path, &temporary.replaces);
        let done = self.file.flush().and_then(|()| self.temporary.as_ref().map_or(Ok(()), rename));
        done.map_err(|cause| FileError::writing(&self.destination, cause))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
