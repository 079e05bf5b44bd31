//! The stage between two rounds of a cup: the table, and what comes next or the vote on it.

use super::{leg_name, match_point, table};
use crate::context::Context;
use crate::game_view::cover_window;
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::menu::{Menu, Row};
use crate::paint::{Canvas, Rect, Theme};
use crate::screens::room::command::Command;
use crate::screens::room::outcome::headline;
use crate::screens::room::stay::Stay;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Cup};
use std::time::Duration;

/// How long the bars take to grow.
const GROWTH_TIME: Duration = Duration::from_millis(700);
const WIDEST: f32 = 860.0;
const HEADER: f32 = 68.0;
/// The room at the top right that the room's buttons take.
const BUTTONS: f32 = 96.0;

pub(in crate::screens::room) struct Interval {
    /// A row's action is the number of its candidate.
    menu: Menu<u8>,
    began: Moment,
}

impl Interval {
    pub(in crate::screens::room) fn new(now: Moment) -> Self {
        Self { menu: Menu::default(), began: now }
    }

    pub(in crate::screens::room) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        cx: &mut Context,
    ) -> Option<Command> {
        if input.nav() == Some(Nav::Back) {
            return Some(Command::OpenMenu);
        }
        let rows = rows(stay.session().party().cup.as_ref()?, stay, cx);
        let (candidate, _) = self.menu.input(&rows, input, cx)?;
        stay.request(ClientMessage::Vote(candidate));
        None
    }

    pub(in crate::screens::room) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stay: &Stay,
        theme: &Theme,
        cx: &Context,
    ) {
        let (Some(game), Some(cup)) = (stay.game(), &stay.session().party().cup) else { return };
        let window = canvas.area();
        cover_window(canvas, theme);
        let width = (window.w - 28.0).min(WIDEST);
        let rows = rows(cup, stay, cx);
        let is_wide = window.w > window.h;
        let rows_width = if is_wide { (width * 0.34).floor() } else { width };
        let rows_height = Menu::height(canvas, &rows, rows_width, theme);
        let wanted = if is_wide {
            table::height(cup).max(rows_height)
        } else {
            table::height(cup) + rows_height + 8.0
        };
        let height = (HEADER + wanted).min(window.h - 14.0);
        let sheet = Rect::new((window.w - width) / 2.0, ((window.h - height) * 0.4).floor(), width, height);

        let title = Rect { w: sheet.w.min(window.w - BUTTONS - sheet.x), h: 40.0, ..sheet };
        let headline = headline(stay, cx);
        canvas.outline.title(&headline);
        canvas.unspoken(|canvas| {
            canvas.label(&headline, title, theme.pen(26.0));
        });
        let round = stay.session().status().round;
        let (line, color) = match match_point(cup, game, cx) {
            Some(call) => (call, theme.gold),
            None => (t!(cx, "cup-progress", round = round, target = cup.target), theme.dim),
        };
        canvas.label(&line, Rect { y: title.bottom(), h: 22.0, ..sheet }, theme.pen(16.0).color(color));

        let body = Rect { y: sheet.y + HEADER, h: sheet.h - HEADER, ..sheet };
        let (table_area, rows_area) = if is_wide {
            (
                Rect { w: body.w - rows_width - 16.0, ..body },
                Rect { x: body.right() - rows_width, w: rows_width, ..body },
            )
        } else {
            (
                Rect { h: body.h - rows_height - 8.0, ..body },
                Rect { y: body.bottom() - rows_height, h: rows_height, ..body },
            )
        };
        let growth = if cx.settings.reduced_motion {
            1.0
        } else {
            cx.now.since(self.began).div_duration_f32(GROWTH_TIME).min(1.0)
        };
        table::draw(canvas, table_area, cup, game, growth, cx);
        self.menu.draw(canvas, &rows, rows_area, theme, cx);
    }
}

fn rows(cup: &Cup, stay: &Stay, cx: &Context) -> Vec<Row<u8>> {
    let session = stay.session();
    let seconds = session.time_left().unwrap_or_default().as_secs_f64().ceil();
    if let [only] = &cup.next[..] {
        let mut rows = vec![
            Row::heading(t!(cx, "next-in", seconds = seconds)),
            Row::fact(leg_name(&only.leg, cx), String::new()),
        ];
        rows.extend(cx.lang.about("leg", &only.leg.mode).map(Row::note));
        return rows;
    }
    let mut rows = vec![Row::heading(t!(cx, "vote-in", seconds = seconds))];
    for (number, candidate) in (0..=u8::MAX).zip(&cup.next) {
        let count = candidate.votes.len();
        let is_mine = session.seats().iter().any(|seat| candidate.votes.contains(seat));
        let votes = if is_mine { t!(cx, "votes-with-yours", count = count) } else { count.to_string() };
        let name = leg_name(&candidate.leg, cx);
        rows.push(if session.seats().is_empty() {
            Row::fact(name, votes)
        } else {
            Row::entry(number, name, votes)
        });
    }
    rows
}
