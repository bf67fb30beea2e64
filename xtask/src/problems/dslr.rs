//! Baekjoon 9019. Most pairs have several shortest answers, so they are replayed, not compared.

use super::{with_runs_removed, Problem};
use crate::case::Case;
use crate::diff::same_lines;
use crate::limits::Limits;
use fastrand::Rng;
use trials::dslr::{input, pairs, replay, results, textbook};

/// The statement does not bound the number of pairs; this is the bound used here.
const MAX_PAIRS: usize = 10_000;

pub struct Dslr;

impl Problem for Dslr {
    fn name(&self) -> &'static str {
        "dslr"
    }

    fn limits(&self) -> Limits {
        Limits::judge(6, 256)
    }

    fn is_valid(&self, text: &str) -> bool {
        let pairs = pairs(text);
        let is_pair = |&(from, to): &(usize, usize)| from != to && from.max(to) < 10_000;
        input(&pairs) == text && (1..=MAX_PAIRS).contains(&pairs.len()) && pairs.iter().all(is_pair)
    }

    fn answer(&self, input: &str) -> String {
        textbook(input)
    }

    fn check(&self, case: &Case, expected: &[&str], actual: &[&str]) -> Result<(), String> {
        let digits = match &case.arguments[..] {
            [] => Some(4),
            [flag, digits] if flag == "--digits" => {
                digits.parse().ok().filter(|digits| (1..=9).contains(digits))
            }
            _ => None,
        };
        let Some(modulus) = digits.map(|digits| 10usize.pow(digits)) else {
            return same_lines(expected, actual);
        };
        let pairs = pairs(&String::from_utf8_lossy(&case.input));
        if expected.len().max(actual.len()) > pairs.len() {
            let counts = (pairs.len(), expected.len(), actual.len());
            return Err(format!(
                "{} pairs, but {} lines expected and {} printed",
                counts.0, counts.1, counts.2
            ));
        }
        for (index, &(from, to)) in pairs.iter().enumerate() {
            let [expected, actual] =
                [expected, actual].map(|lines| lines.get(index).copied().unwrap_or(""));
            let fault = match replay(from, actual, modulus) {
                _ if replay(from, expected, modulus) != Some(to) => {
                    "the expected answer itself is wrong".to_owned()
                }
                None => "these are not commands".to_owned(),
                Some(end) if end != to => format!("the commands end on {end}"),
                _ if actual.len() != expected.len() => {
                    format!("{} commands, not {}", actual.len(), expected.len())
                }
                _ => continue,
            };
            return Err(format!(
                "pair {} ({from} {to}): {fault}\n-{expected}\n+{actual}",
                index + 1
            ));
        }
        Ok(())
    }

    /// Values near the wrap and with leading zeros, and goals only a few commands away.
    fn generate(&self, rng: &mut Rng) -> String {
        let value = |rng: &mut Rng| match rng.u8(..5) {
            0 => [0, 1, 5000, 9999][rng.usize(..4)],
            1 => rng.usize(..100),
            2 => rng.usize(..10) * 1000,
            _ => rng.usize(..10_000),
        };
        let count = rng.usize(1..=12);
        let pairs = std::iter::repeat_with(|| {
            let from = value(rng);
            let near =
                (0..rng.u8(1..5)).fold(from, |value, _| results(value, 10_000)[rng.usize(..4)]);
            (from, if rng.bool() { near } else { value(rng) })
        });
        input(&pairs.filter(|(from, to)| from != to).take(count).collect::<Vec<_>>())
    }

    fn largest(&self, rng: &mut Rng) -> String {
        trials::inputs::pairs(MAX_PAIRS, rng)
    }

    fn simpler(&self, text: &str) -> Vec<String> {
        let pairs = pairs(text);
        let mut lists = with_runs_removed(&pairs);
        if let [(from, to)] = pairs[..] {
            let lower = |value: usize| {
                [0, value / 10, value / 2].into_iter().filter(move |&less| less < value)
            };
            lists.extend(
                lower(from)
                    .map(|from| vec![(from, to)])
                    .chain(lower(to).map(|to| vec![(from, to)])),
            );
        }
        lists.iter().map(|pairs| input(pairs)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(input: &str, arguments: &[&str], expected: &[&str], actual: &[&str]) -> bool {
        let arguments = arguments.iter().map(|&word| word.to_owned()).collect();
        let case = Case {
            input: input.into(),
            arguments,
            ..<dyn Problem>::solved(&Dslr, String::new(), String::new())
        };
        Dslr.check(&case, expected, actual).is_ok()
    }

    #[test]
    fn any_shortest_answer_and_nothing_else() {
        let check = |actual: &[&str]| accepts("2\n1234 3412\n1 2\n", &[], &["LL", "D"], actual);
        assert!(check(&["LL", "D"]) && check(&["RR", "D"]));
        for wrong in [
            &["LLLLLL", "D"][..],
            &["LR", "D"],
            &["ll", "D"],
            &["LL", "S"],
            &["LL"],
            &["LL", "D", "D"],
            &[],
        ] {
            assert!(!check(wrong), "{wrong:?}");
        }
    }

    #[test]
    fn broken_expected_file_fails() {
        for expected in [&["LD"][..], &["LLLLLL"], &["LL", "D"], &[]] {
            assert!(!accepts("1\n1234 3412\n", &[], expected, &["LL"]), "{expected:?}");
        }
    }

    #[test]
    fn flags_decide_how_to_compare() {
        assert!(accepts("12 21\n", &["--digits", "2"], &["L"], &["R"]));
        assert!(!accepts("12 21\n", &["--threads", "2"], &["L"], &["R"]));
        assert!(accepts("1 2\n", &["--count"], &["D", "1"], &["D", "1"]));
        assert!(!accepts("1 2\n", &["--count"], &["D", "1"], &["D", "2"]));
    }

    #[test]
    fn validator_is_strict() {
        assert!(Dslr.is_valid("1\n0 9999\n"));
        let too_many = input(&vec![(1, 2); MAX_PAIRS + 1]);
        for input in [
            "",
            "0\n",
            "1 2\n",
            "2\n1 2\n",
            "1\n5 5\n",
            "1\n01 2\n",
            "1\n1 10000\n",
            "1\n-1 2\n",
            &too_many,
        ] {
            assert!(!Dslr.is_valid(input), "{input:?}");
        }
    }
}
