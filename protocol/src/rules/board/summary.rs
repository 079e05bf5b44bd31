//! A whole board, written down: as its check sum, and as the changes that build it.

use super::{Board, Lying, Seat, Tally};
use crate::rules::{Area, Cell, Change, Ground, Snake, Tick};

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
        changes
            .extend(self.hazards.iter().map(|(&cell, &layers)| Change::Hazard { area: cell.into(), layers }));
        changes.extend(self.items.iter().map(|(&cell, &Lying { item, until })| Change::Put {
            cell,
            item,
            until,
        }));
        for (seat, Seat { snake, arrival, tally }) in self.numbered_seats() {
            if let Some(snake) = snake {
                let Snake { heading, health, ghost_until: until, .. } = *snake;
                let cells = snake.cells.iter().copied().collect();
                changes.push(Change::Spawn { seat, cells, heading, length: snake.target });
                changes.extend((health > 0).then_some(Change::Health { seat, health }));
                changes.extend((until > Tick(0)).then_some(Change::Ghost { seat, until }));
            }
            changes.extend(arrival.map(|_| Change::Announce { seat, arrival: *arrival }));
            let Tally { score, foods } = *tally;
            changes.extend((*tally != Tally::default()).then_some(Change::Score { seat, score, foods }));
        }
        changes
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick && self.grid == other.grid && self.contents() == other.contents()
    }
}
