//! Choosing what to play, beside a live preview: solo, in a new room on a server, or as the host.

use super::room::RoomScreen;
use super::setup_rows::{Setting, controls_hint, name_row, players_row, step_players};
use super::{Demo, Go, Preview, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use};
use crate::paint::{Canvas, Rect};
use snake_protocol::rules::{Format, built_in_mode};
use snake_protocol::wire::{Setup, Welcome};
use snake_session::net::Invite;

const LONGEST_ROOM_NAME: usize = 24;

#[derive(PartialEq)]
pub(super) enum Purpose {
    Solo,
    Host,
    Create(Invite),
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Start,
    Setting(Setting),
    Players,
    Name,
    RoomName,
}

pub(super) struct NewGame {
    purpose: Purpose,
    setup: Setup,
    /// The same, with bots standing in for friends.
    preview: Setup,
    page: Page<Action>,
    /// What the server behind the preview offers, and why it won't play these settings.
    offers: Option<Welcome>,
    refusal: Option<String>,
}

impl NewGame {
    pub(super) fn new(purpose: Purpose, cx: &Context) -> Self {
        let setup = match purpose {
            Purpose::Solo => Setup { solo: true, autopilot: false, ..cx.settings.solo.clone() },
            // On a local network, friends can then find the room with the address alone.
            _ => Setup { mode: "survival".into(), public: purpose == Purpose::Host, ..Setup::default() },
        };
        Self {
            purpose,
            preview: preview_of(&setup),
            setup,
            page: Page::default(),
            offers: None,
            refusal: None,
        }
    }

    fn rows(&self, cx: &Context, with_about: bool) -> Vec<Row<Action>> {
        let start = if self.setup.solo { t!(cx, "start") } else { t!(cx, "open-room") };
        let mut rows = vec![Row::primary(Action::Start, start)];
        for setting in Setting::all(&self.setup) {
            rows.push(setting.row(Action::Setting, &self.setup, cx));
            if setting == Setting::Mode && with_about {
                rows.push(Row::note(self.about(cx)));
            }
        }
        rows.push(players_row(Action::Players, cx));
        if self.purpose == Purpose::Host {
            rows.push(name_row(Action::Name, 0, cx));
        }
        if self.setup.public {
            let label = t!(cx, "room-name");
            let placeholder = t!(cx, "optional");
            rows.push(Row::field(Action::RoomName, label, &self.setup.name, placeholder, LONGEST_ROOM_NAME));
        }
        if let Some(refusal) = &self.refusal {
            rows.push(Row::warning(refusal.clone()));
        }
        rows.push(Row::note(controls_hint(cx.players, cx)));
        if self.purpose == Purpose::Host {
            rows.push(Row::note(t!(cx, "host-note")));
        }
        rows
    }

    fn about(&self, cx: &Context) -> String {
        cx.lang.about("about", &self.setup.mode).unwrap_or_else(|| t!(cx, "about-custom"))
    }

    fn start(&self, cx: &mut Context) -> Go {
        let setup = self.setup.clone();
        match &self.purpose {
            Purpose::Solo => {
                cx.settings.solo = setup.clone();
                Go::to_some(RoomScreen::solo(setup, cx).map(RoomScreen::starting_at_once))
            }
            Purpose::Host => Go::to_some(RoomScreen::host(setup, cx)),
            Purpose::Create(server) => Go::to(RoomScreen::create(server, setup, cx)),
        }
    }
}

fn preview_of(setup: &Setup) -> Setup {
    let needs_rivals = built_in_mode(&setup.mode).is_some_and(|rules| rules.format != Format::Game);
    Setup { bots: setup.bots.max(if needs_rivals && !setup.solo { 3 } else { 0 }), ..setup.clone() }
}

impl Screen for NewGame {
    fn state(&self) -> String {
        format!("new-game {}", self.setup.mode)
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx, false), input, cx) {
            Did::Back => return Go::Back,
            Did::Use(Action::Start, _) => return self.start(cx),
            Did::Use(Action::Setting(setting), Use::Step(by)) => {
                setting.step(&mut self.setup, by, self.offers.as_ref());
                self.preview = preview_of(&self.setup);
            }
            Did::Use(Action::Players, Use::Step(by)) => step_players(cx, by),
            Did::Use(Action::Name, Use::Edit(name)) => cx.set_name(0, name),
            Did::Use(Action::RoomName, Use::Edit(name)) => self.setup.name = name,
            Did::Use(_, Use::Press) => self.page.menu.focus_on(Action::Start),
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        self.offers = demo.welcome().cloned();
        self.refusal.clone_from(&demo.refusal);
        let layout = PageLayout::with_picture(canvas);
        let theme = cx.theme();
        let mut picture = layout.picture;
        let beside = layout.picture.x > layout.rows.x;
        if beside {
            picture.h = (picture.h - 84.0).min(picture.w * 0.78);
            let caption = Rect { y: picture.bottom() + 10.0, ..picture };
            canvas.paragraph(&self.about(cx), caption, theme.dim_pen(15.0).centred());
        }
        demo.draw_preview(canvas, picture, cx);
        let title = match self.purpose {
            Purpose::Solo => t!(cx, "play"),
            Purpose::Host => t!(cx, "host"),
            Purpose::Create(_) => t!(cx, "create-room"),
        };
        self.page.draw(canvas, &title, &self.rows(cx, !beside), &layout, &theme, cx);
    }

    fn preview(&self) -> Preview<'_> {
        let server = if let Purpose::Create(server) = &self.purpose { Some(server) } else { None };
        Preview { setup: Some(&self.preview), server }
    }
}
