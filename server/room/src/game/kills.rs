//! Whose doing a death is, and what it earns them.

use super::Player;
use snake_protocol::rules::{
    Board, Cause, Cell, Change, Death, Direction, Journal, Rules, SeatId, Snake, Tally,
};
use std::collections::{BTreeMap, BTreeSet};

/// How many of a dead snake's last moves are taken back, in search of the moment when it was shut in.
const HINDSIGHT: usize = 40;
/// A snake is shut in if it has less room than twice its length, within these bounds.
const POCKET_CELLS: (usize, usize) = (24, 150);

/// Names the killer in each of the latest deaths, and pays for the kills. `crowned` wore the crown before the move.
pub(super) fn credit(
    board: &mut Journal,
    rules: &Rules,
    players: &mut [Player],
    crowned: Option<SeatId>,
) -> Vec<(Death, Snake)> {
    let mut fallen = board.take_fallen();
    for (death, snake) in &mut fallen {
        death.by = shut_in_by(board, death, snake).or(death.by);
        players[death.seat.index()].feats.note_death();
    }
    for (death, _) in &fallen {
        let Some(killer) = death.killer() else { continue };
        let team = players[death.seat.index()].team;
        let is_ally = team.is_some() && team == players[killer.index()].team;
        // Two heads that die together have both failed.
        if is_ally || matches!(death.cause, Cause::HeadOn | Cause::Swap) {
            continue;
        }
        let Player { feats, life, .. } = &mut players[killer.index()];
        feats.kills = feats.kills.saturating_add(1);
        let points = rules.kill_points + if crowned == Some(death.seat) { rules.crown_points } else { 0 };
        if points > 0 {
            let Tally { score, foods } = board.tally(killer);
            life.score = score.saturating_add(points.into());
            board.push(Change::Score { seat: killer, score: life.score, foods });
        }
    }
    fallen
}

/// The changes of a move, in which each death names the killer that it has been found to have.
pub(super) fn with_killers(mut changes: Vec<Change>, fallen: &[(Death, Snake)]) -> Vec<Change> {
    for change in &mut changes {
        if let Change::Die(death) = change
            && let Some((credited, _)) = fallen.iter().find(|(credited, _)| credited.seat == death.seat)
        {
            *death = *credited;
        }
    }
    changes
}

/// The rival whose body had shut in a snake that crashed by itself, if there is one.
///
/// A snake that is shut in fills its pocket with its own body before it dies. So its last moves are taken back one
/// by one, for as long as it stays in a pocket. The rival must be what closes that pocket, and not just lie beside it.
fn shut_in_by(board: &Board, death: &Death, snake: &Snake) -> Option<SeatId> {
    let crash_cells = match death.cause {
        Cause::Wall | Cause::Closed | Cause::Trapped => 0,
        Cause::Itself => 1,
        _ => return None,
    };
    let path: Vec<Cell> = snake.cells.iter().skip(crash_cells).copied().collect();
    let mut owners = BTreeMap::new();
    for (seat, rival) in board.snakes().filter(|(_, rival)| !rival.is_ghost(board.tick())) {
        owners.extend(rival.cells.iter().map(|&cell| (cell, seat)));
    }
    if owners.is_empty() || snake.is_ghost(board.tick()) {
        return None;
    }
    let most_cells = (2 * snake.length()).clamp(POCKET_CELLS.0, POCKET_CELLS.1);
    let mut scene = Scene { board, owners, own_body: path.iter().copied().collect(), most_cells };
    let mut tried = BTreeSet::new();
    for &head in path.iter().take(HINDSIGHT) {
        scene.own_body.remove(&head);
        let mut rivals = scene.pocket_walls(head, None)?;
        rivals.retain(|&rival| tried.insert(rival));
        if let Some(&rival) = rivals.iter().find(|&&rival| scene.pocket_walls(head, Some(rival)).is_none()) {
            return Some(rival);
        }
    }
    None
}

/// The board as it was for the dead snake at one moment.
struct Scene<'a> {
    board: &'a Board,
    /// The cells under rivals.
    owners: BTreeMap<Cell, SeatId>,
    own_body: BTreeSet<Cell>,
    most_cells: usize,
}

impl Scene<'_> {
    /// The rivals that border the pocket around `head`, the one that does so most first. `None` if it is no pocket.
    fn pocket_walls(&self, head: Cell, without: Option<SeatId>) -> Option<Vec<SeatId>> {
        let mut contacts: BTreeMap<SeatId, usize> = BTreeMap::new();
        let mut pocket = BTreeSet::from([head]);
        let mut open = vec![head];
        while let Some(cell) = open.pop() {
            for next in Direction::ALL.into_iter().filter_map(|way| self.board.passage(cell, way)) {
                if let Some(&owner) = self.owners.get(&next).filter(|&&owner| Some(owner) != without) {
                    *contacts.entry(owner).or_default() += 1;
                } else if !self.own_body.contains(&next) && pocket.insert(next) {
                    open.push(next);
                }
            }
            if pocket.len() > self.most_cells {
                return None;
            }
        }
        let mut rivals: Vec<SeatId> = contacts.keys().copied().collect();
        tiny_sort::stable::sort_by_key(&mut rivals, |rival| std::cmp::Reverse(contacts[rival]));
        Some(rivals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use snake_protocol::rules::{Grid, Tick};

    /// Draws a walled board on which `#` is a rival's body, and the digits are a snake that has just left it, head first.
    fn credit(picture: &[&str], cause: Cause) -> Option<SeatId> {
        let mut board = Board::new(Grid::plain(12, 12, false), Tick(1)).unwrap();
        let mut marks = Vec::new();
        for (y, row) in (0..).zip(picture) {
            marks.extend((0..).zip(row.chars()).map(|(x, mark)| (mark, Cell::new(x, y))));
        }
        marks.sort();
        for (seat, is_its) in [(0, char::is_ascii_digit as fn(&char) -> bool), (1, |mark| *mark == '#')] {
            let mut cells: Vec<_> =
                marks.iter().filter(|(mark, _)| is_its(mark)).map(|&(_, cell)| cell).collect();
            if seat == 0 && cause == Cause::Itself {
                cells.insert(0, cells[3]);
            }
            board
                .apply(&Change::Spawn { seat: SeatId(seat), cells, heading: Direction::Up, length: None })
                .unwrap();
        }
        let snake = board.snake(SeatId(0)).unwrap().clone();
        let death = Death { seat: SeatId(0), cause, cell: snake.head(), by: None };
        board.apply(&Change::Die(death)).unwrap();
        shut_in_by(&board, &death, &snake)
    }

    #[test]
    fn a_snake_that_is_cut_off_along_a_wall_is_the_rivals_kill() {
        assert_eq!(credit(&["..43210#", "..######"], Cause::Wall), Some(SeatId(1)));
    }

    #[test]
    fn a_snake_that_coils_up_in_a_pocket_is_the_rivals_kill() {
        assert_eq!(credit(&["018#", "327#", "456#", "####"], Cause::Itself), Some(SeatId(1)));
    }

    #[test]
    fn a_snake_that_had_a_way_out_is_nobodys_kill() {
        assert_eq!(credit(&["..43210.", "..######"], Cause::Wall), None);
    }

    #[test]
    fn a_snake_that_shut_itself_in_is_nobodys_kill() {
        assert_eq!(credit(&["019#", "328#", "4567"], Cause::Itself), None);
    }
}
