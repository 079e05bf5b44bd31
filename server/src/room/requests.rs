//! What the room does with each message from a client.

use super::seats::Seat;
use super::{LinkId, Note, Output, Room, checked, too_few_seats};
use snake_protocol::rules::{Clock, SeatId, Tick, Turn};
use snake_protocol::wire::{ClientMessage, Goodbye, Kind, Phase, Reason, ServerMessage, Setup};

/// A turn for a tick further off than this would only block those behind it.
const MOST_TICKS_AHEAD: u32 = 64;
const KICKS_REMEMBERED: usize = 64;

impl Room {
    /// Takes a message that has just arrived on `link`.
    pub fn handle(&mut self, link: LinkId, message: ClientMessage, now_us: u64) {
        let Some(member) = self.member_on(link) else { return };
        let done = match message {
            ClientMessage::Turn { seat, sequence, tick, direction, seen } => {
                self.turn(member, link, seat, Turn { sequence, tick, direction }, seen, now_us)
            }
            ClientMessage::Probe { sequence, .. } => {
                match self.status.phase == Phase::Playing && self.status.next_tick_us.is_some() {
                    true => self.answers.push((link, sequence, now_us)),
                    false => self.send(link, ServerMessage::Pong { sequence, time_us: now_us }),
                }
                Ok(())
            }
            other => self.request(member, link, other, now_us),
        };
        if let Err(why) = done {
            self.send(link, ServerMessage::Denied(why));
        }
    }

    fn turn(
        &mut self,
        member: usize,
        link: LinkId,
        id: SeatId,
        turn: Turn,
        seen: Tick,
        now_us: u64,
    ) -> Result<(), Goodbye> {
        let owned = self.owns(member, id);
        // One that has seen a tick still to come was pressed on the board before this one.
        let is_timely =
            seen <= self.board().tick() && turn.tick.since(self.board().tick()) <= MOST_TICKS_AHEAD;
        let wanted = owned.is_ok() && self.status.phase.is_running() && is_timely;
        // Where every step needs a move, a program's late one would leave it a move behind for good.
        let missed = self.mode.rules.clock == Clock::Moves && turn.tick <= self.board().tick();
        let counts =
            |seat: &&mut Seat| wanted && seat.bot.is_none() && !(missed && seat.kind == Kind::Program);
        match self.seat_mut(id).filter(counts) {
            Some(seat) => {
                seat.queue.push(turn);
                self.answers.push((link, turn.sequence, now_us));
                if self.status.next_tick_us.is_none() {
                    self.send_answers();
                }
            }
            None => self.send(link, ServerMessage::Pong { sequence: turn.sequence, time_us: now_us }),
        }
        owned
    }

    fn request(
        &mut self,
        member: usize,
        link: LinkId,
        message: ClientMessage,
        now_us: u64,
    ) -> Result<(), Goodbye> {
        let phase = self.status.phase;
        match message {
            ClientMessage::Resync => {
                self.outputs.push_back(Output::Note(Note::Resynced));
                self.send_board(link);
            }
            ClientMessage::Ready(ready) if phase.is_gathering() && self.members[member].ready != ready => {
                self.members[member].ready = ready;
                self.publish_roster();
            }
            ClientMessage::SwitchTeam(id) if phase == Phase::Lobby && self.mode.rules.teams => {
                self.owns(member, id).or_else(|_| self.is_owner(member))?;
                self.switch_team(id);
                self.open_lobby(now_us);
            }
            ClientMessage::Pause(_) if !self.setup.solo => {
                return Err(Goodbye::new(Reason::NotYours, "only a solo game can be paused"));
            }
            ClientMessage::Pause(true) if phase.is_running() => self.pause(true),
            ClientMessage::Pause(pause) => self.paused_by_player = pause,
            ClientMessage::Leave => self.dismiss(member, Goodbye::new(Reason::Done, "you left"), now_us),
            ClientMessage::Configure(setup) => {
                self.is_owner(member)?;
                self.configure(setup, now_us)?;
            }
            ClientMessage::Start if phase.is_gathering() => {
                self.is_owner(member)?;
                if self.sides() == 0 {
                    return Err(Goodbye::new(Reason::BadSetup, "nobody is seated"));
                }
                if self.mode.rules.teams && self.sides() == 1 {
                    self.split_teams();
                    self.open_lobby(now_us);
                }
                self.start(now_us);
            }
            ClientMessage::Kick(id) => {
                self.is_owner(member)?;
                let target = self.members.iter().position(|other| !other.owner && other.seats.contains(&id));
                let target = target.ok_or_else(|| {
                    Goodbye::new(Reason::NotFound, "no other player's connection has that seat")
                })?;
                self.kicked.extend(self.members[target].key);
                self.kicked.drain(..self.kicked.len().saturating_sub(KICKS_REMEMBERED));
                self.dismiss(target, Goodbye::new(Reason::Kicked, "the room's owner removed you"), now_us);
            }
            ClientMessage::Hello(_) | ClientMessage::Ask(_) => {
                self.dismiss(
                    member,
                    Goodbye::new(Reason::Malformed, "a connection greets only once"),
                    now_us,
                );
            }
            // These crossed with a change of phase, and no longer mean anything.
            _ => {}
        }
        self.settle(now_us);
        Ok(())
    }

    fn configure(&mut self, setup: Setup, now_us: u64) -> Result<(), Goodbye> {
        let (setup, mode) = checked(Setup { solo: self.setup.solo, ..setup }, &self.config)?;
        let people = self.people();
        if people > mode.rules.seats.into() {
            return Err(too_few_seats(&mode, people));
        }
        self.conclude_all(&[]);
        let new_teams = mode.rules.teams && !self.mode.rules.teams;
        (self.setup, self.mode) = (setup, mode);
        self.members.iter_mut().for_each(|member| member.ready = false);
        self.reseat();
        if new_teams {
            self.split_teams();
        }
        self.open_lobby(now_us);
        Ok(())
    }

    fn owns(&self, member: usize, id: SeatId) -> Result<(), Goodbye> {
        let owned = self.members[member].seats.contains(&id);
        owned
            .then_some(())
            .ok_or_else(|| Goodbye::new(Reason::NotYours, format!("seat {} is not yours", id.0)))
    }

    fn is_owner(&self, member: usize) -> Result<(), Goodbye> {
        self.members[member]
            .owner
            .then_some(())
            .ok_or_else(|| Goodbye::new(Reason::NotYours, "only the room's owner can do that"))
    }
}
