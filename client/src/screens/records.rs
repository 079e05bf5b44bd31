//! A server's leaderboards, and the replays of the player's own games there.

use super::choices::Choices;
use super::replay::{ReplayFile, ReplayViewer};
use super::{Demo, Go, Screen};
use crate::context::{Account, Context};
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::Canvas;
use snake_protocol::rules::Tick;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Entry, Leaderboard, Question, ReplayId, ReplayInfo, ServerMessage};
use snake_session::net::Query;
use snake_session::{Failure, Playback};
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

/// A replay, and the tick at which to begin watching it.
#[derive(Clone, Copy, PartialEq)]
struct Bookmark {
    id: ReplayId,
    from: Tick,
}

struct Download {
    query: Query,
    bookmark: Bookmark,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    List,
    Mode,
    /// A line, and the replay behind it.
    Line(usize, Option<Bookmark>),
}

pub(super) struct Records {
    page: Page<Action>,
    account: Account,
    list: List,
    mode: String,
    /// When to ask the server for the list that is chosen.
    ask_at: Option<Moment>,
    query: Option<Query>,
    reply: Option<Result<ServerMessage, Failure>>,
    download: Option<Download>,
}

impl Records {
    pub(super) fn new(account: Account, mode: &str, cx: &Context) -> Self {
        // Only the presets are ranked.
        let mode = cycle(&Choices::default().modes, &mode.to_owned(), 0);
        let ask_at = Some(cx.now);
        Self {
            page: Page::default(),
            account,
            list: List::AllTime,
            mode,
            ask_at,
            query: None,
            reply: None,
            download: None,
        }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let list = match self.list {
            List::AllTime => t!(cx, "list-all-time"),
            List::Week => t!(cx, "list-week"),
            List::Programs => t!(cx, "list-programs"),
            List::Replays => t!(cx, "list-replays"),
        };
        let mut rows = vec![Row::choice(Action::List, t!(cx, "list"), list)];
        if self.list != List::Replays {
            rows.push(Row::choice(Action::Mode, t!(cx, "setup-mode"), cx.lang.name("mode", &self.mode)));
        }
        match &self.reply {
            Some(Ok(ServerMessage::Leaderboard(board))) => rows.extend(self.score_rows(board, cx)),
            Some(Ok(ServerMessage::Replays(replays))) if replays.is_empty() => {
                rows.push(Row::note(t!(cx, "no-replays")))
            }
            Some(Ok(ServerMessage::Replays(replays))) => {
                rows.extend(replays.iter().enumerate().map(|line| replay_row(line, cx)))
            }
            Some(Err(failure)) => rows.push(Row::warning(cx.explain(failure))),
            _ => rows.push(Row::note(t!(cx, "loading"))),
        }
        rows
    }

    fn score_rows(&self, board: &Leaderboard, cx: &Context) -> Vec<Row<Action>> {
        let yours = board.yours.filter(|_| self.list != List::Programs);
        let totals = yours.map(|it| {
            t!(cx, "your-totals", best = it.best, games = it.games, wins = it.wins, points = it.points)
        });
        let entries = if self.list == List::Week { &board.week } else { &board.all_time };
        let row = |(rank, entry): (usize, &Entry)| {
            let name = if entry.yours {
                t!(cx, "entry-yours", name = entry.name.as_str())
            } else {
                entry.name.clone()
            };
            let action = Action::Line(rank, entry.replay.map(|id| Bookmark { id, from: entry.from_tick }));
            Row::entry(
                action,
                format!("{}.  {name}", rank + 1),
                format!("{}  ·  {}", t!(cx, "points", count = entry.score), age(entry.at, cx)),
            )
        };
        let note = if entries.is_empty() { t!(cx, "no-scores") } else { t!(cx, "scores-note") };
        let mut rows = Vec::new();
        if let Some(totals) = totals {
            rows.push(Row::note(totals));
        }
        rows.extend(entries.iter().enumerate().map(row));
        rows.push(Row::note(note));
        rows
    }
}

fn replay_row((line, replay): (usize, &ReplayInfo), cx: &Context) -> Row<Action> {
    let detail = format!("{}  ·  {}:{:02}", age(replay.at, cx), replay.seconds / 60, replay.seconds % 60);
    Row::entry(
        Action::Line(line, Some(Bookmark { id: replay.id, from: Tick(0) })),
        cx.lang.name("mode", &replay.mode),
        detail,
    )
}

/// How long ago a time was, which needs no time zone.
fn age(at: u64, cx: &Context) -> String {
    match cx.platform.date().saturating_sub(at) / 60 {
        0 => t!(cx, "ago-now"),
        minutes @ 1..60 => t!(cx, "ago-minutes", count = minutes),
        minutes @ 60..2880 => t!(cx, "ago-hours", count = minutes / 60),
        minutes => t!(cx, "ago-days", count = minutes / 1440),
    }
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
                    _ => self.mode = cycle(&Choices::default().modes, &self.mode, by),
                }
                self.ask_at = Some(cx.now + SETTLE);
                self.query = None;
                self.reply = None;
            }
            Did::Use(Action::Line(_, Some(bookmark)), _) => {
                self.download =
                    Some(Download { query: cx.ask(&self.account, Question::Replay(bookmark.id)), bookmark });
            }
            Did::Use(..) => cx.notify(t!(cx, "no-replay-kept")),
            Did::Nothing => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if self.ask_at.is_some_and(|due| cx.now >= due) {
            self.ask_at = None;
            let scores =
                Question::Leaderboard { mode: self.mode.clone(), programs: self.list == List::Programs };
            self.query = Some(
                cx.ask(&self.account, if self.list == List::Replays { Question::Replays } else { scores }),
            );
        }
        if let Some(reply) = self.query.as_mut().and_then(Query::poll) {
            self.query = None;
            self.reply = Some(reply);
        }
        let Some(download) = &mut self.download else { return Go::Stay };
        let Some(reply) = download.query.poll() else { return Go::Stay };
        let Bookmark { id, from } = download.bookmark;
        self.download = None;
        match reply {
            Ok(ServerMessage::Replay(bytes)) => match Playback::open(&bytes) {
                Ok(mut playback) => {
                    playback.seek(playback.frame_of(from));
                    return Go::to(ReplayViewer::new(playback, Some(ReplayFile { id, bytes })));
                }
                Err(fault) => cx.notify(t!(cx, "replay-unreadable", cause = fault.to_string())),
            },
            Ok(_) => cx.notify(t!(cx, "no-replay-kept")),
            Err(failure) => cx.notify(cx.explain(&failure)),
        }
        Go::Stay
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
