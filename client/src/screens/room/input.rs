//! What keys, pads and fingers do in a room.

use super::rows::Action;
use super::{Front, RoomScreen};
use crate::context::Context;
use crate::game_view::ReviewPanel;
use crate::input::{Input, Nav, PadButton, PadPress};
use crate::lang::t;
use crate::menu::{Did, Use};
use crate::paint::Rect;
use crate::screens::Go;
use crate::screens::preferences::Preferences;
use crate::screens::records::Records;
use snake_protocol::rules::Direction;
use snake_protocol::wire::{ClientMessage, Phase, Reason};
use snake_session::LinkState;

/// Settings are sent once the owner stops changing them, since each change deals a new board.
const SETTLE_SECONDS: f64 = 0.7;

impl RoomScreen {
    pub(super) fn take(&mut self, input: &Input, cx: &mut Context) -> Go {
        let front = self.front();
        if *input == Input::FocusLost {
            let goes_on = self.phase().is_running() || self.session().status().ends_us.is_some();
            if self.is_solo() && goes_on && !self.session().roster().setup.autopilot {
                self.open_menu();
            }
            return Go::Stay;
        }
        let turn = cx.settings.keys.steer(input, self.session().seats().len());
        if self.review.is_some() && !self.goes_on_behind_review() {
            if input.key().is_some() || input.press().is_some() || matches!(input, Input::Pad(_)) {
                self.review = None;
            }
            return Go::Stay;
        }
        // A key that someone steers with is never also a shortcut.
        if turn.is_none()
            && !matches!(front, Front::Joining | Front::Failed)
            && let Some(go) = self.shortcut(input, front, cx)
        {
            return go;
        }
        // Someone who is eager to start must not press the only button, which leaves.
        if front == Front::Joining && input.nav() == Some(Nav::Accept) {
            self.eager = self.is_solo();
            return Go::Stay;
        }
        if front == Front::Game {
            self.play(input, turn, cx);
            return Go::Stay;
        }
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Use(action, used) => self.act(action, used, cx),
            Did::Back if front == Front::Menu => self.act(Action::Resume, Use::Press, cx),
            // One stray key shouldn't close a room that others are in.
            Did::Back
                if matches!(front, Front::Lobby | Front::Results)
                    && !self.is_solo()
                    && input.press().is_none()
                    && !self.page.menu.is_on(&Action::Leave) =>
            {
                self.page.menu.focus_on(Action::Leave);
                Go::Stay
            }
            Did::Back => Go::Back,
            Did::Nothing => Go::Stay,
        }
    }

    /// Whether a key is free to be a shortcut, and so may be named as one.
    pub(super) fn is_shortcut(&self, key: &str, cx: &Context) -> bool {
        let press = Input::Key { name: key.into(), repeat: false };
        cx.settings.keys.steer(&press, self.session().seats().len()).is_none()
    }

    fn shortcut(&mut self, input: &Input, front: Front, cx: &mut Context) -> Option<Go> {
        let asks_why = matches!(input, Input::Pad(PadPress { button: PadButton::Why, .. }));
        let action = match if asks_why { "Y" } else { input.key()? } {
            "Y" => Action::Why,
            "C" if !self.is_solo() => Action::Copy,
            "R" if self.is_solo() && self.phase() != Phase::Lobby => Action::Restart,
            "R" if front == Front::Results => Action::Ready,
            "Q" if self.is_solo() => Action::Leave,
            "P" if front == Front::Menu => Action::Resume,
            "F3" => {
                self.shows_link ^= true;
                return Some(Go::Stay);
            }
            "M" => {
                cx.settings.muted ^= true;
                cx.notify(if cx.settings.muted { t!(cx, "muted") } else { t!(cx, "unmuted") });
                return Some(Go::Stay);
            }
            _ => return None,
        };
        Some(self.act(action, Use::Press, cx))
    }

    fn play(&mut self, input: &Input, turn: Option<(usize, Direction)>, cx: &mut Context) {
        let turn = turn.or_else(|| self.swipe.follow(input).map(|direction| (0, direction)));
        let pressed = |button: Rect| input.press().is_some_and(|at| button.contains(at));
        let action_key = input.nav() == Some(Nav::Accept) || (turn.is_none() && input.key() == Some("P"));
        if self.review.is_some() && (input.nav() == Some(Nav::Back) || action_key || pressed(self.why_button))
        {
            self.review = None;
        } else if input.nav() == Some(Nav::Back) || pressed(self.menu_button) {
            self.open_menu();
        } else if pressed(self.why_button) {
            self.act(Action::Why, Use::Press, cx);
        } else if self.phase() == Phase::Lobby {
            if action_key || turn.is_some() || input.press().is_some() {
                self.first_turn = turn.or(self.first_turn);
                self.connection.request(ClientMessage::Ready(true));
            }
        } else if let Some((player, direction)) = turn {
            self.steer(player, direction, cx);
        } else if action_key && self.is_solo() && self.phase().is_running() {
            self.open_menu();
        }
    }

    pub(super) fn steer(&mut self, player: usize, direction: Direction, cx: &mut Context) {
        if self.connection.press(player, direction, cx.now_us).is_some() {
            cx.platform.trace(&format!("turn {} {direction:?}", player + 1).to_lowercase());
            // Steering again means that the review has been seen.
            let seat = self.session().seats().get(player).copied();
            self.review.take_if(|review| Some(review.seat()) == seat);
        }
    }

    fn open_menu(&mut self) {
        self.menu_open = true;
        if self.is_solo() {
            self.connection.request(ClientMessage::Pause(true));
        }
    }

    /// Whoever opened a room goes back to it, where the friends are, and opens another only once it is gone.
    fn try_again(&mut self, cx: &Context) {
        let is_gone = matches!(self.session().state(), LinkState::Ended(failure) if failure.reason() == Some(Reason::NoSuchRoom));
        let goes_back = self.hello.create.is_some() && !self.is_solo() && !is_gone;
        let invite = if goes_back { self.connection.invite() } else { self.account.invite.clone() };
        self.connection = cx.connect(&invite, self.hello.clone());
    }

    fn act(&mut self, action: Action, used: Use, cx: &mut Context) -> Go {
        if !matches!(action, Action::Setting(_)) {
            self.send_settings(f64::INFINITY);
        }
        let session = &self.connection.session;
        let setup = self.asked.as_ref().unwrap_or(&session.roster().setup).clone();
        match (action, used) {
            (Action::Leave, _) => return Go::Back,
            (Action::Settings, _) => return Go::to(Preferences::default()),
            (Action::Records, _) => return Go::to(Records::new(self.account.clone(), &setup.mode, cx)),
            (Action::Resume, _) => {
                self.menu_open = false;
                if self.is_solo() {
                    self.connection.request(ClientMessage::Pause(false));
                }
            }
            (Action::Ready | Action::Start | Action::StartMode, _) if self.unconfirmed_mode().is_some() => {
                (self.menu_open, self.ask_at) = (false, None);
                self.connection.request(ClientMessage::Configure(setup));
            }
            (Action::Ready, _) => self.connection.request(ClientMessage::Ready(!self.is_ready())),
            (Action::Start, _) => self.connection.request(ClientMessage::Start),
            (Action::Restart, _) if self.phase() == Phase::GameOver => {
                self.menu_open = false;
                self.connection.request(ClientMessage::Ready(true));
            }
            (Action::Restart | Action::ToLobby, _) => {
                (self.menu_open, self.eager, self.death) = (false, self.is_solo(), None);
                self.connection.request(ClientMessage::Configure(session.roster().setup.clone()));
            }
            (Action::Setting(setting), Use::Step(by)) => {
                let mut setup = setup;
                setting.step(&mut setup, by, session.welcome());
                (self.asked, self.ask_at) = (Some(setup), Some(cx.now() + SETTLE_SECONDS));
            }
            (Action::SwitchTeam(seat), _) => self.connection.request(ClientMessage::SwitchTeam(seat)),
            (Action::Kick(seat), _) => self.connection.request(ClientMessage::Kick(seat)),
            (Action::Copy, _) => {
                let invite = self.invites().remove(0).to_string();
                cx.platform.copy(&invite);
                cx.notify(t!(cx, "copied", invite = invite));
            }
            (Action::Why, _) if self.review.is_some() => self.review = None,
            (Action::Why, _) => {
                let review = self.death.and_then(|(death, _)| session.review(death.seat));
                self.review =
                    review.map(|review| ReviewPanel::new(review.clone(), session.roster().clone(), cx));
                if self.review.is_some()
                    && self.is_solo()
                    && self.front() == Front::Game
                    && self.phase() != Phase::GameOver
                {
                    self.open_menu();
                }
            }
            (Action::Password, Use::Edit(password)) => {
                drop(cx.passwords.insert(self.account.invite.server(), password))
            }
            (Action::Retry | Action::Password, _) => self.try_again(cx),
            (Action::Watch, _) => {
                self.hello.names.clear();
                self.try_again(cx);
            }
            (Action::Setting(_) | Action::StartMode, _) => {}
        }
        Go::Stay
    }
}
