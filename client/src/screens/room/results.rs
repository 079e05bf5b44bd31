//! The stage after a game: how it ended, and what to do next.

use super::command::Command;
use super::gathering::{go_back, ready_row, starts_in};
use super::invitation::{layout_with_picture, send_label};
use super::outcome::{Finishers, headline};
use super::own_results::OwnResults;
use super::podium::draw_podium;
use super::seating::seat_row;
use super::solo::is_stage;
use super::state::RoomState;
use super::stay::Stay;
use super::talk::Talk;
use crate::context::Context;
use crate::game_view::{GameFrame, cover_window};
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, MedalPicture, Page, Row};
use crate::paint::{Canvas, Theme, vec2};
use crate::screens::wording::{listed_name, team_name};
use snake_protocol::rules::{Format, Stat};
use snake_protocol::wire::{ClientMessage, Standing};

/// Beyond so many standings, only the local players' own are listed.
const MOST_STANDINGS: usize = 16;
/// Under a longer list than this the first button could be out of sight, so it goes above.
const SHORT_LIST: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Rematch,
    ToLobby,
    Do(Command),
}

#[derive(Default)]
pub(super) struct Results {
    page: Page<Action>,
}

impl Results {
    pub(super) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        state: &RoomState,
        cx: &mut Context,
    ) -> Option<Command> {
        if input.key() == Some("R") && stay.is_shortcut("R", cx) && can_rematch(stay) {
            stay.request(ClientMessage::Ready(!stay.is_ready()));
            return None;
        }
        match self.page.input(&rows(stay, state, cx), input, cx) {
            Did::Use(Action::Rematch, _) => stay.request(ClientMessage::Ready(!stay.is_ready())),
            Did::Use(Action::ToLobby, _) => {
                stay.request(ClientMessage::Configure(stay.session().roster().setup.clone()))
            }
            Did::Use(Action::Do(command), _) => return Some(command),
            Did::Back => return go_back(&mut self.page, Action::Do(Command::LEAVE), input, stay),
            Did::Nothing => {}
        }
        None
    }

    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stay: &Stay,
        state: &RoomState,
        theme: &Theme,
        cx: &Context,
    ) {
        let rows = rows(stay, state, cx);
        if let Some(award) = state.solo.award() {
            self.page.draw_dialog(canvas, &award.headline(cx), &rows, theme, cx);
            if let Some(medal) = award.medal {
                let title = self.page.dialog_title();
                for x in [title.x + 24.0, title.right() - 24.0] {
                    MedalPicture::won(medal).draw(canvas, vec2(x, title.center().y), 22.0, theme);
                }
            }
            return;
        }
        let title = headline(stay, cx);
        let Some(game) = stay.game().filter(|_| has_podium(stay)) else {
            return self.page.draw_dialog(canvas, &title, &rows, theme, cx);
        };
        cover_window(canvas, theme);
        let mut layout = layout_with_picture(canvas);
        // The button for talking is at the top right.
        layout.title.w = layout.title.w.min(canvas.area().w - layout.title.x - 54.0);
        self.page.draw(canvas, &title, &rows, &layout, theme, cx);
        draw_podium(canvas, layout.picture, standings(stay), Finishers::of(stay.session()).in_game(game), cx);
    }
}

fn standings(stay: &Stay) -> &[Standing] {
    stay.session().status().outcome.as_ref().map_or(&[], |outcome| &outcome.standings)
}

/// Whether the match is a cup or a timed game, which end on a podium.
fn has_podium(stay: &Stay) -> bool {
    let is_party = |game: GameFrame| game.view.rules.is_cup() || game.view.rules.format == Format::Timed;
    stay.game().is_some_and(is_party) && standings(stay).len() > 1
}

/// Who earned which title, and by what figure.
fn title_rows(stay: &Stay, game: GameFrame, cx: &Context) -> Vec<Row<Action>> {
    let mut rows = Vec::new();
    for title in &stay.session().party().titles {
        let arguments = [("value", title.value)].into_iter().collect();
        if let Some(feat) = cx.lang.find(&format!("feat-{}", title.feat.name()), &arguments) {
            rows.push(Row::warning(t!(cx, "title-earned", name = game.name(title.seat), feat = feat)));
        }
    }
    rows
}

/// Whether this player has a seat and, in a mode that needs one, a rival.
fn can_rematch(stay: &Stay) -> bool {
    stay.game().is_some_and(|game| {
        !game.mine.is_empty() && (game.has_rivals() || game.view.rules.format != Format::Rounds)
    })
}

fn rows(stay: &Stay, state: &RoomState, cx: &Context) -> Vec<Row<Action>> {
    let RoomState { own, solo, .. } = state;
    let Some(game) = stay.game() else { return Vec::new() };
    let commands = |rows: Vec<Row<Command>>| rows.into_iter().map(|row| row.map(Action::Do));
    let mut rows = match solo.award() {
        Some(award) => {
            let end = own.latest_death().filter(|_| !game.view.rules.respawns());
            let end = end.map(|own| Row::note(game.describe("death", own.death, cx)));
            end.into_iter().chain(commands(award.rows(&game.view.rules, stay, cx))).collect()
        }
        None => outcome_rows(stay, game, own, commands(solo.fact_rows(stay, cx)).collect(), cx),
    };
    rows.extend(commands(solo.button_rows(stay, cx)));
    if own.review(stay.session()).is_some() {
        rows.push(Row::button(Action::Do(Command::Review), t!(cx, "why")));
    }
    if stay.allows().company && stay.session().is_owner() {
        rows.push(Row::button(Action::ToLobby, t!(cx, "to-lobby")));
    }
    if Talk::needs_row(stay, cx) {
        rows.push(Row::button(Action::Do(Command::OpenTalk), t!(cx, "talk")));
    }
    rows.push(Row::button(Action::Do(Command::SaveClip), t!(cx, "clip-save-last")));
    if !is_stage(stay) {
        rows.push(Row::button(Action::Do(Command::ShowRecords), t!(cx, "records")));
    }
    rows.push(Row::button(Action::Do(Command::LEAVE), stay.venue.leave_label(cx)));
    rows
}

/// How the game went, with `more_facts` after its own, and the way to another.
fn outcome_rows(
    stay: &Stay,
    game: GameFrame,
    own: &OwnResults,
    more_facts: Vec<Row<Action>>,
    cx: &Context,
) -> Vec<Row<Action>> {
    let finishers = Finishers::of(stay.session());
    let game = finishers.in_game(game);
    let standings = standings(stay);
    let needs_rival = stay.allows().company && game.view.rules.format == Format::Rounds;
    let mut rows = match standings {
        [alone] if game.mine == [alone.seat] && needs_rival => {
            vec![Row::note(t!(cx, "rivals-left")), Row::fact(t!(cx, "your-score"), alone.score.to_string())]
        }
        [alone] if game.mine == [alone.seat] => lone_rows(alone, game, own, cx),
        _ => title_rows(stay, game, cx).into_iter().chain(standing_rows(standings, game, cx)).collect(),
    };
    rows.extend(more_facts);
    if own.has_new_best() {
        rows.push(Row::warning(t!(cx, "new-best")));
    }
    if let Some(verdict) = own.rankings().verdict(game.mine, cx) {
        rows.push(Row::note(verdict));
    }
    if own.saving_fails() {
        rows.push(Row::warning(t!(cx, "not-saved")));
    }
    let place = if standings.len() > SHORT_LIST || has_podium(stay) { 0 } else { rows.len() };
    rows.splice(place..place, next_game_rows(stay, cx));
    rows
}

/// The way to another game, or what is missing for one.
fn next_game_rows(stay: &Stay, cx: &Context) -> Vec<Row<Action>> {
    let mut rows = Vec::new();
    if let Some(warning) = starts_in(stay, cx) {
        rows.push(Row::warning(warning));
    }
    if stay.allows().restart {
        rows.push(Row::primary(Action::Do(Command::RESTART), t!(cx, "play-again")));
    } else if can_rematch(stay) {
        rows.push(ready_row(Action::Rematch, t!(cx, "rematch"), stay, cx));
    } else if let Some(row) = seat_row(stay, cx) {
        rows.push(row.map(Action::Do));
    } else if !stay.session().seats().is_empty() {
        rows.push(Row::note(t!(cx, "needs-rival")));
        rows.push(Row::entry(Action::Do(Command::SendInvite), send_label(cx), stay.code()));
    }
    rows
}

fn standing_rows(standings: &[Standing], game: GameFrame, cx: &Context) -> Vec<Row<Action>> {
    let by_rounds = game.view.rules.format == Format::Rounds && !game.view.rules.is_cup();
    let mut rows = Vec::new();
    for (rank, standing) in standings.iter().enumerate() {
        let Some(player) = game.roster.player(standing.seat) else { continue };
        if rank >= MOST_STANDINGS && !game.mine.contains(&standing.seat) {
            continue;
        }
        let mut figure = if by_rounds {
            t!(cx, "rounds-won", count = standing.wins)
        } else {
            t!(cx, "points", count = standing.score)
        };
        if let Some(team) = player.team {
            figure = format!("{} · {figure}", team_name(team, cx));
        }
        let name = listed_name(&player.name, game.mine == [standing.seat], cx);
        rows.push(Row::fact(name, figure).with_skin(game.skin(standing.seat, &game.theme(cx))));
    }
    if standings.len() > MOST_STANDINGS && standings.len() > rows.len() {
        rows.push(Row::note(t!(cx, "more-players", count = standings.len() - rows.len())));
    }
    // A match is won by rounds, but ranks by its score.
    if by_rounds && let Some(own) = standings.iter().find(|standing| game.mine == [standing.seat]) {
        rows.push(Row::fact(t!(cx, "your-score"), own.score.to_string()));
    }
    rows
}

/// What a lone player's game came to: how it ended, and the figures that its mode is about.
fn lone_rows(standing: &Standing, game: GameFrame, own: &OwnResults, cx: &Context) -> Vec<Row<Action>> {
    let rules = &game.view.rules;
    let shows = |stat| rules.status.contains(&stat);
    let mut rows = Vec::new();
    if let Some(own) = own.latest_death() {
        rows.push(Row::note(game.describe("death", own.death, cx)));
    }
    if !shows(Stat::Food) {
        rows.push(Row::fact(t!(cx, "stat-score"), standing.score.to_string()));
    }
    if shows(Stat::Level) {
        rows.push(Row::fact(t!(cx, "stat-level"), rules.level(standing.foods).to_string()));
    }
    if shows(Stat::Food) || standing.foods != standing.score {
        let food = match rules.foods_to_win {
            0 => standing.foods.to_string(),
            needed => format!("{}/{needed}", standing.foods),
        };
        rows.push(Row::fact(t!(cx, "stat-food"), food));
    }
    if !shows(Stat::Par) {
        rows.push(Row::fact(t!(cx, "stat-length"), standing.length.to_string()));
    }
    rows.push(Row::fact(t!(cx, "stat-moves"), standing.steps.to_string()));
    if let Some(par) = game.view.par {
        rows.push(Row::fact(t!(cx, "par-explained"), par.to_string()));
    }
    rows
}
