//! What is wrong with a sketch, cell by cell, and how a game would lay it out.

use super::{Sketch, Tile};
use snake_protocol::rules::{Board, Cell, Change, Direction, Grid, Ground, MAX_SEATS, Map, Rules, Tick};
use snake_room::game::{Game, Mode, NoRoom};

/// Why a map cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    LonePortal,
    /// More than two ends share a letter.
    CrowdedPortal,
    TouchingPortals,
    BlockedStart,
    TooManyStarts,
    NoRoom,
}

pub(crate) struct Survey {
    /// The walls and hazards, for drawing.
    pub board: Board,
    /// In reading order. The map can be played if there are none.
    pub faults: Vec<(Cell, Fault)>,
    /// The floor that no start reaches, which a game turns into wall. It is known only if there are no faults.
    pub cut_off: Vec<Cell>,
}

impl Survey {
    pub(crate) fn of(sketch: &Sketch) -> Self {
        let mut survey = Self { board: board_of(sketch), faults: cell_faults(sketch), cut_off: Vec::new() };
        if !survey.faults.is_empty() {
            return survey;
        }
        // The last word is the game's own, as it is on any map file.
        let map = Map::parse(&sketch.text()).ok();
        match map.map(|map| Mode::new("", Rules::default(), Some(&map))) {
            Some(Ok(mode)) => {
                let game = Game::deal(&mode, &[], 0);
                let is_filled = |&(cell, tile): &(Cell, Tile)| {
                    tile != Tile::Wall && game.board().ground(cell) == Ground::Wall
                };
                survey.cut_off = sketch.tiles().filter(is_filled).map(|(cell, _)| cell).collect();
            }
            Some(Err(NoRoom::Drawn(cell))) => survey.faults.push((cell, Fault::BlockedStart)),
            _ => {
                survey.faults.push((Cell::new(sketch.grid.width / 2, sketch.grid.height / 2), Fault::NoRoom))
            }
        }
        survey
    }
}

fn board_of(sketch: &Sketch) -> Board {
    let grid = Grid::plain(sketch.grid.width, sketch.grid.height, false);
    let mut board = Board::new(grid, Tick(0)).expect("a sketch has the size of a board");
    for (cell, tile) in sketch.tiles() {
        let change = match tile {
            Tile::Wall => Change::Fill { area: cell.into(), ground: Ground::Wall },
            Tile::Hazard => Change::Hazard { area: cell.into(), layers: 1 },
            _ => continue,
        };
        board.apply(&change).expect("the cell is on the board");
    }
    board
}

/// Every fault that a cell and its neighbours show. A map file's reader stops at the first.
fn cell_faults(sketch: &Sketch) -> Vec<(Cell, Fault)> {
    let beside = |cell, way| sketch.grid.beside(cell, way).map(|next| sketch.tile(next));
    let touches_portal =
        |cell| Direction::ALL.iter().any(|&way| matches!(beside(cell, way), Some(Tile::Portal(_))));
    let mut ends = [0; 128];
    for (_, tile) in sketch.tiles() {
        ends[tile.symbol() as usize] += 1;
    }
    let mut starts = 0;
    let mut faults = Vec::new();
    for (cell, tile) in sketch.tiles() {
        if let Tile::Start(_) = tile {
            starts += 1;
        }
        let fault = match tile {
            Tile::Portal(_) if touches_portal(cell) => Fault::TouchingPortals,
            Tile::Portal(letter) if ends[letter as usize] == 1 => Fault::LonePortal,
            Tile::Portal(letter) if ends[letter as usize] > 2 => Fault::CrowdedPortal,
            Tile::Start(_) if starts > usize::from(MAX_SEATS) => Fault::TooManyStarts,
            Tile::Start(heading) if matches!(beside(cell, heading), Some(Tile::Wall | Tile::Start(_))) => {
                Fault::BlockedStart
            }
            _ => continue,
        };
        faults.push((cell, fault));
    }
    faults
}
