//! What a host may do to the leaderboards: look at, rename and remove entries.

use crate::store::policy::{ALL_TIME, PLACES, current_period};
use crate::store::{PlayerId, RankedEntry};
use ipnet::IpNet;
use rusqlite::{Connection, Result};
use std::net::IpAddr;

/// All that a mode's leaderboards show: people and programs, of all time and of the week.
pub(super) fn entries(db: &Connection, mode: &str, now: u64) -> Result<Vec<RankedEntry>> {
    let mut best = db.prepare_cached(
        "SELECT players.id, coalesce(host_name, bests.name), score, address
         FROM bests JOIN players ON players.id = bests.player LEFT JOIN player_addresses USING (player)
         WHERE period = ? AND mode = ? AND program = ? ORDER BY score DESC, steps, bests.at, player LIMIT ?",
    )?;
    let mut entries = Vec::new();
    for program in [false, true] {
        for period in [ALL_TIME, current_period(mode, now)] {
            let mut rows = best.query((period, mode, program, PLACES))?;
            while let Some(row) = rows.next()? {
                entries.push(RankedEntry {
                    player: PlayerId(row.get(0)?),
                    name: row.get(1)?,
                    score: row.get(2)?,
                    address: row.get::<_, Option<String>>(3)?.and_then(|address| address.parse().ok()),
                    program,
                    weekly: period != ALL_TIME,
                });
            }
        }
    }
    Ok(entries)
}

pub(super) fn set_name(db: &Connection, player: PlayerId, name: Option<&str>) -> Result<bool> {
    Ok(db.execute("UPDATE players SET host_name = ? WHERE id = ?", (name, player.0))? > 0)
}

pub(super) fn remove_entries(db: &Connection, player: PlayerId, mode: Option<&str>) -> Result<usize> {
    db.execute("DELETE FROM bests WHERE player = ?1 AND (?2 IS NULL OR mode = ?2)", (player.0, mode))
}

pub(super) fn remove_entries_from(db: &mut Connection, network: IpNet) -> Result<usize> {
    let transaction = db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    let mut removed = 0;
    for player in players_in(&transaction, network)? {
        removed += remove_entries(&transaction, player, None)?;
    }
    transaction.commit()?;
    Ok(removed)
}

fn players_in(db: &Connection, network: IpNet) -> Result<Vec<PlayerId>> {
    let mut statement = db.prepare("SELECT player, address FROM player_addresses")?;
    let mut rows = statement.query([])?;
    let mut players = Vec::new();
    while let Some(row) = rows.next()? {
        if row.get::<_, String>(1)?.parse().is_ok_and(|address: IpAddr| network.contains(&address)) {
            players.push(PlayerId(row.get(0)?));
        }
    }
    Ok(players)
}
