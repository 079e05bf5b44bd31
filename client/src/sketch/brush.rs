//! What a press does to a sketch: the tool, and the mirror that repeats it.

use super::{Sketch, Tile};
use snake_protocol::rules::{Cell, Direction, Grid};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Wall,
    Start,
    Portal,
    Hazard,
    Eraser,
}

impl Tool {
    pub(crate) const ALL: [Self; 5] = [Self::Wall, Self::Start, Self::Portal, Self::Hazard, Self::Eraser];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    FourWays,
    /// The map looks the same upside down, which makes it fair.
    HalfTurn,
}

/// One image of what is drawn.
#[derive(Clone, Copy)]
struct Flip {
    across: bool,
    down: bool,
}

impl Flip {
    const NONE: Self = Self { across: false, down: false };
    const ACROSS: Self = Self { across: true, down: false };
    const DOWN: Self = Self { across: false, down: true };
    const BOTH: Self = Self { across: true, down: true };

    fn cell(self, cell: Cell, grid: &Grid) -> Cell {
        let flipped = |at: u8, side: u8, flips| if flips { side - 1 - at } else { at };
        Cell::new(flipped(cell.x, grid.width, self.across), flipped(cell.y, grid.height, self.down))
    }

    fn direction(self, direction: Direction) -> Direction {
        let flips = if direction.offset().0 == 0 { self.down } else { self.across };
        if flips { direction.opposite() } else { direction }
    }
}

impl Mirror {
    pub(crate) const ALL: [Self; 5] =
        [Self::Off, Self::LeftRight, Self::TopBottom, Self::FourWays, Self::HalfTurn];

    /// Portals are paired in this order, so twins lie opposite each other.
    fn flips(self) -> &'static [Flip] {
        match self {
            Self::Off => &[Flip::NONE],
            Self::LeftRight => &[Flip::NONE, Flip::ACROSS],
            Self::TopBottom => &[Flip::NONE, Flip::DOWN],
            Self::FourWays => &[Flip::NONE, Flip::BOTH, Flip::ACROSS, Flip::DOWN],
            Self::HalfTurn => &[Flip::NONE, Flip::BOTH],
        }
    }

    /// A cell and its images, each of them once.
    fn images(self, cell: Cell, grid: &Grid) -> Vec<(Cell, Flip)> {
        let mut images: Vec<(Cell, Flip)> = Vec::new();
        for &flip in self.flips() {
            let image = flip.cell(cell, grid);
            if images.iter().all(|&(earlier, _)| earlier != image) {
                images.push((image, flip));
            }
        }
        images
    }

    /// The cells that a press on `cell` changes.
    pub(crate) fn cells(self, cell: Cell, grid: &Grid) -> Vec<Cell> {
        self.images(cell, grid).into_iter().map(|(cell, _)| cell).collect()
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Brush {
    pub tool: Tool,
    pub mirror: Mirror,
}

impl Brush {
    /// Begins a stroke, and returns the tile that dragging on from there lays, if it lays any.
    ///
    /// A press on what the tool draws takes that away, except that a start is turned. Dragging on draws it again.
    pub(crate) fn press(self, sketch: &mut Sketch, cell: Cell) -> Option<Tile> {
        let tile = match (self.tool, sketch.tile(cell)) {
            (Tool::Start, under) => {
                let heading = match under {
                    Tile::Start(heading) => heading.turned(1),
                    _ => longest_road(sketch, cell),
                };
                for (image, flip) in self.mirror.images(cell, &sketch.grid) {
                    sketch.set(image, Tile::Start(flip.direction(heading)));
                }
                return None;
            }
            (Tool::Portal, under) => {
                self.drag(sketch, Tile::Floor, cell, cell);
                if !matches!(under, Tile::Portal(_)) {
                    self.place_portals(sketch, cell);
                }
                return None;
            }
            (Tool::Eraser, _) => Tile::Floor,
            (Tool::Wall, _) => Tile::Wall,
            (Tool::Hazard, _) => Tile::Hazard,
        };
        let laid = if sketch.tile(cell) == tile { Tile::Floor } else { tile };
        self.drag(sketch, laid, cell, cell);
        Some(tile)
    }

    /// Lays a tile on every cell of a line, since a quick pointer is not reported on each.
    pub(crate) fn drag(self, sketch: &mut Sketch, tile: Tile, from: Cell, to: Cell) {
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        for step in 0..=steps {
            let share = f32::from(step) / f32::from(steps.max(1));
            let between = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
            let cell = Cell::new(between(from.x, to.x), between(from.y, to.y));
            for image in self.mirror.cells(cell, &sketch.grid) {
                sketch.set(image, tile);
            }
        }
    }

    /// Each new end is the twin of one that lacks it, or else takes the first free letter. `v` is a start.
    fn place_portals(self, sketch: &mut Sketch, cell: Cell) {
        for image in self.mirror.cells(cell, &sketch.grid) {
            let with_ends = |ends| {
                let mut portals = ('a'..='z').filter(|&letter| letter != 'v').map(Tile::Portal);
                portals.find(|&portal| sketch.count(portal) == ends)
            };
            if let Some(portal) = with_ends(1).or_else(|| with_ends(0)) {
                sketch.set(image, portal);
            }
        }
    }
}

/// The way in which a snake that starts on a cell goes furthest before a wall or an edge.
fn longest_road(sketch: &Sketch, cell: Cell) -> Direction {
    let walled = Grid::plain(sketch.grid.width, sketch.grid.height, false);
    let road =
        |&way: &Direction| walled.ray(cell, way).take_while(|&next| sketch.tile(next) != Tile::Wall).count();
    Direction::ALL.into_iter().max_by_key(road).unwrap_or(Direction::Right)
}
