//! The game that bots play behind the menus, which also previews a mode. Its room runs in place, with no server.

use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::{GameFrame, GameView};
use crate::in_place::InPlace;
use crate::paint::{Canvas, Rect};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Phase, Setup, Skill};
use snake_session::net::Connection;
use snake_session::{Event, LinkState};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

/// Someone who runs through a list of modes shouldn't have each one dealt.
const SHORTEST_GAME: Duration = Duration::from_millis(250);
/// How long the end of a game stays before the next begins.
const REST: Duration = Duration::from_secs(2);
/// Dialling, greeting and reading the welcome each take one update.
const UPDATES_TO_JOIN: usize = 3;

/// What a screen wants the bots to play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Preview<'a> {
    /// With none, they play an arena.
    pub setup: Option<&'a Setup>,
}

#[derive(Default)]
pub(crate) struct Demo {
    game: Option<BotGame>,
}

/// One room of bots, and the client that follows it.
struct BotGame {
    setup: Setup,
    began: Moment,
    clock: Rc<Cell<Moment>>,
    connection: Connection,
    /// When to ask for the next game.
    start_at: Option<Moment>,
    view: GameView,
}

impl BotGame {
    fn new(setup: Setup, cx: &mut Context) -> Self {
        let clock = Rc::new(Cell::new(cx.now));
        let room_clock = clock.clone();
        let catalog = cx.library().added_to(cx.platform.catalog(), &setup);
        let server = InPlace::new(catalog, cx.platform.random(), move || room_clock.get(), None);
        let hello = Hello { names: vec!["Demo".into()], create: Some(setup.clone()), ..Hello::default() };
        let connection = Connection::new(move |_url: &str| server.connect(), &InPlace::address(), hello);
        let mut game =
            Self { setup, began: cx.now, clock, connection, start_at: None, view: GameView::default() };
        for _ in 0..UPDATES_TO_JOIN {
            game.update(cx);
        }
        game
    }

    fn update(&mut self, cx: &Context) {
        self.clock.set(cx.now);
        self.connection.update_at(cx.now);
        while let Some(event) = self.connection.session.poll_event() {
            match event {
                Event::Dealt => self.start_at = Some(cx.now),
                Event::Phase(Phase::GameOver) => self.start_at = Some(cx.now + REST),
                _ => {}
            }
            if let Some(frame) = frame_of(&self.connection) {
                self.view.see(&event, frame, cx);
            }
        }
        if self.connection.session.status().phase.is_gathering()
            && self.start_at.is_some_and(|due| cx.now >= due)
        {
            self.start_at = None;
            self.connection.request(ClientMessage::Ready(true));
        }
    }

    /// A tab that was hidden for long looks like a lost link, and a new game is as good as the old.
    fn is_lost(&self) -> bool {
        *self.connection.session.state() == LinkState::Reconnecting
    }
}

fn frame_of(connection: &Connection) -> Option<GameFrame<'_>> {
    Some(GameFrame { view: connection.session.view()?, roster: connection.session.roster(), mine: &[] })
}

impl Demo {
    /// Plays what is wanted, or stops if nothing is.
    pub(crate) fn update(&mut self, wanted: Option<Preview>, cx: &mut Context) {
        let Some(wanted) = wanted else {
            self.game = None;
            return;
        };
        let setup =
            wanted.setup.cloned().unwrap_or(Setup { bots: 7, skill: Skill::Hard, ..Setup::default() });
        let setup = Setup { solo: true, autopilot: true, public: false, name: String::new(), ..setup };
        match &mut self.game {
            Some(game) if !game.is_lost() && (game.setup == setup || cx.now < game.began + SHORTEST_GAME) => {
                game.update(cx)
            }
            _ => self.game = Some(BotGame::new(setup, cx)),
        }
    }

    /// Why the settings that it was last given cannot be played.
    pub(super) fn refusal(&self, cx: &Context) -> Option<String> {
        match self.game.as_ref()?.connection.session.state() {
            LinkState::Ended(failure) => Some(cx.explain(failure)),
            _ => None,
        }
    }

    /// What is on the board, if the settings can be played.
    pub(crate) fn frame(&self) -> Option<GameFrame<'_>> {
        frame_of(&self.game.as_ref()?.connection)
    }

    /// Fills the window with the game, dimmed by `shade`. With reduced motion there is only the backdrop.
    pub(super) fn draw_behind(&self, canvas: &mut Canvas, cx: &Context, shade: f32) {
        if !cx.settings.reduced_motion
            && let (Some(game), Some(frame)) = (&self.game, self.frame())
        {
            let window = canvas.area();
            let grid = frame.view.board.grid();
            let cell = (window.w / f32::from(grid.width)).max(window.h / f32::from(grid.height)) + 1.0;
            let viewport = Viewport::with_cell(canvas, grid, window.center(), cell, cx.theme(), cx.pulse());
            canvas.unspoken(|canvas| game.view.draw(canvas, &viewport, frame, cx));
            canvas.rect(window, cx.theme().backdrop.faded(shade));
        }
    }

    /// Shows the game in its own look within `area`.
    pub(super) fn draw_preview(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if area.h > 40.0
            && let (Some(game), Some(frame)) = (&self.game, self.frame())
        {
            let viewport = Viewport::fit(canvas, frame.view.board.grid(), area, frame.theme(cx), cx.pulse());
            canvas.unspoken(|canvas| game.view.draw(canvas, &viewport, frame, cx));
        }
    }
}
