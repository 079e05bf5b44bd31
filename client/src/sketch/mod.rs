//! A map while it is being drawn. Unlike a [`Map`], it may have faults, and it keeps the comments of its file.

mod brush;
mod history;
mod survey;

pub(crate) use brush::{Brush, Mirror, Tool};
pub(crate) use history::History;
pub(crate) use survey::{Fault, Survey};

use snake_protocol::rules::{Cell, Direction, FileError, Grid, Map};

/// What is drawn on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Wall,
    Hazard,
    Start(Direction),
    /// One end of the portal with this small letter.
    Portal(char),
}

impl Tile {
    fn of(symbol: char) -> Self {
        match symbol.to_ascii_lowercase() {
            '#' => Self::Wall,
            '~' => Self::Hazard,
            '^' => Self::Start(Direction::Up),
            '>' => Self::Start(Direction::Right),
            'v' => Self::Start(Direction::Down),
            '<' => Self::Start(Direction::Left),
            letter @ 'a'..='z' => Self::Portal(letter),
            _ => Self::Floor,
        }
    }

    fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Hazard => '~',
            Self::Start(heading) => ['^', '>', 'v', '<'][heading as usize],
            Self::Portal(letter) => letter,
        }
    }
}

/// A line of the file that is not part of the drawing: a comment, or an empty line before or after it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Remark {
    /// The row that comes next, or `None` below the drawing.
    above: Option<u8>,
    line: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sketch {
    /// Its size. It wraps, since a map has to be sound in the modes that do.
    grid: Grid,
    tiles: Vec<Tile>,
    remarks: Vec<Remark>,
}

impl Sketch {
    pub(crate) fn empty(width: u8, height: u8) -> Self {
        let grid = Grid::plain(width, height, true);
        Self { tiles: vec![Tile::Floor; grid.area()], grid, remarks: Vec::new() }
    }

    /// Reads a map file. Its rows must make a rectangle of known symbols, but its portals and starts may be at fault.
    pub(crate) fn parse(text: &str) -> Result<Self, FileError> {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let is_lenient = |symbol| matches!(Tile::of(symbol), Tile::Portal(_) | Tile::Start(_));
        let grid = Map::parse(&text.replace(is_lenient, "."))?.grid;
        let mut sketch = Self { grid, tiles: Vec::new(), remarks: Vec::new() };
        let mut rows = 0;
        for line in text.lines().map(str::trim) {
            if line.is_empty() || line.starts_with(';') {
                let above = (rows < sketch.grid.height).then_some(rows);
                sketch.remarks.push(Remark { above, line: line.to_owned() });
            } else {
                sketch.tiles.extend(line.chars().map(Tile::of));
                rows += 1;
            }
        }
        Ok(sketch)
    }

    /// The map file, with every comment where it was.
    pub(crate) fn text(&self) -> String {
        let remarks = |above| {
            let here = self.remarks.iter().filter(move |remark| remark.above == above);
            here.map(|remark| remark.line.clone())
        };
        let mut lines = Vec::new();
        for (y, row) in (0..).zip(self.tiles.chunks(self.grid.width.into())) {
            lines.extend(remarks(Some(y)));
            lines.push(row.iter().map(|tile| tile.symbol()).collect());
        }
        lines.extend(remarks(None));
        lines.join("\n") + "\n"
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.grid.index(cell)]
    }

    /// Every cell with its tile, in reading order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.grid.bounds().cells().zip(self.tiles.iter().copied())
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles[self.grid.index(cell)] = tile;
    }

    fn count(&self, wanted: Tile) -> usize {
        self.tiles.iter().filter(|&&tile| tile == wanted).count()
    }

    /// The same drawing at another size. It stays in the middle, so that a mirrored one stays mirrored.
    pub(crate) fn resized(&self, width: u8, height: u8) -> Self {
        let mut resized = Self::empty(width, height);
        let moved = |at: u8, old: u8, new: u8| {
            let margin = (i16::from(new) - i16::from(old)) / 2;
            u8::try_from(i16::from(at) + margin).ok().filter(|&at| at < new)
        };
        let row = |y| moved(y, self.grid.height, height);
        for (cell, tile) in self.tiles() {
            if let (Some(x), Some(y)) = (moved(cell.x, self.grid.width, width), row(cell.y)) {
                resized.set(Cell::new(x, y), tile);
            }
        }
        for Remark { above, line } in &self.remarks {
            let above = match *above {
                None => None,
                Some(0) => Some(0),
                // A comment whose row is cut off goes to the nearer end.
                Some(y) => row(y).or((y < self.grid.height / 2).then_some(0)),
            };
            resized.remarks.push(Remark { above, line: line.clone() });
        }
        resized
    }
}

#[cfg(test)]
mod tests;
