//! A seeded simulator: the real room and real client sessions, joined by ordered connections on virtual time.

mod beat;
mod ledger;
mod network;
mod player;
mod reaction;
mod uplink;

pub use ledger::Report;
pub use network::{Network, Stalls};
pub use reaction::Spread;

use beat::Beat;
use ledger::Ledger;
use network::{Delivery, Packet};
use player::Player;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use snake_protocol::rules::SeatId;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, RoomCode, ServerMessage, Setup};
use snake_server::Config;
use snake_server::room::{Joiner, LinkId, Note, Output, Room};
use std::sync::Arc;
use std::time::Duration;

type Dice = Xoshiro256PlusPlus;

/// A run fails if its turns come more slowly than this, since its players have then stopped turning.
const LONGEST_TIME_PER_TURN: Duration = Duration::from_secs(5);
/// How long a run goes on after the last press, so that every turn arrives.
const WIND_DOWN: Duration = Duration::from_secs(3);

/// A random span from zero to `longest`, in whole microseconds.
fn random_span(longest: Duration, dice: &mut Dice) -> Duration {
    Duration::from_micros(dice.random_range(0..=longest.as_micros() as u64))
}

/// What to simulate.
#[derive(Clone)]
pub struct Scenario {
    /// The network between every player and the server.
    pub network: Network,
    /// The seed of all chance in the run.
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
    /// Whether they open a spare connection once they see a stall.
    pub spare: bool,
    /// Which of the two connections a stall holds up.
    pub stalls: Stalls,
    /// Whether the server has so many rooms that it works on a beat.
    pub busy: bool,
    /// The mean time between cuts of each player's connection, if it is cut at all.
    pub drop_every: Option<Duration>,
    /// The most that a client's clock runs fast or slow, in parts per million.
    pub drift_ppm: i64,
}

impl Scenario {
    /// Eight players in an arena, for 10,000 turns.
    pub fn arena(network: Network, seed: u64) -> Self {
        Self {
            network,
            seed,
            turns: 10_000,
            players: 8,
            setup: Setup::default(),
            config: Config::default(),
            prediction: true,
            spare: true,
            stalls: Stalls::One,
            busy: false,
            drop_every: None,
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
        let mut world = World {
            room,
            players,
            ledger: Ledger::default(),
            now: Moment::START,
            beat: Beat::new(self.busy),
            links: 0,
            dice,
            scenario: self,
        };
        let limit = Moment::START + LONGEST_TIME_PER_TURN * world.scenario.turns as u32;
        while world.ledger.applied() < world.scenario.turns {
            anyhow::ensure!(world.now < limit, "the players stopped turning");
            world.advance(true)?;
        }
        let end = world.now + WIND_DOWN;
        while world.now < end {
            world.advance(false)?;
        }
        let reactions: Vec<_> = world.players.into_iter().map(|player| player.reaction).collect();
        Ok(world.ledger.report(&reactions))
    }
}

struct World {
    scenario: Scenario,
    room: Room,
    players: Vec<Player>,
    ledger: Ledger,
    now: Moment,
    beat: Beat,
    /// How many connections have been made.
    links: u64,
    dice: Dice,
}

impl World {
    /// Jumps to the next moment at which anything happens, and plays that moment.
    fn advance(&mut self, pressing: bool) -> anyhow::Result<()> {
        let deadline = self.room.deadline_us().map(Moment::from_micros);
        let arrivals = self.players.iter().filter_map(|player| player.up.next_arrival());
        let for_server = arrivals.chain(deadline).map(|at| self.beat.notices(at.max(self.now)));
        let Some(next) = self.players.iter().map(Player::next_frame).chain(for_server).min() else {
            anyhow::bail!("there are no players");
        };
        self.now = self.now.max(next);
        if self.beat.notices(self.now) == self.now {
            self.serve()?;
        }
        for (index, player) in self.players.iter_mut().enumerate() {
            player.frame(index, self.now, pressing, &mut self.ledger, &mut self.dice)?;
            if let Some(mean) = self.scenario.drop_every
                && pressing
                && self.now >= player.next_cut
            {
                player.cut(self.now, &mut self.dice);
                player.next_cut = self.now + random_span(2 * mean, &mut self.dice);
                self.ledger.cut(index);
            }
        }
        Ok(())
    }

    /// Hands the room what has arrived, and lets it do what is due.
    fn serve(&mut self) -> anyhow::Result<()> {
        for index in 0..self.players.len() {
            for connection in 0..self.players[index].up.connections.len() {
                while let Some(Delivery { packet, .. }) =
                    self.players[index].up.connections[connection].pipe.take(self.now)
                {
                    self.deliver_to_room(index, connection, packet)?;
                    self.handle_outputs();
                }
            }
        }
        self.ledger.before_tick(self.room.board());
        self.room.handle_timeout(self.now.as_micros());
        self.handle_outputs();
        Ok(())
    }

    fn deliver_to_room(&mut self, index: usize, connection: usize, packet: Packet) -> anyhow::Result<()> {
        let player = &mut self.players[index];
        let link = &mut player.up.connections[connection].link;
        let now_us = self.now.as_micros();
        let Packet::Bytes(bytes) = packet else {
            if let Some(link) = link.take() {
                self.room.dropped(link, now_us);
            }
            return Ok(());
        };
        match Encoding::Binary.decode_client(&bytes)? {
            ClientMessage::Hello(hello) => {
                self.links += 1;
                let link = *link.insert(LinkId(self.links));
                player.reachable = true;
                self.room.join(Joiner::new(link, hello, format!("token {}", self.links)), now_us)?;
            }
            ClientMessage::Spare(token) => {
                self.links += 1;
                self.ledger.spares += 1;
                self.room.join(Joiner::spare(*link.insert(LinkId(self.links)), token), now_us)?;
            }
            message => {
                self.ledger.arrived(index, &message, self.room.board());
                if let Some(link) = *link {
                    self.room.handle(link, message, self.beat.stamp(link, self.now).as_micros());
                }
            }
        }
        Ok(())
    }

    fn handle_outputs(&mut self) {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(link, message) => self.send(Some(link), &message),
                Output::Broadcast(message) => {
                    if let ServerMessage::Status(status) = &message {
                        self.ledger.set_round_over(status.outcome.is_some());
                    }
                    self.send(None, &message);
                }
                Output::Note(Note::Turned { seat, sequence, .. }) => {
                    if let Some(index) = self.player_in(seat) {
                        self.ledger.turned(index, seat, sequence);
                    }
                }
                Output::Note(Note::Dashed { seat, cell }) => self.ledger.dashed(seat, cell),
                Output::Note(Note::Ticked { .. }) => self.beat.ticked(),
                Output::Note(Note::Resynced) => self.ledger.mismatches += 1,
                _ => {}
            }
        }
    }

    /// Sends a message of the room to one link, or with `None` to all.
    fn send(&mut self, to: Option<LinkId>, message: &ServerMessage) {
        if let ServerMessage::Tick(diff) = message {
            for death in diff.deaths() {
                if let Some(index) = self.player_in(death.seat) {
                    self.ledger.died(index, self.room.board().tick());
                }
            }
        }
        let bytes = Encoding::Binary.encode(message);
        for player in &mut self.players {
            if player.reachable && (to.is_none() || to == player.up.main_link()) {
                player.down.put(Packet::Bytes(bytes.clone()), self.now, &mut self.dice);
            }
        }
    }

    fn player_in(&self, seat: SeatId) -> Option<usize> {
        self.players.iter().position(|player| player.session.seats() == [seat])
    }
}
