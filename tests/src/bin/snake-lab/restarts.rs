//! Stops and crashes a real server under playing clients, and checks that nothing of theirs is lost or doubled.

use crate::crowd::{ONE_ADDRESS, on_one_thread};
use crate::returning::{Crowd, Interruptions};
use anyhow::ensure;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::json;
use snake_tests::ServerProcess;
use std::time::Duration;
use tokio::time::sleep;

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
    let crowd = Crowd::join(server.address, args.players).await?;
    let mut signals = [vec!["TERM"; args.stops], vec!["KILL"; args.crashes]].concat();
    signals.shuffle(&mut rand::rng());

    let mut after_stops = Interruptions::default();
    let mut after_crashes = Interruptions::default();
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
        crowd.until_playing(interruptions).await?;
    }
    let expected = args.players * (args.stops + args.crashes);
    ensure!(
        after_stops.count() + after_crashes.count() == expected,
        "not everyone was interrupted once each time"
    );
    after_stops.check_same_tick()?;
    after_crashes.check_little_replayed()?;
    ensure!(crowd.told_not_saved() == 0, "a result was not saved");

    let report = json!({
        "players": args.players,
        "stops": after_stops.summary(),
        "crashes": after_crashes.summary(),
        "results": crowd.leave_and_check().await?,
    });
    println!("{report}");
    Ok(())
}
