//! A picture of a grid as SVG. Coordinates are in cells.

use crate::Failure;
use search_core::replace_file;
use std::fmt::Arguments;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

const CELL_PIXELS: f64 = 32.0;
const MAX_PIXELS: f64 = 2400.0;
/// The width of a caption's character, for its height.
const LETTER_WIDTH: f64 = 0.62;
const CAPTION_LETTERS: usize = 44;

/// Writes a picture as it is drawn. After an error it writes no more.
pub struct Svg<'a> {
    rows: usize,
    columns: usize,
    out: BufWriter<&'a File>,
    outcome: io::Result<()>,
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Writes to `file` what `picture` draws, with `caption` beneath it.
pub fn save_svg(
    file: &Path,
    (rows, columns): (usize, usize),
    caption: &str,
    picture: impl FnOnce(&mut Svg),
) -> Result<(), Failure> {
    let written = replace_file(file, |file| {
        let mut svg = Svg { rows, columns, out: BufWriter::new(file), outcome: Ok(()) };
        svg.begin(caption);
        picture(&mut svg);
        svg.write(format_args!("</svg>\n"));
        svg.outcome.and_then(|()| svg.out.flush())
    });
    written.map_err(|error| {
        Failure::bad(format!("cannot be written: {error}")).in_file(&file.to_string_lossy())
    })
}

impl Svg<'_> {
    /// Adds to the outline of a [`path`](Self::path).
    pub fn write(&mut self, text: Arguments) {
        if self.outcome.is_ok() {
            self.outcome = self.out.write_fmt(text);
        }
    }

    /// Fills the cells that `wanted` accepts, a run at a time.
    pub fn cells(&mut self, colour: &str, wanted: impl Fn(usize, usize) -> bool) {
        self.write(format_args!("<g stroke=\"{colour}\" shape-rendering=\"crispEdges\">\n"));
        for row in 0..self.rows {
            let marks = Vec::from_iter((0..self.columns).map(|column| wanted(row, column)));
            if marks.contains(&true) {
                self.path("", |svg| {
                    svg.write(format_args!("M0 {row}.5"));
                    marks.chunk_by(|a, b| a == b).for_each(|run| match run[0] {
                        true => svg.write(format_args!("h{}", run.len())),
                        false => svg.write(format_args!("m{} 0", run.len())),
                    });
                });
            }
        }
        self.write(format_args!("</g>\n"));
    }

    /// Adds a line with the given attributes, each with a space before it.
    pub fn path(&mut self, attributes: &str, outline: impl FnOnce(&mut Self)) {
        self.write(format_args!("<path{attributes} d=\""));
        outline(self);
        self.write(format_args!("\"/>\n"));
    }

    /// A disc centred on `(x, y)`.
    pub fn disc(&mut self, (x, y): (f64, f64), radius: f64, fill: &str) {
        self.write(format_args!(
            "<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"{fill}\"/>\n"
        ));
    }

    /// Text centred on `(x, y)`.
    pub fn label(&mut self, (x, y): (f64, f64), height: f64, fill: &str, text: &str) {
        // Text is scaled down from a normal size, because some viewers round small font sizes.
        let (scale, text) = (height / 10.0, escaped(text));
        self.write(format_args!(
            "<text transform=\"translate({x:.2} {y:.2}) scale({scale:.4})\" y=\"3.5\" fill=\"{fill}\">{text}</text>\n"
        ));
    }

    fn begin(&mut self, caption: &str) {
        let (rows, columns) = (self.rows as f64, self.columns as f64);
        let height = (rows.max(columns) / 50.0).max(0.45);
        let mut lines = vec![String::new()];
        for word in caption.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < CAPTION_LETTERS) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        let letters = lines.iter().map(String::len).max().unwrap_or(0) as f64;
        let wide = columns.max(letters * LETTER_WIDTH * height) + 2.0 * height;
        let high = rows + height * (2.0 + 1.4 * lines.len() as f64);
        let (left, top) = ((columns - wide) / 2.0, -height);
        let scale = CELL_PIXELS.min(MAX_PIXELS / wide.max(high));
        self.write(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
             viewBox=\"{left:.2} {top:.2} {wide:.2} {high:.2}\" fill=\"none\" font-family=\"monospace\" \
             font-size=\"10\" font-weight=\"bold\" text-anchor=\"middle\">\n<title>{}</title>\n\
             <rect x=\"{left:.2}\" y=\"{top:.2}\" width=\"{wide:.2}\" height=\"{high:.2}\" fill=\"#fff\"/>\n",
            wide * scale,
            high * scale,
            escaped(caption),
        ));
        for (index, line) in lines.iter().enumerate() {
            let y = rows + height * (1.3 + 1.4 * index as f64);
            self.label((columns / 2.0, y), height, "#1f2937", line.trim_start());
        }
    }
}
