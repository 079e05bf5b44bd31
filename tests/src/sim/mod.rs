//! A seeded simulator: the real room and real client sessions, joined by ordered links on virtual time.

mod ledger;
mod link;
mod player;

pub use ledger::Report;
pub use link::Link;

use ledger::Ledger;
use link::Packet;
use player::Player;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{ClientMessage, Encoding, RoomCode, ServerMessage, Setup};
use snake_server::Config;
use snake_server::room::{Joiner, LinkId, Note, Output, Room};
use std::sync::Arc;

type Dice = Xoshiro256PlusPlus;

/// Ends a run whose players have stopped turning.
const MOST_US_PER_TURN: u64 = 5_000_000;
const WIND_DOWN_US: u64 = 3_000_000;

/// What to simulate.
#[derive(Clone)]
pub struct Scenario {
    /// Every player's link.
    pub link: Link,
    /// Decides everything else.
    pub seed: u64,
    /// How many turns to count before stopping.
    pub turns: usize,
    /// How many players.
    pub players: usize,
    /// The room's settings.
    pub setup: Setup,
    /// The server's settings, with its modes.
    pub config: Config,
    /// Whether the clients predict.
    pub prediction: bool,
    /// The mean time between cuts of each player's connection, if it is cut at all.
    pub drop_every_us: Option<u64>,
    /// The most that a client's clock runs fast or slow, in parts per million.
    pub drift_ppm: i64,
}

impl Scenario {
    /// Eight players in an arena, for 10,000 turns.
    pub fn arena(link: Link, seed: u64) -> Self {
        let (setup, config) = Default::default();
        Self {
            link,
            seed,
            turns: 10_000,
            players: 8,
            setup,
            config,
            prediction: true,
            drop_every_us: None,
            drift_ppm: 0,
        }
    }

    /// Plays it out.
    pub fn run(self) -> anyhow::Result<Report> {
        let mut dice = Dice::seed_from_u64(self.seed);
        let room = Room::new(
            RoomCode::from_number(0),
            Some(self.setup.clone()),
            Arc::new(self.config.clone()),
            dice.next_u64(),
        )?;
        let players = (0..self.players).map(|_| Player::new(&self, &mut dice)).collect();
        let mut world =
            World { room, players, ledger: Ledger::default(), now_us: 0, links: 0, dice, scenario: self };
        let limit_us = world.scenario.turns as u64 * MOST_US_PER_TURN;
        while world.ledger.applied() < world.scenario.turns {
            anyhow::ensure!(world.now_us < limit_us, "the players stopped turning");
            world.advance(true)?;
        }
        let end_us = world.now_us + WIND_DOWN_US;
        while world.now_us < end_us {
            world.advance(false)?;
        }
        Ok(world.ledger.report())
    }
}

struct World {
    scenario: Scenario,
    room: Room,
    players: Vec<Player>,
    ledger: Ledger,
    now_us: u64,
    links: u64,
    dice: Dice,
}

impl World {
    /// Jumps to the next moment at which anything happens, and lets it.
    fn advance(&mut self, pressing: bool) -> anyhow::Result<()> {
        let wakes = self.players.iter().map(Player::wake_us).chain(self.room.deadline_us());
        self.now_us = self.now_us.max(wakes.min().unwrap_or(u64::MAX));
        for index in 0..self.players.len() {
            while let Some((_, packet)) = self.players[index].up.take(self.now_us) {
                self.deliver(index, packet)?;
            }
        }
        self.ledger.before_tick(self.room.board());
        self.room.handle_timeout(self.now_us);
        self.carry_out();
        for (index, player) in self.players.iter_mut().enumerate() {
            player.frame(index, self.now_us, pressing, &mut self.ledger, &mut self.dice)?;
            if pressing && self.scenario.drop_every_us.is_some() && self.now_us >= player.cut_us {
                player.cut(self.now_us, &mut self.dice);
                player.cut_us =
                    self.now_us + self.dice.random_range(0..2 * self.scenario.drop_every_us.unwrap_or(1));
                self.ledger.cut(index);
            }
        }
        Ok(())
    }

    fn deliver(&mut self, index: usize, packet: Packet) -> anyhow::Result<()> {
        let player = &mut self.players[index];
        match packet {
            Packet::Closed => {
                player.link.take().into_iter().for_each(|link| self.room.dropped(link, self.now_us))
            }
            Packet::Bytes(bytes) => match Encoding::Binary.decode_client(&bytes)? {
                ClientMessage::Hello(hello) => {
                    self.links += 1;
                    player.reachable = true;
                    let link = *player.link.insert(LinkId(self.links));
                    self.room.join(Joiner::new(link, hello, format!("token {}", self.links)), self.now_us)?;
                }
                message => {
                    self.ledger.arrived(index, &message, self.room.board());
                    player
                        .link
                        .into_iter()
                        .for_each(|link| self.room.handle(link, message.clone(), self.now_us));
                }
            },
        }
        self.carry_out();
        Ok(())
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.room.poll_output() {
            let (to, message) = match output {
                Output::Send(link, message) => (Some(link), message),
                Output::Broadcast(message) => (None, message),
                Output::Note(Note::Turned { seat, sequence, .. }) => {
                    self.player_in(seat)
                        .into_iter()
                        .for_each(|index| self.ledger.turned(index, seat, sequence));
                    continue;
                }
                Output::Note(Note::Resynced) => {
                    self.ledger.mismatches += 1;
                    continue;
                }
                _ => continue,
            };
            if let ServerMessage::Tick(diff) = &message {
                for index in diff.deaths().filter_map(|death| self.player_in(death.seat)).collect::<Vec<_>>()
                {
                    self.ledger.died(index, self.room.board().tick());
                }
            }
            if let (None, ServerMessage::Status(status)) = (to, &message)
                && status.outcome.is_some()
            {
                (0..self.players.len()).for_each(|index| self.ledger.cut(index));
            }
            let bytes = Encoding::Binary.encode(&message);
            for player in self
                .players
                .iter_mut()
                .filter(|player| player.reachable && (to.is_none() || to == player.link))
            {
                player.down.put(Packet::Bytes(bytes.clone()), self.now_us, &mut self.dice);
            }
        }
    }

    fn player_in(&self, seat: SeatId) -> Option<usize> {
        self.players.iter().position(|player| player.session.seats() == [seat])
    }
}
