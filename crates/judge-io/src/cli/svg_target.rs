//! Which files a picture may replace. In `--svg *.txt`, the shell makes a puzzle the target.

use super::Flags;
use crate::Failure;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Room for what editors put before the `<svg` tag.
const HEAD_BYTES: u64 = 4096;

/// Refuses the input, and any other plain file that neither holds a picture nor is named as one.
pub(super) fn check_svg_target(target: &Path, flags: &Flags) -> Result<(), Failure> {
    if !target.is_file() {
        return Ok(());
    }
    let handle = Handle::from_path(target).ok();
    let is_same = |other: Option<Handle>| handle.is_some() && other == handle;
    let is_added_to = is_same(Handle::stdout().ok())
        || is_same(Handle::stderr().ok())
        || target.starts_with("/dev/fd")
        || target.starts_with("/proc/self/fd");
    let cause = if is_same(flags.input_handle()) {
        "this is the input file; give --svg another name".to_owned()
    } else if is_added_to || is_named_svg(target) {
        return Ok(());
    } else {
        match head_of(target) {
            Ok(head) if head.trim().is_empty() || is_svg(&head) => return Ok(()),
            Ok(_) => "this file holds no picture, and would be lost; \
                      give --svg a new name, or one that ends in .svg"
                .to_owned(),
            Err(error) => format!("cannot be read, to see whether --svg may replace it: {error}"),
        }
    };
    Err(Failure::bad(cause).in_file(&target.to_string_lossy()))
}

/// Links are followed, so the name that counts is that of the file to be replaced.
fn is_named_svg(target: &Path) -> bool {
    let file = target.canonicalize().unwrap_or_default();
    file.to_string_lossy().to_ascii_lowercase().ends_with(".svg")
}

fn head_of(file: &Path) -> io::Result<String> {
    let mut head = Vec::new();
    File::open(file)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}

/// Whether the first element is `svg`. Declarations and comments may come before it.
fn is_svg(head: &str) -> bool {
    let Some(tags) = head.trim_start_matches('\u{feff}').trim_start().strip_prefix('<') else {
        return false;
    };
    let first_element = tags.split('<').find(|tag| !tag.starts_with(['?', '!']));
    first_element.is_some_and(|tag| tag.starts_with("svg"))
}
