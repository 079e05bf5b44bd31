//! The game itself: steering, and the board with what stands around it. It lies under every other stage.

mod buttons;
mod chrome;
mod countdown;
mod message;
mod steering;
mod touch_controls;

use super::command::Command;
use super::own_results::OwnResults;
use super::solo::{draw_strip, strip_height};
use super::stay::Stay;
use crate::board::{Orientation, Viewport};
use crate::context::{Context, Device};
use crate::controls::{BoostKeys, Fingers, Gesture, Side};
use crate::game_view::{CameraCommand, GameView, draw_banner, draw_camera_buttons, hud};
use crate::input::{Input, Nav};
use crate::paint::{Canvas, Rect};
use crate::sound::Sound;
use buttons::{Button, Buttons};
use countdown::Countdown;
use message::Message;
use snake_protocol::rules::{Direction, Rules, SeatId};
use snake_protocol::wire::{ClientMessage, Phase};
use snake_session::Event;
use steering::{Steering, Turn};
use touch_controls::TouchControls;

/// The height of the line of hints, and the least height of a window that has room for it.
pub(super) const FOOTER: f32 = 22.0;
const FOOTER_WINDOW: f32 = 440.0;
/// The size of the strip that shows the invite.
const INVITE_HEIGHT: f32 = 52.0;
const INVITE_WIDTH: f32 = 460.0;
/// A message fits beside the board if this much of the window is left there.
const ROOM_BESIDE: f32 = 275.0;
/// A message of one line fits under it in this much.
const ROOM_BELOW: f32 = 50.0;

/// Where things were in the last frame, which is what a finger is aimed at.
#[derive(Default)]
struct Drawn {
    buttons: Buttons,
    controls: TouchControls,
    /// The place for the line of hints, if there is one.
    footer: Option<Rect>,
    /// The place of the invite, or of a stage's medals and buttons.
    strip: Option<Rect>,
    /// The height that the controls and the invite take at the foot of the window.
    foot: f32,
    /// How the board was shown, as `--trace` prints it.
    board: String,
}

#[derive(Default)]
pub(super) struct Game {
    view: GameView,
    fingers: Fingers,
    boost_keys: BoostKeys,
    steering: Steering,
    countdown: Countdown,
    /// Whether to start without waiting at the start message.
    skips_start_message: bool,
    /// The turn that dismissed that message, to be made as soon as turns count.
    first_turn: Option<Turn>,
    /// The seat that the latest input turned.
    turned: Option<SeatId>,
    drawn: Drawn,
    traced_board: String,
}

impl Game {
    pub(super) fn view(&self) -> &GameView {
        &self.view
    }

    /// How much of the window's foot has buttons that must stay in sight.
    pub(super) fn foot(&self) -> f32 {
        self.drawn.foot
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
        if let Some(length) = game.vibration(event) {
            cx.vibrate(length);
        }
        match event {
            Event::Dealt => self.steering.forget(),
            Event::Died { death, .. } if game.mine.first() == Some(&death.seat) => self.steering.forget(),
            _ => {}
        }
        if let Event::Phase(Phase::RoundOver | Phase::GameOver) = event
            && let Some(outcome) = &stay.session().status().outcome
            && outcome.winners.iter().any(|seat| game.mine.contains(seat))
        {
            cx.play(Sound::Win);
        }
    }

    /// Forgets what is held down. Whatever covers the game would be the one to hear of its release.
    pub(super) fn let_go(&mut self) {
        self.fingers = Fingers::default();
        self.boost_keys = BoostKeys::default();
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
        let players = stay.session().seats().len();
        for player in 0..players {
            let is_held =
                self.boost_keys.is_held(player, players) || (player == 0 && self.fingers.holds_boost());
            stay.connection.boost_at(player, is_held, cx.now);
        }
        self.countdown.update(stay.session(), cx);
        if self.traced_board != self.drawn.board {
            self.traced_board.clone_from(&self.drawn.board);
            cx.platform.trace(&self.traced_board);
        }
    }

    pub(super) fn input(&mut self, input: &Input, stay: &mut Stay, cx: &mut Context) -> Option<Command> {
        self.turned = None;
        if let Some((player, direction)) = cx.settings.keys.steer(input, stay.session().seats().len().max(1))
        {
            self.steer(Turn::Toward { player, direction }, stay, cx);
            return None;
        }
        let zones = self.drawn.controls.zones(self.drawn.buttons.places());
        for gesture in self.fingers.follow(input, &zones) {
            match gesture {
                Gesture::Toward(direction) => self.steer(Turn::Toward { player: 0, direction }, stay, cx),
                // The tap that starts a game is not meant as a turn.
                Gesture::Side(_) if stay.phase() == Phase::Lobby => {}
                Gesture::Side(side) => self.steer(Turn::Side(side), stay, cx),
                Gesture::Tap(at) => match self.drawn.buttons.at(at) {
                    Some(Button::Room(command)) => return Some(command),
                    Some(Button::Camera(command)) => self.work_camera(command, stay, cx),
                    None => {}
                },
            }
        }
        if let Some(command) = CameraCommand::of(input) {
            self.work_camera(command, stay, cx);
        }
        if input.nav() == Some(Nav::Back) {
            return Some(Command::OpenMenu);
        }
        let is_boost_key = self.boost_keys.follow(input, stay.session().seats().len());
        let boosts = is_boost_key
            && stay.phase() != Phase::Lobby
            && stay.game().is_some_and(|game| has_boost_key(&game.view.rules));
        let is_action_key = (input.nav() == Some(Nav::Accept) && !boosts) || input.key() == Some("P");
        if stay.phase() == Phase::Lobby {
            if is_action_key || input.press().is_some_and(|at| self.drawn.buttons.at(at).is_none()) {
                stay.request(ClientMessage::Ready(true));
            }
        } else if is_action_key && stay.allows().pause && stay.phase().is_running() {
            return Some(Command::OpenMenu);
        }
        None
    }

    /// Turns a snake. Before a solo game that starts it, and with no snake to turn it chooses whom to follow.
    fn steer(&mut self, turn: Turn, stay: &mut Stay, cx: &mut Context) {
        if stay.phase() == Phase::Lobby {
            self.first_turn = Some(turn);
            stay.request(ClientMessage::Ready(true));
        } else if stay.game().is_some_and(|game| self.view.camera.is_free(game)) {
            let by = match turn {
                Turn::Toward { direction: Direction::Left | Direction::Up, .. } | Turn::Side(Side::Left) => {
                    -1
                }
                _ => 1,
            };
            self.work_camera(CameraCommand::Follow(by), stay, cx);
        } else {
            self.turned = self.steering.turn(turn, stay, cx).or(self.turned);
        }
    }

    fn work_camera(&mut self, command: CameraCommand, stay: &Stay, cx: &mut Context) {
        if let Some(game) = stay.game() {
            command.carry_out(&mut self.view.camera, game, cx);
        }
    }

    /// Draws the board with its scores, names and buttons, and returns where the board went.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        is_backdrop: bool,
        stay: &Stay,
        cx: &Context,
    ) -> Option<Viewport> {
        let game = stay.game()?;
        let theme = game.theme(cx);
        let mut area = canvas.area();
        let is_tall = area.h >= FOOTER_WINDOW;
        let mut drawn = Drawn { controls: TouchControls::lay_out(&mut area, game, cx), ..Drawn::default() };
        let shows_invite = chrome::awaits_friends(stay, game);
        let mut extras = hud::Extras {
            round: stay.session().status().round,
            cup: stay.session().party().cup.as_ref(),
            buttons: chrome::room_button_count(stay),
            foot: 0.0,
        };
        // The strip is under the board if the window is tall, and otherwise at the foot of the side panel.
        let strip = if shows_invite { Some(INVITE_HEIGHT) } else { strip_height(canvas, stay, !is_tall) };
        match (strip, is_tall) {
            (Some(height), true) => area.h -= height,
            (Some(height), false) => extras.foot = height,
            (None, true) if matches!(drawn.controls, TouchControls::None) => {
                area.h -= FOOTER;
                drawn.footer = Some(Rect::new(10.0, area.bottom() - 4.0, area.w - 20.0, FOOTER));
            }
            (None, _) => {}
        }
        let layout = hud::draw(canvas, area, &mut self.view, game, extras, cx);
        let viewport = layout.viewport;
        self.view.draw_names(canvas, &viewport, game, is_before_start(stay), cx);
        drawn.controls.draw(canvas, &self.fingers, &theme, cx);

        let mut corner = layout.corner;
        // A stage that lies over the game has buttons of its own.
        if !is_backdrop {
            chrome::draw_room_buttons(canvas, &mut corner, &mut drawn.buttons, stay, &theme, cx);
        }
        for (command, place) in draw_camera_buttons(canvas, &layout, &mut corner, &self.view.camera, game, cx)
        {
            drawn.buttons.add(Button::Camera(command), place);
        }
        chrome::draw_link(canvas, corner, stay, &theme, cx);
        if let Some(height) = strip {
            let width = INVITE_WIDTH.min(area.w - 6.0);
            let strip = Rect::new(area.center().x - width / 2.0, area.bottom() - 3.0, width, height);
            let place = if is_tall { strip } else { layout.foot };
            drawn.strip = Some(place);
            if shows_invite {
                chrome::draw_invite(canvas, place, &mut drawn.buttons, stay, &theme, cx);
            } else {
                for (command, place) in draw_strip(canvas, place, stay, game, cx) {
                    drawn.buttons.add(Button::Room(command), place);
                }
            }
        }
        drawn.foot = canvas.area().h - area.h + extras.foot;
        drawn.board = describe(canvas, &viewport);
        self.drawn = drawn;
        self.steering.orientation = viewport.orientation;
        Some(viewport)
    }

    pub(super) fn draw_footer(&self, canvas: &mut Canvas, stay: &Stay, cx: &Context) {
        // The start message has hints of its own, in which Space means something else.
        if stay.phase() != Phase::Lobby
            && let (Some(line), Some(game)) = (self.drawn.footer, stay.game())
        {
            let text = chrome::footer(stay, game, line.w < 540.0, cx);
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
        let below =
            Rect { y: board.bottom(), h: canvas.area().h - self.drawn.foot - board.bottom(), ..board };
        let over = match game.view.board.step_us() {
            0 if beside.w >= ROOM_BESIDE => beside,
            0 if below.h >= ROOM_BELOW && stay.phase() == Phase::Playing => below,
            _ => board,
        };
        let mut keep_clear = message.keep_clear(viewport);
        keep_clear.own.extend(self.drawn.strip);
        keep_clear.own.push(Rect { y: below.bottom(), h: self.drawn.foot, ..canvas.area() });
        let banner = draw_banner(canvas, &viewport.theme, over, &keep_clear, &lines);
        if own.latest_death().is_some() && !is_before_start(stay) && cx.device == Device::Touch {
            self.drawn.buttons.add(Button::Room(Command::Review), banner);
        }
    }
}

/// Whether the snakes lie still, waiting for the start.
pub(super) fn is_before_start(stay: &Stay) -> bool {
    matches!(stay.phase(), Phase::Lobby | Phase::Countdown)
}

/// The size of a cell in points, and whether the board is turned or shows only in part.
fn describe(canvas: &Canvas, viewport: &Viewport) -> String {
    let turned = if viewport.orientation == Orientation::Turned { " turned" } else { "" };
    let following = if viewport.is_partial() { " following" } else { "" };
    format!("board cell={:.1}{turned}{following}", viewport.cell / canvas.points(1.0))
}

/// Whether Space is kept for boosting. In a cup it is so in every round, so that it never changes its meaning.
fn has_boost_key(rules: &Rules) -> bool {
    rules.boost || rules.is_cup()
}
