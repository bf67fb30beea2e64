//! What a Kattis problem package says about judging an output.

use super::text_of;
use anyhow::{ensure, Result};
use std::path::Path;

#[derive(Clone)]
pub struct Validation {
    /// Whether the package has a validator of its own.
    pub is_custom: bool,
    of_package: Vec<String>,
    /// From the nearest folder of data that states any.
    of_group: Vec<String>,
}

pub fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file()
}

impl Validation {
    pub fn of_package(folder: &Path) -> Result<Validation> {
        let file = folder.join("problem.yaml");
        let yaml = text_of(&file)?;
        let kinds = words_under(&yaml, &["validation", "type"]).unwrap_or_default();
        let is = |kind| kinds.iter().any(|it| it == kind);
        ensure!(
            !is("interactive") && !is("multi-pass"),
            "{}: only a problem with one input and one output can be judged",
            file.display()
        );
        let whole = Validation {
            is_custom: is("custom") || folder.join("output_validator").is_dir(),
            of_package: words_under(&yaml, &["validator_flags"]).unwrap_or_default(),
            of_group: Vec::new(),
        };
        whole.within(&folder.join("data"))
    }

    /// For the cases in `folder`, which lies inside the one that this is for.
    pub fn within(&self, folder: &Path) -> Result<Validation> {
        let mut inner = self.clone();
        for file in ["testdata.yaml", "test_group.yaml"].map(|name| folder.join(name)) {
            if !file.is_file() {
                continue;
            }
            let keys = ["output_validator_flags", "output_validator_args"];
            if let Some(flags) = words_under(&text_of(&file)?, &keys) {
                inner.of_group = flags;
            }
        }
        Ok(inner)
    }

    /// The arguments for a validator, after its three paths.
    pub fn flags(&self) -> Vec<String> {
        [&self.of_package[..], &self.of_group].concat()
    }
}

/// The words in the values of some top-level keys, whether those are strings or lists. `None` if no
/// such key is there.
fn words_under(yaml: &str, keys: &[&str]) -> Option<Vec<String>> {
    let (mut words, mut is_inside) = (None::<Vec<String>>, false);
    for line in yaml.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let mut value = line.split_once(" #").map_or(line, |(value, _)| value);
        if !value.is_empty() && !value.starts_with([' ', '\t', '-']) {
            let (key, rest) = value.split_once(':').unwrap_or((value, ""));
            (is_inside, value) = (keys.contains(&key.trim().trim_matches(['"', '\''])), rest);
        }
        if is_inside {
            let found = value.split(|c: char| c.is_whitespace() || "[],\"'".contains(c));
            let is_syntax = |word: &str| ["", "-", "|", ">", "|-", ">-", "~"].contains(&word);
            let found = found.filter(|word| !is_syntax(word)).map(str::to_owned);
            words.get_or_insert_default().extend(found);
        }
    }
    words
}

#[test]
fn flags_are_read_from_strings_and_lists() {
    for yaml in [
        "name: x\nflags: a 1e-6 # b\nother: c\n",
        "flags: \"a 1e-6\"\n",
        "flags: [a, '1e-6']\n",
        "# flags: b\nflags:\n- a\n\n# b\n- 1e-6\nlimits:\n  flags: c\n",
    ] {
        assert_eq!(words_under(yaml, &["flags"]).unwrap(), ["a", "1e-6"], "{yaml}");
    }
    assert_eq!(words_under("name: flags\n", &["flags"]), None);
}
