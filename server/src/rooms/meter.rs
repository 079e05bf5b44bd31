//! What one room adds to the server's metrics.

use crate::metrics::Metrics;
use snake_protocol::time::Moment;
use snake_room::{Note, Room};
use std::ops::Range;
use std::time::Duration;

/// Counts a tick that began `late`. If it was held between being `played` and `sent`, that makes it later still.
pub(super) fn count_tick(late: Duration, played: Range<Moment>, sent: Range<Moment>, metrics: &Metrics) {
    let work = played.end.since(played.start) + sent.end.since(sent.start);
    metrics.tick_seconds.observe(work.as_secs_f64());
    metrics.tick_lateness_seconds.observe((late + sent.start.since(played.end)).as_secs_f64());
}

#[derive(Default)]
pub(super) struct Meter {
    /// How many players this room has added to the gauge.
    players: i64,
}

impl Meter {
    pub(super) fn count(&mut self, note: Note, room: &Room, metrics: &Metrics) {
        match note {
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
