//! What the message over a room's board says, and where it goes.

use super::RoomScreen;
use crate::context::{Context, Device};
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::screens::setup_rows::controls_hint;
use snake_protocol::rules::{Clock, Format};
use snake_protocol::wire::Phase;

/// How long a death notice stays while the game goes on.
const NOTICE_SECONDS: f64 = 4.0;

impl RoomScreen {
    /// The message over the board, if there is one: its lines and their sizes.
    pub(super) fn banner(&self, game: GameFrame, cx: &Context) -> Vec<(String, f32)> {
        let (board, rules, status) = (&game.view.board, &game.view.rules, self.session().status());
        let steering = (!game.mine.is_empty() && !game.roster.setup.autopilot)
            .then(|| (controls_hint(game.mine.len(), cx), 14.0));
        let death =
            self.death.filter(|&(_, at)| self.now < at + NOTICE_SECONDS && !game.roster.setup.autopilot);
        let best = self.saved.iter().any(|saved| saved.1).then(|| (t!(cx, "new-best"), 14.0));
        let why = death
            .filter(|_| cx.device != Device::Keyboard || self.is_shortcut("Y", cx))
            .map(|_| (by_device(cx, [t!(cx, "why-key"), t!(cx, "why-touch"), t!(cx, "why-pad")]), 13.0));
        let obituary = death
            .map(|(death, _)| game.describe(if game.mine.len() > 1 { "feed" } else { "death" }, death, cx));
        let lines = match self.phase() {
            Phase::Lobby if self.eager => vec![],
            Phase::Lobby => vec![
                Some((cx.lang.name("mode", &game.view.mode), 28.0)),
                cx.lang.about("about", &game.view.mode).map(|about| (about, 15.0)),
                steering,
                Some((
                    by_device(cx, [t!(cx, "start-key"), t!(cx, "start-touch"), t!(cx, "start-pad")]),
                    18.0,
                )),
            ],
            Phase::Countdown => vec![
                Some((self.count.max(1).to_string(), 40.0)),
                (rules.format == Format::Rounds)
                    .then(|| (t!(cx, "round", number = status.round.max(1)), 16.0)),
                steering.filter(|_| status.round <= 1 && board.tick().0 == 0 && self.death.is_none()),
            ],
            Phase::RoundOver => {
                vec![Some((self.headline(game, cx), 24.0)), obituary.map(|text| (text, 15.0)), why]
            }
            Phase::GameOver if rules.restarts => {
                vec![Some((obituary.unwrap_or_else(|| self.headline(game, cx)), 18.0)), best, why]
            }
            Phase::Playing if death.is_some_and(|(death, _)| board.snake(death.seat).is_none()) => {
                vec![obituary.map(|text| (text, 18.0)), best, why]
            }
            Phase::Playing if rules.clock == Clock::Moves && rules.step.0 == 0 && board.tick().0 == 0 => {
                vec![Some((t!(cx, "your-move"), 16.0))]
            }
            Phase::Playing
                if rules.format != Format::Respawn && self.death.is_none() && !game.mine.is_empty() =>
            {
                let benched =
                    game.mine.iter().all(|&seat| board.snake(seat).is_none()) && !game.roster.setup.autopilot;
                vec![benched.then(|| (t!(cx, "next-round"), 16.0))]
            }
            _ => vec![],
        };
        lines.into_iter().flatten().collect()
    }
}

/// One of the wordings for keyboard, touch and gamepad.
fn by_device(cx: &Context, wordings: [String; 3]) -> String {
    wordings[cx.device as usize].clone()
}

/// How far down the board a message goes, to be out of the way of the local snakes or of the crash.
pub(super) fn clear_band(game: GameFrame, crash_row: Option<u8>) -> f32 {
    let board = &game.view.board;
    let heads = game.mine.iter().filter_map(|&seat| board.snake(seat)).map(|snake| snake.head().y);
    let arrivals =
        board.arrivals().filter(|(seat, _)| game.mine.contains(seat)).map(|(_, arrival)| arrival.cell.y);
    // Before the first step, a rival that would be behind the message counts too.
    let width = board.grid().width;
    let starting = board.snakes().filter(|_| board.tick().0 == 0).flat_map(|(_, snake)| &snake.cells);
    let behind = starting.filter(|cell| cell.x.abs_diff(width / 2) <= width / 6).map(|cell| cell.y);
    let rows: Vec<_> = heads.chain(arrivals).chain(behind).collect();
    let rows = if rows.is_empty() { crash_row.into_iter().collect() } else { rows };
    let distance = |share: f32| {
        rows.iter()
            .map(|&y| (f32::from(y) / f32::from(board.grid().height) - share).abs())
            .fold(0.3, f32::min)
    };
    [0.82, 0.18, 0.5].into_iter().max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0.5)
}
