//! The main menu.

use super::new_game::{NewGame, Purpose};
use super::online::Online;
use super::own_files::OwnFiles;
use super::play::Play;
use super::preferences::Preferences;
use super::profile::YourPage;
use super::records::Records;
use super::{Demo, Go, Screen};
use crate::context::{Context, Device};
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Menu, Row};
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, vec2};
use snake_protocol::rules::built_in_mode;

/// Each letter of the name is a snake or two, tail first, on a grid two wide and four high.
const LETTERS: [&[&[(f32, f32)]]; 5] = [
    &[&[(0.0, 4.0), (2.0, 4.0), (2.0, 2.0), (0.0, 2.0), (0.0, 0.0), (2.0, 0.0)]],
    &[&[(0.0, 4.0), (0.0, 0.0), (2.0, 4.0), (2.0, 0.0)]],
    &[&[(0.0, 2.3), (2.0, 2.3)], &[(0.0, 4.0), (0.0, 0.0), (2.0, 0.0), (2.0, 4.0)]],
    &[&[(0.0, 0.0), (0.0, 4.0)], &[(2.0, 4.0), (0.3, 2.0), (2.0, 0.0)]],
    &[&[(0.0, 2.0), (1.5, 2.0)], &[(2.0, 0.0), (0.0, 0.0), (0.0, 4.0), (2.0, 4.0)]],
];
const LOGO: Vec2 = vec2(17.2, 5.2);

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Online,
    Host,
    Maps,
    YourPage,
    Records,
    Settings,
    Quit,
}

#[derive(Default)]
pub(super) struct Title {
    menu: Menu<Action>,
}

fn rows(cx: &Context) -> Vec<Row<Action>> {
    let desktop = !cx.platform.is_browser();
    let mut rows = vec![
        Row::entry(Action::Play, t!(cx, "play"), t!(cx, "play-detail")),
        Row::entry(Action::Online, t!(cx, "online"), t!(cx, "online-detail")),
    ];
    if desktop {
        rows.push(Row::entry(Action::Host, t!(cx, "host"), t!(cx, "host-detail")));
    }
    rows.push(Row::entry(Action::Maps, t!(cx, "files"), t!(cx, "files-detail")));
    rows.push(Row::button(Action::YourPage, t!(cx, "your-page")));
    rows.push(Row::button(Action::Records, t!(cx, "records")));
    rows.push(Row::button(Action::Settings, t!(cx, "settings")));
    if desktop {
        rows.push(Row::button(Action::Quit, t!(cx, "quit")));
    }
    rows
}

impl Screen for Title {
    fn state(&self) -> String {
        "title".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.menu.input(&rows(cx), input, cx).map(|(action, _)| action) {
            Some(Action::Play) => Go::to(Play::new(cx)),
            Some(Action::YourPage) => Go::to_some(YourPage::new(cx)),
            Some(Action::Online) => Go::to(Online::new(cx)),
            Some(Action::Host) => Go::to(NewGame::new(Purpose::Host, cx)),
            Some(Action::Maps) => Go::to(OwnFiles::default()),
            Some(Action::Records) => {
                let played = cx.settings.last_card.clone().filter(|card| built_in_mode(card).is_some());
                let mode = played.unwrap_or_else(|| cx.settings.solo.mode.clone());
                Go::to_some(cx.home().map(|home| Records::new(home, &mode, cx).with_races()))
            }
            Some(Action::Settings) => Go::to(Preferences::default()),
            Some(Action::Quit) => Go::Back,
            None => Go::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        let window = canvas.area();
        let theme = cx.theme();
        let rows = rows(cx);
        canvas.outline.title("Snake");
        demo.draw_behind(canvas, cx, 0.35);
        let width = (window.w - 48.0).min(340.0);
        let left = if window.w < 700.0 { (window.w - width) / 2.0 } else { window.w * 0.08 };
        let shade = theme.backdrop.faded(if window.w < 700.0 { 0.55 } else { 0.86 });
        canvas.rect(Rect { w: left + width, ..window }, shade);
        canvas.gradient(Rect { x: left + width, w: 260.0, ..window }, shade, shade.faded(0.0));

        let height = Menu::height(canvas, &rows, width, &theme).min(window.h - 100.0);
        let unit = (width / LOGO.x).min((window.h - height - 50.0) / (LOGO.y + 1.5));
        let top = (window.h - 20.0 - height - (LOGO.y + 1.5) * unit) / 2.0;
        draw_logo(canvas, vec2(left, top), unit, &theme, cx.pulse());
        self.menu.draw(
            canvas,
            &rows,
            Rect::new(left, top + (LOGO.y + 1.5) * unit, width, height),
            &theme,
            cx,
        );
        if cx.device == Device::Keyboard {
            canvas.label(
                &t!(cx, "title-hint"),
                Rect::new(left, window.h - 30.0, window.w - left - 8.0, 24.0),
                theme.dim_pen(13.0),
            );
        }
    }
}

fn draw_logo(canvas: &mut Canvas, corner: Vec2, unit: f32, theme: &Theme, time: f32) {
    if theme.traits.plain {
        let pen = theme.pen(unit * 5.4).color(theme.accent);
        return canvas.text("SNAKE", corner + vec2(0.0, LOGO.y * unit / 2.0), pen);
    }
    for (number, strokes) in LETTERS.into_iter().enumerate() {
        let origin = vec2(0.6 + 3.5 * number as f32, 0.6 + 0.08 * (time * 2.0 - number as f32).sin());
        let place = |&point: &(f32, f32)| corner + (origin + Vec2::from(point)) * unit;
        let strokes: Vec<Vec<_>> = strokes.iter().map(|points| points.iter().map(place).collect()).collect();
        let color = theme.snake(number);
        for points in &strokes {
            canvas.stroke(points, unit * 0.5, color);
        }
        if let Some(&[.., neck, head]) = strokes.last().map(Vec::as_slice) {
            let ahead = (head - neck).normalize() * unit;
            canvas.disc(head, unit * 0.62, color);
            for eye in [-0.29, 0.29].map(|side| head + ahead * 0.12 + ahead.perp() * side) {
                canvas.disc(eye, unit * 0.24, Color::WHITE);
                canvas.disc(eye + ahead * 0.09, unit * 0.14, theme.backdrop);
            }
        }
    }
}
