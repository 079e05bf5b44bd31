//! When a tick is due, and what happens in it. The room never waits and never rewinds.

use super::{Note, Output, Room};
use snake_protocol::rules::{Change, Direction, MAX_SEATS, SHORTEST_STEP_US, SeatId, Turn};
use snake_protocol::wire::{Diff, Phase, ServerMessage, Status};

/// Where steps wait for moves and only the server's bots are left, they go at a pace that can be watched.
const BOTS_STEP_US: u64 = 150_000;
const BRISK_STEP_US: u32 = 150_000;

impl Room {
    /// Whether the next tick is so near that any message can wait for it. A solo player's pause cannot.
    pub(crate) fn is_ticking_briskly(&self) -> bool {
        let steady = self.status.phase == Phase::Playing && self.status.next_tick_us.is_some();
        steady && !self.setup.solo && self.board().step_us() <= BRISK_STEP_US
    }

    pub(super) fn tick_due_us(&self) -> Option<u64> {
        if self.status.phase != Phase::Playing {
            return None;
        }
        if self.status.next_tick_us.is_some() {
            return self.status.next_tick_us;
        }
        let board = self.board();
        let mut awaited =
            self.seated().filter(|(id, seat)| seat.bot.is_none() && board.snake(*id).is_some()).peekable();
        let wait_us = if awaited.peek().is_none() {
            BOTS_STEP_US
        } else if awaited.all(|(id, seat)| seat.queue.clone().take(board, &self.mode.rules, id).is_some()) {
            SHORTEST_STEP_US.into()
        } else {
            Some(board.step_us()).filter(|&step_us| step_us > 0)?.into()
        };
        Some(self.last_tick_us + wait_us)
    }

    pub(super) fn tick(&mut self, due_us: u64, now_us: u64) {
        let late_us = self.status.next_tick_us.map_or(0, |_| now_us - due_us);
        if late_us > self.board().step_us().into() {
            self.outputs.push_back(Output::Note(Note::Skipped));
            self.enter(Status { next_tick_us: Some(now_us), ..self.status.clone() });
        }
        self.send_answers();
        let turns = self.take_turns();
        let mut changes = self.game.step(&turns[..self.seats.len()]);
        let (board, winners) = (self.game.board(), self.game.winners());
        let per_second = self.mode.rules.steps_per_second(board) as u32;
        if board.tick().0.is_multiple_of(per_second) || winners.is_some() {
            changes.push(Change::Check(board.check_sum()));
        }
        self.last_tick_us = now_us;
        self.status.next_tick_us = self.status.next_tick_us.map(|due_us| due_us + u64::from(board.step_us()));

        let diff = Diff::new(board.tick(), changes);
        diff.changes.iter().for_each(|change| self.follow_life(change));
        self.broadcast(ServerMessage::Tick(diff));
        self.outputs.push_back(Output::Note(Note::Ticked { late_us }));
        self.turn_chapter();
        if let Some(winners) = winners {
            self.end_round(winners, now_us);
        }
    }

    pub(super) fn send_answers(&mut self) {
        let due_us = self.status.next_tick_us.unwrap_or(0);
        self.outputs.extend(self.answers.drain(..).map(|(link, sequence, arrived_us)| {
            let early_ms = ((due_us.saturating_sub(arrived_us) + 500) / 1000) as u32;
            Output::Send(link, ServerMessage::Answer { sequence, early_ms })
        }));
    }

    /// Lets the bots press their keys, then takes one turn from each queue.
    fn take_turns(&mut self) -> [Option<Direction>; MAX_SEATS as usize] {
        let (board, rules) = (self.game.board(), &self.mode.rules);
        let next = board.tick().after(1);
        let team = |team| {
            self.seated().filter(|(_, seat)| rules.teams && seat.team == team).map(|(id, _)| id).collect()
        };
        let teams: [Vec<SeatId>; 2] = [team(0), team(1)];
        let mut turns = [None; MAX_SEATS as usize];
        for (id, seat) in
            (0..).map(SeatId).zip(&mut self.seats).filter_map(|(id, seat)| Some((id, seat.as_mut()?)))
        {
            if let Some(bot) = seat.bot.as_mut().filter(|_| board.snake(id).is_some()) {
                let direction = bot.steer(board, rules, id, &teams[usize::from(seat.team)]);
                seat.queue.push(Turn { sequence: 0, tick: next, direction });
                seat.assisted = true;
            }
            let Some(Turn { sequence, tick, direction }) = seat.queue.take(board, rules, id) else {
                continue;
            };
            turns[id.index()] = Some(direction);
            if seat.bot.is_none() {
                self.outputs.push_back(Output::Note(Note::Turned { seat: id, sequence, late: tick < next }));
            }
        }
        turns
    }

    fn follow_life(&mut self, change: &Change) {
        match *change {
            Change::Die(death) => {
                self.seat_mut(death.seat).into_iter().for_each(|seat| seat.queue.clear());
                if self.respawns() {
                    self.conclude(death.seat, false);
                }
            }
            Change::Spawn { seat, .. } => self.put_in_play(seat),
            _ => {}
        }
    }
}
