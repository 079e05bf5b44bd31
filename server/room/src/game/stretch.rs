//! Making a board larger, with its map drawn to the new scale.

use super::terrain;
use snake_protocol::rules::{Board, Cell, Change, Grid, Ground, Journal, Tick};

/// The size, in about the same proportions and no more than `max_side` across, that has at least `cells`.
pub(super) fn size_for(grid: &Grid, cells: usize, max_side: u8) -> (u8, u8) {
    let (mut width, mut height) = (usize::from(grid.width), usize::from(grid.height));
    // By two at a time, so that the centre stays where it is between the cells.
    while width * height < cells && width.max(height) + 2 <= max_side.into() {
        if width * usize::from(grid.height) <= height * usize::from(grid.width) {
            width += 2;
        } else {
            height += 2;
        }
    }
    (width as u8, height as u8)
}

/// An empty board at a size that is no smaller. Each cell takes after the one that its middle would have been in.
pub(super) fn stretch(board: &Board, width: u8, height: u8) -> Option<Board> {
    let old = board.grid();
    let scale = |at: u8, from: u8, to: u8| {
        ((2 * usize::from(at) + 1) * usize::from(to) / (2 * usize::from(from))) as u8
    };
    let to_old = |cell: Cell| Cell::new(scale(cell.x, width, old.width), scale(cell.y, height, old.height));
    let to_new = |cell: Cell| Cell::new(scale(cell.x, old.width, width), scale(cell.y, old.height, height));
    let portals = old.portals.iter().map(|ends| ends.map(to_new)).collect();
    let mut stretched = Board::new(Grid { width, height, wrap: old.wrap, portals }, Tick(0)).ok()?;
    let cells = stretched.grid().bounds().cells();
    let walls: Vec<Cell> = cells.filter(|&cell| board.ground(to_old(cell)) == Ground::Wall).collect();

    let mut journal = Journal::new(&mut stretched);
    journal.push(Change::Pace { step_us: board.step_us() });
    terrain::fill(&mut journal, &walls, Ground::Wall);
    for cell in journal.grid().bounds().cells() {
        if let Some(&layers) = board.hazards().get(&to_old(cell)) {
            journal.push(Change::Hazard { area: cell.into(), layers });
        }
    }
    Some(stretched)
}
