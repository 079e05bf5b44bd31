//! One game as a bot sees it: a `/start`, a `/move` for each tick, and an `/end`.

use super::bot::{Bot, Fault};
use super::request::{GameState, Own};
use serde_json::Value;
use snake_protocol::rules::{Board, Death, Direction, Rules, SeatId, Tick};
use snake_session::{Event, Session};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// What a bot is given where the game has no clock.
const USUAL_TIMEOUT: Duration = Duration::from_millis(500);
/// Kept back from each step on top of the round trip, for the bridge itself and a busy machine.
const SLACK: Duration = Duration::from_millis(20);

pub(super) struct Game {
    id: String,
    own: Own,
    solo: bool,
    first_tick: Tick,
    /// The part of a step that a move needs to reach the server.
    margin: Duration,
    /// The latest board of this game, for an `/end` that comes after the next deal.
    board: Board,
    asked: bool,
    death: Option<Death>,
}

impl Game {
    /// Tells the bot that a game begins, if the seat has a snake.
    pub(super) fn start(
        session: &Session,
        seat: SeatId,
        bot: &Bot,
        log: &mut dyn Write,
    ) -> io::Result<Option<Self>> {
        let Some((board, _)) = session.confirmed() else { return Ok(None) };
        let Some(snake) = board.snake(seat).cloned() else { return Ok(None) };
        let link = session.stats();
        let game = Self {
            id: format!("{:032x}", rand::random::<u128>()),
            own: Own { seat, snake, latency: Duration::ZERO, shout: String::new() },
            solo: session.roster().players.len() == 1,
            first_tick: board.tick(),
            margin: SLACK + Duration::from_millis(link.ping_ms.saturating_add(link.jitter_ms).into()),
            board: board.clone(),
            asked: false,
            death: None,
        };
        game.notify("start", session, bot, log)?;
        Ok(Some(game))
    }

    pub(super) fn note(&mut self, event: &Event) {
        match *event {
            Event::Died { death, ref body } if death.seat == self.own.seat => {
                self.death = Some(death);
                self.own.snake.cells = body.iter().copied().collect();
            }
            // The server forgets waiting turns with the old board.
            Event::Dealt => self.asked = false,
            _ => {}
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.death.is_some() || self.board.snake(self.own.seat).is_none()
    }

    /// Whether `board` belongs to a later game.
    pub(super) fn was_replaced(&self, board: &Board) -> bool {
        board.tick() < self.board.tick()
    }

    /// Asks the bot about a board that it has not seen. `None` if there is nothing to send.
    pub(super) fn next_move(
        &mut self,
        session: &Session,
        bot: &Bot,
        log: &mut dyn Write,
    ) -> io::Result<Option<Direction>> {
        self.follow(session);
        if std::mem::replace(&mut self.asked, true) || self.is_lost() {
            return Ok(None);
        }
        let asked_at = Instant::now();
        let timeout = self.timeout();
        let reply = bot.ask_move(&self.request(session, bot), timeout);
        self.own.latency = asked_at.elapsed().min(timeout);
        let (direction, is_late) = match reply {
            Ok((direction, shout)) => {
                self.own.shout = shout;
                (direction, false)
            }
            Err(fault) => {
                self.own.shout.clear();
                writeln!(log, "turn {}: {fault}; the last move is repeated", self.turn())?;
                (self.own.snake.heading, matches!(fault, Fault::Late(_)))
            }
        };
        // When a step's time is up, the server repeats the last move unasked. Until then everyone waits for
        // a move that it will take, and where there is no clock they wait for good.
        let is_dropped =
            |rules: &Rules| !rules.fatal_reversal && self.own.snake.would_reverse(rules, direction);
        let goes_on = session.confirmed().is_some_and(|(_, rules)| is_dropped(rules));
        let is_awaited = !is_late || self.board.step_us() == 0;
        Ok(is_awaited.then_some(if goes_on { self.own.snake.heading } else { direction }))
    }

    pub(super) fn end(&mut self, session: &Session, bot: &Bot, log: &mut dyn Write) -> io::Result<()> {
        self.follow(session);
        self.notify("end", session, bot, log)?;
        let outcome = session.status().outcome.as_ref();
        let result = match self.death {
            _ if outcome.is_some_and(|outcome| outcome.winners.contains(&self.own.seat)) => "won".into(),
            Some(death) => format!("died ({})", death.cause.name()),
            None => "survived".into(),
        };
        writeln!(log, "game over after {} turns: {result}, length {}", self.turn(), self.own.snake.length())
    }

    fn follow(&mut self, session: &Session) {
        let Some((board, _)) = session.confirmed() else { return };
        if !self.was_replaced(board) && (board.tick() > self.board.tick() || !self.asked) {
            self.board = board.clone();
            self.asked = false;
            if let Some(snake) = board.snake(self.own.seat).filter(|_| self.death.is_none()) {
                self.own.snake = snake.clone();
            }
        }
    }

    fn notify(&self, route: &str, session: &Session, bot: &Bot, log: &mut dyn Write) -> io::Result<()> {
        bot.notify(route, &self.request(session, bot), USUAL_TIMEOUT)
            .or_else(|fault| writeln!(log, "/{route}: {fault}"))
    }

    fn turn(&self) -> u32 {
        self.board.tick().since(self.first_tick)
    }

    fn timeout(&self) -> Duration {
        match Duration::from_millis((self.board.step_us() / 1000).into()) {
            Duration::ZERO => USUAL_TIMEOUT,
            step => step.saturating_sub(self.margin).max(step / 4),
        }
    }

    fn request(&self, session: &Session, bot: &Bot) -> Value {
        let rules = session.confirmed().map(|(_, rules)| rules.clone()).unwrap_or_default();
        let state = GameState {
            game_id: &self.id,
            turn: self.turn(),
            timeout: self.timeout(),
            solo: self.solo,
            board: &self.board,
            rules: &rules,
            roster: session.roster(),
            own: &self.own,
            looks: bot.looks(),
        };
        state.to_json()
    }
}
