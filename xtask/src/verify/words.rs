//! Compares outputs word by word, as the default validator of Kattis does.

use anyhow::{bail, Context, Result};

/// How far a number may be from the right one. Either bound will do.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
}

impl Tolerance {
    /// Both absolute and relative.
    pub fn parse(text: &str) -> Result<Tolerance, &'static str> {
        let error = number(text).filter(|error| *error >= 0.0);
        let error = error.ok_or("expected a number that is not negative, such as 1e-6")?;
        Ok(Tolerance { absolute: error, relative: error })
    }

    pub fn allows(self, right: &str, given: &str) -> bool {
        number(right).zip(number(given)).is_some_and(|(right, given)| {
            // A difference of exactly the tolerance must survive rounding.
            (right - given).abs() <= self.absolute.max(self.relative * right.abs()) * (1.0 + 1e-9)
        })
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

#[derive(Default)]
pub struct Words {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    pub tolerance: Option<Tolerance>,
}

impl Words {
    pub fn with_flags(flags: &[String]) -> Result<Words> {
        let (mut words, mut flags) = (Words::default(), flags.iter());
        while let Some(flag) = flags.next() {
            match flag.as_str() {
                "case_sensitive" => words.is_case_sensitive = true,
                "space_change_sensitive" => words.is_space_sensitive = true,
                "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                    let stated = flags.next().and_then(|text| Tolerance::parse(text).ok());
                    let stated = stated.with_context(|| format!("`{flag}` needs a number"))?;
                    let tolerance = words.tolerance.get_or_insert_default();
                    if flag != "float_relative_tolerance" {
                        tolerance.absolute = stated.absolute;
                    }
                    if flag != "float_absolute_tolerance" {
                        tolerance.relative = stated.relative;
                    }
                }
                _ => bail!("the package's flag `{flag}` needs its validator; give --validator"),
            }
        }
        Ok(words)
    }

    pub fn compare(&self, expected: &str, actual: &str) -> Result<(), String> {
        let [mut rights, mut givens] =
            [expected, actual].map(|text| text.split(is_space).filter(|word| !word.is_empty()));
        for place in 1.. {
            match (rights.next(), givens.next()) {
                (None, None) => break,
                (Some(right), Some(given)) if self.agree(right, given) => {}
                (right, given) => {
                    let [right, given] = [right, given].map(|word| word.unwrap_or("(the end)"));
                    return Err(format!(
                        "word {place} differs (-expected +actual):\n-{right}\n+{given}"
                    ));
                }
            }
        }
        if self.is_space_sensitive && spacing(expected) != spacing(actual) {
            return Err("the spacing differs, and the package is space_change_sensitive".into());
        }
        Ok(())
    }

    fn agree(&self, right: &str, given: &str) -> bool {
        right == given
            || (!self.is_case_sensitive && right.eq_ignore_ascii_case(given))
            || self.tolerance.is_some_and(|tolerance| tolerance.allows(right, given))
    }
}

/// As C's `isspace`.
fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

/// `text` with one mark for each word.
fn spacing(text: &str) -> Vec<char> {
    let mut marks = Vec::from_iter(text.chars().map(|c| if is_space(c) { c } else { 'w' }));
    marks.dedup_by(|next, last| *next == 'w' && *last == 'w');
    marks
}
