//! What a file's name says of its part in a case, in any letter case.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Output,
    /// `NAME.err`.
    Refusal,
    /// `NAME.args`.
    Arguments,
}

pub struct Part {
    pub role: Role,
    /// What an input and its output have in common: the name, with `/` for the word that differs.
    /// The other two roles have the name of their case.
    pub key: String,
    /// Whether the name alone makes it part of a case. Otherwise it is one only beside its partner.
    pub is_certain: bool,
}

/// Names such as `NAME.in.txt`: the word for the role, and what follows it.
const ENDINGS: [(&str, &str, Role); 6] = [
    ("in", "", Role::Input),
    ("out", "", Role::Output),
    ("ans", "", Role::Output),
    ("in", ".txt", Role::Input),
    ("out", ".txt", Role::Output),
    ("ans", ".txt", Role::Output),
];

impl Part {
    /// Each part that the file `name` may play. Only its partner tells which, in `way-out.in.1`.
    pub fn named(name: &str) -> Vec<Part> {
        // macOS keeps the attributes of `a.in` in `._a.in`.
        if name.starts_with("._") {
            return Vec::new();
        }
        by_ending(name).or_else(|| polygon(name)).map_or_else(|| by_words(name), |part| vec![part])
    }

    /// A Kattis package has `NAME.in` and `NAME.ans`. Whatever else it holds is for the statement.
    pub fn in_package(name: &str) -> Vec<Part> {
        let is_data = [".in", ".ans"].iter().any(|end| without_end(name, end).is_some());
        if is_data {
            Part::named(name)
        } else {
            Vec::new()
        }
    }
}

/// The name of the case whose input is the file `name`.
pub fn case_name(name: &str) -> &str {
    [".in.txt", ".in", ".txt"].iter().find_map(|end| without_end(name, end)).unwrap_or(name)
}

fn without_end<'a>(name: &'a str, end: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(name.len().checked_sub(end.len())?)?;
    rest.eq_ignore_ascii_case(end).then_some(start)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn by_ending(name: &str) -> Option<Part> {
    if let Some(case) = without_end(name, ".err") {
        return Some(Part { role: Role::Refusal, key: case.to_owned(), is_certain: true });
    }
    if let Some(case) = without_end(name, ".args") {
        return Some(Part { role: Role::Arguments, key: case.to_owned(), is_certain: false });
    }
    ENDINGS.iter().find_map(|&(word, rest, role)| {
        let case = without_end(name, &format!(".{word}{rest}"))?;
        Some(Part { role, key: format!("{case}./{rest}"), is_certain: true })
    })
}

/// `05` and `05.a`.
fn polygon(name: &str) -> Option<Part> {
    let (role, number) = match without_end(name, ".a") {
        Some(number) => (Role::Output, number),
        None => (Role::Input, name),
    };
    is_number(number).then(|| Part { role, key: number.to_owned(), is_certain: true })
}

/// `input4.txt` and `in_NAME.txt`, and with less certainty any name with such a word in it.
fn by_words(name: &str) -> Vec<Part> {
    let (mut by_long_word, mut by_short_word) = (Vec::new(), Vec::new());
    let mut start = 0;
    for word in name.split(|c: char| !c.is_ascii_alphabetic()) {
        start += name[start..].find(word).unwrap_or(0);
        let (before, after) = (&name[..start], &name[start + word.len()..]);
        start += word.len();
        let word = word.to_ascii_lowercase();
        let role = match word.as_str() {
            "in" | "input" => Role::Input,
            "out" | "output" | "ans" | "answer" => Role::Output,
            _ => continue,
        };
        let is_certain = before.is_empty()
            && without_end(after, ".txt").is_some_and(|label| {
                let is_atcoders = ["in", "out"].contains(&&*word) && label.starts_with('_');
                is_atcoders || is_number(label.trim_start_matches(['_', '-', '.', ' ']))
            });
        let part = Part { role, key: format!("{before}/{after}"), is_certain };
        match word.as_str() {
            _ if is_certain => return vec![part],
            "in" | "out" | "ans" => by_short_word.push(part),
            _ => by_long_word.push(part),
        }
    }
    // In `lights-out-input.txt`, the short word is part of a title.
    if by_long_word.is_empty() {
        by_short_word
    } else {
        by_long_word
    }
}

#[test]
fn partners_have_one_key() {
    for (input, output, is_certain) in [
        ("a.b.in", "a.b.ans", true),
        ("out.IN", "out.Out", true),
        ("a.in.txt", "a.OUT.TXT", true),
        ("in_é.txt", "out_é.txt", true),
        ("Input04.txt", "Output04.txt", true),
        ("05", "05.A", true),
        ("input.txt", "output.txt", false),
        ("main.in.2", "main.out.2", false),
    ] {
        let [first, second] = [input, output].map(|name| Part::named(name).remove(0));
        assert_eq!((first.role, second.role), (Role::Input, Role::Output), "{input}");
        assert_eq!(first.key, second.key);
        assert_eq!([first.is_certain, second.is_certain], [is_certain; 2], "{input}");
    }
    for name in ["main.rs", "libm.a", "inputs.txt", "layout.txt", "._a.in", "é"] {
        assert!(Part::named(name).is_empty(), "{name}");
    }
}
