//! The daily game: today's board, the player's streak, and the list, any of whose games can be raced.

use super::enquiry::{Enquiry, EnquiryAction};
use super::play::solo_setup;
use super::room::RoomScreen;
use super::setup_rows::name_row;
use super::standing::{share_daily, standing_rows};
use super::wording::{date_text, listed_name};
use super::{Demo, Go, Preview, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use};
use crate::paint::{Canvas, Rect};
use snake_protocol::rules::DAILY_MODE;
use snake_protocol::wire::{Daily, Entry, Question, ServerMessage, Setup};
use snake_room::calendar::DAY_SECONDS;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Share,
    Enquiry(EnquiryAction),
    Name,
    /// A line of the list.
    Race(usize),
}

pub(super) struct DailyGame {
    page: Page<Action>,
    enquiry: Enquiry,
    preview: Setup,
}

impl DailyGame {
    pub(super) fn new(cx: &mut Context) -> Option<Self> {
        let enquiry = Enquiry::of_server(Question::Daily, cx)?;
        Some(Self { page: Page::default(), enquiry, preview: solo_setup(DAILY_MODE) })
    }

    fn daily(&self) -> Option<&Daily> {
        match self.enquiry.answer()? {
            ServerMessage::Daily(daily) => Some(daily),
            _ => None,
        }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let has_played = self.daily().is_some_and(|daily| daily.yours.is_some());
        let play = if has_played { t!(cx, "race-your-best") } else { t!(cx, "daily-play") };
        let mut rows = vec![Row::primary(Action::Play, play)];
        if let Some(daily) = self.daily() {
            rows.extend(self.own_rows(daily, cx));
        }
        rows.extend(self.enquiry.rows(cx).into_iter().map(|row| row.map(Action::Enquiry)));
        if self.enquiry.is_on_device() {
            rows.push(Row::note(t!(cx, "daily-unranked")));
        } else if let Some(daily) = self.daily() {
            rows.push(name_row(Action::Name, 0, cx));
            rows.push(Row::heading(t!(cx, "list-today")));
            rows.extend(daily.entries.iter().enumerate().map(|(line, entry)| entry_row(line, entry, cx)));
            rows.push(Row::note(if daily.entries.is_empty() {
                t!(cx, "daily-empty")
            } else {
                t!(cx, "race-note")
            }));
        }
        rows
    }

    fn own_rows(&self, daily: &Daily, cx: &Context) -> Vec<Row<Action>> {
        let minutes_left = (DAY_SECONDS - cx.platform.date() % DAY_SECONDS) / 60;
        let left = t!(cx, "daily-left", hours = minutes_left / 60, minutes = minutes_left % 60);
        let mut rows = vec![Row::fact(date_text(daily.day), left)];
        rows.extend(standing_rows(daily, self.enquiry.account(), cx));
        if daily.yours.is_some() {
            rows.push(Row::button(Action::Share, t!(cx, "share-result")));
        }
        rows
    }

    /// Starts today's game, against the ghost of a line of the list or else of the player's own best.
    fn play(&mut self, line: Option<usize>, cx: &mut Context) -> Go {
        let rival = line.and_then(|line| self.daily()?.entries.get(line)).cloned();
        if rival.as_ref().is_some_and(|entry| entry.replay.is_none()) {
            cx.notify(t!(cx, "no-ghost"));
            return Go::Stay;
        }
        self.enquiry.rest();
        let room = RoomScreen::alone(DAILY_MODE, self.enquiry.account().clone(), cx);
        Go::to(match rival {
            Some(entry) => room.racing(&entry),
            None => room,
        })
    }
}

fn entry_row(line: usize, entry: &Entry, cx: &Context) -> Row<Action> {
    let name = listed_name(&entry.name, entry.yours, cx);
    let score = t!(cx, "points", count = entry.score);
    Row::entry(Action::Race(line), format!("{}.  {name}", line + 1), score).playable(entry.replay.is_some())
}

impl Screen for DailyGame {
    fn state(&self) -> String {
        match self.daily() {
            Some(daily) => format!("daily players={} streak={}", daily.players, daily.streak.days),
            None => "daily".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Back => return Go::Back,
            Did::Use(Action::Play, _) => return self.play(None, cx),
            Did::Use(Action::Race(line), _) => return self.play(Some(line), cx),
            Did::Use(Action::Share, _) => {
                if let Some(daily) = self.daily() {
                    share_daily(daily, self.enquiry.account(), cx);
                }
            }
            Did::Use(Action::Enquiry(action), used) => self.enquiry.act(action, used, cx),
            Did::Use(Action::Name, Use::Edit(name)) => cx.set_name(0, name),
            Did::Use(Action::Name, _) => self.page.menu.focus_on(Action::Play),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.enquiry.update(cx);
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        self.enquiry.wake(cx);
        let layout = PageLayout::with_picture(canvas);
        let mut picture = layout.picture;
        if picture.x > layout.rows.x {
            picture.h = (picture.h - 64.0).min(picture.w * 0.78);
            let about = cx.lang.about("about", DAILY_MODE).unwrap_or_default();
            canvas.paragraph(
                &about,
                Rect { y: picture.bottom() + 10.0, ..picture },
                cx.theme().dim_pen(15.0).centred(),
            );
        }
        demo.draw_preview(canvas, picture, cx);
        self.page.draw(canvas, &cx.lang.name("mode", DAILY_MODE), &self.rows(cx), &layout, &cx.theme(), cx);
    }

    fn preview(&self) -> Preview<'_> {
        Preview { setup: Some(&self.preview) }
    }
}
