//! A table that runs the room on a virtual clock, for the tests below.

mod company;
mod cup;
mod deals;
mod hunt;
mod phases;
mod presence;
mod records;
mod restarts;
mod results;
mod rotation;
mod seats;
mod spares;
mod turns;
mod uploads;

use super::*;
use crate::records::{GameResult, KeyHash, Renaming, Write};
use snake_protocol::rules::{Cell, Direction, Format, SeatId, built_in_modes};
use snake_protocol::wire::{
    ClientMessage, Kind, Player, Reason, Replay, ServerMessage, Setup, Skill, Status, Unranked,
};
use std::collections::BTreeMap;

const SECOND: Duration = Duration::from_secs(1);
const ADA: LinkId = LinkId(1);
const BOB: LinkId = LinkId(2);
const EVE: LinkId = LinkId(3);

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

struct Table {
    room: Room,
    now: Moment,
    /// The connections that are in the room, and so get its broadcasts.
    attached: Vec<LinkId>,
    /// All that each connection has been told, alone or with the others.
    inboxes: BTreeMap<u64, Vec<ServerMessage>>,
    closed: Vec<(LinkId, Reason)>,
    results: Vec<GameResult>,
    renamings: Vec<Renaming>,
    replays: Vec<Vec<u8>>,
    recording: Vec<u8>,
}

impl Table {
    fn with(origin: Origin, bots: BotPool, links: &[LinkId]) -> Self {
        let mut table = Self {
            room: Room::new(RoomCode::from_number(0), origin, Arc::default(), bots, 1).unwrap(),
            now: Moment::START,
            attached: Vec::new(),
            inboxes: BTreeMap::new(),
            closed: Vec::new(),
            results: Vec::new(),
            renamings: Vec::new(),
            replays: Vec::new(),
            recording: Vec::new(),
        };
        for &link in links {
            table.join(link).unwrap();
        }
        table
    }

    fn new(setup: Setup, links: &[LinkId]) -> Self {
        Self::with(Origin::Player(setup), BotPool::new(1000), links)
    }

    fn of(mode: &str, links: &[LinkId]) -> Self {
        Self::new(Setup { mode: mode.into(), solo: links.len() == 1, ..Setup::default() }, links)
    }

    fn quick_play(mode: &str, links: &[LinkId]) -> Self {
        Self::with(
            Origin::QuickPlay(Setup { mode: mode.into(), ..Setup::default() }),
            BotPool::new(1000),
            links,
        )
    }

    fn greet(&mut self, link: LinkId, hello: Hello) -> Result<(), Reason> {
        let joiner = Joiner::new(link, hello, format!("token {}", link.0));
        self.room.join(joiner, self.now).map_err(|why| why.reason)?;
        self.attached.push(link);
        self.wait(Duration::ZERO);
        Ok(())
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

    fn cut(&mut self, link: LinkId) {
        self.attached.retain(|&other| other != link);
        self.room.dropped(link, self.now);
        self.wait(Duration::ZERO);
    }

    fn say(&mut self, link: LinkId, message: ClientMessage) {
        self.room.handle(link, message, self.now);
        self.wait(Duration::ZERO);
    }

    fn all_say(&mut self, message: &ClientMessage) {
        for link in self.attached.clone() {
            self.say(link, message.clone());
        }
    }

    fn turn(&mut self, link: LinkId, seat: u8, direction: Direction) {
        let seen = self.room.board().tick();
        self.say(
            link,
            ClientMessage::Turn { seat: SeatId(seat), sequence: 9, tick: seen.after(1), direction, seen },
        );
    }

    fn wait(&mut self, span: Duration) {
        let end = self.now + span;
        self.carry_out();
        while let Some(due) = self.room.deadline().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.room.handle_timeout(self.now);
            self.carry_out();
        }
        self.now = end;
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(link, message) => {
                    assert!(self.attached.contains(&link), "{link:?} is gone, but was sent {message:?}");
                    self.inboxes.entry(link.0).or_default().push(message);
                }
                Output::Broadcast(message) => {
                    for link in &self.attached {
                        self.inboxes.entry(link.0).or_default().push(message.clone());
                    }
                }
                Output::Close(link, why) => {
                    self.attached.retain(|&other| other != link);
                    self.closed.push((link, why.reason));
                }
                Output::Store(Write::Result(result)) => self.results.push(*result),
                Output::Store(Write::Replay(piece)) => {
                    self.recording.extend(piece.bytes);
                    if piece.end.is_some() {
                        self.replays.push(std::mem::take(&mut self.recording));
                    }
                }
                Output::Store(Write::Rename(renaming)) => self.renamings.push(*renaming),
                Output::Store(_) | Output::Note(_) => {}
            }
        }
    }

    fn until(&mut self, condition: impl Fn(&Self) -> bool) {
        for _ in 0..60_000 {
            self.wait(millis(10));
            if condition(self) {
                return;
            }
        }
        panic!("not within ten minutes");
    }

    fn until_phase(&mut self, phase: Phase) {
        self.until(|table| table.status().phase == phase);
    }

    fn inbox(&self, link: LinkId) -> &[ServerMessage] {
        self.inboxes.get(&link.0).map_or(&[], Vec::as_slice)
    }

    fn status(&self) -> Status {
        self.room.contest.status()
    }

    fn snake(&self, seat: u8) -> Option<(Cell, Direction)> {
        self.room.board().snake(SeatId(seat)).map(|snake| (snake.head(), snake.heading))
    }

    /// The latest roster that a connection was sent.
    fn roster_for(&self, link: LinkId) -> &Roster {
        let mut latest_first = self.inbox(link).iter().rev();
        let roster = latest_first.find_map(|message| match message {
            ServerMessage::Roster(roster) => Some(roster),
            _ => None,
        });
        roster.expect("a roster")
    }

    /// What `pick` makes of the latest message to a connection that it wants.
    fn latest<T>(&self, link: LinkId, pick: impl Fn(&ServerMessage) -> Option<T>) -> T {
        self.inbox(link).iter().rev().find_map(pick).expect("such a message")
    }

    /// Saves the room, restores it, and has everyone come back with nothing in their inboxes.
    fn restart_and_resume(&mut self) {
        let checkpoint = Checkpoint::read(&self.room.checkpoint(self.now)).unwrap();
        self.room = Room::restore(checkpoint, self.room.limits.clone(), BotPool::new(1000));
        self.inboxes.clear();
        for link in std::mem::take(&mut self.attached) {
            self.resume(link).unwrap();
        }
    }

    /// The players, as everyone who is connected has been told.
    fn players(&self) -> &[Player] {
        let roster = self.roster_for(self.attached[0]);
        assert!(self.attached.iter().all(|&link| self.roster_for(link) == roster));
        &roster.players
    }

    /// What a connection has been told of its ranking: why not, and whether that was the final verdict.
    fn rankings(&self, link: LinkId) -> Vec<(Option<Unranked>, bool)> {
        let ranking = |message: &ServerMessage| match message {
            ServerMessage::Ranking(ranking) => Some((ranking.unranked, ranking.ended)),
            _ => None,
        };
        self.inbox(link).iter().filter_map(ranking).collect()
    }

    fn denials(&self) -> Vec<(LinkId, Reason)> {
        let mut denials = Vec::new();
        for (&link, inbox) in &self.inboxes {
            for message in inbox {
                if let ServerMessage::Denied(why) = message {
                    denials.push((LinkId(link), why.reason));
                }
            }
        }
        denials
    }
}
