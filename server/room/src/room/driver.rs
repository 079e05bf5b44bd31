//! What steers one snake: the turns that its connection sends, or a bot.

use super::bot_pool::{BotPermit, BotPool, Priority};
use crate::bots::{Bot, Style, reflex};
use crate::game::Game;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{BoostQueue, BoostSwitch, Direction, SeatId, Stride, Turn, TurnQueue};

/// What steers a snake in one step.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// A turn that a connection sent.
    Sent(SeatId, Turn),
    /// The server's choice.
    Bot(SeatId, Direction),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Driver {
    queue: TurnQueue,
    #[serde(default)]
    boost: BoostQueue,
    /// Steers in place of a connection.
    bot: Option<Box<Bot>>,
    /// A bot thinks only while it has this. Without it the snake is steered by reflex, which costs nothing.
    #[serde(skip)]
    permit: Option<BotPermit>,
}

impl Driver {
    pub(super) fn bot(bot: Bot, permit: BotPermit) -> Self {
        Self { bot: Some(Box::new(bot)), permit: Some(permit), ..Self::default() }
    }

    pub(super) fn is_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub(super) fn hand_over(&mut self, bot: Option<Bot>) {
        *self = Self { bot: bot.map(Box::new), ..Self::default() };
    }

    pub(super) fn rest(&mut self) {
        self.permit = None;
    }

    pub(super) fn queue_turn(&mut self, stride: Stride, turn: Turn) {
        self.queue.push_for(stride, turn);
    }

    pub(super) fn switch_boost(&mut self, switch: BoostSwitch) {
        self.boost.push(switch);
    }

    /// Whether the snake should boost after the next step. The key of a connection that `is_silent` counts as released.
    pub(super) fn take_boost(&mut self, game: &Game, is_silent: bool) -> bool {
        match &self.bot {
            Some(bot) => self.permit.is_some() && bot.wants_boost(),
            None => self.boost.take(game.board().tick().after(1)) && !is_silent,
        }
    }

    pub(super) fn forget_turns(&mut self) {
        self.queue.clear();
    }

    /// Whether a turn is waiting that the next step would carry out.
    pub(super) fn has_turn(&self, seat: SeatId, game: &Game) -> bool {
        self.queue.peek().is_some() && self.queue.clone().take(game.board(), game.rules(), seat).is_some()
    }

    /// The way for the next dash or step, if there is one. If the connection `is_silent`, a crash is avoided for it.
    pub(super) fn take_move(
        &mut self,
        stride: Stride,
        seat: SeatId,
        game: &Game,
        allies: &[SeatId],
        is_silent: bool,
        pool: &BotPool,
    ) -> Option<Move> {
        let (board, rules) = (game.board(), game.rules());
        let turn = self.queue.take_for(stride, board, rules, seat);
        let snake = board.snake(seat).filter(|snake| stride == Stride::Step || snake.is_boosting)?;
        let think = |bot: &mut Bot, permit: Option<&BotPermit>| match permit {
            Some(_) => Move::Bot(seat, bot.steer(board, rules, seat, allies)),
            None => Move::Bot(seat, reflex::steer(board, rules, snake)),
        };
        if let Some(bot) = &mut self.bot {
            if self.permit.is_none() {
                self.permit = pool.take(Priority::Needed);
            }
            return Some(think(bot, self.permit.as_ref()));
        }
        let way = turn.map_or(snake.heading, |turn| turn.direction);
        if is_silent && reflex::is_in_danger(board, rules, snake, way) {
            let mut stand_in = Bot::new(Style::Cautious, board.tick().0.into());
            return Some(think(&mut stand_in, pool.take(Priority::Needed).as_ref()));
        }
        turn.map(|turn| Move::Sent(seat, turn))
    }
}
