//! A leaderboard query over a million results, against the same over a hundred thousand.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_server::store::{Database, GameResult, KeyHash, Write};
use std::hint::black_box;
use std::time::Instant;

const NOW: u64 = 1_800_000_000;
const RESULTS_PER_PLAYER: usize = 10;
const BATCH: usize = 20_000;
const ROUNDS: usize = 41;
const QUERIES: u32 = 200;

/// All results are in one mode and one week, which is the worst case for both of its lists.
fn filled(results: usize) -> anyhow::Result<(Database, tempfile::TempDir)> {
    let folder = tempfile::tempdir()?;
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut database = Database::open(folder.path(), 1 << 30)?;
    for _ in 0..results / BATCH {
        let result = |_| {
            let name = dice.random_range(0..results / RESULTS_PER_PLAYER).to_string();
            Write::Result(Box::new(GameResult::ranked(
                KeyHash::of(&name),
                &name,
                "arena",
                dice.random_range(1..10_000),
            )))
        };
        database.save(&(0..BATCH).map(result).collect::<Vec<_>>(), NOW)?;
    }
    Ok((database, folder))
}

fn main() -> anyhow::Result<()> {
    let databases = [filled(100_000)?, filled(1_000_000)?];
    let mut micros = [Vec::new(), Vec::new()];
    // Interleaved, so that a busy moment of the machine falls on both alike.
    for _ in 0..ROUNDS {
        for ((database, _), micros) in databases.iter().zip(&mut micros) {
            let began = Instant::now();
            for asker in 0..QUERIES {
                black_box(database.leaderboard(
                    "arena",
                    false,
                    Some(KeyHash::of(&asker.to_string())),
                    NOW,
                )?);
            }
            micros.push((began.elapsed() / QUERIES).as_secs_f64() * 1e6);
        }
    }
    let [small, large] =
        micros.map(|mut micros| *micros.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
    println!("100,000 results: {small:.1} µs; 1,000,000 results: {large:.1} µs; ratio {:.2}", large / small);
    Ok(())
}
