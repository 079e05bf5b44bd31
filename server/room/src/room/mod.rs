//! One room, made of parts that own their state: who is here, who sits where, and the match.
//!
//! [`Room`] passes things between the parts. This file has the comings and goings, `requests` has what
//! clients ask for, and `play` has the course of a match.

mod admission;
mod attention;
mod bot_pool;
mod checkpoint;
mod contest;
mod driver;
mod limits;
mod members;
mod names;
mod outbox;
mod play;
mod podium;
mod policy;
mod presence;
mod ranking;
mod recorder;
mod reports;
mod requests;
mod seats;
mod settings;
mod votes;

#[cfg(test)]
mod tests;

pub use crate::records::LinkId;
pub use admission::expired;
pub use bot_pool::BotPool;
pub use checkpoint::{Checkpoint, RestoreError};
pub use limits::Limits;
pub use outbox::{Note, Output};
pub use policy::Origin;

use crate::bots::{Bot, Style};
use crate::game::{Game, SeededRng};
use crate::records::KeyHash;
use bot_pool::Priority;
use checkpoint::Saving;
use contest::Match;
use members::{Member, MemberId, Members};
use outbox::Outbox;
use podium::Podium;
use rand::{Rng, SeedableRng};
use ranking::RankingNotices;
use recorder::Recorder;
use reports::Reports;
use seats::Seats;
use settings::Settings;
use snake_protocol::rules::{Board, SeatId, Tick};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Hello, Kind, Listing, Phase, Reason, RoomCode, ServerMessage, Welcome};
use std::sync::Arc;
use std::time::Duration;

/// So many bots fill any ordinary room. More are a luxury, which a busy server goes without.
const ENOUGH_BOTS: usize = 7;
/// How long a restored room waits for those who were connected. Their clients dial at least every three seconds.
const REUNION: Duration = Duration::from_secs(20);
const BRISK_STEP: Duration = Duration::from_millis(150);

/// A connection that has greeted.
pub struct Joiner {
    link: LinkId,
    hello: Hello,
    token: String,
}

impl Joiner {
    /// A connection, what it said, and a fresh secret with which it may resume.
    pub fn new(link: LinkId, hello: Hello, token: String) -> Self {
        Self { link, hello, token }
    }
}

/// One room. Its times are on a clock of its own, which starts when it is made.
pub struct Room {
    code: RoomCode,
    limits: Arc<Limits>,
    bot_pool: BotPool,
    settings: Settings,
    members: Members,
    seats: Seats,
    contest: Match,
    podium: Podium,
    ranking_notices: RankingNotices,
    recorder: Recorder,
    outbox: Outbox,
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
            seats: Seats::new(settings.mode.rules.seats),
            contest: Match::new(Game::deal(&settings.mode, &[], seed)),
            settings,
            podium: Podium::default(),
            ranking_notices: RankingNotices::default(),
            recorder: Recorder::default(),
            outbox: Outbox::default(),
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
            settings: Settings::restore(setup, mode, is_quick_play, &limits),
            limits,
            bot_pool,
            members,
            seats,
            contest,
            podium,
            ranking_notices: RankingNotices::default(),
            recorder,
            outbox: Outbox::default(),
            rng,
        }
    }

    /// The room's whole state. It must be saved together with all that the room has asked to store before,
    /// or else a result could be lost, or counted twice.
    pub fn checkpoint(&self, now: Moment) -> Vec<u8> {
        let saving = Saving {
            code: self.code,
            now,
            setup: &self.settings.setup,
            mode: &self.settings.mode,
            is_quick_play: !self.settings.policy.has_owner,
            members: &self.members,
            seats: &self.seats,
            contest: &self.contest,
            podium: &self.podium,
            recorder: &self.recorder,
            rng: &self.rng,
        };
        saving.to_bytes()
    }

    /// The next thing for the shell to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outbox.pop()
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
            self.stop_waiting(now);
        }
        while let Some(member) = self.members.expired(now) {
            self.remove_member(member, now);
        }
        self.watch_for_idlers(now);
        if let Some(ends) = self.contest.ends().filter(|&ends| ends <= now) {
            self.advance_phase(ends, now);
        }
        if self.step_due().is_some_and(|due| due <= now) {
            self.tick(now);
        }
    }

    /// Lets a connection in, or says why not.
    pub fn join(&mut self, joiner: Joiner, now: Moment) -> Result<(), Goodbye> {
        let Joiner { link, hello, token } = joiner;
        let member = match &hello.resume {
            Some(earlier_token) => self.resume(link, earlier_token)?,
            None => self.admit(link, &hello, &token)?,
        };
        if self.settings.policy.has_owner {
            self.members.choose_owner();
        }
        let welcome = Welcome {
            room: self.code,
            token: hello.resume.clone().unwrap_or(token),
            time_us: now.as_micros(),
            modes: self.limits.catalog.mode_names(),
            maps: self.limits.catalog.map_names(),
        };
        self.outbox.send(link, ServerMessage::Welcome(welcome));
        self.outbox.send(link, self.members[member].seats_message());
        if hello.resume.is_some() {
            self.publish_roster();
            self.send_board(link);
        } else if !self.follow_seats(now) {
            self.send_board(link);
        }
        self.outbox.send(link, ServerMessage::Offers(self.limits.offers()));
        if self.contest.outcome().is_some() {
            self.outbox.send(link, self.podium.message_for(&self.members[member]));
        }
        if self.members[member].is_benched() {
            self.outbox.send(link, ServerMessage::Benched);
        }
        self.follow_members(now);
        Ok(())
    }

    /// A connection dropped. Its seats are held for a while, and a bot steers them.
    pub fn dropped(&mut self, link: LinkId, now: Moment) {
        let Some(member) = self.members.on_link(link) else { return };
        self.hold_place(member, now);
        self.publish_roster();
        self.follow_members(now);
    }

    /// A connection is gone for good.
    pub fn left(&mut self, link: LinkId, now: Moment) {
        if let Some(member) = self.members.on_link(link) {
            self.remove_member(member, now);
        }
    }

    /// Saves the games under way, as the room ends.
    pub fn shut_down(&mut self) {
        self.conclude_all(&[]);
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
            settings: &self.settings,
            members: &self.members,
            seats: &self.seats,
            contest: &self.contest,
        }
    }

    fn resume(&mut self, link: LinkId, token: &str) -> Result<MemberId, Goodbye> {
        let member = self.members.with_token(token).ok_or_else(expired)?;
        // For someone who was awaited nothing has moved, so the turns that they had pressed still stand.
        let was_awaited = self.members[member].is_awaited();
        if let Some(older) = self.members.connect(member, link) {
            self.outbox.close(older, Goodbye::new(Reason::Replaced, "a newer connection took these seats"));
        }
        if !was_awaited {
            self.choose_steering(member);
        }
        Ok(member)
    }

    fn admit(&mut self, link: LinkId, hello: &Hello, token: &str) -> Result<MemberId, Goodbye> {
        let key = KeyHash::given(hello.key.as_deref());
        admission::check_newcomer(self.reports(), &self.limits, key, hello.names.len())?;
        let member =
            self.members.add(link, token, key, if hello.program { Kind::Program } else { Kind::Person });
        self.seat_players(member, &hello.names);
        Ok(member)
    }

    /// Marks a member as away, and has a bot steer for them.
    fn hold_place(&mut self, member: MemberId, now: Moment) {
        let spoils_no_game = self.contest.phase().is_gathering() || self.members.iter().count() == 1;
        let policy = &self.settings.policy;
        let hold =
            if self.members[member].is_owner() && spoils_no_game { policy.owner_hold } else { policy.hold };
        self.members.disconnect(member, now + hold);
        self.choose_steering(member);
    }

    /// Closes a member's connection, and removes them.
    fn dismiss(&mut self, member: MemberId, why: Goodbye, now: Moment) {
        if let Some(link) = self.members[member].link() {
            self.outbox.close(link, why);
        }
        self.members.disconnect(member, now);
        self.remove_member(member, now);
    }

    fn remove_member(&mut self, member: MemberId, now: Moment) {
        for seat in self.members[member].seats().to_vec() {
            self.vacate(seat);
        }
        self.members.remove(member);
        if self.settings.policy.has_owner
            && let Some(heir) = self.members.choose_owner()
        {
            tell_seats(heir, &mut self.outbox);
        }
        if self.members.is_empty() {
            self.conclude_all(&[]);
            if let Some(linger) = self.settings.policy.linger {
                self.members.linger(now + linger);
            }
        }
        self.follow_seats(now);
        self.follow_members(now);
    }

    /// Publishes a change in who is seated. Returns whether the board was dealt again for it, as a lobby's is.
    fn follow_seats(&mut self, now: Moment) -> bool {
        let deals_again = self.contest.phase() == Phase::Lobby || self.members.is_empty();
        if deals_again {
            self.open_lobby(now);
        } else {
            self.seat_bots();
            self.publish_roster();
        }
        deals_again
    }

    /// Empties a seat for a newcomer. The caller has checked that people leave one free.
    fn free_a_seat(&mut self) -> SeatId {
        // A client that knows no better would show the newcomer as the one who won or lost from that seat.
        let is_in_results = |seat| self.contest.outcome().is_some() && self.podium.has_seat(seat);
        let id = self.seats.next_free(self.board(), is_in_results).expect("a seat is empty or a bot's");
        if self.seats.get(id).is_some() {
            self.vacate(id);
        }
        self.contest.enter(id);
        id
    }

    fn vacate(&mut self, id: SeatId) {
        self.conclude(id, false, self.recorder.id());
        self.seats.vacate(id);
        self.contest.leave(id);
    }

    /// Gives a member a seat for each name.
    fn seat_players(&mut self, member: MemberId, names: &[String]) {
        // People at one keyboard stay together for as long as there are bots to match them.
        let policy = &self.settings.policy;
        let together = if policy.admits_guests { 0 } else { policy.bots_wanted(0) };
        let mut seats = Vec::new();
        for name in names {
            let id = self.free_a_seat();
            self.seats.seat_player(id, self.members[member].kind(), together);
            self.seats.rename(id, &self.limits.player_name(name), self.limits.max_name_length);
            seats.push(id);
        }
        self.members.give_seats(member, seats);
        self.choose_steering(member);
    }

    /// Adds or removes bots until there are as many as wanted, or as the server can spare.
    fn seat_bots(&mut self) {
        let policy = self.settings.policy;
        let wanted = if self.members.is_empty() { 0 } else { policy.bots_wanted(self.people()) };
        let wanted = wanted.min(self.free_seats());
        while self.seats.bots() > wanted
            && let Some(id) = self.seats.least_missed_bot(self.board())
        {
            self.vacate(id);
        }
        for number in self.seats.bots()..wanted {
            // Nobody plays a game that is on autopilot.
            let is_needed = number < ENOUGH_BOTS && !policy.has_autopilot;
            let priority = if is_needed { Priority::Needed } else { Priority::Optional };
            let Some(permit) = self.bot_pool.take(priority) else { break };
            let id = self.free_a_seat();
            let bot = Bot::new(Style::Skill(self.settings.setup.skill), self.rng.next_u64());
            self.seats.seat_bot(id, bot, permit);
        }
    }

    /// Hands a member's snakes to a bot, or back, as their connection and the autopilot setting require.
    fn choose_steering(&mut self, member: MemberId) {
        let member = &self.members[member];
        let style = if self.settings.policy.has_autopilot {
            Some(Style::Autopilot)
        } else if member.is_connected() || member.is_awaited() {
            None
        } else {
            Some(Style::Cautious)
        };
        for &id in member.seats() {
            // The seed is not the room's, so that a drop changes nothing about the games that follow.
            let seed = u64::from(self.board().tick().0) << 8 | u64::from(id.0);
            self.seats.hand_over(id, style.map(|style| Bot::new(style, seed)));
        }
    }
}

/// Tells a member, if connected, which seats are theirs and whether they own the room.
fn tell_seats(member: &Member, outbox: &mut Outbox) {
    if let Some(link) = member.link() {
        outbox.send(link, member.seats_message());
    }
}
