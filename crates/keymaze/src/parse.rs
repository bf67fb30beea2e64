//! Text to a maze.

use crate::maze::{Cell, Goal, Mark, Maze};
use judge_io::{lines, quoted, reserve, Failure, Shape, Span, MAX_SIDE};

/// Reads an optional line `ROWS COLUMNS`, then the map: `.` floor, `#` wall, `a`-`z` keys, `A`-`Z`
/// doors, `0` or `@` a start, and `1` an exit.
///
/// It fails on empty text, ragged rows, other characters, a side of over 4,096 cells, no start, and
/// a second start unless the goal is [`Goal::Collect`].
pub fn parse(text: &str, goal: Goal) -> Result<Maze, Failure> {
    // Two more than the limit show a map to be too tall, even after a size line.
    let lines: Vec<Span> = lines(text).take(MAX_SIDE + 2).collect();
    let Some((&first, below)) = lines.split_first() else {
        return Err(Failure::bad("the input is empty; expected a map such as `a.0A1`"));
    };
    let size = first.numbers();
    let rows = if size.is_some() { below } else { &lines };
    let shape = Shape::new(first, "map", size, [rows.len(), first.text.len()]);
    let [height, columns] = shape.size;
    if height.max(columns) > MAX_SIDE {
        size.map_or_else(|| check_marks(first), |_| Ok(()))?;
        return Err(shape.too_large());
    }

    let stride = columns + 2;
    let mut maze =
        Maze { goal, marks: vec![], stride: stride as u32, starts: vec![], features: vec![] };
    reserve(&mut maze.marks, (rows.len().min(height) + 2) * stride)?;
    maze.marks.resize(stride, Mark::WALL);
    for (index, &row) in rows.iter().enumerate() {
        check_marks(row)?;
        shape.check_index(index, row)?;
        shape.check_width(row, row.text.len(), row.text.len().min(columns))?;
        add_row(&mut maze, row)?;
    }
    maze.marks.resize(maze.marks.len() + stride, Mark::WALL);
    shape.check_height(rows.len())?;
    if maze.starts.is_empty() {
        return Err(rows
            .first()
            .unwrap_or(&first)
            .bad("the map has no start; expected a `0` or an `@`"));
    }
    Ok(maze)
}

fn check_marks(row: Span) -> Result<(), Failure> {
    let is_mark = |byte: u8| {
        byte.is_ascii_alphabetic() | b".#0@1".iter().fold(false, |any, &mark| any | (byte == mark))
    };
    // Without an early exit, the usual case compiles to vector code.
    if row.text.bytes().fold(true, |all, byte| all & is_mark(byte)) {
        return Ok(());
    }
    let offset = row.text.bytes().take_while(|&byte| is_mark(byte)).count();
    let found = quoted(&row.text[offset..].chars().take(1).collect::<String>());
    let message = format!("found {found}; expected `.`, `#`, a letter, `0`, `@` or `1`");
    Err(Failure::bad(message).at(row.place(offset)))
}

fn add_row(maze: &mut Maze, row: Span) -> Result<(), Failure> {
    let first = maze.marks.len() + 1;
    maze.marks.push(Mark::WALL);
    maze.marks.extend(row.text.bytes().map(Mark));
    maze.marks.push(Mark::WALL);
    for (offset, byte) in row.text.bytes().enumerate().filter(|&(_, byte)| !Mark(byte).is_plain()) {
        let is_start = matches!(byte, b'0' | b'@');
        if is_start && maze.goal == Goal::Exit && !maze.starts.is_empty() {
            let message =
                "found a second start; expected one, unless they are robots for --collect";
            return Err(Failure::bad(message).at(row.place(offset)));
        }
        let list = if is_start { &mut maze.starts } else { &mut maze.features };
        reserve(list, 1)?;
        list.push((first + offset) as Cell);
    }
    Ok(())
}
