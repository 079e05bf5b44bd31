//! The journey's stages as cards, each with its medal.

use super::play::{play_alone, solo_setup};
use super::previews::Previews;
use super::wording::figure_text;
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Card, CardPage, Deck, Did, Group};
use crate::paint::{Canvas, Rect, Theme, Vec2, vec2};
use snake_protocol::rules::{Medal, journey};

/// A card is named by its stage's place in the journey.
pub(super) struct Journey {
    page: CardPage<usize>,
    previews: Previews<usize>,
    /// The stage that was due at the last update. When another becomes so, the focus moves on to it.
    next: usize,
}

/// How many stages have a medal, in a few words.
pub(super) fn summary(cx: &Context) -> String {
    match Medal::ALL.into_iter().map(|medal| cx.settings.journey.count(medal)).sum() {
        0_usize => t!(cx, "journey-begin"),
        done => t!(cx, "journey-done", done = done, count = journey().len()),
    }
}

/// How many medals of each kind the player has.
pub(super) fn medal_counts(cx: &Context) -> String {
    let [bronze, silver, gold] = Medal::ALL.map(|medal| cx.settings.journey.count(medal));
    t!(cx, "medal-counts", gold = gold, silver = silver, bronze = bronze)
}

impl Journey {
    pub(super) fn new(cx: &Context) -> Self {
        let next = cx.settings.journey.next();
        Self { page: CardPage::new(next), previews: Previews::new(), next }
    }
}

fn card(place: usize, cx: &Context) -> Card<usize> {
    let stage = &journey()[place];
    let progress = &cx.settings.journey;
    let detail = match progress.best(stage.name) {
        Some(best) => figure_text(&stage.rules, best, cx),
        None if progress.is_open(place) => t!(cx, "stage-new"),
        None => t!(cx, "stage-locked"),
    };
    let label = format!("{}. {}", place + 1, cx.lang.name("mode", stage.name));
    Card { action: place, label, detail, medal: progress.medal(stage) }
}

fn draw_padlock(canvas: &mut Canvas, centre: Vec2, theme: &Theme) {
    canvas.ring(centre - vec2(0.0, 6.0), 8.0, 3.5, theme.line);
    canvas.rounded(Rect::new(centre.x - 13.0, centre.y - 5.0, 26.0, 20.0), theme.radius / 3.0, theme.line);
    canvas.disc(centre + vec2(0.0, 5.0), 3.0, theme.panel);
}

impl Screen for Journey {
    fn state(&self) -> String {
        format!("stages {}", journey()[self.page.focus()].name)
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(input, cx) {
            Did::Back => return Go::Back,
            Did::Use(place, _) if cx.settings.journey.is_open(place) => {
                return play_alone(journey()[place].name, cx);
            }
            Did::Use(..) => cx.notify(t!(cx, "stage-locked-about")),
            Did::Nothing => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.previews.update(cx);
        let next = cx.settings.journey.next();
        if std::mem::replace(&mut self.next, next) != next {
            self.page.focus_on(next);
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let progress = &cx.settings.journey;
        let focus = self.page.focus();
        let cards = (0..journey().len()).map(|place| card(place, cx)).collect();
        let about = cx.lang.about("about", journey()[focus].name).filter(|_| progress.is_open(focus));
        let deck = Deck {
            title: t!(cx, "journey"),
            groups: vec![Group { heading: medal_counts(cx), cards }],
            caption: about.unwrap_or_else(|| t!(cx, "stage-locked-about")),
            card_width: (canvas.area().w / 6.0 - 20.0).clamp(150.0, 180.0),
        };
        self.page.draw(canvas, &deck, cx, |canvas, place, area| {
            if progress.is_open(place) {
                self.previews.draw(
                    canvas,
                    place,
                    solo_setup(journey()[place].name),
                    place == focus,
                    area,
                    cx,
                );
            } else {
                draw_padlock(canvas, area.center(), &cx.theme());
            }
        });
    }
}
