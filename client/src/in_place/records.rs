//! The bests, totals and list of replays of one device.
//!
//! They are stored as JSON, so a new field needs `#[serde(default)]`.

use super::history::History;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{DAILY_MODE, Tick};
use snake_protocol::wire::{
    Daily, Entry, Leaderboard, ModeRecord, Placing, Profile, ReplayId, ReplayInfo, ReplayScore, Totals,
};
use snake_room::calendar::{day, week};
use snake_room::records::GameResult;
use std::cmp::Reverse;

/// So many of the latest replays are kept, and those of the bests besides.
const LATEST_REPLAYS: usize = 30;
/// Browsers give a site about five million characters, and the replay under way needs room too.
const MOST_REPLAY_BYTES: usize = 1_500_000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Records {
    /// For each mode and player, the best ever and the best of this week, or of today in the daily game.
    bests: Vec<Best>,
    /// Those of the first player.
    totals: Vec<ModeTotals>,
    /// The oldest first.
    replays: Vec<KeptReplay>,
    /// The best result in the replay that is under way.
    pending: Option<Score>,
    #[serde(default)]
    history: History,
}

#[derive(Clone, Serialize, Deserialize)]
struct Best {
    mode: String,
    slot: u8,
    name: String,
    /// Whether it is the best of its week, or in the daily game of its date, and not of all time.
    is_weekly: bool,
    score: Score,
    at: u64,
    from_tick: u32,
    /// The date of a daily game.
    #[serde(default)]
    day: Option<u32>,
}

impl Best {
    /// Whether it is of the week, or in the daily game of the day, that a date is in.
    fn is_current(&self, date: u64) -> bool {
        match self.day {
            Some(own) => own == day(date),
            None => week(self.at) == week(date),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Score {
    points: u32,
    steps: u32,
    won: bool,
    replay: Option<u64>,
}

impl Score {
    /// Greater is better. Fewer steps break a tie.
    fn rank(self) -> (u32, Reverse<u32>) {
        (self.points, Reverse(self.steps))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct ModeTotals {
    mode: String,
    games: u64,
    wins: u64,
    points: u64,
}

#[derive(Serialize, Deserialize)]
struct KeptReplay {
    id: u64,
    mode: String,
    at: u64,
    seconds: u32,
    size: usize,
    score: Option<Score>,
}

fn keep_better(kept: &mut Option<Score>, new: Score) {
    if kept.is_none_or(|kept| kept.replay != new.replay || new.rank() > kept.rank()) {
        *kept = Some(new);
    }
}

impl Records {
    /// Adds a result, and returns whether it is the player's best.
    pub(super) fn add_result(&mut self, result: &GameResult, date: u64) -> bool {
        let replay = result.replay.map(|id| id.0);
        let score = Score { points: result.score, steps: result.steps, won: result.won, replay };
        match self.replays.iter_mut().find(|kept| Some(kept.id) == replay) {
            Some(kept) => keep_better(&mut kept.score, score),
            None => keep_better(&mut self.pending, score),
        }
        if result.slot == 0 {
            self.add_to_totals(&result.mode, score);
            self.history.add(result, date);
        }
        self.rename(result.slot, &result.name);
        if !result.ranked || result.score == 0 {
            return false;
        }
        let best = Best {
            mode: result.mode.clone(),
            slot: result.slot,
            name: result.name.clone(),
            is_weekly: false,
            score,
            at: date,
            from_tick: result.from_tick.0,
            day: result.day,
        };
        self.bests.retain(|best| !best.is_weekly || best.is_current(date));
        if best.is_current(date) {
            self.improve(Best { is_weekly: true, ..best.clone() });
        }
        self.improve(best)
    }

    fn add_to_totals(&mut self, mode: &str, score: Score) {
        if !self.totals.iter().any(|totals| totals.mode == mode) {
            self.totals.push(ModeTotals { mode: mode.into(), ..ModeTotals::default() });
        }
        for totals in self.totals.iter_mut().filter(|totals| totals.mode == mode) {
            totals.games += 1;
            totals.wins += u64::from(score.won);
            totals.points += u64::from(score.points);
        }
    }

    fn improve(&mut self, new: Best) -> bool {
        let is_rival =
            |old: &Best| old.mode == new.mode && old.slot == new.slot && old.is_weekly == new.is_weekly;
        if self.bests.iter().any(|old| is_rival(old) && old.score.rank() >= new.score.rank()) {
            return false;
        }
        self.bests.retain(|old| !is_rival(old));
        // The list stays in order of rank.
        let place = self.bests.partition_point(|old| old.score.rank() >= new.score.rank());
        self.bests.insert(place, new);
        true
    }

    pub(super) fn rename(&mut self, slot: u8, name: &str) {
        for best in self.bests.iter_mut().filter(|best| best.slot == slot) {
            name.clone_into(&mut best.name);
        }
    }

    /// Lists a replay of so many bytes, and returns those that must go to make room.
    pub(super) fn add_replay(&mut self, info: ReplayInfo, size: usize) -> Vec<ReplayId> {
        let ReplayInfo { id: ReplayId(id), mode, at, seconds } = info;
        let score = self.pending.take_if(|score| score.replay == Some(id));
        self.replays.push(KeptReplay { id, mode, at, seconds, size, score });
        let mut dropped = Vec::new();
        while let Some(position) = self.replay_to_drop() {
            dropped.push(ReplayId(self.replays.remove(position).id));
        }
        dropped
    }

    /// The oldest goes first, but that of a best only when nothing else is left to drop.
    fn replay_to_drop(&self) -> Option<usize> {
        let is_of_best = |kept: &KeptReplay| self.bests.iter().any(|best| best.score.replay == Some(kept.id));
        let ordinary = self.replays.iter().position(|kept| !is_of_best(kept));
        if self.replays.iter().map(|kept| kept.size).sum::<usize>() > MOST_REPLAY_BYTES {
            return ordinary.or(Some(0));
        }
        ordinary.filter(|position| position + LATEST_REPLAYS < self.replays.len())
    }

    pub(super) fn leaderboard(&self, mode: String, date: u64) -> Leaderboard {
        let of_mode = || self.bests.iter().filter(|best| best.mode == mode);
        let all_time = || of_mode().filter(|best| !best.is_weekly);
        let this_week = of_mode().filter(|best| best.is_weekly && best.is_current(date));
        let yours = self.totals.iter().find(|totals| totals.mode == mode).map(|totals| Totals {
            best: all_time().find(|best| best.slot == 0).map_or(0, |best| best.score.points),
            games: totals.games,
            wins: totals.wins,
            points: totals.points,
        });
        Leaderboard {
            all_time: all_time().map(|best| self.entry(best)).collect(),
            week: this_week.map(|best| self.entry(best)).collect(),
            yours,
            mode,
        }
    }

    pub(super) fn daily(&self, date: u64) -> Daily {
        let entries = self.leaderboard(DAILY_MODE.into(), date).week;
        Daily {
            day: day(date),
            players: entries.len() as u32,
            yours: entries.first().cloned().map(|entry| Placing { place: 1, entry }),
            entries,
            streak: self.history.streak(day(date)),
        }
    }

    pub(super) fn profile(&self, date: u64) -> Profile {
        let record = |totals: &ModeTotals| {
            let board = self.leaderboard(totals.mode.clone(), date);
            let replay = board.all_time.first().and_then(|best| best.replay);
            Some(ModeRecord { totals: board.yours?, mode: board.mode, replay })
        };
        let mut modes: Vec<ModeRecord> = Vec::new();
        for new in self.totals.iter().filter_map(record) {
            modes.insert(modes.partition_point(|old| old.totals.games >= new.totals.games), new);
        }
        let mut recent = self.history.games().to_vec();
        for game in &mut recent {
            game.replay.take_if(|id| self.replays.iter().all(|kept| kept.id != id.0));
        }
        Profile { modes, recent, streak: self.history.streak(day(date)) }
    }

    fn entry(&self, best: &Best) -> Entry {
        let replay = best.score.replay.filter(|&id| self.replays.iter().any(|kept| kept.id == id));
        Entry {
            name: best.name.clone(),
            score: best.score.points,
            steps: best.score.steps,
            at: best.at,
            replay: replay.map(ReplayId),
            from_tick: Tick(best.from_tick),
            yours: true,
        }
    }

    /// The latest first.
    pub(super) fn replays(&self) -> Vec<ReplayInfo> {
        let info = |kept: &KeptReplay| ReplayInfo {
            id: ReplayId(kept.id),
            mode: kept.mode.clone(),
            at: kept.at,
            seconds: kept.seconds,
        };
        self.replays.iter().rev().map(info).collect()
    }

    pub(super) fn replay_scores(&self) -> Vec<ReplayScore> {
        let score = |kept: &KeptReplay| {
            let Score { points, steps, won, .. } = kept.score?;
            Some(ReplayScore { id: ReplayId(kept.id), score: points, steps, won })
        };
        self.replays.iter().filter_map(score).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use snake_room::records::KeyHash;

    const WEEK: u64 = 7 * 86_400;

    /// Adds a game of Classic and its replay. Returns whether it was a best, and which replays were dropped.
    fn play(records: &mut Records, id: u64, score: u32, size: usize, date: u64) -> (bool, Vec<u64>) {
        let mut result = GameResult::ranked(KeyHash::of("key"), "Ana", "classic", score);
        result.replay = Some(ReplayId(id));
        let is_best = records.add_result(&result, date);
        let info = ReplayInfo { id: ReplayId(id), mode: "classic".into(), at: date, seconds: 1 };
        (is_best, records.add_replay(info, size).into_iter().map(|id| id.0).collect())
    }

    #[test]
    fn a_best_stands_until_it_is_beaten_and_a_weeks_best_for_its_week() {
        let mut records = Records::default();
        let games = [(9, 0), (9, 0), (4, WEEK), (3, WEEK)];
        let bests: Vec<_> =
            (1..).zip(games).map(|(id, (score, date))| play(&mut records, id, score, 1, date).0).collect();
        assert_eq!(bests, [true, false, false, false]);
        let board = records.leaderboard("classic".into(), WEEK);
        let lines =
            |entries: &[Entry]| entries.iter().map(|entry| (entry.score, entry.replay)).collect::<Vec<_>>();
        assert_eq!(lines(&board.all_time), [(9, Some(ReplayId(1)))]);
        assert_eq!(lines(&board.week), [(4, Some(ReplayId(3)))]);
        assert_eq!(board.yours, Some(Totals { best: 9, games: 4, wins: 0, points: 25 }));
        assert_eq!(records.leaderboard("classic".into(), 2 * WEEK).week, []);
        assert_eq!(records.replay_scores().iter().map(|it| it.score).collect::<Vec<_>>(), [9, 9, 4, 3]);
    }

    #[test]
    fn a_daily_best_stands_for_its_date_and_a_missed_date_ends_the_streak() {
        let mut records = Records::default();
        let mut play = |day: u32, score| {
            let mut result = GameResult::ranked(KeyHash::of("key"), "Ana", "daily", score);
            result.day = Some(day);
            records.add_result(&result, u64::from(day) * 86_400);
            let daily = records.daily(u64::from(day) * 86_400);
            (daily.yours.unwrap().entry.score, daily.streak.days, daily.streak.longest)
        };
        assert_eq!(
            [play(7, 9), play(7, 2), play(8, 3), play(10, 1)],
            [(9, 1, 1), (9, 1, 1), (3, 2, 2), (1, 1, 2)]
        );
        let profile = records.profile(12 * 86_400);
        assert_eq!((profile.modes[0].totals.best, profile.recent.len(), profile.streak.days), (9, 4, 0));
    }

    #[test]
    fn the_records_of_version_1_1_still_open() {
        let records: Records =
            serde_json::from_str(include_str!("../../../tests/fixtures/device-records-1.1.json")).unwrap();
        let daily = records.daily(1_798_416_060);
        assert_eq!((daily.yours.unwrap().entry.replay, daily.streak.longest), (Some(ReplayId(77)), 5));
        assert_eq!(records.profile(1_798_416_060).recent[0].score, 7);
    }

    #[test]
    fn old_replays_make_room_and_that_of_a_best_goes_last() {
        let mut records = Records::default();
        play(&mut records, 0, 9, 1000, 0);
        let dropped: Vec<_> = (1..=32).flat_map(|id| play(&mut records, id, 1, 1000, 0).1).collect();
        assert_eq!(dropped, [1, 2]);
        assert_eq!(play(&mut records, 33, 1, MOST_REPLAY_BYTES - 1000, 0).1, Vec::from_iter(3..=32));
        assert_eq!(records.replays().iter().map(|replay| replay.id.0).collect::<Vec<_>>(), [33, 0]);
    }
}
