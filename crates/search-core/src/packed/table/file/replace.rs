//! Writes a file so that nothing is lost: not the earlier file, its links or its mode.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Has `write` fill a draft, which takes the place of the file at `path` once it is whole.
///
/// Links are followed. A pipe or a device is written to in place, and a file that this process holds
/// as a stream is added to. It fails if the folder takes no new file.
pub fn replace_file(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    if let Some(stream) = standard_stream_at(path) {
        return write(&stream);
    }
    let earlier = match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return write(&file),
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A circle of links has been refused above.
    let links = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(link.read_link().ok()?))
    });
    if links.clone().any(|link| names_a_descriptor(&link)) {
        return write(&File::options().append(true).open(path)?);
    }
    let target = links.last().unwrap_or_default();
    let (draft, file) = draft_beside(&target, earlier.as_ref())?;
    let written = earlier
        .map_or(Ok(()), |earlier| inherit(&file, &earlier))
        .and_then(|()| write(&file))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, target));
    // The first error is the one worth reporting.
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn draft_beside(target: &Path, earlier: Option<&Metadata>) -> io::Result<(PathBuf, File)> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    let mut options = File::options();
    options.write(true).create_new(true);
    if earlier.is_some() {
        // Whoever opened the draft before it had its mode could go on reading it.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    loop {
        // The target's own name may be as long as a name can be.
        let name = format!(".draft-{}.partial", DRAFTS.fetch_add(1, Relaxed));
        let draft = target.with_file_name(name);
        match options.open(&draft) {
            Ok(file) => return Ok((draft, file)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            // The earlier file can be written, so the bare error would puzzle its owner.
            Err(error) if earlier.is_some() => {
                let message = format!("its folder takes no new file to replace it with: {error}");
                return Err(io::Error::new(error.kind(), message));
            }
            Err(error) => return Err(error),
        }
    }
}

fn inherit(draft: &File, earlier: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{fchown, MetadataExt};
        // Each is kept where this user may give it.
        let _ = fchown(draft, None, Some(earlier.gid()));
        let _ = fchown(draft, Some(earlier.uid()), None);
    }
    draft.set_permissions(earlier.permissions())
}

/// Whether `link` is such as `/dev/fd/3`.
fn names_a_descriptor(link: &Path) -> bool {
    let folder = link.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Standard output or standard error, if it goes to the file at `path`. Opened anew, that file would
/// have a position of its own, and one writer would overwrite the other.
#[cfg(unix)]
fn standard_stream_at(path: &Path) -> Option<File> {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let identity = |found: io::Result<Metadata>| found.ok().map(|file| (file.dev(), file.ino()));
    let wanted = identity(path.metadata())?;
    [io::stdout().as_fd(), io::stderr().as_fd()]
        .into_iter()
        .filter_map(|stream| stream.try_clone_to_owned().ok().map(File::from))
        .find(|stream| identity(stream.metadata()) == Some(wanted))
}

#[cfg(not(unix))]
fn standard_stream_at(_path: &Path) -> Option<File> {
    None
}
