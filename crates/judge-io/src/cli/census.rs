//! The sizes of a puzzle's layers.

use super::{Canvas, Console, Ink};
use std::io::{self, Write};

const BAR_WIDTH: u64 = 50;

pub fn write_census(console: &mut Console, sizes: &[u64]) -> io::Result<()> {
    sizes.iter().enumerate().try_for_each(|(depth, count)| match console.flags.json {
        true => writeln!(console.out, "{}", serde_json::json!({ "depth": depth, "count": count })),
        false => writeln!(console.out, "{depth} {count}"),
    })
}

/// One bar for each layer, in eighths of a character, so that no layer looks empty.
pub fn histogram(canvas: &mut Canvas, sizes: &[u64]) {
    let widest = sizes.iter().copied().max().unwrap_or(1);
    for (depth, size) in sizes.iter().enumerate() {
        let eighths = (size * BAR_WIDTH * 8).div_ceil(widest) as usize;
        canvas.write(Ink::Faint, &format!("{depth:>3} "));
        canvas.write(Ink::Route, &"█".repeat(eighths / 8));
        canvas.write(Ink::Route, ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]);
        canvas.write(Ink::Plain, "\n");
    }
}
