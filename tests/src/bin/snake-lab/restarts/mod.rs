//! Stops and crashes a real server under playing clients, and checks that nothing of theirs is lost or doubled.

mod audit;
mod player;

use crate::crowd::{ONE_ADDRESS, on_one_thread};
use anyhow::{Context, ensure};
use player::{Interruption, Player};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::json;
use snake_tests::ServerProcess;
use std::rc::Rc;
use std::time::Duration;
use tokio::time::{Instant, sleep};

const ROOM_SIZE: usize = 8;
/// Thirty of an arena's steps are three seconds.
const MOST_TICKS_REPLAYED: u32 = 30;
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many play, in arenas of eight
    #[arg(long, default_value_t = 200)]
    players: usize,
    /// How often the server gets SIGTERM
    #[arg(long, default_value_t = 50)]
    stops: usize,
    /// How often it gets SIGKILL
    #[arg(long, default_value_t = 50)]
    crashes: usize,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    on_one_thread(restart_under_load(args))
}

async fn restart_under_load(args: Args) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let flags = [&ONE_ADDRESS[..], &["--max-queries-per-minute", "100000"]].concat();
    let mut server = ServerProcess::start(folder.path(), &flags)?;
    let mut players: Vec<Rc<Player>> = Vec::new();
    for number in 0..args.players {
        let room = players.last().filter(|_| number % ROOM_SIZE > 0).map(|neighbour| neighbour.room);
        players.push(Player::join(server.address, number, room).await?);
    }
    let mut signals = [vec!["TERM"; args.stops], vec!["KILL"; args.crashes]].concat();
    signals.shuffle(&mut rand::rng());

    let mut after_stops = Vec::new();
    let mut after_crashes = Vec::new();
    for signal in signals {
        sleep(Duration::from_millis(rand::rng().random_range(1500..4000))).await;
        // The players must go on reading meanwhile, so the waiting is done on another thread.
        let (path, flags) = (folder.path().to_owned(), flags.clone());
        let restart = tokio::task::spawn_blocking(move || {
            server.stop(signal)?;
            ServerProcess::start_on(server.address, &path, &flags)
        });
        server = restart.await??;
        let interruptions = if signal == "TERM" { &mut after_stops } else { &mut after_crashes };
        for player in &players {
            interruptions.push(until_playing_again(player).await?);
        }
    }
    ensure!(most_replayed(&after_stops) == 0, "a room did not go on at the tick where it stopped");
    ensure!(
        most_replayed(&after_crashes) <= MOST_TICKS_REPLAYED,
        "a crash cost {} ticks",
        most_replayed(&after_crashes)
    );

    let totals = audit::leave_and_check(server.address, &players).await?;
    let report = json!({
        "players": args.players,
        "stops": summary(args.stops, &mut after_stops),
        "crashes": summary(args.crashes, &mut after_crashes),
        "results": totals.results,
        "acknowledged": totals.acknowledged,
    });
    println!("{report}");
    Ok(())
}

async fn until_playing_again(player: &Player) -> anyhow::Result<Interruption> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(interruption) = player.take_interruption().with_context(|| player.key.clone())? {
            return Ok(interruption);
        }
        ensure!(Instant::now() < deadline, "{} never played again", player.key);
        sleep(Duration::from_millis(20)).await;
    }
}

fn most_replayed(interruptions: &[Interruption]) -> u32 {
    interruptions.iter().map(|interruption| interruption.ticks_replayed).max().unwrap_or(0)
}

fn summary(count: usize, interruptions: &mut [Interruption]) -> serde_json::Value {
    interruptions.sort_by_key(|interruption| interruption.pause);
    let millis = |it: Option<&Interruption>| it.map(|interruption| interruption.pause.as_millis());
    json!({
        "count": count,
        "median_pause_ms": millis(interruptions.get(interruptions.len() / 2)),
        "longest_pause_ms": millis(interruptions.last()),
        "most_ticks_replayed": most_replayed(interruptions),
    })
}
