//! A stay in a room, solo or online, from joining to leaving.

mod banner;
mod events;
mod input;
mod results;
mod rows;
mod view;

use super::{Demo, Go, Screen};
use crate::context::{Account, Context};
use crate::controls::Swipe;
use crate::game_view::{GameFrame, GameView, ReviewPanel};
use crate::input::Input;
use crate::lang::t;
use crate::menu::Page;
use crate::paint::{Canvas, Rect};
use crate::sound::Sound;
use rows::Action;
use snake_protocol::rules::{Death, Direction, Format, Look, SeatId, built_in_mode};
use snake_protocol::wire::{ClientMessage, Hello, Phase, Setup};
use snake_session::net::{Connection, Invite};
use snake_session::{Event, LinkState, Session};

/// The crash is shown for this long before the results cover it, and late key presses do nothing.
const RESULTS_DELAY: f64 = 0.8;

/// What has the player's attention.
#[derive(Clone, Copy, PartialEq)]
enum Front {
    Joining,
    Failed,
    Lobby,
    Game,
    Menu,
    Results,
}

pub(super) struct RoomScreen {
    account: Account,
    /// Kept for trying again.
    hello: Hello,
    connection: Connection,
    /// How others reach the server, if it runs in this process.
    hosted: Option<Vec<Invite>>,
    /// Whether to skip a solo game's start message.
    eager: bool,
    /// The turn that dismissed that message, to be made as soon as turns count.
    first_turn: Option<(usize, Direction)>,
    game_view: GameView,
    page: Page<Action>,
    menu_open: bool,
    /// What was in front at the last update. The focus starts afresh when that changes.
    was: Front,
    swipe: Swipe,
    review: Option<ReviewPanel>,
    /// The latest death of a local player, and when.
    death: Option<(Death, f64)>,
    /// The local players' results that are on disk, and whether each is a new best.
    saved: Vec<(SeatId, bool)>,
    not_saved: bool,
    phase_began: f64,
    now: f64,
    /// The number that the countdown last showed.
    count: u64,
    countdown_us: u64,
    shows_link: bool,
    /// The settings that the owner last asked for, until the server has answered.
    asked: Option<Setup>,
    /// When to send them, if they have not been sent.
    ask_at: Option<f64>,
    menu_button: Rect,
    why_button: Rect,
}

impl RoomScreen {
    fn new(account: Account, names: Vec<String>, create: Option<Setup>, cx: &Context) -> Self {
        let hello = Hello { names, create, key: Some(account.key.clone()), ..Hello::default() };
        Self {
            connection: cx.connect(&account.invite, hello.clone()),
            account,
            hello,
            hosted: None,
            eager: false,
            first_turn: None,
            game_view: GameView::default(),
            page: Page::default(),
            menu_open: false,
            was: Front::Joining,
            swipe: Swipe::default(),
            review: None,
            death: None,
            saved: Vec::new(),
            not_saved: false,
            phase_began: cx.now(),
            now: cx.now(),
            count: 0,
            countdown_us: 1,
            shows_link: false,
            asked: None,
            ask_at: None,
            menu_button: Rect::default(),
            why_button: Rect::default(),
        }
    }

    pub(super) fn solo(setup: Setup, cx: &mut Context) -> Option<Self> {
        Some(Self::new(cx.home()?, cx.names(), Some(Setup { solo: true, ..setup }), cx))
    }

    pub(super) fn starting_at_once(self) -> Self {
        Self { eager: true, ..self }
    }

    /// With no names, it watches.
    pub(super) fn join(invite: Invite, names: Vec<String>, cx: &Context) -> Self {
        Self::new(cx.account(invite), names, None, cx)
    }

    pub(super) fn create(server: &Invite, setup: Setup, cx: &Context) -> Self {
        Self::new(cx.account(server.to_room(None)), cx.names(), Some(setup), cx)
    }

    pub(super) fn host(setup: Setup, cx: &mut Context) -> Option<Self> {
        let hosted = cx
            .platform
            .host()
            .map_err(|error| cx.notify(t!(cx, "server-failed", cause = error.to_string())))
            .ok()?;
        cx.passwords.extend(hosted.password.map(|password| (hosted.own.server(), password)));
        // The port may differ each time, so the key doesn't depend on the address.
        let account = Account { invite: hosted.own, key: cx.settings.key_for("hosted here") };
        Some(Self { hosted: Some(hosted.shared), ..Self::new(account, cx.names(), Some(setup), cx) })
    }

    fn session(&self) -> &Session {
        &self.connection.session
    }

    fn game(session: &Session) -> Option<GameFrame<'_>> {
        Some(GameFrame { view: session.view()?, roster: session.roster(), mine: session.seats() })
    }

    fn phase(&self) -> Phase {
        self.session().status().phase
    }

    fn is_solo(&self) -> bool {
        self.hello.create.as_ref().is_some_and(|setup| setup.solo)
    }

    /// The links that bring a friend here, the likeliest first.
    fn invites(&self) -> Vec<Invite> {
        let shared = self.hosted.iter().flatten().map(|server| server.to_room(self.session().room()));
        Some(shared.collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
            .unwrap_or_else(|| vec![self.connection.invite()])
    }

    fn front(&self) -> Front {
        let restarts = self.session().view().map(|view| view.rules.restarts);
        match (self.session().state(), restarts, self.phase()) {
            (LinkState::Ended(_), ..) => Front::Failed,
            (_, None, _) => Front::Joining,
            (.., Phase::Lobby) if !self.is_solo() => Front::Lobby,
            (.., Phase::Paused) => Front::Menu,
            _ if self.menu_open => Front::Menu,
            (_, Some(false), Phase::GameOver) if self.now >= self.phase_began + RESULTS_DELAY => {
                Front::Results
            }
            _ => Front::Game,
        }
    }

    /// Whether a review has to leave room for the game.
    fn goes_on_behind_review(&self) -> bool {
        self.front() == Front::Game && !self.is_solo()
    }

    /// The mode that the owner has stepped to in the lobby, if sending it would begin the game for everyone.
    fn unconfirmed_mode(&self) -> Option<&str> {
        let mode = &self.asked.as_ref().filter(|_| self.phase() == Phase::Lobby)?.mode;
        (built_in_mode(mode)?.format == Format::Respawn).then_some(mode)
    }

    /// Sends the owner's changes, if they are due by `now`.
    fn send_settings(&mut self, now: f64) {
        if self.unconfirmed_mode().is_some() {
            return;
        }
        if let Some((_, setup)) = self.ask_at.take_if(|&mut due| now >= due).zip(self.asked.clone()) {
            // The owner keeps the settings in front of them, even if the new mode has no lobby.
            self.menu_open = true;
            self.connection.request(ClientMessage::Configure(setup));
        }
    }
}

impl Screen for RoomScreen {
    fn state(&self) -> String {
        let session = self.session();
        let phase = match self.phase() {
            Phase::Lobby => "lobby",
            Phase::Countdown => "countdown",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::RoundOver => "round-over",
            Phase::GameOver => "game-over",
        };
        let over = match self.front() {
            _ if self.review.is_some() => " review",
            Front::Menu => " menu",
            Front::Results => " results",
            _ => "",
        };
        match (session.state(), session.room().filter(|_| session.view().is_some())) {
            (LinkState::Ended(failure), _) => format!("room failed {:?}", failure.to_string()),
            (LinkState::Reconnecting, _) => "room reconnecting".into(),
            (_, Some(code)) => {
                format!("room {code} {phase} players={}{over}", session.roster().players.len())
            }
            (_, None) => "room joining".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        self.take(input, cx)
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.now = cx.now();
        self.connection.update(cx.now_us);
        while let Some(event) = self.connection.session.poll_event() {
            self.notice(&event, cx);
            if let Some(game) = Self::game(&self.connection.session) {
                self.game_view.see(&event, game, cx);
                game.sound(&event).into_iter().for_each(|sound| cx.play(sound));
            }
            if event == Event::Restarted {
                self.arrive(cx);
            }
        }
        let (front, phase) = (self.front(), self.phase());
        if front != self.was {
            if self.was == Front::Joining && front != Front::Failed {
                self.arrive(cx);
            }
            if let LinkState::Ended(failure) = self.session().state() {
                cx.notices.clear();
                cx.forget_wrong_password(&self.account.invite, failure);
                cx.platform.complain(&format!("{}: {failure}", self.account.invite.server()));
            }
            if !matches!((self.was, front), (Front::Lobby, Front::Menu) | (Front::Menu, Front::Lobby)) {
                self.page = Page::default();
            }
            self.was = front;
        }
        if self.eager && phase == Phase::Lobby && front == Front::Game {
            self.eager = false;
            self.connection.request(ClientMessage::Ready(true));
        }
        if let Some((player, direction)) = self.first_turn.take_if(|_| phase.is_running()) {
            self.steer(player, direction, cx);
        }
        // A solo game never runs behind a menu or a review, even one that restarts by itself.
        if self.is_solo()
            && (self.menu_open || self.review.is_some())
            && phase == Phase::Countdown
            && self.phase_began == self.now
        {
            self.connection.request(ClientMessage::Pause(true));
        }
        self.send_settings(self.now);
        self.asked.take_if(|asked| *asked == self.connection.session.roster().setup);
        let left_us = self
            .session()
            .time_left()
            .map(|left| left.as_micros() as u64)
            .filter(|_| phase == Phase::Countdown);
        // A short countdown is still three, two, one.
        self.countdown_us = left_us.map_or(1, |left_us| left_us.max(self.countdown_us));
        let count = left_us.map_or(0, |left_us| left_us.saturating_mul(3).div_ceil(self.countdown_us).max(1));
        if count != std::mem::replace(&mut self.count, count) && count > 0 {
            cx.play(Sound::Count);
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        self.render(canvas, cx);
    }

    fn close(&mut self, cx: &mut Context) {
        cx.platform.show_room(None);
        if self.hosted.is_some() {
            self.connection.request(ClientMessage::Leave);
            cx.platform.stop_hosting();
        }
    }

    fn is_game(&self) -> bool {
        true
    }

    fn is_moving(&self) -> bool {
        self.front() == Front::Game && self.phase() != Phase::Lobby
    }

    fn look(&self) -> Look {
        self.session()
            .view()
            .filter(|_| self.front() != Front::Lobby)
            .map_or(Look::Modern, |view| view.rules.look)
    }
}
