//! The game itself: steering, and the board with what stands around it. It lies under every other stage.

mod chrome;
mod countdown;
mod message;

use super::command::Command;
use super::own_results::OwnResults;
use super::stay::Stay;
use crate::board::Viewport;
use crate::context::{Context, Device};
use crate::controls::Swipe;
use crate::game_view::{GameView, draw_banner, hud};
use crate::input::{Input, Nav};
use crate::paint::{Canvas, Rect};
use crate::sound::Sound;
use countdown::Countdown;
use message::Message;
use snake_protocol::rules::{Direction, SeatId};
use snake_protocol::wire::{ClientMessage, Phase};
use snake_session::Event;

/// The height of the line of hints, and the least height of a window that has room for it.
pub(super) const FOOTER: f32 = 22.0;
const FOOTER_WINDOW: f32 = 440.0;
/// A message fits beside the board if this much of the window is left there.
const ROOM_BESIDE: f32 = 275.0;

/// A turn of local player number `player`.
#[derive(Clone, Copy)]
struct Turn {
    player: usize,
    direction: Direction,
}

#[derive(Default)]
pub(super) struct Game {
    view: GameView,
    swipe: Swipe,
    countdown: Countdown,
    /// Whether to start without waiting at the start message.
    skips_start_message: bool,
    /// The turn that dismissed that message, to be made as soon as turns count.
    first_turn: Option<Turn>,
    /// The seat that the latest input turned.
    turned: Option<SeatId>,
    menu_button: Rect,
    why_button: Rect,
}

impl Game {
    pub(super) fn view(&self) -> &GameView {
        &self.view
    }

    pub(super) fn skip_start_message(&mut self) {
        self.skips_start_message = true;
    }

    /// Whether the latest input turned a seat's snake.
    pub(super) fn has_just_turned(&self, seat: SeatId) -> bool {
        self.turned == Some(seat)
    }

    /// Shows and sounds an event.
    pub(super) fn see(&mut self, event: &Event, stay: &Stay, cx: &mut Context) {
        let Some(game) = stay.game() else { return };
        self.view.see(event, game, cx);
        // Saving can hold up a frame, so it waits while the snake is still eating.
        if !matches!(event, Event::Ate { .. } | Event::Portal { .. }) {
            self.view.best.keep(&mut cx.settings);
        }
        if let Some(sound) = game.sound(event) {
            cx.play(sound);
        }
        if let Event::Phase(Phase::RoundOver | Phase::GameOver) = event
            && let Some(outcome) = &stay.session().status().outcome
            && outcome.winners.iter().any(|seat| game.mine.contains(seat))
        {
            cx.play(Sound::Win);
        }
    }

    pub(super) fn update(&mut self, stay: &mut Stay, cx: &mut Context) {
        if self.skips_start_message && stay.phase() == Phase::Lobby && stay.game().is_some() {
            self.skips_start_message = false;
            stay.request(ClientMessage::Ready(true));
        }
        if stay.phase().is_running()
            && let Some(turn) = self.first_turn.take()
        {
            self.steer(turn, stay, cx);
        }
        self.countdown.update(stay.session(), cx);
    }

    pub(super) fn input(&mut self, input: &Input, stay: &mut Stay, cx: &mut Context) -> Option<Command> {
        self.turned = None;
        let turn = match cx.settings.keys.steer(input, stay.session().seats().len()) {
            Some((player, direction)) => Some(Turn { player, direction }),
            None => self.swipe.follow(input).map(|direction| Turn { player: 0, direction }),
        };
        let pressed = |button: Rect| input.press().is_some_and(|at| button.contains(at));
        let is_action_key = input.nav() == Some(Nav::Accept) || input.key() == Some("P");
        if input.nav() == Some(Nav::Back) || pressed(self.menu_button) {
            return Some(Command::OpenMenu);
        }
        if pressed(self.why_button) {
            return Some(Command::Review);
        }
        if stay.phase() == Phase::Lobby {
            if is_action_key || turn.is_some() || input.press().is_some() {
                self.first_turn = turn.or(self.first_turn);
                stay.request(ClientMessage::Ready(true));
            }
        } else if let Some(turn) = turn {
            self.steer(turn, stay, cx);
        } else if is_action_key && stay.allows().pause && stay.phase().is_running() {
            return Some(Command::OpenMenu);
        }
        None
    }

    fn steer(&mut self, Turn { player, direction }: Turn, stay: &mut Stay, cx: &mut Context) {
        if stay.connection.press_at(player, direction, cx.now).is_some() {
            cx.platform.trace(&format!("turn {} {direction:?}", player + 1).to_lowercase());
            self.turned = stay.session().seats().get(player).copied();
        }
    }

    /// Draws the board with its scores and names, and returns where the board went.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, cx: &Context) -> Option<Viewport> {
        let game = stay.game()?;
        let window = canvas.area();
        let footer = if window.h < FOOTER_WINDOW { 0.0 } else { FOOTER };
        let area = Rect { h: window.h - footer, ..window };
        let layout = hud::draw(canvas, area, &self.view, game, stay.session().status().round, cx);
        self.view.draw_names(canvas, &layout.viewport, game, is_before_start(stay), cx);
        self.menu_button = chrome::draw_corner(canvas, layout.corner, stay, &layout.viewport.theme, cx);
        self.why_button = Rect::default();
        Some(layout.viewport)
    }

    pub(super) fn draw_footer(&self, canvas: &mut Canvas, stay: &Stay, cx: &Context) {
        let window = canvas.area();
        if window.h >= FOOTER_WINDOW
            && let Some(game) = stay.game()
        {
            let line = Rect::new(10.0, window.h - FOOTER - 4.0, window.w - 20.0, FOOTER);
            let text = chrome::footer(stay, game, window.w < 560.0, cx);
            canvas.label(&text, line, game.theme(cx).dim_pen(12.5).centred());
        }
    }

    /// Draws the message over the board, if there is one.
    pub(super) fn draw_message(
        &mut self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        stay: &Stay,
        own: &OwnResults,
        cx: &Context,
    ) {
        let Some(game) = stay.game() else { return };
        let message = Message { stay, game, own, cx };
        let lines = message.lines(self.countdown.number());
        if lines.is_empty() || (stay.phase() == Phase::Lobby && self.skips_start_message) {
            return;
        }
        let board = viewport.area;
        let beside = Rect::new(
            board.right(),
            board.y + board.h * 0.28,
            canvas.area().w - board.right(),
            board.h * 0.72,
        );
        // The first move of a puzzle takes a look at the whole board.
        let over = if game.view.board.step_us() == 0 && beside.w >= ROOM_BESIDE { beside } else { board };
        let banner = draw_banner(canvas, &viewport.theme, over, &message.keep_clear(viewport), &lines);
        if own.latest_death().is_some() && !is_before_start(stay) && cx.device == Device::Touch {
            self.why_button = banner;
        }
    }
}

/// Whether the snakes lie still, waiting for the start.
pub(super) fn is_before_start(stay: &Stay) -> bool {
    matches!(stay.phase(), Phase::Lobby | Phase::Countdown)
}
