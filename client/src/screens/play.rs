//! What there is to play, as cards with live previews.

use super::daily::DailyGame;
use super::journey::{self, Journey};
use super::new_game::{NewGame, Purpose};
use super::online::Online;
use super::previews::Previews;
use super::room::RoomScreen;
use super::setup_rows::usual_bots;
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Card, CardPage, Deck, Did, Group};
use crate::paint::Canvas;
use crate::settings::Settings;
use snake_protocol::rules::{Format, Start, built_in_mode, built_in_modes, journey};
use snake_protocol::wire::Setup;

const MOST_BOTS_IN_PREVIEW: u8 = 5;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Journey,
    Daily,
    Alone(&'static str),
    Custom,
    Online,
    Together(&'static str),
}

impl Choice {
    fn alone() -> Vec<Self> {
        let classics =
            built_in_modes().iter().filter(|(_, rules)| rules.format == Format::Game && !rules.daily);
        let classics = classics.map(|&(name, _)| Self::Alone(name));
        [Self::Journey, Self::Daily].into_iter().chain(classics).chain([Self::Custom]).collect()
    }

    /// Battlesnake's modes are meant for programs, so only the custom game lists them.
    fn together() -> Vec<Self> {
        let modes = built_in_modes()
            .iter()
            .filter(|(_, rules)| rules.format != Format::Game && rules.start != Start::Battlesnake);
        [Self::Online].into_iter().chain(modes.map(|&(name, _)| Self::Together(name))).collect()
    }

    /// What the settings and `--trace` call it.
    fn name(self) -> &'static str {
        match self {
            Self::Journey => "journey",
            Self::Daily => "daily",
            Self::Custom => "custom",
            Self::Online => "online",
            Self::Alone(mode) | Self::Together(mode) => mode,
        }
    }

    /// The one that was chosen last. Somebody who played before there were cards finds their game under Custom.
    fn last(settings: &Settings) -> Self {
        let mut all = Self::alone().into_iter().chain(Self::together());
        let first = if settings.solo == Settings::default().solo { Self::Journey } else { Self::Custom };
        all.find(|choice| Some(choice.name()) == settings.last_card.as_deref()).unwrap_or(first)
    }

    fn card(self, cx: &Context) -> Card<Self> {
        let (label, detail) = match self {
            Self::Journey => (t!(cx, "journey"), journey::summary(cx)),
            Self::Custom => (t!(cx, "custom-game"), t!(cx, "card-custom")),
            Self::Online => (t!(cx, "play-online"), t!(cx, "card-online")),
            _ => (cx.lang.name("mode", self.name()), cx.lang.about("card", self.name()).unwrap_or_default()),
        };
        Card { action: self, label, detail, medal: None }
    }

    fn caption(self, cx: &Context) -> String {
        match self {
            Self::Journey => t!(cx, "journey-about", count = journey().len()),
            Self::Custom => t!(cx, "custom-game-about"),
            Self::Online => t!(cx, "play-online-about"),
            _ => cx.lang.about("about", self.name()).unwrap_or_default(),
        }
    }

    fn preview(self, settings: &Settings) -> Setup {
        let setup = match self {
            Self::Journey => solo_setup(journey()[settings.journey.next()].name),
            Self::Custom => settings.solo.clone(),
            Self::Online => solo_setup("arena"),
            _ => solo_setup(self.name()),
        };
        Setup { bots: setup.bots.min(MOST_BOTS_IN_PREVIEW), ..setup }
    }

    fn go(self, cx: &mut Context) -> Go {
        match self {
            // A newcomer has only one stage to choose from.
            Self::Journey if !cx.settings.journey.is_open(1) => play_alone(journey()[0].name, cx),
            Self::Journey => Go::to(Journey::new(cx)),
            Self::Daily => Go::to_some(DailyGame::new(cx)),
            Self::Alone(mode) => play_alone(mode, cx),
            Self::Custom => Go::to(NewGame::new(Purpose::Solo, cx)),
            Self::Online => Go::to(Online::new(cx)),
            Self::Together(mode) if cx.settings.solo.mode == mode => Go::to(NewGame::new(Purpose::Solo, cx)),
            Self::Together(mode) => Go::to(NewGame::new(Purpose::Solo, cx).proposing(solo_setup(mode))),
        }
    }
}

/// A mode or stage as it is written, with its usual bots.
pub(super) fn solo_setup(mode: &str) -> Setup {
    Setup {
        mode: mode.into(),
        solo: true,
        bots: built_in_mode(mode).map_or(0, usual_bots),
        ..Setup::default()
    }
}

/// Goes to the start message of a mode or stage for one.
pub(super) fn play_alone(mode: &str, cx: &mut Context) -> Go {
    Go::to_some(cx.home().map(|home| RoomScreen::alone(mode, home, cx)))
}

pub(super) struct Play {
    page: CardPage<Choice>,
    previews: Previews<Choice>,
}

impl Play {
    pub(super) fn new(cx: &Context) -> Self {
        Self { page: CardPage::new(Choice::last(&cx.settings)), previews: Previews::new() }
    }
}

impl Screen for Play {
    fn state(&self) -> String {
        format!("cards {}", self.page.focus().name())
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(input, cx) {
            Did::Nothing => Go::Stay,
            Did::Back => Go::Back,
            Did::Use(choice, _) => {
                cx.settings.last_card = Some(choice.name().into());
                choice.go(cx)
            }
        }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.previews.update(cx);
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let focus = self.page.focus();
        let group = |heading, choices: Vec<Choice>| Group {
            heading,
            cards: choices.into_iter().map(|it| it.card(cx)).collect(),
        };
        let deck = Deck {
            title: t!(cx, "play"),
            groups: vec![
                group(t!(cx, "alone"), Choice::alone()),
                group(t!(cx, "together"), Choice::together()),
            ],
            caption: focus.caption(cx),
            card_width: (canvas.area().w / 4.0 - 20.0).clamp(150.0, 260.0),
        };
        self.page.draw(canvas, &deck, cx, |canvas, choice, area| {
            let moves = !cx.settings.reduced_motion || choice == focus;
            self.previews.draw(canvas, choice, choice.preview(&cx.settings), moves, area, cx);
        });
    }
}
