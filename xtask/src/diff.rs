//! Text for a report: how two outputs differ, and the start of a long one.

const SHOWN_LINES: usize = 24;
const SHOWN_COLUMNS: usize = 200;

/// `Ok` if the lines are the same, and otherwise how they differ.
pub fn same_lines(expected: &[&str], actual: &[&str]) -> Result<(), String> {
    let Some(first) =
        (0..expected.len().max(actual.len())).find(|&line| expected.get(line) != actual.get(line))
    else {
        return Ok(());
    };
    // Only the start of the difference is shown, so only that is worked out.
    let skipped = first.saturating_sub(2);
    let [expected, actual] = [expected, actual].map(|lines| {
        lines
            .iter()
            .skip(skipped)
            .take(SHOWN_LINES)
            .map(|line| format!("{line}\n"))
            .collect::<String>()
    });
    let diff = similar::TextDiff::from_lines(&expected, &actual);
    let changes: String =
        diff.iter_all_changes().map(|change| format!("{}{change}", change.tag())).collect();
    Err(format!("line {} differs (-expected +actual):\n{changes}", first + 1))
}

/// The start of `text`, indented, with control characters made visible.
pub fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for line in text.lines().take(SHOWN_LINES) {
        let visible =
            |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
        shown +=
            &format!("    {}\n", line.chars().take(SHOWN_COLUMNS).map(visible).collect::<String>());
    }
    shown + if text.lines().count() > SHOWN_LINES { "    ...\n" } else { "" }
}

#[test]
fn difference_names_its_line() {
    let difference = same_lines(&["a", "b", "c", "d"], &["a", "b", "c", "x"]);
    assert_eq!(difference.unwrap_err(), "line 4 differs (-expected +actual):\n b\n c\n-d\n+x\n");
}
