//! The maze as SVG. Each stage has a colour and keeps to its right, so that a way back lies beside
//! the way there.

use super::story::{stepped, Stage, Story};
use judge_io::cli::Svg;
use keymaze::{Direction, Failure, Position};
use std::path::Path;

const COLOURS: [&str; 7] =
    ["#2563eb", "#ea580c", "#059669", "#c026d3", "#0891b2", "#dc2626", "#65a30d"];
/// How far right of centre successive stages run.
const LANES: [f64; 3] = [0.09, 0.22, 0.35];
const STEPS_PER_ARROW: usize = 6;

fn centre((row, column): Position) -> (f64, f64) {
    (column as f64 + 0.5, row as f64 + 0.5)
}

fn heading(direction: Direction) -> (f64, f64) {
    [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][direction as usize]
}

impl Story<'_> {
    pub fn save_svg(&self, file: &Path) -> Result<(), Failure> {
        let mut svg = Svg::new(self.maze.rows(), self.maze.columns());
        svg.cells("#f1f5f9", |_, _| true);
        svg.cells("#bfdbfe", |row, column| self.is_shaded((row, column)));
        svg.cells("#334155", |row, column| self.maze.at((row, column)) == '#');
        svg.cells("#7c2d12", |row, column| self.maze.at((row, column)).is_ascii_uppercase());
        for (index, stage) in self.stages.iter().enumerate() {
            let (colour, lane) = (COLOURS[index % COLOURS.len()], LANES[index / 2 % LANES.len()]);
            let style = format!(
                r#"fill="none" stroke="{colour}" stroke-width="0.09" stroke-linejoin="round""#
            );
            svg.path(&outline(stage, lane), &style);
        }
        for position in self.positions() {
            let (mark, point) = (self.maze.at(position), centre(position));
            let (fill, ink) = match mark {
                '.' | '#' => continue,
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
        svg.save(&self.caption, file)
    }
}

/// The line of a stage, followed by its arrowheads.
fn outline(stage: &Stage, lane: f64) -> String {
    let (mut line, mut arrows, mut position) = (String::new(), String::new(), stage.from);
    let mut before = None;
    for (index, step) in stage.steps.iter().copied().map(Some).chain([None]).enumerate() {
        let (x, y) = centre(position);
        if step != before {
            // At a corner, the line is off centre for both directions at once.
            let headings = before.into_iter().chain(step).map(heading);
            let (x, y) = headings.fold((x, y), |(x, y), (dx, dy)| (x - dy * lane, y + dx * lane));
            line += &format!("{}{x:.2} {y:.2}", if before.is_some() { 'L' } else { 'M' });
        }
        let Some(step) = step else { break };
        if index % STEPS_PER_ARROW == 1 {
            let (dx, dy) = heading(step);
            let (x, y) = (x + dx * 0.55 - dy * lane, y + dy * 0.55 + dx * lane);
            let barb = |side: f64| {
                format!("{:.2} {:.2}", x - dx * 0.18 - dy * side, y - dy * 0.18 + dx * side)
            };
            arrows += &format!("M{}L{x:.2} {y:.2}L{}", barb(0.12), barb(-0.12));
        }
        (position, before) = (stepped(position, step), Some(step));
    }
    line + &arrows
}
