//! A table that runs the room on a virtual clock, for the tests below.

mod phases;
mod records;
mod seats;
mod turns;

use super::*;
use crate::store::{GameResult, Write};
use snake_protocol::rules::{Cell, Direction, SeatId, Tick, built_in_modes};
use snake_protocol::wire::{ClientMessage, Hello, Kind, Phase, Player, Replay, Roster, Skill};

const SECOND: u64 = 1_000_000;
const ADA: LinkId = LinkId(1);
const BOB: LinkId = LinkId(2);
const EVE: LinkId = LinkId(3);

struct Table {
    room: Room,
    now_us: u64,
    told: Vec<(LinkId, ServerMessage)>,
    closed: Vec<(LinkId, Reason)>,
    results: Vec<GameResult>,
    replays: Vec<Vec<u8>>,
    recording: Vec<u8>,
}

impl Table {
    fn new(setup: Setup, links: &[LinkId]) -> Self {
        let room = Room::new(RoomCode::from_number(0), Some(setup), Arc::default(), 1).unwrap();
        let mut table = Self {
            room,
            now_us: 0,
            told: vec![],
            closed: vec![],
            results: vec![],
            replays: vec![],
            recording: vec![],
        };
        links.iter().for_each(|&link| table.join(link).unwrap());
        table
    }

    fn of(mode: &str, links: &[LinkId]) -> Self {
        Self::new(Setup { mode: mode.into(), solo: links.len() == 1, ..Setup::default() }, links)
    }

    fn greet(&mut self, link: LinkId, hello: Hello) -> Result<(), Reason> {
        let joined = self.room.join(Joiner::new(link, hello, format!("token {}", link.0)), self.now_us);
        self.wait(0);
        joined.map_err(|why| why.reason)
    }

    fn join(&mut self, link: LinkId) -> Result<(), Reason> {
        self.greet(
            link,
            Hello { names: vec![format!("P{}", link.0)], key: Some(link.0.to_string()), ..Hello::default() },
        )
    }

    fn resume(&mut self, link: LinkId) -> Result<(), Reason> {
        self.greet(link, Hello { resume: Some(format!("token {}", link.0)), ..Hello::default() })
    }

    fn say(&mut self, link: LinkId, message: ClientMessage) {
        self.room.handle(link, message, self.now_us);
        self.wait(0);
    }

    fn turn(&mut self, link: LinkId, seat: u8, direction: Direction) {
        let seen = self.room.board().tick();
        self.say(
            link,
            ClientMessage::Turn { seat: SeatId(seat), sequence: 9, tick: seen.after(1), direction, seen },
        );
    }

    fn wait(&mut self, us: u64) {
        let end_us = self.now_us + us;
        loop {
            while let Some(output) = self.room.poll_output() {
                match output {
                    Output::Send(link, message) => self.told.push((link, message)),
                    Output::Close(link, why) => self.closed.push((link, why.reason)),
                    Output::Store(Write::Result(result)) => self.results.push(*result),
                    Output::Store(Write::Replay(piece)) => {
                        self.recording.extend(piece.bytes);
                        self.replays.extend(piece.end.map(|_| std::mem::take(&mut self.recording)));
                    }
                    _ => {}
                }
            }
            match self.room.deadline_us().filter(|&due_us| due_us <= end_us) {
                Some(due_us) => self.now_us = self.now_us.max(due_us),
                None => return self.now_us = end_us,
            }
            self.room.handle_timeout(self.now_us);
        }
    }

    fn until(&mut self, condition: impl Fn(&Room) -> bool) {
        let reached = (0..60_000).any(|_| {
            self.wait(10_000);
            condition(&self.room)
        });
        assert!(reached, "not within ten minutes");
    }

    fn until_phase(&mut self, phase: Phase) {
        self.until(|room| room.status.phase == phase);
    }

    fn snake(&self, seat: u8) -> Option<(Cell, Direction)> {
        self.room.board().snake(SeatId(seat)).map(|snake| (snake.head(), snake.heading))
    }

    fn players(&self) -> Vec<Player> {
        let ServerMessage::Roster(Roster { players, .. }) = self.room.roster() else { unreachable!() };
        players
    }

    fn denials(&self) -> Vec<(LinkId, Reason)> {
        let denial = |(link, message): &(LinkId, ServerMessage)| {
            if let ServerMessage::Denied(why) = message { Some((*link, why.reason)) } else { None }
        };
        self.told.iter().filter_map(denial).collect()
    }
}
