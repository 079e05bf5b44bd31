//! Copying one player's results and replays from another data folder.
//!
//! The desktop game keeps what it hosts apart from its solo games, and brings its own player's part across.

use super::files::inspect;
use super::{Database, FILE_NAME, scores};
use crate::store::{GameResult, KeyHash, StoreError};
use rusqlite::{Connection, Result, Row, TransactionBehavior};
use snake_protocol::rules::Tick;
use snake_protocol::wire::ReplayId;
use std::path::Path;

impl Database {
    /// Copies the results and finished replays of the key `from` out of the database in `folder`, and keeps them
    /// under the key `to`. What has been copied before is left out, and the other database is not changed.
    pub fn import(&mut self, folder: &Path, from: KeyHash, to: KeyHash) -> Result<(), StoreError> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(());
        }
        inspect(&path)?;
        self.connection.execute("ATTACH ? AS other", [path.to_string_lossy()])?;
        let copied = copy(&mut self.connection, from, to);
        self.connection.execute("DETACH other", [])?;
        Ok(copied?)
    }
}

fn copy(db: &mut Connection, from: KeyHash, to: KeyHash) -> Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for NewResult { result, at } in new_results(&transaction, from, to)? {
        scores::add(&transaction, &result, at)?;
    }
    copy_replays(&transaction, from, to)?;
    transaction.commit()
}

struct NewResult {
    result: GameResult,
    /// In seconds since 1970.
    at: u64,
}

/// The other database's results that this one lacks, oldest first. Only a best knows where in its replay it began.
fn new_results(db: &Connection, from: KeyHash, to: KeyHash) -> Result<Vec<NewResult>> {
    let mut statement = db.prepare(
        "SELECT slot, name, mode, program, ranked, won, score, steps, at, replay,
             (SELECT from_tick FROM other.bests b
              WHERE (b.player, b.mode, b.score, b.at) = (r.player, r.mode, r.score, r.at)) AS from_tick
         FROM other.results r JOIN other.players p ON p.id = r.player
         WHERE key_hash = ?1 AND NOT EXISTS (
             SELECT 1 FROM main.results known JOIN main.players owner ON owner.id = known.player
             WHERE known.replay IS r.replay AND owner.key_hash = ?2
                 AND (owner.slot, known.mode, known.score, known.steps, known.at) = (p.slot, r.mode, r.score, r.steps, r.at))
         ORDER BY r.id",
    )?;
    let read = |row: &Row| {
        let name: String = row.get("name")?;
        let mode: String = row.get("mode")?;
        let mut result = GameResult::ranked(to, &name, &mode, row.get("score")?);
        result.slot = row.get("slot")?;
        result.program = row.get("program")?;
        result.ranked = row.get("ranked")?;
        result.won = row.get("won")?;
        result.steps = row.get("steps")?;
        result.replay = row.get::<_, Option<i64>>("replay")?.map(|id| ReplayId(id as u64));
        result.from_tick = Tick(row.get::<_, Option<u32>>("from_tick")?.unwrap_or(0));
        Ok(NewResult { result, at: row.get::<_, i64>("at")? as u64 })
    };
    statement.query_map((from.bytes(), to.bytes()), read)?.collect()
}

fn copy_replays(db: &Connection, from: KeyHash, to: KeyHash) -> Result<()> {
    let mut statement = db.prepare(
        "SELECT id FROM other.replays JOIN other.replay_viewers ON replay = id
         WHERE key_hash = ? AND id NOT IN (SELECT id FROM main.replays)",
    )?;
    let missing: Vec<i64> = statement.query_map([from.bytes()], |row| row.get(0))?.collect::<Result<_>>()?;
    for id in missing {
        db.execute(
            "INSERT INTO main.replays (id, size, at, mode, public, seconds)
             SELECT id, size, at, mode, public, seconds FROM other.replays WHERE id = ?",
            [id],
        )?;
        db.execute(
            "INSERT INTO main.replay_pieces (replay, position, bytes)
             SELECT replay, position, bytes FROM other.replay_pieces WHERE replay = ?",
            [id],
        )?;
        db.execute("INSERT INTO main.replay_viewers (replay, key_hash) VALUES (?, ?)", (id, to.bytes()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Backend;

    #[test]
    fn one_players_records_come_across_from_the_first_release_once() {
        let [hosted, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/v1/snake.db");
        std::fs::copy(fixture, hosted.path().join(FILE_NAME)).unwrap();
        let mut database = Database::open(home.path(), 1 << 20).unwrap();
        let own = KeyHash::of("own");
        let board = |database: &Database| database.leaderboard("puzzle", false, Some(own), 0).unwrap();

        database.import(hosted.path(), KeyHash::of("somebody else"), own).unwrap();
        assert_eq!(board(&database).all_time, []);
        for _ in 0..2 {
            database.import(hosted.path(), KeyHash::of("fixture"), own).unwrap();
        }
        let board = board(&database);
        let [entry] = &board.all_time[..] else { panic!("{board:?}") };
        assert_eq!((&*entry.name, entry.yours, board.yours.unwrap().games), ("João", true, 1));
        let id = entry.replay.unwrap();
        let whole = |database: &mut Database| database.replay_part(id, 0, 1 << 20).unwrap();
        let original = whole(&mut Database::open(hosted.path(), 1 << 20).unwrap());
        assert_eq!(database.replay_size(id, Some(own)).unwrap(), Some(original.len()));
        assert_eq!(whole(&mut database), original);
        let scores = database.replay_scores(Some(own)).unwrap();
        assert_eq!((scores.len(), scores[0].id, scores[0].score), (1, id, entry.score));
    }
}
