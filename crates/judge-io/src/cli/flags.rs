//! The options that every program takes, and the input that they name.

use crate::text::{read_text, too_long, MAX_BYTES};
use crate::{Effort, Failure};
use same_file::Handle;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(clap::Args)]
pub struct Flags {
    /// The puzzle; standard input if left out or `-`
    file: Option<PathBuf>,
    /// Also print the solution itself
    #[arg(long)]
    pub route: bool,
    /// Also print the number of optimal solutions
    #[arg(long)]
    pub count: bool,
    /// Draw a picture, after the answer
    #[arg(long, global = true)]
    pub show: bool,
    /// Print one JSON object a line in place of the text
    #[arg(long, global = true)]
    pub json: bool,
    /// Print states, layers and time on standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Use up to N threads
    #[arg(long, global = true, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// Refuse a search that needs more than SIZE, such as 512M or 2GiB
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    #[arg(skip)]
    effort: OnceLock<Effort>,
}

fn size(text: &str) -> Result<u64, String> {
    let size = parse_size::Config::new().with_binary().parse_size(text);
    size.map_err(|_| "expected a size such as 512M or 2GiB".to_owned())
}

impl Flags {
    pub(super) fn effort(&self) -> &Effort {
        self.effort.get_or_init(|| {
            let effort = Effort::default().with_threads(self.threads.get());
            self.max_memory.into_iter().fold(effort, Effort::with_memory_limit)
        })
    }

    fn input_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// The file that the input comes from, by whatever path, link or redirection.
    pub(super) fn input_handle(&self) -> Option<Handle> {
        match self.input_file() {
            // Opening a pipe to compare it would block.
            Some(path) if !path.is_file() => None,
            Some(path) => Handle::from_path(path).ok(),
            None => Handle::stdin().ok(),
        }
    }

    /// Reads the input and parses it. `what` tells someone at a terminal what to type.
    pub fn read<T>(
        &self,
        what: &str,
        parse: impl FnOnce(&str) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (name, text) = match self.input_file() {
            Some(path) => (path.to_string_lossy(), read_file(path)),
            None => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    super::run::tell(format_args!(
                        "Waiting for {what}; end with {end}. See --help."
                    ));
                }
                ("<stdin>".into(), read_text(io::stdin(), 0))
            }
        };
        text.and_then(|text| parse(&text)).map_err(|failure| failure.in_file(&name))
    }

    /// Refuses the flags that only make sense for a puzzle.
    pub fn check_census(&self) -> Result<(), Failure> {
        if self.file.is_some() || self.route || self.count {
            return Err(Failure::bad("census takes no FILE, --route or --count"));
        }
        Ok(())
    }
}

fn read_file(path: &Path) -> Result<String, Failure> {
    let file =
        File::open(path).map_err(|error| Failure::bad(format!("cannot be read: {error}")))?;
    match file.metadata().map_or(0, |metadata| metadata.len()) {
        size if size > MAX_BYTES => Err(too_long()),
        size => read_text(file, size as usize),
    }
}
