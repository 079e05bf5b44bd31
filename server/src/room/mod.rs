//! The room core: joins, messages, drops and the time go in; messages, records and the next deadline come out.
//!
//! It has no socket and reads no clock. Times are microseconds since the room was made.

mod bot_pool;
mod members;
mod names;
mod output;
mod phases;
mod recorder;
mod requests;
mod results;
mod seats;
mod tick;

#[cfg(test)]
mod tests;

pub(crate) use bot_pool::BotPool;
pub use members::Joiner;
pub(crate) use members::expired;
pub use output::{LinkId, Note, Output};

use crate::catalog::Mode;
use crate::config::Config;
use crate::game::{Dice, Game};
use members::Member;
use rand::SeedableRng;
use recorder::Recorder;
use seats::Seat;
use snake_protocol::rules::{Board, Format};
use snake_protocol::wire::{Goodbye, Listing, Reason, RoomCode, ServerMessage, Setup, Skill, Status};
use std::collections::VecDeque;
use std::sync::Arc;

/// One room.
pub struct Room {
    code: RoomCode,
    config: Arc<Config>,
    setup: Setup,
    mode: Mode,
    /// Whether the server made it for quick play. Nobody owns such a room.
    quick: bool,
    rng: Dice,
    bot_pool: BotPool,
    members: Vec<Member>,
    /// Whether anyone has ever joined.
    visited: bool,
    /// The score keys of kicked players, who may not come straight back.
    kicked: Vec<crate::store::KeyHash>,
    seats: Vec<Option<Seat>>,
    game: Game,
    status: Status,
    paused_by_player: bool,
    last_tick_us: u64,
    /// Turns and probes that are answered with the next tick: sender, number and arrival.
    answers: Vec<(LinkId, u8, u64)>,
    /// Until when an empty room waits, so that an invite outlives its sender's reloaded page or lost connection.
    linger_until_us: Option<u64>,
    recorder: Option<Recorder>,
    outputs: VecDeque<Output>,
}

impl Room {
    /// A room with the given settings, or with `None` a public one for quick play. It has all of `max_bots` to itself.
    pub fn new(
        code: RoomCode,
        setup: Option<Setup>,
        config: Arc<Config>,
        seed: u64,
    ) -> Result<Self, Goodbye> {
        let quick = setup.is_none();
        let setup = setup.unwrap_or_else(|| Setup {
            mode: config.quick_mode.clone(),
            public: true,
            ..Setup::default()
        });
        let (setup, mode) = checked(setup, &config)?;
        Ok(Self {
            code,
            seats: (0..mode.rules.seats).map(|_| None).collect(),
            game: Game::deal(&mode, &[], seed),
            bot_pool: BotPool::new(config.max_bots),
            config,
            setup,
            mode,
            quick,
            rng: Dice::seed_from_u64(!seed),
            members: Vec::new(),
            visited: false,
            kicked: Vec::new(),
            status: Status::default(),
            paused_by_player: false,
            last_tick_us: 0,
            answers: Vec::new(),
            linger_until_us: None,
            recorder: None,
            outputs: VecDeque::new(),
        })
    }

    /// Takes its bots from a pool that other rooms use too.
    pub(crate) fn sharing(self, bot_pool: BotPool) -> Self {
        Self { bot_pool, ..self }
    }

    /// The board as last published.
    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// When [`Room::handle_timeout`] next has work to do.
    pub fn deadline_us(&self) -> Option<u64> {
        let expiries = self.members.iter().filter_map(|member| member.away_until_us);
        expiries.chain(self.linger_until_us).chain(self.status.ends_us).chain(self.tick_due_us()).min()
    }

    /// Does whatever is due.
    pub fn handle_timeout(&mut self, now_us: u64) {
        self.linger_until_us.take_if(|&mut until_us| until_us <= now_us);
        self.expire_members(now_us);
        if self.status.ends_us.is_some_and(|ends_us| ends_us <= now_us) {
            self.end_phase(now_us);
        }
        if let Some(due_us) = self.tick_due_us().filter(|&due_us| due_us <= now_us) {
            self.tick(due_us, now_us);
        }
    }

    /// The next thing for the shell to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Whether nobody is in it or expected back.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.members.is_empty() && self.linger_until_us.is_none()
    }

    /// Saves the games under way, as the server stops.
    pub(crate) fn wind_up(&mut self) {
        self.conclude_all(&[]);
    }

    /// How the room list shows it, or `None` if it doesn't.
    pub(crate) fn listing(&self) -> Option<Listing> {
        (self.setup.public && self.has_company()).then(|| Listing {
            code: self.code,
            name: self.setup.name.clone(),
            mode: self.mode.name.clone(),
            players: self.people() as u8,
            seats: self.mode.rules.seats,
            playing: !self.status.phase.is_gathering(),
        })
    }

    /// How many more people could sit down.
    pub(crate) fn free_seats(&self) -> usize {
        self.seats.len() - self.people()
    }

    /// About what it costs to run, in rooms of people. A bot thinks for as long as such a room takes in all.
    pub(crate) fn weight(&self) -> usize {
        1 + self.seated().filter(|(_, seat)| seat.bot.is_some()).count()
    }

    /// How many seats connections hold.
    pub(crate) fn people(&self) -> usize {
        self.members.iter().map(|member| member.seats.len()).sum()
    }

    /// Whether a client that has `seen` a tick is keeping up.
    pub(crate) fn is_recent(&self, seen: snake_protocol::rules::Tick) -> bool {
        self.board().tick().since(seen) as usize <= 2 * self.mode.rules.steps_per_second(self.board())
    }

    fn respawns(&self) -> bool {
        self.mode.rules.format == Format::Respawn
    }

    fn send(&mut self, link: LinkId, message: ServerMessage) {
        self.outputs.push_back(Output::Send(link, message));
    }

    fn broadcast(&mut self, message: ServerMessage) {
        self.outputs
            .extend(self.recorder.as_mut().and_then(|recorder| recorder.push(&message)).map(Output::Store));
        self.outputs.push_back(Output::Broadcast(message));
    }
}

/// A room's settings, tidied, with the mode that they stand for.
fn checked(setup: Setup, config: &Config) -> Result<(Setup, Mode), Goodbye> {
    let refuse = |detail: String| Goodbye::new(Reason::BadSetup, detail);
    let mode = config.catalog.resolve(&setup).map_err(|error| refuse(error.to_string()))?;
    let (side, most) = (mode.rules.width.max(mode.rules.height), config.max_board_side);
    if side > most {
        return Err(refuse(format!("that board is {side} cells across, and this server allows {most}")));
    }
    if !Skill::KNOWN.contains(&setup.skill) {
        return Err(refuse("the skill must be easy, normal or hard".into()));
    }
    let setup = Setup {
        name: names::clean(&setup.name, 2 * config.max_name_length),
        mode: mode.name.clone(),
        map: setup.map.and(mode.rules.map.clone()),
        bots: setup.bots.min(config.max_bots_per_room).min(mode.rules.seats),
        public: setup.public && !setup.solo,
        autopilot: setup.autopilot && setup.solo,
        ..setup
    };
    Ok((setup, mode))
}

fn too_few_seats(mode: &Mode, people: usize) -> Goodbye {
    Goodbye::new(
        Reason::BadSetup,
        format!("that has {} seats, and {people} players are here", mode.rules.seats),
    )
}
