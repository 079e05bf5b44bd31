//! A crowd of players who come back after every interruption, for `restarts` and `cluster`.

mod audit;
mod player;

use anyhow::{Context, ensure};
use player::{Interruption, Player};
use serde_json::{Value, json};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::time::{Instant, sleep};

const ROOM_SIZE: usize = 8;
/// Thirty of an arena's steps are three seconds.
const MOST_TICKS_REPLAYED: u32 = 30;
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Crowd {
    server: SocketAddr,
    players: Vec<Rc<Player>>,
}

/// What the players have seen of some events.
#[derive(Default)]
pub(crate) struct Interruptions(Vec<Interruption>);

impl Crowd {
    /// Has so many play, in arenas of eight.
    pub(crate) async fn join(server: SocketAddr, count: usize) -> anyhow::Result<Self> {
        let mut players: Vec<Rc<Player>> = Vec::new();
        for number in 0..count {
            let room = players.last().filter(|_| number % ROOM_SIZE > 0).map(|neighbour| neighbour.room);
            players.push(Player::join(server, number, room).await?);
        }
        Ok(Self { server, players })
    }

    pub(crate) fn rooms(&self) -> usize {
        self.players.len().div_ceil(ROOM_SIZE)
    }

    /// How often players have been told that a result is not saved.
    pub(crate) fn told_not_saved(&self) -> usize {
        self.players.iter().map(|player| player.told_not_saved.get()).sum()
    }

    /// Waits until everyone has had some more ticks, and adds what they saw before those to `seen`.
    pub(crate) async fn until_playing(&self, seen: &mut Interruptions) -> anyhow::Result<()> {
        let deadline = Instant::now() + PATIENCE;
        // Ticks that were already on their way show nothing.
        let wanted: Vec<_> = self.players.iter().map(|player| player.ticks.get() + 5).collect();
        for (player, wanted) in self.players.iter().zip(wanted) {
            while player.ticks.get() < wanted {
                ensure!(!player.has_left().with_context(|| player.key.clone())?, "{} has left", player.key);
                ensure!(Instant::now() < deadline, "{} never played again", player.key);
                sleep(Duration::from_millis(20)).await;
            }
            seen.0.extend(player.interruptions.take());
        }
        Ok(())
    }

    /// Has everyone leave, and fails if the saved results differ from the lives in the replays.
    pub(crate) async fn leave_and_check(self) -> anyhow::Result<Value> {
        let totals = audit::leave_and_check(self.server, &self.players).await?;
        Ok(json!({ "saved": totals.results, "acknowledged": totals.acknowledged }))
    }
}

impl Interruptions {
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Fails unless everyone went on at the very tick where they stopped.
    pub(crate) fn check_same_tick(&self) -> anyhow::Result<()> {
        let moved = self.0.iter().filter(|seen| seen.ticks_replayed > 0 || seen.ticks_missed > 0).count();
        ensure!(moved == 0, "{moved} players did not go on at the tick where they stopped");
        Ok(())
    }

    /// Fails if anyone went back by more than three seconds.
    pub(crate) fn check_little_replayed(&self) -> anyhow::Result<()> {
        let most = self.most(|seen| seen.ticks_replayed);
        ensure!(most <= MOST_TICKS_REPLAYED, "a crash cost {most} ticks");
        Ok(())
    }

    pub(crate) fn summary(&self) -> Value {
        let mut pauses: Vec<_> = self.0.iter().map(|seen| seen.pause.as_millis()).collect();
        pauses.sort_unstable();
        json!({
            "interruptions": self.count(),
            "median_pause_ms": pauses.get(pauses.len() / 2),
            "longest_pause_ms": pauses.last(),
            "most_ticks_replayed": self.most(|seen| seen.ticks_replayed),
            "most_ticks_missed": self.most(|seen| seen.ticks_missed),
        })
    }

    fn most(&self, ticks: impl Fn(&Interruption) -> u32) -> u32 {
        self.0.iter().map(ticks).max().unwrap_or(0)
    }
}
