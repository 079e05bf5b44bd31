//! Two descriptions of a whole board: its check sum, and the changes that build it.

use super::{Board, Lying, Seat, Tally};
use crate::rules::{Area, Cell, Change, Ground, Snake, Steps, Tick};

impl Board {
    /// The CRC-32 that [`Change::Check`] carries. `docs/protocol.md` lists the bytes that go in.
    pub fn check_sum(&self) -> [u8; 4] {
        let mut bytes = Vec::with_capacity(256);
        bytes.extend(self.tick.0.to_le_bytes());
        for (seat, snake) in self.snakes() {
            bytes.extend([seat.0, snake.heading as u8, snake.health]);
            bytes.extend(snake.target.unwrap_or(0).to_le_bytes());
            bytes.extend(self.tally(seat).score.to_le_bytes());
            bytes.extend(snake.cells.iter().flat_map(|cell| [cell.x, cell.y]));
        }
        bytes.extend(self.items.iter().flat_map(|(cell, lying)| [cell.x, cell.y, lying.item.code()]));
        bytes.extend(self.hazards.iter().flat_map(|(cell, &layers)| [cell.x, cell.y, layers]));
        let mut crc = crc32fast::Hasher::new();
        crc.update(&bytes);
        crc.update(&self.ground);
        crc.finalize().to_be_bytes()
    }

    /// The changes that turn an empty board of this grid into this one.
    pub(crate) fn contents(&self) -> Vec<Change> {
        let mut changes = vec![Change::Pace { step_us: self.step_us }];
        for (y, row) in (0..).zip(self.ground.chunks(usize::from(self.grid.width))) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let from = Cell::new(x, y);
                x += run.len() as u8;
                if self.ground(from) != Ground::Floor {
                    let area = Area { from, to: Cell::new(x - 1, y) };
                    changes.push(Change::Fill { area, ground: self.ground(from) });
                }
            }
        }
        for (&cell, &layers) in &self.hazards {
            changes.push(Change::Hazard { area: cell.into(), layers });
        }
        for (&cell, &Lying { item, until }) in &self.items {
            changes.push(Change::Put { cell, item, until });
        }
        for (seat, Seat { snake, arrival, tally }) in self.numbered_seats() {
            if let Some(snake) = snake {
                let Snake { heading, health, ghost_until: until, .. } = *snake;
                let cells = snake.cells.iter().copied().collect();
                changes.push(Change::Spawn { seat, cells, heading, length: snake.target });
                if health > 0 {
                    changes.push(Change::Health { seat, health });
                }
                if snake.is_boosting {
                    changes.push(Change::Path { seat, steps: Steps(Vec::new()) });
                }
                if until > Tick(0) {
                    changes.push(Change::Ghost { seat, until });
                }
            }
            if arrival.is_some() {
                changes.push(Change::Announce { seat, arrival: *arrival });
            }
            if *tally != Tally::default() {
                changes.push(Change::Score { seat, score: tally.score, foods: tally.foods });
            }
        }
        changes
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick && self.grid == other.grid && self.contents() == other.contents()
    }
}
