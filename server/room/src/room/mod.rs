//! One room, made of parts that own their state: who is here, who sits where, the match, and what is told of it.
//!
//! [`Room`] passes things between the parts. This file has its life and its clock, `stays` has the members' comings
//! and goings, and `requests` has what they ask for. The work itself is done by three types that each borrow only the
//! parts they need: [`Referee`] runs the match, [`Steering`] takes turns, and [`Company`] has names and talk.

mod admission;
mod attention;
mod bot_pool;
mod bulletins;
mod checkpoint;
mod company;
mod contest;
mod driver;
mod limits;
mod members;
mod names;
mod outbox;
mod podium;
mod policy;
mod presence;
mod profile;
mod publisher;
mod ranking;
mod recorder;
mod referee;
mod reports;
mod requests;
mod seats;
mod settings;
mod spares;
mod stays;
mod steering;
mod uploads;
mod votes;
mod wardrobe;

#[cfg(test)]
mod tests;

pub use crate::records::LinkId;
pub use admission::expired;
pub use bot_pool::BotPool;
pub use checkpoint::{Checkpoint, RestoreError};
pub use limits::Limits;
pub use outbox::{Note, Output};
pub use policy::Origin;
pub use uploads::{MOST_UPLOADED_CELLS, check_upload};

use crate::game::{Game, SeededRng};
use checkpoint::Saving;
use company::Company;
use contest::Match;
use members::{MemberId, Members};
use publisher::Publisher;
use rand::SeedableRng;
use referee::Referee;
use reports::Reports;
use seats::Seats;
use settings::Settings;
use snake_protocol::rules::{Board, Rules, Tick};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Hello, Listing, Phase, Reason, RoomCode, Roster};
use spares::Spares;
use std::sync::Arc;
use std::time::Duration;
use steering::Steering;
use uploads::Uploads;

/// How long a restored room waits for those who were connected. Their clients dial at least every three seconds.
const REUNION: Duration = Duration::from_secs(20);
const BRISK_STEP: Duration = Duration::from_millis(150);

/// A connection that has greeted.
pub struct Joiner {
    link: LinkId,
    /// A spare connection says none.
    hello: Option<Hello>,
    token: String,
}

impl Joiner {
    /// A connection, what it said, and a fresh secret with which it may resume.
    pub fn new(link: LinkId, hello: Hello, token: String) -> Self {
        Self { link, hello: Some(hello), token }
    }

    /// A spare connection of the member who has this token. It only brings copies of their turns, and must be
    /// left out of broadcasts.
    pub fn spare(link: LinkId, token: String) -> Self {
        Self { link, hello: None, token }
    }
}

/// One room. Its times are on a clock of its own.
pub struct Room {
    code: RoomCode,
    limits: Arc<Limits>,
    bot_pool: BotPool,
    settings: Settings,
    members: Members,
    spares: Spares,
    seats: Seats,
    contest: Match,
    publisher: Publisher,
    uploads: Uploads,
    /// Days since 1970, in UTC.
    today: u32,
    rng: SeededRng,
}

impl Room {
    /// An empty room, or why its settings cannot be played.
    pub fn new(
        code: RoomCode,
        origin: Origin,
        limits: Arc<Limits>,
        bot_pool: BotPool,
        seed: u64,
    ) -> Result<Self, Goodbye> {
        let settings = Settings::new(origin, &limits)?;
        Ok(Self {
            code,
            limits,
            bot_pool,
            members: Members::default(),
            spares: Spares::default(),
            seats: Seats::new(settings.mode.rules.seats),
            contest: Match::new(Game::deal(&settings.mode, &[], seed)),
            settings,
            publisher: Publisher::default(),
            uploads: Uploads::default(),
            today: 0,
            rng: SeededRng::seed_from_u64(!seed),
        })
    }

    /// A room that goes on from a checkpoint. It stands still until those who were connected are back, or
    /// have had time enough.
    pub fn restore(saved: Checkpoint, limits: Arc<Limits>, bot_pool: BotPool) -> Self {
        let Checkpoint {
            code,
            now,
            setup,
            options,
            files,
            mode,
            is_quick_play,
            members,
            seats,
            mut contest,
            podium,
            recorder,
            rng,
        } = saved;
        contest.suspend(now, now + REUNION);
        Self {
            code,
            settings: Settings::restore(setup, options, files, mode, is_quick_play, &limits),
            limits,
            bot_pool,
            members,
            spares: Spares::default(),
            seats,
            contest,
            publisher: Publisher::restore(recorder, podium),
            uploads: Uploads::default(),
            today: 0,
            rng,
        }
    }

    /// The room's whole state. It must be saved together with all that the room has asked to store before,
    /// or else a result could be lost, or counted twice.
    pub fn checkpoint(&self, now: Moment) -> Vec<u8> {
        self.saving(now).to_bytes()
    }

    /// The same state for any format that names its fields. It reads back as a [`Checkpoint`].
    pub fn state(&self, now: Moment) -> impl serde::Serialize {
        self.saving(now)
    }

    fn saving(&self, now: Moment) -> Saving<'_> {
        Saving {
            code: self.code,
            now,
            setup: &self.settings.setup,
            options: &self.settings.options,
            files: &self.settings.files,
            mode: &self.settings.mode,
            is_quick_play: !self.settings.policy.has_owner,
            members: &self.members,
            seats: &self.seats,
            contest: &self.contest,
            podium: self.publisher.podium(),
            recorder: self.publisher.recorder(),
            rng: &self.rng,
        }
    }

    /// Tells the room the date, in days since 1970 in UTC. It deals the daily game for the latest that it was told.
    pub fn set_date(&mut self, day: u32) {
        self.today = day;
    }

    /// The next thing for the shell to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.referee().publish(Publisher::bulletins);
        for spare in self.spares.take_orphans(|main| self.members.on_link(main).is_some()) {
            self.publisher.outbox().close(spare, Goodbye::new(Reason::Done, "the main connection has ended"));
        }
        self.publisher.outbox().pop()
    }

    /// When [`Room::handle_timeout`] next has work to do.
    pub fn deadline(&self) -> Option<Moment> {
        [self.members.deadline(), self.contest.suspended_until(), self.contest.ends(), self.step_due()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does whatever is due.
    pub fn handle_timeout(&mut self, now: Moment) {
        self.members.end_linger_if_due(now);
        if self.contest.suspended_until().is_some_and(|until| until <= now) {
            self.end_reunion(now);
            self.follow_members(now);
        }
        while let Some(member) = self.members.expired(now) {
            self.remove_member(member, now);
        }
        if self.members.deadline().is_some_and(|due| due <= now) {
            self.watch_for_idlers(now);
        }
        if let Some(ends) = self.contest.ends().filter(|&ends| ends <= now) {
            self.advance_phase(ends, now);
        }
        if self.step_due().is_some_and(|due| due <= now) {
            self.referee().tick(now);
            self.watch_for_idlers(now);
        }
    }

    /// Saves the games under way, as the room ends.
    pub fn shut_down(&mut self) {
        self.referee().conclude_all(&[]);
    }

    /// Its code.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// Whether it is for one connection alone.
    pub fn is_solo(&self) -> bool {
        !self.settings.policy.admits_guests
    }

    /// Whether it has been used, and now only waits for someone to come back.
    pub fn is_waiting(&self) -> bool {
        self.members.has_had_any() && !self.members.is_anyone_connected()
    }

    /// The board as last published.
    pub fn board(&self) -> &Board {
        self.contest.board()
    }

    /// Whether nobody is in it or expected back.
    pub fn is_abandoned(&self) -> bool {
        self.members.are_gone()
    }

    /// The settings and the players, as clients are told them.
    pub fn roster(&self) -> Roster {
        self.reports().roster()
    }

    /// What the room is doing.
    pub fn phase(&self) -> Phase {
        self.contest.phase()
    }

    /// How the room list shows it, or `None` if it doesn't.
    pub fn listing(&self) -> Option<Listing> {
        self.reports().listing(self.code)
    }

    /// How many seats connections hold.
    pub fn people(&self) -> usize {
        self.seats.people()
    }

    /// How many more people could sit down.
    pub fn free_seats(&self) -> usize {
        self.seats.free_for_people()
    }

    /// Relative CPU cost: 1 for the room, and 1 for each bot.
    pub fn weight(&self) -> usize {
        1 + self.seats.iter().filter(|(_, seat)| seat.is_steered_by_bot()).count()
    }

    /// The names that play on a connection.
    pub fn names_on(&self, link: LinkId) -> Vec<String> {
        let held = self.members.on_link(link).map_or(&[][..], |member| self.members[member].seats());
        held.iter().filter_map(|&id| self.seats.get(id)).map(|seat| seat.name().to_owned()).collect()
    }

    /// Whether a client that has `seen` a tick is keeping up.
    pub fn is_recent(&self, seen: Tick) -> bool {
        self.board().tick().since(seen) as usize <= 2 * self.rules().steps_per_second(self.board())
    }

    /// Whether the next tick is so near that any message can wait for it. A request to pause cannot.
    pub fn is_ticking_briskly(&self) -> bool {
        self.contest.is_ticking() && !self.settings.policy.can_pause && self.contest.step_time() <= BRISK_STEP
    }

    fn reports(&self) -> Reports<'_> {
        Reports {
            limits: &self.limits,
            settings: &self.settings,
            members: &self.members,
            seats: &self.seats,
            contest: &self.contest,
        }
    }

    fn referee(&mut self) -> Referee<'_> {
        let Self { limits, settings, members, bot_pool, seats, contest, publisher, rng, .. } = self;
        Referee { today: self.today, limits, settings, members, bot_pool, seats, contest, publisher, rng }
    }

    fn company(&mut self) -> Company<'_> {
        let Self { limits, settings, members, seats, publisher, .. } = self;
        Company { limits, policy: &settings.policy, members, seats, outbox: publisher.outbox() }
    }

    fn steering(&mut self, member: MemberId, link: LinkId) -> Steering<'_> {
        let Self { settings, members, seats, contest, publisher, .. } = self;
        let rules = &settings.mode.rules;
        Steering { member: &members[member], link, rules, contest, seats, outbox: publisher.outbox() }
    }

    fn rules(&self) -> &Rules {
        &self.settings.mode.rules
    }

    fn step_due(&self) -> Option<Moment> {
        self.contest.step_due(|| self.seats.awaited(self.contest.game()))
    }

    /// Goes on from a phase whose time ran out at `ended`.
    fn advance_phase(&mut self, ended: Moment, now: Moment) {
        // A pause that was asked for between two games holds the next one.
        let is_pause_wanted = self.contest.is_pause_wanted();
        if self.contest.phase().is_gathering() {
            self.start(now);
        } else {
            self.referee().advance_phase(ended, now);
        }
        if is_pause_wanted && self.contest.phase().is_running() {
            self.referee().pause(true);
        }
        self.follow_members(now);
    }
}
