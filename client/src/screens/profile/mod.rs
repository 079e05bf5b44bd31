//! The player's own page: medals, streak, totals, bests and recent games, beside a plot of their scores.

mod link;
mod plot;

pub(super) use link::LinkDevice;

use super::enquiry::{Enquiry, EnquiryAction};
use super::journey::medal_counts;
use super::replay_fetch::{Bookmark, ReplayFetch};
use super::wording::{age, game_text, stage_rules};
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::Canvas;
use snake_protocol::rules::{Goal, Tick};
use snake_protocol::wire::{OWN_PREFIX, PastGame, Profile, Question, ReplayId, ServerMessage};

/// The plot goes further back than the list.
const GAMES_LISTED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Enquiry(EnquiryAction),
    Plotted,
    Link,
    /// A line of the bests or of the recent games, and the replay behind it.
    Best(usize, Option<ReplayId>),
    Game(usize, Option<ReplayId>),
}

pub(super) struct YourPage {
    page: Page<Action>,
    enquiry: Enquiry,
    /// The mode that the player has chosen for the plot.
    plotted: String,
    fetch: ReplayFetch,
}

impl YourPage {
    pub(super) fn new(cx: &mut Context) -> Option<Self> {
        let enquiry = Enquiry::of_home(Question::Profile, cx)?;
        Some(Self { page: Page::default(), enquiry, plotted: String::new(), fetch: ReplayFetch::default() })
    }

    fn profile(&self) -> Option<&Profile> {
        match self.enquiry.answer()? {
            ServerMessage::Profile(profile) => Some(profile),
            _ => None,
        }
    }

    /// The mode `by` places from the one in the plot, among those of the recent games, the latest first.
    fn plotted_mode(&self, by: isize) -> String {
        let mut modes: Vec<String> = Vec::new();
        for game in self.profile().iter().flat_map(|profile| &profile.recent) {
            if goes_by_points(&game.mode) && !modes.contains(&game.mode) {
                modes.push(game.mode.clone());
            }
        }
        cycle(&modes, &cycle(&modes, &self.plotted, 0), by)
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = vec![Row::fact(t!(cx, "medals"), medal_counts(cx))];
        let profile = self.profile();
        if let Some(Profile { modes, streak, .. }) = profile {
            rows.push(Row::fact(
                t!(cx, "streak"),
                t!(cx, "streak-and-longest", count = streak.days, longest = streak.longest),
            ));
            let [games, wins, points] = modes.iter().fold([0_u64; 3], |[games, wins, points], mode| {
                let totals = mode.totals;
                [
                    games.saturating_add(totals.games),
                    wins.saturating_add(totals.wins),
                    points.saturating_add(totals.points),
                ]
            });
            rows.push(Row::note(t!(cx, "all-totals", games = games, wins = wins, points = points)));
            let plotted = self.plotted_mode(0);
            if !plotted.is_empty() {
                rows.push(Row::choice(Action::Plotted, t!(cx, "plot"), mode_name(&plotted, cx)));
            }
        }
        rows.extend(self.enquiry.rows(cx).into_iter().map(|row| row.map(Action::Enquiry)));
        rows.push(Row::button(Action::Link, t!(cx, "link-device")));
        if let Some(profile) = profile {
            rows.extend(list_rows(profile, cx));
        }
        rows
    }
}

/// Whether points say how well a game went. In a stage that goes by the clock or by moves, they do not.
fn goes_by_points(mode: &str) -> bool {
    stage_rules(mode).is_none_or(|rules| rules.goal == Some(Goal::Score))
}

fn mode_name(mode: &str, cx: &Context) -> String {
    if mode.starts_with(OWN_PREFIX) { t!(cx, "own-rules-played") } else { cx.lang.name("mode", mode) }
}

fn list_rows(profile: &Profile, cx: &Context) -> Vec<Row<Action>> {
    let mut rows = Vec::new();
    let bests = profile.modes.iter().filter(|record| record.totals.best > 0 && goes_by_points(&record.mode));
    for (line, record) in bests.enumerate() {
        let detail = t!(cx, "best-in-games", best = record.totals.best, count = record.totals.games);
        let row = Row::entry(Action::Best(line, record.replay), mode_name(&record.mode, cx), detail);
        rows.push(row.playable(record.replay.is_some()));
    }
    if !rows.is_empty() {
        rows.insert(0, Row::heading(t!(cx, "your-bests")));
    }
    rows.push(Row::heading(t!(cx, "recent-games")));
    for (line, game) in profile.recent.iter().enumerate().take(GAMES_LISTED) {
        let result = game_text(&game.mode, game.score, game.steps, game.won, cx);
        let row = Row::entry(Action::Game(line, game.replay), mode_name(&game.mode, cx), result);
        rows.push(row.with_aside(age(game.at, cx)).playable(game.replay.is_some()));
    }
    if profile.recent.is_empty() {
        rows.push(Row::note(t!(cx, "no-replays")));
    }
    rows
}

impl Screen for YourPage {
    fn state(&self) -> String {
        match self.profile() {
            Some(profile) => format!("your-page games={}", profile.recent.len()),
            None => "your-page".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Back => return Go::Back,
            Did::Use(Action::Enquiry(action), used) => self.enquiry.act(action, used, cx),
            Did::Use(Action::Plotted, Use::Step(by)) => self.plotted = self.plotted_mode(by),
            Did::Use(Action::Link, _) => match self.enquiry.server().map(|server| server.invite.clone()) {
                Some(server) => {
                    self.enquiry.rest();
                    return Go::to(LinkDevice::new(server, String::new()));
                }
                None => cx.notify(t!(cx, "link-needs-server")),
            },
            Did::Use(Action::Best(_, Some(id)) | Action::Game(_, Some(id)), _) => {
                self.fetch.start(self.enquiry.account(), Bookmark { id, from: Tick(0) }, cx);
            }
            Did::Use(Action::Best(..) | Action::Game(..), _) => cx.notify(t!(cx, "no-replay-kept")),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.enquiry.update(cx);
        self.fetch.update(cx)
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        self.enquiry.wake(cx);
        let layout = PageLayout::with_picture(canvas);
        let name = cx.typed_name(0).trim();
        let title = if name.is_empty() { t!(cx, "your-page") } else { name.to_owned() };
        self.page.draw(canvas, &title, &self.rows(cx), &layout, &cx.theme(), cx);
        let mode = self.plotted_mode(0);
        let recent = self.profile().map_or(&[][..], |profile| &profile.recent);
        let games: Vec<&PastGame> = recent.iter().rev().filter(|game| game.mode == mode).collect();
        plot::draw(canvas, layout.picture, &mode_name(&mode, cx), &games, cx);
    }
}
