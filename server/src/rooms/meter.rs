//! What one room adds to the server's metrics.

use crate::metrics::Metrics;
use snake_room::{Note, Room};
use std::time::Duration;

#[derive(Default)]
pub(super) struct Meter {
    /// How many players this room has added to the gauge.
    players: i64,
}

impl Meter {
    pub(super) fn count(&mut self, note: &Note, room: &Room, metrics: &Metrics) {
        match *note {
            Note::Ticked { late_us } => {
                metrics.tick_lateness_seconds.observe(Duration::from_micros(late_us).as_secs_f64());
            }
            Note::Skipped => {
                metrics.skipped_ticks.inc();
            }
            Note::Turned { late, .. } => {
                metrics.turns.inc();
                if late {
                    metrics.late_turns.inc();
                }
            }
            Note::Resynced => {
                metrics.resyncs.inc();
            }
            Note::Changed => self.set_players(room.people() as i64, metrics),
            _ => {}
        }
    }

    pub(super) fn set_players(&mut self, players: i64, metrics: &Metrics) {
        metrics.players.inc_by(players - self.players);
        self.players = players;
    }
}
