//! A server's leaderboards, and the replays of the player's own games there.

use super::replay_fetch::{Bookmark, ReplayFetch};
use super::room::{RoomScreen, has_ghosts};
use super::wording::{age, game_text, listed_name, result_text};
use super::{Demo, Go, Screen};
use crate::asking::Asking;
use crate::context::{Account, Context};
use crate::in_place::InPlace;
use crate::input::Input;
use crate::lang::{clock_text, t};
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::Canvas;
use snake_protocol::rules::{DAILY_MODE, Tick, built_in_modes};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Leaderboard, Question, ReplayInfo, ReplayScore, ServerMessage};
use snake_session::Failure;
use std::time::Duration;

/// Someone who runs through the modes shouldn't open a connection for each.
const SETTLE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
enum List {
    AllTime,
    Week,
    Programs,
    Replays,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    List,
    Mode,
    Source,
    Purpose,
    Password,
    /// A line, and the replay behind it.
    Line(usize, Option<Bookmark>),
}

pub(super) struct Records {
    page: Page<Action>,
    account: Account,
    /// In a browser, the other of the server and this device.
    other: Option<Account>,
    /// Whether the player has chosen between them. Until then, this device stands in for a silent server.
    has_chosen: bool,
    list: List,
    mode: String,
    /// When to ask the server for the list that is chosen.
    ask_at: Option<Moment>,
    query: Asking,
    reply: Option<Result<ServerMessage, Failure>>,
    /// The scores for the list of replays are asked for apart from it, since an older server has none to give.
    scores_query: Asking,
    replay_scores: Vec<ReplayScore>,
    fetch: ReplayFetch,
    /// Whether choosing a score races its ghost. There is no such choice over a room, which holds the player's place.
    races: Option<bool>,
}

impl Records {
    pub(super) fn new(account: Account, mode: &str, cx: &Context) -> Self {
        let device = cx.platform.in_place().map(|_| cx.account(InPlace::address()));
        Self {
            page: Page::default(),
            other: device.filter(|device| *device != account),
            has_chosen: false,
            account,
            list: List::AllTime,
            mode: cycle(&ranked_modes(), &mode.to_owned(), 0),
            ask_at: Some(cx.now),
            query: Asking::default(),
            reply: None,
            scores_query: Asking::default(),
            replay_scores: Vec::new(),
            fetch: ReplayFetch::default(),
            races: None,
        }
    }

    /// The same screen, from which a game against a ghost can be started.
    pub(super) fn with_races(self) -> Self {
        Self { races: Some(false), ..self }
    }

    /// Whether a score is raced, if those of the list on show can be. The daily game's board changes with the date.
    fn races(&self) -> Option<bool> {
        let is_same_board =
            self.list == List::Week || (self.list == List::AllTime && self.mode != DAILY_MODE);
        self.races.filter(|_| is_same_board && has_ghosts(&self.mode))
    }

    fn race(&self, line: usize, cx: &mut Context) -> Go {
        let Some(Ok(ServerMessage::Leaderboard(board))) = &self.reply else { return Go::Stay };
        let entries = if self.list == List::Week { &board.week } else { &board.all_time };
        Go::to_some(
            entries
                .get(line)
                .map(|entry| RoomScreen::alone(&self.mode, self.account.clone(), cx).racing(entry)),
        )
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let list = match self.list {
            List::AllTime => t!(cx, "list-all-time"),
            List::Week if self.mode == DAILY_MODE => t!(cx, "list-today"),
            List::Week => t!(cx, "list-week"),
            List::Programs => t!(cx, "list-programs"),
            List::Replays => t!(cx, "list-replays"),
        };
        let mut rows = vec![Row::choice(Action::List, t!(cx, "list"), list)];
        if self.list != List::Replays {
            rows.push(Row::choice(Action::Mode, t!(cx, "setup-mode"), cx.lang.name("mode", &self.mode)));
        }
        if self.other.is_some() {
            let is_device = self.account.is_on_device();
            let source = if is_device { t!(cx, "kept-on-device") } else { t!(cx, "kept-on-server") };
            rows.push(Row::choice(Action::Source, t!(cx, "kept"), source));
        }
        if let Some(races) = self.races() {
            let purpose = if races { t!(cx, "choosing-races") } else { t!(cx, "choosing-watches") };
            rows.push(Row::choice(Action::Purpose, t!(cx, "on-choosing"), purpose));
        }
        match &self.reply {
            Some(Ok(ServerMessage::Leaderboard(board))) => rows.extend(self.score_rows(board, cx)),
            Some(Ok(ServerMessage::Replays(replays))) if replays.is_empty() => {
                rows.push(Row::note(t!(cx, "no-replays")))
            }
            Some(Ok(ServerMessage::Replays(replays))) => rows
                .extend(replays.iter().enumerate().map(|(line, replay)| self.replay_row(line, replay, cx))),
            Some(Err(failure)) => {
                rows.push(Row::warning(cx.explain(failure)));
                if failure.wants_password() {
                    rows.push(Row::password(Action::Password, &self.account.invite, cx));
                }
            }
            _ => rows.push(Row::note(t!(cx, "loading"))),
        }
        rows
    }

    fn score_rows(&self, board: &Leaderboard, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = Vec::new();
        if let Some(own) = board.yours
            && self.list != List::Programs
        {
            let totals = t!(
                cx,
                "your-totals",
                best = own.best,
                games = own.games,
                wins = own.wins,
                points = own.points
            );
            rows.push(Row::note(totals));
        }
        let entries = if self.list == List::Week { &board.week } else { &board.all_time };
        for (line, entry) in entries.iter().enumerate() {
            let name = listed_name(&entry.name, entry.yours, cx);
            let bookmark = entry.replay.map(|id| Bookmark { id, from: entry.from_tick });
            let result = result_text(&self.mode, entry.score, entry.steps, cx);
            let row = self.line(line, bookmark, format!("{}.  {name}", line + 1), result, cx);
            rows.push(row.with_aside(age(entry.at, cx)));
        }
        rows.push(Row::note(match self.races() {
            _ if entries.is_empty() => t!(cx, "no-scores"),
            Some(true) => t!(cx, "race-note"),
            _ => t!(cx, "scores-note"),
        }));
        rows
    }

    fn replay_row(&self, line: usize, replay: &ReplayInfo, cx: &Context) -> Row<Action> {
        let summary = match self.replay_scores.iter().find(|score| score.id == replay.id) {
            Some(&ReplayScore { score, steps, won, .. }) => game_text(&replay.mode, score, steps, won, cx),
            None => clock_text(replay.seconds.into()),
        };
        let bookmark = Bookmark { id: replay.id, from: Tick(0) };
        self.line(line, Some(bookmark), cx.lang.name("mode", &replay.mode), summary, cx)
            .with_aside(age(replay.at, cx))
    }

    /// A line of either list, which says so while its replay is being fetched.
    fn line(
        &self,
        line: usize,
        bookmark: Option<Bookmark>,
        label: String,
        detail: String,
        cx: &Context,
    ) -> Row<Action> {
        let detail = if self.fetch.is_fetching(bookmark) { t!(cx, "loading") } else { detail };
        Row::entry(Action::Line(line, bookmark), label, detail).playable(bookmark.is_some())
    }

    fn switch_source(&mut self, cx: &Context) {
        if let Some(other) = &mut self.other {
            std::mem::swap(&mut self.account, other);
            self.has_chosen = true;
            self.reply = None;
            self.ask(cx);
        }
    }

    fn ask(&mut self, cx: &Context) {
        if self.list == List::Replays {
            self.query = cx.ask(&self.account, Question::Replays);
            self.scores_query = cx.ask(&self.account, Question::ReplayScores);
        } else {
            let question =
                Question::Leaderboard { mode: self.mode.clone(), programs: self.list == List::Programs };
            self.query = cx.ask(&self.account, question);
        }
    }
}

/// Only the presets have leaderboards.
fn ranked_modes() -> Vec<String> {
    built_in_modes().iter().map(|&(name, _)| name.to_owned()).collect()
}

impl Screen for Records {
    fn state(&self) -> String {
        match &self.reply {
            Some(Ok(ServerMessage::Leaderboard(board))) => format!("records scores={}", board.all_time.len()),
            Some(Ok(ServerMessage::Replays(replays))) => format!("records replays={}", replays.len()),
            _ => "records".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Back => return Go::Back,
            Did::Use(action @ (Action::List | Action::Mode), Use::Step(by)) => {
                match action {
                    Action::List => {
                        self.list =
                            cycle(&[List::AllTime, List::Week, List::Replays, List::Programs], &self.list, by)
                    }
                    _ => self.mode = cycle(&ranked_modes(), &self.mode, by),
                }
                self.ask_at = Some(cx.now + SETTLE);
                self.query = Asking::default();
                self.reply = None;
            }
            Did::Use(Action::Password, Use::Edit(text)) => cx.passwords.set(&self.account.invite, text),
            Did::Use(Action::Password, _) => self.ask(cx),
            Did::Use(Action::Source, _) => self.switch_source(cx),
            Did::Use(Action::Purpose, _) => self.races = self.races.map(|races| !races),
            Did::Use(Action::Line(line, Some(_)), _) if self.races() == Some(true) => {
                return self.race(line, cx);
            }
            Did::Use(Action::Line(_, Some(bookmark)), _) => self.fetch.start(&self.account, bookmark, cx),
            Did::Use(..) => cx.notify(t!(cx, "no-replay-kept")),
            Did::Nothing => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if self.ask_at.is_some_and(|due| cx.now >= due) {
            self.ask_at = None;
            self.ask(cx);
        }
        if let Some(Ok(ServerMessage::ReplayScores(scores))) = self.scores_query.poll(&mut cx.passwords) {
            self.replay_scores = scores;
        }
        if let Some(reply) = self.query.poll(&mut cx.passwords) {
            let is_silent = reply.as_ref().is_err_and(|failure| failure.reason().is_none());
            if reply.as_ref().is_err_and(Failure::wants_password) {
                self.page.menu.focus_on(Action::Password);
            }
            self.reply = Some(reply);
            if is_silent && !self.has_chosen {
                self.switch_source(cx);
            }
        }
        self.fetch.update(cx)
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.9);
        self.page.draw(
            canvas,
            &t!(cx, "records"),
            &self.rows(cx),
            &PageLayout::plain(canvas),
            &cx.theme(),
            cx,
        );
    }
}
