//! Writes a file so that a failure leaves the earlier one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Links are followed. What is not a regular file, such as a pipe, is written to in place.
pub(super) fn write_whole(
    path: &Path,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let earlier = match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return write(&file),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A circle of links has been refused above.
    let targets = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(link.read_link().ok()?))
    });
    let target: PathBuf = targets.last().unwrap_or_default();
    let draft = target.with_file_name(format!(".picture-{}.partial", std::process::id()));
    let file = match File::create_new(&draft) {
        // The folder takes no new file, so there is no other way to write this one.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return write(&File::create(path)?)
        }
        created => created?,
    };
    let written = earlier
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .and_then(|()| write(&file))
        .and_then(|()| fs::rename(&draft, target));
    // The first error is the one worth reporting.
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}
