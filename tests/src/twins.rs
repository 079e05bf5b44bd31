//! Two rooms with the same seed and players, of which one is stopped and restored again and again.
//!
//! The players decide by the board alone, so whatever differs between the two was lost in a checkpoint.

use crate::churn::Churn;
use anyhow::{Context, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_protocol::rules::{Rules, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Phase, Replay, RoomCode, ServerMessage, Skill};
use snake_room::bots::{Bot, Style};
use snake_room::records::Write;
use snake_room::{BotPool, Checkpoint, Joiner, Limits, LinkId, Origin, Output, Room};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// How many boards, ticks, outcomes and results of a run are compared.
const EVENTS: usize = 700;

/// How often a room was stopped, by the format of its mode and the phase that it was in.
pub type Stops = BTreeMap<String, usize>;

/// Plays one seed with stops and without, fails if the two differ, and adds to the count of stops.
pub fn compare(seed: u64, limits: &Arc<Limits>, stops: &mut Stops) -> anyhow::Result<()> {
    // Some maps are too small for some modes.
    let (Some(mut twin), Some(mut stopped)) = (Run::new(seed, limits), Run::new(seed, limits)) else {
        return Ok(());
    };
    while twin.history.len() < EVENTS {
        twin.advance()?;
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while stopped.history.len() < EVENTS {
        // Most steps are ticks, so the other phases get better odds.
        if rng.random_bool(if stopped.phase == Phase::Playing { 0.1 } else { 0.4 }) {
            let rules = stopped.rules.as_ref().context("there is no board")?;
            *stops.entry(format!("{:?} {:?}", rules.format, stopped.phase).to_lowercase()).or_default() += 1;
            stopped.restart(limits, &mut rng)?;
        }
        stopped.advance()?;
    }
    for (number, (expected, got)) in twin.history.iter().zip(&stopped.history).enumerate() {
        ensure!(
            expected == got,
            "seed {seed}, event {number}: the twin had {expected}, and the restored room {got}"
        );
    }
    stopped.check_replays().with_context(|| format!("seed {seed}"))
}

struct Player {
    seat: Option<SeatId>,
    bot: Bot,
    /// Whether they have moved for the next step, or voted for the next match.
    has_acted: bool,
}

struct Run {
    room: Room,
    now: Moment,
    /// Player `n` has the link, key and token `n`.
    players: Vec<Player>,
    rules: Option<Rules>,
    phase: Phase,
    history: Vec<String>,
    replays: BTreeMap<u64, Vec<u8>>,
}

impl Run {
    fn new(seed: u64, limits: &Arc<Limits>) -> Option<Self> {
        let mut setup = Churn::new(seed).setup();
        let people = if setup.solo { 1 } else { 2 + seed as usize % 2 };
        setup.autopilot &= setup.solo;
        let origin = if !setup.solo && seed.is_multiple_of(5) {
            Origin::QuickPlay(setup)
        } else {
            Origin::Player(setup)
        };
        let room =
            Room::new(RoomCode::from_number(seed), origin, limits.clone(), BotPool::new(1000), seed).ok()?;
        let player = |number| Player {
            seat: None,
            bot: Bot::new(Style::Skill(Skill::Easy), seed + number),
            has_acted: false,
        };
        let mut run = Self {
            room,
            now: Moment::START,
            players: (0..people as u64).map(player).collect(),
            rules: None,
            phase: Phase::Lobby,
            history: Vec::new(),
            replays: BTreeMap::new(),
        };
        for number in 0..people {
            let hello = Hello {
                names: vec![format!("P{number}")],
                key: Some(number.to_string()),
                ..Hello::default()
            };
            run.room.join(Joiner::new(LinkId(number as u64), hello, number.to_string()), run.now).ok()?;
        }
        run.listen();
        Some(run)
    }

    /// Lets one player act, or else goes to the room's next deadline.
    fn advance(&mut self) -> anyhow::Result<()> {
        match (0..self.players.len()).find_map(|number| Some((number, self.input_of(number)?))) {
            Some((number, message)) => {
                self.players[number].has_acted = true;
                self.room.handle(LinkId(number as u64), message, self.now);
            }
            None => {
                self.now = self.now.max(self.room.deadline().context("the room waits for ever")?);
                self.room.handle_timeout(self.now);
            }
        }
        self.listen();
        Ok(())
    }

    fn input_of(&mut self, number: usize) -> Option<ClientMessage> {
        let player = self.players.get_mut(number).filter(|player| !player.has_acted)?;
        let board = self.room.board();
        if self.phase.is_gathering() {
            // A third player never gets ready, so that the others have to wait for a timer.
            return Some(ClientMessage::Ready(number < 2));
        }
        let seat = player.seat.filter(|&seat| self.phase.is_running() && board.snake(seat).is_some())?;
        let direction = player.bot.steer(board, self.rules.as_ref()?, seat, &[]);
        Some(ClientMessage::Turn {
            seat,
            sequence: 0,
            tick: board.tick().after(1),
            direction,
            seen: board.tick(),
        })
    }

    /// Saves the room at some moment before its next deadline, restores it, and has everyone come back.
    fn restart(&mut self, limits: &Arc<Limits>, rng: &mut Xoshiro256PlusPlus) -> anyhow::Result<()> {
        if self.players.iter().all(|player| player.has_acted) {
            self.now +=
                self.room.deadline().unwrap_or(self.now).since(self.now).mul_f64(rng.random_range(0.0..0.9));
        }
        let checkpoint = Checkpoint::read(&self.room.checkpoint(self.now))?;
        self.room = Room::restore(checkpoint, limits.clone(), BotPool::new(1000));
        for number in (0..self.players.len()).rev() {
            self.now += Duration::from_millis(rng.random_range(0..3000));
            self.room.handle_timeout(self.now);
            let hello = Hello { resume: Some(number.to_string()), ..Hello::default() };
            self.room.join(Joiner::new(LinkId(number as u64), hello, "unused".into()), self.now)?;
        }
        self.listen();
        Ok(())
    }

    fn listen(&mut self) {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send(link, ServerMessage::Seats { seats, .. }) => {
                    self.players[link.0 as usize].seat = seats.first().copied();
                }
                Output::Broadcast(ServerMessage::Snapshot(deal)) => {
                    self.note_new_board(format!("{deal:?}"));
                    self.rules = Some(deal.rules);
                }
                Output::Broadcast(ServerMessage::Tick(diff)) => self.note_new_board(format!("{diff:?}")),
                Output::Broadcast(ServerMessage::Status(status)) if status.phase != self.phase => {
                    if status.phase.is_gathering() != self.phase.is_gathering() {
                        self.expect_input();
                    }
                    self.phase = status.phase;
                    if let Some(outcome) = status.outcome {
                        self.history.push(format!("round {}: {outcome:?}", status.round));
                    }
                }
                Output::Store(Write::Result(result)) => self.history.push(format!("{result:?}")),
                Output::Store(Write::Replay(piece)) => {
                    self.replays.entry(piece.id.0).or_default().extend(piece.bytes)
                }
                _ => {}
            }
        }
    }

    fn note_new_board(&mut self, event: String) {
        self.history.push(event);
        self.expect_input();
    }

    fn expect_input(&mut self) {
        for player in &mut self.players {
            player.has_acted = false;
        }
    }

    /// Ends the room, and plays each replay to its check sum.
    fn check_replays(mut self) -> anyhow::Result<()> {
        self.room.shut_down();
        self.listen();
        for file in self.replays.values().map(|file| Replay::read(file)) {
            let (replay, mut board) = (file?, None);
            let mut has_ticks = false;
            for message in &replay.messages {
                match message {
                    ServerMessage::Snapshot(deal) => board = Some(deal.board.board()?),
                    ServerMessage::Tick(diff) => {
                        has_ticks = true;
                        diff.apply(board.as_mut().context("there is no board")?, |_, _| {})?;
                    }
                    _ => {}
                }
            }
            // A replay in which nothing was played is never finished.
            ensure!(
                !has_ticks || replay.final_sum == board.map(|board| board.check_sum()),
                "a replay is not whole"
            );
        }
        Ok(())
    }
}
