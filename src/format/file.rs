//! The file system: names, folders, and replacing a file in one go.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{Error, Result, interrupt, limits};

/// Writes what a file is to hold.
type Content<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// A *draft* is a new file that takes an old one's name once it is whole. This is held for reading while any exists.
static DRAFTS: RwLock<()> = RwLock::new(());

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The extension in lowercase, looking past a `.gz`.
pub fn extension(path: &Path) -> String {
    let inner = if is_gzip(path) { path.with_extension("") } else { path.to_owned() };
    inner.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::io(format_args!("cannot write {}", path.display()), cause)
}

/// Gives a file what `content` writes, gzipped if its name says so. Until all is written, the old file stays.
pub fn replace(path: &Path, content: Content<'_>) -> Result<()> {
    let mut fill = |file: &File| fill(file, is_gzip(path), content);
    let written = match own_stream(path) {
        Some(stream) => fill(&stream),
        None => replace_file(&destination(path), &mut fill),
    };
    written.map_err(cannot_write(path))
}

fn replace_file(target: &Path, fill: &mut dyn FnMut(&File) -> io::Result<()>) -> io::Result<()> {
    let old = match fs::metadata(target) {
        // A device or a pipe cannot be replaced, only written to.
        Ok(old) if !old.is_file() => return fill(&File::create(target)?),
        Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        Ok(old) => Some(old),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        // Links that lead in a circle end up here.
        Err(cause) => return Err(cause),
    };
    with_draft(folder_of(target), |draft| {
        fill(draft.as_file())?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
            draft.as_file().sync_data()?;
        }
        draft.persist(target)?;
        Ok(())
    })
}

fn fill(mut file: &File, is_gzip: bool, content: Content<'_>) -> io::Result<()> {
    if !is_gzip {
        return write_limited(&mut file, u64::MAX, content);
    }
    let mut packer = GzEncoder::new(file, Compression::fast());
    write_limited(&mut packer, limits::STREAM_BYTES, content)?;
    packer.try_finish()
}

/// The program's stdout or stderr, if that is redirected to this file, as `/dev/stdout` may be. To replace the file would
/// lose the rest of the output.
pub fn own_stream(path: &Path) -> Option<File> {
    let file = handle(path)?;
    let stream = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)?;
    stream.as_file().try_clone().ok()
}

/// What identifies a regular file. Opening anything else, such as a pipe, could wait or take its content.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Makes a folder and those above it, wherever a link leads.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(destination(path))
}

/// Where writing to `path` leads: through any links, to a file that need not exist yet.
fn destination(path: &Path) -> PathBuf {
    let mut path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let is_missing = |path: &Path| fs::metadata(path).is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound);
    while is_missing(&path)
        && let Ok(link) = fs::read_link(&path)
    {
        path = folder_of(&path).join(link);
    }
    path
}

/// Lends a new file in `folder`, which is removed unless `work` gives it a name.
pub fn with_draft(folder: &Path, work: impl FnOnce(NamedTempFile) -> io::Result<()>) -> io::Result<()> {
    let _exists = DRAFTS.read().unwrap_or_else(PoisonError::into_inner);
    // tempfile's own way of creating it would make it unreadable for other users.
    work(tempfile::Builder::new().prefix(".lifeloom").make_in(folder, |draft| File::create_new(draft))?)
}

/// Ends the program as soon as that would leave no draft behind.
pub fn exit_between_drafts(status: u8) -> ! {
    let _none_exists = DRAFTS.write();
    std::process::exit(status.into())
}

fn write_limited(out: &mut dyn Write, room: u64, content: Content<'_>) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, Limited { out, room });
    content(&mut buffered)?;
    buffered.flush()
}

/// Stops at Ctrl-C, and before a gzip file becomes too long to read back.
struct Limited<'a> {
    out: &'a mut dyn Write,
    room: u64,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        let written = self.out.write(bytes)?;
        let too_long =
            || io::Error::other(format!("a gzip file holds at most {} bytes; leave out the .gz", limits::STREAM_BYTES));
        self.room = self.room.checked_sub(written as u64).ok_or_else(too_long)?;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether two paths lead to one file, which need not exist yet. The path `-` is standard input.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let open = |path: &Path| if path == Path::new("-") { Handle::stdin().ok() } else { handle(path) };
    let place = |path: &Path| {
        let path = destination(path);
        Some(fs::canonicalize(folder_of(&path)).ok()?.join(path.file_name()?))
    };
    match (open(a), open(b)) {
        (Some(a), Some(b)) => a == b,
        _ => place(a).is_some() && place(a) == place(b),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
