//! The seats: who has which, on what team, and the bots that fill the rest.

use super::bot_pool::BotPlace;
use super::{Note, Output, Room};
use crate::bots::{Bot, Style};
use rand::Rng;
use snake_protocol::rules::{SeatId, TurnQueue};
use snake_protocol::wire::{Kind, Player, Roster, ServerMessage};

/// So many fill any ordinary room.
const ENOUGH_BOTS: usize = 7;
const BOT_NAMES: [&str; 16] = [
    "Adder", "Boa", "Cobra", "Mamba", "Krait", "Viper", "Taipan", "Racer", "Garter", "Coral", "Asp", "Habu",
    "Keelback", "Rinkhals", "Urutu", "Dugite",
];

pub(super) struct Seat {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) team: u8,
    pub(super) queue: TurnQueue,
    /// Steers instead of a connection.
    pub(super) bot: Option<Box<Bot>>,
    /// Held by one of the server's own players.
    place: Option<BotPlace>,
    /// Whether it has a life or a match under way whose result is still to be saved.
    pub(super) in_play: bool,
    /// Whether a bot has steered during that.
    pub(super) assisted: bool,
    /// Whether others were seated when that began.
    pub(super) had_rivals: bool,
    pub(super) earlier_rounds: super::results::Rounds,
}

impl Room {
    pub(super) fn seated(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        (0..).map(SeatId).zip(&self.seats).filter_map(|(id, seat)| Some((id, seat.as_ref()?)))
    }

    pub(super) fn seat_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.get_mut(id.index())?.as_mut()
    }

    pub(super) fn team_of(&self, seat: &Seat) -> Option<u8> {
        self.mode.rules.teams.then_some(seat.team)
    }

    /// Seats a player, in a bot's place if need be. The caller has checked that people leave a seat free.
    pub(super) fn sit(&mut self, name: String, kind: Kind) -> SeatId {
        let free = self.seats.iter().position(Option::is_none).map(|index| SeatId(index as u8));
        let id = free.or_else(|| self.least_missed_bot()).expect("a seat is free or a bot's");
        self.vacate(id);
        let in_team = |team| self.seated().filter(|(_, seat)| seat.team == team).count();
        // People at one keyboard stay together for as long as there are bots to match them.
        let is_matched = kind != Kind::Bot && self.setup.solo && in_team(0) < self.setup.bots.into();
        let name = match (kind, id.index()) {
            (Kind::Bot, index @ ..16) => BOT_NAMES[index].into(),
            (Kind::Bot, index) => format!("{} {}", BOT_NAMES[index % 16], index / 16 + 1),
            (_, index) if name.is_empty() => format!("Player {}", index + 1),
            _ => name,
        };
        self.seats[id.index()] = Some(Seat {
            name,
            kind,
            team: u8::from(!is_matched && in_team(1) < in_team(0)),
            queue: TurnQueue::default(),
            bot: (kind == Kind::Bot)
                .then(|| Box::new(Bot::new(Style::Skill(self.setup.skill), self.rng.next_u64()))),
            place: None,
            in_play: false,
            assisted: false,
            had_rivals: false,
            earlier_rounds: Default::default(),
        });
        if self.respawns() {
            self.game.enter(id);
        }
        id
    }

    /// Begins a seat's life or match, unless one is under way.
    pub(super) fn put_in_play(&mut self, id: SeatId) {
        let had_rivals = self.seated().count() > 1;
        if let Some(seat) = self.seat_mut(id).filter(|seat| !seat.in_play) {
            (seat.in_play, seat.assisted, seat.had_rivals) = (true, false, had_rivals);
        }
    }

    pub(super) fn vacate(&mut self, id: SeatId) {
        self.conclude(id, false);
        if self.seats[id.index()].take().is_some() {
            self.game.leave(id);
        }
    }

    /// Adds or removes bots until there are as many as wanted, or as the server can spare.
    pub(super) fn seat_bots(&mut self) {
        let people = self.people();
        let lively = self.config.quick_snakes.min(self.config.max_bots_per_room.saturating_add(1));
        let wanted = if self.members.is_empty() {
            0
        } else if self.quick {
            usize::from(lively).saturating_sub(people.max(1))
        } else {
            self.setup.bots.into()
        };
        let (wanted, bots) = (wanted.min(self.free_seats()), self.seated().count() - people);
        for _ in wanted..bots {
            self.least_missed_bot().into_iter().for_each(|id| self.vacate(id));
        }
        for number in bots..wanted {
            // Nobody plays the game behind a menu.
            let needs = number < ENOUGH_BOTS && !self.setup.autopilot;
            let Some(place) = self.bot_pool.take(needs) else { break };
            let id = self.sit(String::new(), Kind::Bot);
            if let Some(seat) = self.seat_mut(id) {
                seat.place = Some(place);
            }
        }
    }

    /// Moves a player to the other team. If that leaves the sides uneven, one of its bots crosses over.
    pub(super) fn switch_team(&mut self, id: SeatId) {
        let Some(seat) = self.seat_mut(id) else { return };
        seat.team ^= 1;
        let team = seat.team;
        let side = || self.seated().filter(|(_, seat)| seat.team == team);
        let is_lopsided = 2 * side().count() > self.seated().count() + 1;
        let bot = side().find(|&(other, seat)| is_lopsided && other != id && seat.kind == Kind::Bot);
        if let Some(seat) = bot.map(|(id, _)| id).and_then(|id| self.seat_mut(id)) {
            seat.team ^= 1;
        }
    }

    /// Moves everyone into the seats of a new mode, in the order that they came.
    pub(super) fn reseat(&mut self) {
        let mut old = std::mem::replace(&mut self.seats, (0..self.mode.rules.seats).map(|_| None).collect());
        let mut free = (0..).map(SeatId);
        for member in &mut self.members {
            for (id, new_id) in member.seats.iter_mut().zip(&mut free) {
                self.seats[new_id.index()] = old[id.index()].take();
                *id = new_id;
            }
            self.outputs.extend(member.link.map(|link| Output::Send(link, member.seats_message())));
        }
    }

    /// Hands a member's snakes to a bot, or back, as their connection and the autopilot setting require.
    pub(super) fn choose_steering(&mut self, member: usize) {
        let away = self.members[member].link.is_none().then_some(Style::Cautious);
        let style = self.setup.autopilot.then_some(Style::Autopilot).or(away);
        for id in self.members[member].seats.clone() {
            let bot = style.map(|style| Box::new(Bot::new(style, self.rng.next_u64())));
            if let Some(seat) = self.seat_mut(id) {
                seat.bot = bot;
                seat.queue.clear();
            }
        }
    }

    pub(super) fn roster(&self) -> ServerMessage {
        let player = |(id, seat): (SeatId, &Seat)| {
            let member = self.member_in(id);
            Player {
                seat: id,
                name: seat.name.clone(),
                kind: seat.kind,
                team: self.team_of(seat),
                ready: member.is_none_or(|member| member.ready),
                away: member.is_some_and(|member| member.link.is_none()),
                owner: member.is_some_and(|member| member.owner),
                wins: seat.earlier_rounds.wins,
            }
        };
        let watchers =
            self.members.iter().filter(|member| member.seats.is_empty() && member.link.is_some()).count()
                as u16;
        ServerMessage::Roster(Roster {
            setup: self.setup.clone(),
            players: self.seated().map(player).collect(),
            watchers,
        })
    }

    pub(super) fn publish_roster(&mut self) {
        self.broadcast(self.roster());
        self.outputs.push_back(Output::Note(Note::Changed));
    }

    /// A dead bot if there is one, or else the one with the shortest snake.
    fn least_missed_bot(&self) -> Option<SeatId> {
        let bots = self.seated().filter(|(_, seat)| seat.kind == Kind::Bot).map(|(id, _)| id);
        bots.min_by_key(|&id| (self.board().snake(id).map(|snake| snake.length()), std::cmp::Reverse(id)))
    }
}
