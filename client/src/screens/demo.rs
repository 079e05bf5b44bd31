//! The game that bots play behind the menus. It is a real room, so it also previews a mode and lists what is on offer.

use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::{GameFrame, GameView};
use crate::paint::{Canvas, Rect};
use snake_protocol::rules::{built_in_maps, built_in_modes};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Phase, Reason, Setup, Skill, Welcome};
use snake_session::net::{Connection, Invite};
use snake_session::{Event, Failure, LinkState};
use std::time::Duration;

/// Someone who runs through a list of modes shouldn't have each one dealt.
const CONFIGURE_EVERY: Duration = Duration::from_millis(250);
const REDIAL: Duration = Duration::from_secs(5);
const REST: Duration = Duration::from_secs(2);

/// What a screen wants the bots to play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Preview<'a> {
    /// With none, an arena.
    pub setup: Option<&'a Setup>,
    /// With none, where solo games are played.
    pub server: Option<&'a Invite>,
}

#[derive(Default)]
pub(crate) struct Demo {
    server: Option<Invite>,
    /// `Some(None)` once it has turned out that there is no server.
    connection: Option<Option<Connection>>,
    setup: Setup,
    dialled_at: Moment,
    configured_at: Moment,
    start_at: Option<Moment>,
    /// Why the settings that it was last given cannot be played.
    pub(super) refusal: Option<String>,
    game_view: GameView,
}

/// The names of the modes and maps that a server offers, or without one the built-in ones.
pub(super) fn offers(welcome: Option<&Welcome>) -> (Vec<String>, Vec<String>) {
    fn names<T>(shelf: &[(&str, T)]) -> Vec<String> {
        shelf.iter().map(|entry| entry.0.to_owned()).collect()
    }
    welcome.map_or_else(
        || (names(built_in_modes()), names(built_in_maps())),
        |it| (it.modes.clone(), it.maps.clone()),
    )
}

impl Demo {
    /// Plays what is wanted, or stops if nothing is.
    pub(crate) fn update(&mut self, wanted: Option<Preview>, cx: &mut Context) {
        let Some(Preview { setup: wanted, server }) = wanted else { return *self = Self::default() };
        if self.server.as_ref() != server || (self.has_lost_server() && cx.now > self.dialled_at + REDIAL) {
            *self = Self { server: server.cloned(), dialled_at: cx.now, ..Self::default() };
        }
        let usual = Setup { bots: 7, skill: Skill::Hard, ..Setup::default() };
        let wanted = Setup {
            solo: true,
            autopilot: true,
            public: false,
            name: String::new(),
            ..wanted.unwrap_or(&usual).clone()
        };
        let connection = self.connection.get_or_insert_with(|| {
            // Settings that are refused here would end the connection, so the wanted ones follow later.
            self.setup = Setup { solo: true, autopilot: true, ..usual };
            // With no key, nothing is recorded.
            let hello =
                Hello { names: vec!["Demo".into()], create: Some(self.setup.clone()), ..Hello::default() };
            let server = server.cloned().or_else(|| cx.platform.home().ok())?;
            Some(cx.connect(&server.to_room(None), hello))
        });
        let Some(connection) = connection else { return };
        connection.update_at(cx.now);
        if connection.session.view().is_some()
            && wanted != self.setup
            && cx.now > self.configured_at + CONFIGURE_EVERY
        {
            connection.request(ClientMessage::Configure(wanted.clone()));
            self.setup = wanted;
            self.configured_at = cx.now;
            self.refusal = None;
        }
        while let Some(event) = connection.session.poll_event() {
            match &event {
                Event::Denied(why) if why.reason == Reason::BadSetup => {
                    self.refusal = Some(cx.explain_refusal(why))
                }
                Event::Dealt => self.start_at = Some(cx.now),
                Event::Phase(Phase::GameOver) => self.start_at = Some(cx.now + REST),
                _ => {}
            }
            if let Some(view) = connection.session.view() {
                self.game_view.see(
                    &event,
                    GameFrame { view, roster: connection.session.roster(), mine: &[] },
                    cx,
                );
            }
        }
        let waiting = connection.session.status().phase.is_gathering();
        if self.start_at.take_if(|&mut due| waiting && cx.now >= due).is_some() {
            connection.request(ClientMessage::Ready(true));
        }
    }

    fn has_lost_server(&self) -> bool {
        match self.connection.iter().flatten().next().map(|connection| connection.session.state()) {
            Some(LinkState::Ended(Failure::Refused(why))) => why.retry,
            state => matches!(state, Some(LinkState::Ended(_))),
        }
    }

    pub(crate) fn welcome(&self) -> Option<&Welcome> {
        self.connection.as_ref()?.as_ref()?.session.welcome()
    }

    fn game(&self) -> Option<GameFrame<'_>> {
        let session = &self.connection.as_ref()?.as_ref()?.session;
        Some(GameFrame { view: session.view()?, roster: session.roster(), mine: &[] })
    }

    /// Fills the window with the game, dimmed by `shade`. With reduced motion there is only the backdrop.
    pub(super) fn draw_behind(&self, canvas: &mut Canvas, cx: &Context, shade: f32) {
        let Some(game) = self.game().filter(|_| !cx.settings.reduced_motion) else { return };
        let window = canvas.area();
        let grid = game.view.board.grid();
        let cell = (window.w / f32::from(grid.width)).max(window.h / f32::from(grid.height)) + 1.0;
        let viewport = Viewport::with_cell(canvas, grid, window.center(), cell, cx.theme(), cx.pulse());
        self.game_view.draw(canvas, &viewport, game, cx);
        canvas.rect(window, cx.theme().backdrop.faded(shade));
    }

    /// Shows the game in its own look within `area`.
    pub(super) fn draw_preview(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if let Some(game) = self.game().filter(|_| area.h > 40.0 && self.refusal.is_none()) {
            let viewport = Viewport::fit(canvas, game.view.board.grid(), area, game.theme(cx), cx.pulse());
            self.game_view.draw(canvas, &viewport, game, cx);
        }
    }
}
