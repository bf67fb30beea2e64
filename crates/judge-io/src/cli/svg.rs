//! A picture of a grid as SVG. Coordinates are in cells.

use crate::Failure;
use std::path::Path;

const CELL_PIXELS: f64 = 32.0;
const MAX_PIXELS: f64 = 2400.0;
/// The width of a caption's character, for its height.
const LETTER_WIDTH: f64 = 0.62;
const CAPTION_LETTERS: usize = 44;

pub struct Svg {
    rows: usize,
    columns: usize,
    body: String,
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Svg {
    pub fn new(rows: usize, columns: usize) -> Svg {
        Svg { rows, columns, body: String::new() }
    }

    /// Fills the cells that `wanted` accepts, a run at a time.
    pub fn cells(&mut self, fill: &str, wanted: impl Fn(usize, usize) -> bool) {
        for row in 0..self.rows {
            let marks: Vec<bool> = (0..self.columns).map(|column| wanted(row, column)).collect();
            let (mut outline, mut column) = (String::new(), 0);
            for run in marks.chunk_by(|a, b| a == b) {
                if run[0] {
                    outline += &format!("M{column} {row}h{0}v1h-{0}z", run.len());
                }
                column += run.len();
            }
            self.path(&outline, &format!(r#"fill="{fill}" shape-rendering="crispEdges""#));
        }
    }

    /// Adds a path with the given attributes, unless it is empty.
    pub fn path(&mut self, outline: &str, attributes: &str) {
        if !outline.is_empty() {
            self.body += &format!("<path {attributes} d=\"{outline}\"/>\n");
        }
    }

    /// A disc centred on `(x, y)`.
    pub fn disc(&mut self, (x, y): (f64, f64), radius: f64, fill: &str) {
        self.body +=
            &format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"{fill}\"/>\n");
    }

    /// Text centred on `(x, y)`.
    pub fn label(&mut self, (x, y): (f64, f64), height: f64, fill: &str, text: &str) {
        // Text is scaled down from a normal size, because some viewers round small font sizes.
        let (scale, text) = (height / 10.0, escaped(text));
        self.body += &format!(
            "<text transform=\"translate({x:.2} {y:.2}) scale({scale:.4})\" y=\"3.5\" fill=\"{fill}\">{text}</text>\n"
        );
    }

    /// Writes the picture to `file`, with `caption` beneath it.
    pub fn save(mut self, caption: &str, file: &Path) -> Result<(), Failure> {
        let (rows, columns) = (self.rows as f64, self.columns as f64);
        let height = (rows.max(columns) / 50.0).max(0.45);
        let mut lines = vec![String::new()];
        for word in caption.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < CAPTION_LETTERS) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        for (index, line) in lines.iter().enumerate() {
            let y = rows + height * (1.3 + 1.4 * index as f64);
            self.label((columns / 2.0, y), height, "#1f2937", line.trim_start());
        }
        let letters = lines.iter().map(String::len).max().unwrap_or(0) as f64;
        let wide = columns.max(letters * LETTER_WIDTH * height) + 2.0 * height;
        let high = rows + height * (2.0 + 1.4 * lines.len() as f64);
        let (left, top) = ((columns - wide) / 2.0, -height);
        let scale = CELL_PIXELS.min(MAX_PIXELS / wide.max(high));
        let document = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
             viewBox=\"{left:.2} {top:.2} {wide:.2} {high:.2}\" font-family=\"monospace\" \
             font-size=\"10\" font-weight=\"bold\" text-anchor=\"middle\">\n<title>{}</title>\n\
             <rect x=\"{left:.2}\" y=\"{top:.2}\" width=\"{wide:.2}\" height=\"{high:.2}\" fill=\"#fff\"/>\n{}</svg>\n",
            wide * scale,
            high * scale,
            escaped(caption),
            self.body,
        );
        std::fs::write(file, document).map_err(|error| {
            Failure::bad(format!("cannot be written: {error}")).in_file(&file.to_string_lossy())
        })
    }
}
