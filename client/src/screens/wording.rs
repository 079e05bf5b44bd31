//! Results, goals and dates in words, for every screen that tells of them.

use crate::context::Context;
use crate::lang::t;
use snake_protocol::rules::{Goal, Medal, Rules, Stat, built_in_mode, journey};

/// The rules of a stage of the journey, if the mode is one.
pub(super) fn stage_rules(mode: &str) -> Option<&'static Rules> {
    journey().iter().find(|stage| stage.name == mode).map(|stage| &stage.rules)
}

/// What a team is called. Players count them from 1.
pub(super) fn team_name(team: u8, cx: &Context) -> String {
    t!(cx, "team", number = team.saturating_add(1))
}

/// How many foods solve a mode, if it is a puzzle that is played against par.
fn foods_to_solve(mode: &str) -> Option<u32> {
    let rules = built_in_mode(mode).or_else(|| stage_rules(mode))?;
    rules.status.contains(&Stat::Par).then_some(rules.foods_to_win.into())
}

/// A result in its mode's own terms. For a solved puzzle, `steps` are the moves beyond par.
pub(super) fn result_text(mode: &str, score: u32, steps: u32, cx: &Context) -> String {
    match foods_to_solve(mode) {
        None => t!(cx, "points", count = score),
        Some(needed) if score < needed => t!(cx, "result-foods", foods = score, needed = needed),
        Some(_) if steps == 0 => t!(cx, "result-par"),
        Some(_) => t!(cx, "result-over-par", moves = steps),
    }
}

/// How one of the player's games went. A stage is told by its medal and by what that goes by.
pub(super) fn game_text(mode: &str, score: u32, steps: u32, won: bool, cx: &Context) -> String {
    let result = result_text(mode, score, steps, cx);
    // A puzzle's steps are counted from its par, so they do not tell its medal.
    if foods_to_solve(mode).is_some() {
        return result;
    }
    let Some(rules) = stage_rules(mode) else {
        return if won { t!(cx, "result-won", points = result) } else { result };
    };
    let Some(figure) = rules.figure(score, steps, won) else { return t!(cx, "not-finished") };
    let text = figure_text(rules, figure, cx);
    match rules.medal(figure) {
        Some(medal) => format!("{}, {text}", medal_name(medal, cx)),
        None => text,
    }
}

/// What the messages and `--trace` call a medal.
pub(super) fn medal_id(medal: Medal) -> &'static str {
    match medal {
        Medal::Bronze => "bronze",
        Medal::Silver => "silver",
        Medal::Gold => "gold",
    }
}

pub(super) fn medal_name(medal: Medal, cx: &Context) -> String {
    cx.lang.name("medal", medal_id(medal))
}

/// The figure that a goal goes by: points, moves where there is no clock, or else seconds.
pub(super) fn figure_text(rules: &Rules, figure: u32, cx: &Context) -> String {
    let tenths = u64::from(figure) * u64::from(rules.step_us(0)) / 100_000;
    match rules.goal {
        Some(Goal::Score) => t!(cx, "points", count = figure),
        _ if rules.step_us(0) == 0 => t!(cx, "figure-moves", count = figure),
        _ if tenths.is_multiple_of(10) => t!(cx, "figure-seconds", whole = tenths / 10),
        _ => t!(cx, "figure-tenths", whole = tenths / 10, tenths = tenths % 10),
    }
}

/// A name in a list of results, marked if it is the player's own.
pub(super) fn listed_name(name: &str, is_own: bool, cx: &Context) -> String {
    if is_own { t!(cx, "entry-yours", name = name) } else { name.to_owned() }
}

/// The map that has been chosen for a mode, if any has.
pub(super) fn map_name(map: Option<&str>, cx: &Context) -> String {
    map.map_or_else(|| t!(cx, "no-map"), |map| cx.lang.name("map", map))
}

/// How long ago a time was, which needs no time zone.
pub(super) fn age(at: u64, cx: &Context) -> String {
    match cx.platform.date().saturating_sub(at) / 60 {
        0 => t!(cx, "ago-now"),
        minutes @ 1..60 => t!(cx, "ago-minutes", count = minutes),
        minutes @ 60..2880 => t!(cx, "ago-hours", count = minutes / 60),
        minutes => t!(cx, "ago-days", count = minutes / 1440),
    }
}

/// A date in days since 1970, written as 2026-12-29.
pub(super) fn date_text(day: u32) -> String {
    // A server could name any number, and no calendar needs more.
    let mut left = day.min(1_000_000);
    let (mut year, mut month) = (1970_u32, 1);
    loop {
        let is_leap_year = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u32::from(is_leap_year),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if left < length {
            return format!("{year}-{month:02}-{:02}", left + 1);
        }
        left -= length;
        year += month / 12;
        month = month % 12 + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::headless::Headless;

    #[test]
    fn a_puzzle_is_told_by_its_moves_against_par() {
        let cx = Context::new(Box::new(Headless::new(Default::default())));
        assert_eq!(result_text("puzzle", 6, 0, &cx), "solved at par");
        assert_eq!(result_text("puzzle", 6, 4, &cx), "solved in par + 4");
        assert_eq!(result_text("puzzle", 5, 20, &cx), "5 of 6 foods");
        assert_eq!(result_text("classic", 6, 20, &cx), "6 points");
    }

    #[test]
    fn a_stage_is_told_by_what_its_medals_go_by() {
        let cx = Context::new(Box::new(Headless::new(Default::default())));
        assert_eq!(game_text("journey-first-bite", 8, 100, true, &cx), "Silver, 19 s");
        assert_eq!(game_text("journey-first-bite", 3, 100, false, &cx), "Not won");
        assert_eq!(game_text("journey-fenced-in", 0, 10, false, &cx), "0 points");
        assert_eq!(game_text("journey-stepping-stones", 4, 2, true, &cx), "solved in par + 2");
        assert_eq!(game_text("levels", 12, 100, true, &cx), "won, 12 points");
    }

    #[test]
    fn dates_know_of_leap_years() {
        let dates = [0, 11_016, 20_818, 20_819, 47_541].map(date_text);
        assert_eq!(dates, ["1970-01-01", "2000-02-29", "2026-12-31", "2027-01-01", "2100-03-01"]);
    }
}
