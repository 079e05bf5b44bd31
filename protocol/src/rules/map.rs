//! Maps: walls, hazards, portals and start cells, drawn as text. `docs/maps.md` is the manual.

use super::{Cell, Direction, FileError, Grid, MAX_SEATS, MAX_SIDE, file_lines};
use std::collections::BTreeMap;

/// A board as someone drew it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// Its size and portals. Whether it wraps is for the rules to say.
    pub grid: Grid,
    /// The walls.
    pub walls: Vec<Cell>,
    /// The hazard cells.
    pub hazards: Vec<Cell>,
    /// Where snakes start and which way they face, in reading order.
    pub starts: Vec<(Cell, Direction)>,
    /// The line of the file on which the drawing begins.
    pub first_line: usize,
}

impl Map {
    /// Reads a map file.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let rows = drawing(text);
        let Some(&Row { line: first_line, text: first_row }) = rows.first() else {
            return Err(fault(1, "there is no drawing".into()));
        };

        let side = |count: usize, what: &str| {
            let fits = u8::try_from(count).ok().filter(|side| (3..=MAX_SIDE).contains(side));
            fits.ok_or_else(|| {
                fault(first_line, format!("the map has {count} {what}, but must have 3 to {MAX_SIDE}"))
            })
        };
        // Portals are checked as if the board wrapped, because the rules may say that it does.
        let grid = Grid::plain(side(first_row.chars().count(), "columns")?, side(rows.len(), "rows")?, true);
        let mut map = Self { grid, walls: Vec::new(), hazards: Vec::new(), starts: Vec::new(), first_line };
        let mut portals: BTreeMap<char, Vec<Cell>> = BTreeMap::new();

        for (y, &Row { line, text: row }) in (0..).zip(&rows) {
            let length = row.chars().count();
            let width = map.grid.width;
            if length != usize::from(width) {
                let hint =
                    if row.contains(' ') { ": spaces at a row's ends don't count, so use dots" } else { "" };
                return Err(fault(
                    line,
                    format!("this row has {length} cells, but the first has {width}{hint}"),
                ));
            }
            for (x, symbol) in (0..).zip(row.chars()) {
                let cell = Cell::new(x, y);
                match symbol.to_ascii_lowercase() {
                    '.' | ' ' => {}
                    '#' => map.walls.push(cell),
                    '~' => map.hazards.push(cell),
                    '^' => map.starts.push((cell, Direction::Up)),
                    '>' => map.starts.push((cell, Direction::Right)),
                    'v' => map.starts.push((cell, Direction::Down)),
                    '<' => map.starts.push((cell, Direction::Left)),
                    name @ 'a'..='z' => portals.entry(name).or_default().push(cell),
                    _ => {
                        let known = "use . # ~ ^ > v < or a letter for a portal";
                        return Err(fault(
                            line,
                            format!("{symbol:?} in column {} means nothing: {known}", x + 1),
                        ));
                    }
                }
            }
            if map.starts.len() > usize::from(MAX_SEATS) {
                return Err(fault(line, format!("there are more than {MAX_SEATS} start cells")));
            }
        }

        map.add_portals(&portals, &rows)?;
        Ok(map)
    }

    /// Pairs up the cells that carry each portal's letter.
    fn add_portals(&mut self, portals: &BTreeMap<char, Vec<Cell>>, rows: &[Row]) -> Result<(), FileError> {
        let line_of = |cell: Cell| rows[usize::from(cell.y)].line;
        for (name, ends) in portals {
            let &[a, b] = ends.as_slice() else {
                let hint = if ends.len() > 3 { ": a wall is drawn as #" } else { "" };
                let cause = format!("portal {name:?} needs exactly 2 ends, but has {}{hint}", ends.len());
                return Err(fault(line_of(ends[ends.len() - 1]), cause));
            };
            self.grid.portals.push([a, b]);
        }
        for &cell in self.grid.portals.as_flattened() {
            let mut neighbours = Direction::ALL.iter().filter_map(|&way| self.grid.beside(cell, way));
            if neighbours.any(|next| self.grid.twin(next).is_some()) {
                let cause = format!("the portal in column {} touches another", cell.x + 1);
                return Err(fault(line_of(cell), cause));
            }
        }
        Ok(())
    }
}

/// One row of a map's drawing.
struct Row<'a> {
    /// Its line in the file, from 1.
    line: usize,
    text: &'a str,
}

/// The rows of a map file, without comments and without the empty lines around the drawing.
fn drawing(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(file_lines(text)) {
        let is_leading_blank = text.is_empty() && rows.is_empty();
        if !text.starts_with(';') && !is_leading_blank {
            rows.push(Row { line, text });
        }
    }
    while rows.last().is_some_and(|row| row.text.is_empty()) {
        rows.pop();
    }
    rows
}

fn fault(line: usize, cause: String) -> FileError {
    FileError { line, cause }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_gives_walls_portals_and_starts() {
        let map = Map::parse("; a comment\n#....\n.a.>.\n~..A.\n").unwrap();
        assert_eq!(map.walls, [Cell::new(0, 0)]);
        assert_eq!(map.hazards, [Cell::new(0, 2)]);
        assert_eq!(map.grid.portals, [[Cell::new(1, 1), Cell::new(3, 2)]]);
        assert_eq!(map.starts, [(Cell::new(3, 1), Direction::Right)]);
    }

    #[test]
    fn a_map_saved_on_windows_reads_the_same() {
        let saved = Map::parse("\u{feff}\r\n#.. \r\n.V.\t\r\n...\r\n\r\n \r\n").unwrap();
        assert_eq!(saved, Map::parse("\n#..\n.v.\n...").unwrap());
    }

    #[test]
    fn every_kind_of_line_end_gives_the_same_map_or_the_same_fault() {
        for text in ["; Mine\n\n#..\n.v.\n...\n", "; Mine\n...\n..\n...\n"] {
            for line_end in ["\r", "\r\n", "\r\r\n"] {
                assert_eq!(Map::parse(&text.replace('\n', line_end)), Map::parse(text), "{line_end:?}");
            }
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, line, words) in [
            ("...\n..\n...", 2, "2 cells"),
            ("...\n\n...\n...", 2, "0 cells"),
            ("\n...\n...\n.a.", 4, "needs exactly 2 ends, but has 1"),
            ("....\n.aa.\n....", 2, "touches"),
            ("...\n.?.\n...", 2, "'?' in column 2"),
            (&"...\n".repeat(129), 1, "129 rows"),
            (" \n", 1, "no drawing"),
        ] {
            let error = Map::parse(text).unwrap_err();
            assert!(error.line == line && error.cause.contains(words), "{text:?} gave {error}");
        }
    }
}
