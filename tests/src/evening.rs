//! Whole matches in a real room on virtual time, between the server's bots and people whom scripts play.

use anyhow::Context;
use snake_protocol::rules::{Board, Change, Death, Direction, Ground, Rules, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Phase, RoomCode, ServerMessage, Setup, Skill};
use snake_room::bots::{Bot, Style};
use snake_room::{BotPool, Joiner, LinkId, Origin, Output, Room};
use std::sync::Arc;
use std::time::Duration;

/// The owner, who only watches, and starts each match.
const HOST: LinkId = LinkId(u64::MAX);

/// What plays a person's seat: it sees the board, and answers with the way to go.
pub type Script = Box<dyn FnMut(&Board, &Rules, SeatId) -> Direction>;

/// A person who plays as a bot of this skill does.
pub fn as_bot(skill: Skill, seed: u64) -> Script {
    let mut bot = Bot::new(Style::Skill(skill), seed);
    Box::new(move |board, rules, seat| bot.steer(board, rules, seat, &[]))
}

/// One round, or a whole game that has no rounds.
#[derive(Clone, Debug, Default)]
pub struct Round {
    /// When its first step was due.
    pub began: Moment,
    /// When it was decided.
    pub ended: Moment,
    /// Whether any floor had become wall by then.
    pub have_walls_moved: bool,
    /// Who won it, or after the last round the match.
    pub winners: Vec<SeatId>,
    /// Its deaths, in order.
    pub deaths: Vec<(Moment, Death)>,
}

/// A room in which the people hold the first seats.
pub struct Evening {
    room: Room,
    now: Moment,
    people: Vec<Script>,
    rules: Rules,
    rounds: Vec<Round>,
}

impl Evening {
    /// Opens a room, and seats a person for each script.
    pub fn new(setup: Setup, people: Vec<Script>, seed: u64) -> anyhow::Result<Self> {
        let lobby = Origin::Player(Setup { bots: 0, mode: "survival".into(), ..setup.clone() });
        let mut room =
            Room::new(RoomCode::from_number(seed), lobby, Arc::default(), BotPool::new(1000), seed)?;
        room.join(Joiner::new(HOST, Hello::default(), "host".into()), Moment::START)?;
        for number in 0..people.len() as u64 {
            let hello = Hello { names: vec![format!("P{number}")], ..Hello::default() };
            room.join(Joiner::new(LinkId(number), hello, number.to_string()), Moment::START)?;
        }
        room.handle(HOST, ClientMessage::Configure(setup), Moment::START);
        Ok(Self { room, now: Moment::START, people, rules: Rules::default(), rounds: Vec::new() })
    }

    /// Plays one match. Returns its rounds, and how long it took from the first countdown on.
    pub fn play_match(&mut self) -> anyhow::Result<(Vec<Round>, Duration)> {
        let began = self.now;
        self.room.handle(HOST, ClientMessage::Start, self.now);
        self.listen()?;
        while !self.room.phase().is_gathering() {
            self.steer();
            self.now = self.now.max(self.room.deadline().context("the room waits for ever")?);
            self.room.handle_timeout(self.now);
            self.listen()?;
        }
        Ok((std::mem::take(&mut self.rounds), self.now.since(began)))
    }

    /// Plays matches until they have had at least so many rounds.
    pub fn play_rounds(&mut self, count: usize) -> anyhow::Result<Vec<Round>> {
        let mut rounds = Vec::new();
        while rounds.len() < count {
            rounds.extend(self.play_match()?.0);
        }
        Ok(rounds)
    }

    fn steer(&mut self) {
        for (number, script) in (0..).zip(&mut self.people) {
            let (board, seat) = (self.room.board(), SeatId(number));
            if self.room.phase() == Phase::Playing && board.snake(seat).is_some() {
                let (direction, seen) = (script(board, &self.rules, seat), board.tick());
                let turn = ClientMessage::Turn { seat, sequence: 0, tick: seen.after(1), direction, seen };
                self.room.handle(LinkId(number.into()), turn, self.now);
            }
        }
    }

    fn listen(&mut self) -> anyhow::Result<()> {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(_, ServerMessage::Denied(why)) => return Err(why.into()),
                Output::Broadcast(ServerMessage::Snapshot(deal)) => self.rules = deal.rules,
                Output::Broadcast(ServerMessage::Status(status)) if status.phase == Phase::Playing => {
                    self.rounds.push(Round { began: self.now, ..Round::default() });
                }
                Output::Broadcast(message) => {
                    if let Some(round) = self.rounds.last_mut() {
                        round.follow(message, self.now);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Round {
    fn follow(&mut self, message: ServerMessage, now: Moment) {
        match message {
            ServerMessage::Tick(diff) => {
                let is_new_wall =
                    |change: &Change| matches!(change, Change::Fill { ground: Ground::Wall, .. });
                self.have_walls_moved |= diff.changes.iter().any(is_new_wall);
                self.deaths.extend(diff.deaths().map(|death| (now, death)));
            }
            ServerMessage::Status(status) => {
                if let Some(outcome) = status.outcome {
                    self.ended = now;
                    self.winners = outcome.winners;
                }
            }
            _ => {}
        }
    }
}
