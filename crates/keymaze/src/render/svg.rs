//! The maze as SVG. Each stage has a colour and keeps to its right, so that a way back lies beside
//! the way there.

use super::story::{stepped, Stage, Story};
use judge_io::cli::{save_svg, Svg};
use keymaze::{Direction, Failure, Position};
use std::path::Path;

const COLOURS: [&str; 7] =
    ["#2563eb", "#ea580c", "#059669", "#c026d3", "#0891b2", "#dc2626", "#65a30d"];
/// How far right of centre successive stages run.
const LANES: [f64; 3] = [0.09, 0.22, 0.35];
const STEPS_PER_ARROW: usize = 6;
/// With more marks than this, each is only a coloured cell.
const MAX_LETTERS: usize = 10_000;

fn centre((row, column): Position) -> (f64, f64) {
    (column as f64 + 0.5, row as f64 + 0.5)
}

fn heading(direction: Direction) -> (f64, f64) {
    [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][direction as usize]
}

impl Story<'_> {
    pub fn save_svg(&self, file: &Path) -> Result<(), Failure> {
        save_svg(file, (self.maze.rows(), self.maze.columns()), &self.caption, |svg| self.draw(svg))
    }

    fn draw(&self, svg: &mut Svg) {
        let marks =
            || self.positions().filter(|&position| !matches!(self.maze.at(position), '.' | '#'));
        let is_lettered = marks().nth(MAX_LETTERS).is_none();
        svg.cells("#f1f5f9", |_, _| true);
        svg.cells("#bfdbfe", |row, column| self.is_shaded((row, column)));
        let plain = [
            ("#fcd34d", 'a'..='z'),
            ("#15803d", '1'..='1'),
            ("#1e3a8a", '0'..='0'),
            ("#1e3a8a", '@'..='@'),
        ];
        let solid = [("#334155", '#'..='#'), ("#7c2d12", 'A'..='Z')];
        for (colour, marks) in solid.into_iter().chain(plain.into_iter().filter(|_| !is_lettered)) {
            svg.cells(colour, |row, column| marks.contains(&self.maze.at((row, column))));
        }
        for (index, stage) in self.stages.iter().enumerate() {
            let (colour, lane) = (COLOURS[index % COLOURS.len()], LANES[index / 2 % LANES.len()]);
            let style =
                format!(r#" stroke="{colour}" stroke-width="0.09" stroke-linejoin="round""#);
            svg.path(&style, |svg| outline(svg, stage, lane));
        }
        for position in marks().take_while(|_| is_lettered) {
            let (mark, point) = (self.maze.at(position), centre(position));
            let (fill, ink) = match mark {
                'a'..='z' => ("#fcd34d", "#1f2937"),
                'A'..='Z' => ("#7c2d12", "#fff"),
                '1' => ("#15803d", "#fff"),
                _ => ("#1e3a8a", "#fff"),
            };
            svg.disc(point, if mark.is_ascii_uppercase() { 0.3 } else { 0.4 }, fill);
            svg.label(point, 0.6, ink, &mark.to_string());
        }
        for (index, stage) in self.stages.iter().enumerate() {
            if self.maze.at(stage.to).is_ascii_lowercase() {
                let (x, y) = centre(stage.to);
                svg.disc((x + 0.4, y - 0.4), 0.27, COLOURS[index % COLOURS.len()]);
                svg.label((x + 0.4, y - 0.4), 0.36, "#fff", &(index + 1).to_string());
            }
        }
    }
}

/// The line of a stage, with an arrowhead every few steps.
fn outline(svg: &mut Svg, stage: &Stage, lane: f64) {
    let (mut position, mut before) = (stage.from, None);
    for (index, step) in stage.steps.iter().copied().map(Some).chain([None]).enumerate() {
        let (x, y) = centre(position);
        if step != before {
            // At a corner, the line is off centre for both directions at once.
            let headings = before.into_iter().chain(step).map(heading);
            let (x, y) = headings.fold((x, y), |(x, y), (dx, dy)| (x - dy * lane, y + dx * lane));
            svg.write(format_args!("{}{x:.2} {y:.2}", if before.is_some() { 'L' } else { 'M' }));
        }
        let Some(step) = step else { break };
        if index % STEPS_PER_ARROW == 1 {
            let (dx, dy) = heading(step);
            let (x, y) = (x + dx * 0.55 - dy * lane, y + dy * 0.55 + dx * lane);
            svg.write(format_args!("L{x:.2} {y:.2}"));
            for (x, y) in [0.12, -0.12].map(|side| (dx * 0.18 + dy * side, dy * 0.18 - dx * side)) {
                svg.write(format_args!("l{:.2} {:.2} {x:.2} {y:.2}", -x, -y));
            }
        }
        (position, before) = (stepped(position, step), Some(step));
    }
}
