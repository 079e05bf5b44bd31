//! Choosing what to play, beside a live preview: solo, in a new room on a server, or as the host.

use super::choices::Choices;
use super::name_prompt::Destination;
use super::room::RoomScreen;
use super::setup_rows::{Setting, controls_hint, name_row, players_row, step_players};
use super::{Demo, Go, Preview, Screen};
use crate::asking::Asking;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use};
use crate::paint::{Canvas, Rect};
use snake_protocol::rules::{Format, built_in_mode};
use snake_protocol::wire::{Offers, Question, ServerMessage, Setup};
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
    choices: Choices,
    /// The question to another server about what it offers.
    query: Asking,
    offers: Offers,
    /// Why these settings cannot be played.
    refusal: Option<String>,
}

impl NewGame {
    pub(super) fn new(purpose: Purpose, cx: &mut Context) -> Self {
        let setup = match purpose {
            Purpose::Solo => Setup { solo: true, autopilot: false, ..cx.settings.solo.clone() },
            // On a local network, friends can then find the room with the address alone.
            _ => Setup { mode: "survival".into(), public: purpose == Purpose::Host, ..Setup::default() },
        };
        let is_solo = purpose == Purpose::Solo;
        let server = match &purpose {
            Purpose::Create(server) => Some(cx.account(server.clone())),
            Purpose::Solo if cx.platform.is_browser() => cx.home(),
            Purpose::Solo | Purpose::Host => None,
        };
        Self {
            purpose,
            preview: preview_of(&setup),
            setup,
            page: Page::default(),
            choices: if server.is_some() && !is_solo {
                Choices::default()
            } else {
                Choices::from(&cx.platform.catalog()).with_own(true, cx)
            },
            query: server.map(|server| cx.ask(&server, Question::Offers)).unwrap_or_default(),
            offers: Offers::default(),
            refusal: None,
        }
    }

    /// The same screen, with other settings to begin from.
    pub(super) fn proposing(self, setup: Setup) -> Self {
        Self { preview: preview_of(&setup), setup, ..self }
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

    /// Whether the mode or the map is another server's own, which this client cannot run.
    fn needs_servers_files(&self) -> bool {
        self.offers.modes.iter().any(|mode| !mode.built_in && mode.name == self.setup.mode)
            || self.offers.maps.iter().any(|map| !map.built_in && Some(&map.name) == self.setup.map.as_ref())
    }

    fn start(&self, cx: &mut Context) -> Go {
        let setup = self.setup.clone();
        match &self.purpose {
            Purpose::Solo => {
                cx.settings.solo = setup.clone();
                Go::to_some(RoomScreen::solo(setup, cx).map(RoomScreen::starting_at_once))
            }
            Purpose::Host => Destination::Host(setup).go(cx),
            Purpose::Create(server) => Destination::Create(server.clone(), setup).go(cx),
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
                setting.step(&mut self.setup, by, &self.choices);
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

    fn update(&mut self, cx: &mut Context) -> Go {
        // A server of release 1 does not know the question. Its own modes are then offered in its lobby.
        if let Some(Ok(ServerMessage::Offers(offers))) = self.query.poll(&mut cx.passwords) {
            self.choices = Choices::from(&offers);
            if offers.has_request("upload") || self.setup.solo {
                self.choices = std::mem::take(&mut self.choices).with_own(false, cx);
            }
            self.offers = offers;
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        let can_preview = !self.needs_servers_files();
        self.refusal = if can_preview { demo.refusal(cx) } else { None };
        let layout = PageLayout::with_picture(canvas);
        let theme = cx.theme();
        let mut picture = layout.picture;
        let beside = layout.picture.x > layout.rows.x;
        if beside {
            picture.h = (picture.h - 84.0).min(picture.w * 0.78);
            let caption = Rect { y: picture.bottom() + 10.0, ..picture };
            canvas.paragraph(&self.about(cx), caption, theme.dim_pen(15.0).centred());
        }
        if can_preview {
            demo.draw_preview(canvas, picture, cx);
        } else if picture.h > 40.0 {
            theme.panel(canvas, picture);
            canvas.label(&t!(cx, "no-preview"), picture, theme.dim_pen(15.0).centred());
        }
        let title = match self.purpose {
            Purpose::Solo => t!(cx, "play"),
            Purpose::Host => t!(cx, "host"),
            Purpose::Create(_) => t!(cx, "create-room"),
        };
        self.page.draw(canvas, &title, &self.rows(cx, !beside), &layout, &theme, cx);
    }

    fn preview(&self) -> Preview<'_> {
        Preview { setup: Some(&self.preview) }
    }
}
