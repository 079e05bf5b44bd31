//! The floor as a whole: which parts of it are joined, and how to change many cells in few words.

use snake_protocol::rules::{Area, Board, Cell, Change, Direction, Ground, Journal};

/// Marks the cells that can be reached from `sources`, leaving bodies aside, and counts the new marks.
fn flood(board: &Board, sources: impl IntoIterator<Item = Cell>, reached: &mut [bool]) -> usize {
    let mut open: Vec<Cell> = sources.into_iter().collect();
    let mut count = 0;
    while let Some(cell) = open.pop() {
        if !std::mem::replace(&mut reached[board.grid().index(cell)], true) {
            count += 1;
            open.extend(Direction::ALL.into_iter().filter_map(|way| board.passage(cell, way)));
        }
    }
    count
}

/// A cell of the largest stretch of joined floor.
pub(super) fn mainland(board: &Board) -> Option<Cell> {
    let mut reached = vec![false; board.grid().area()];
    let open = board.grid().bounds().cells().filter(|&cell| board.is_open(cell));
    open.max_by_key(|&cell| flood(board, [cell], &mut reached))
}

/// The open cells that cannot be reached from `sources`, row by row.
pub(super) fn cut_off(board: &Board, sources: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut reached = vec![false; board.grid().area()];
    flood(board, sources, &mut reached);
    let cells = board.grid().bounds().cells();
    cells.filter(|&cell| board.is_open(cell) && !reached[board.grid().index(cell)]).collect()
}

/// Sets the ground of cells, given row by row, as a few rectangles.
pub(super) fn fill(board: &mut Journal, cells: &[Cell], ground: Ground) {
    let mut areas: Vec<Area> = Vec::new();
    for run in cells.chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x) {
        let (from, to) = (run[0], run[run.len() - 1]);
        let is_above = |area: &&mut Area| (area.from.x, area.to.x, area.to.y + 1) == (from.x, to.x, to.y);
        match areas.iter_mut().rfind(is_above) {
            Some(area) => area.to = to,
            None => areas.push(Area { from, to }),
        }
    }
    for area in areas {
        board.push(Change::Fill { area, ground });
    }
}
