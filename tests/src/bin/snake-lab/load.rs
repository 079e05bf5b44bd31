//! `snake-lab load`: the workload of `docs/performance.md` against a server process.

use crate::crowd::{self, Tally};
use crate::usage;
use anyhow::{bail, ensure};
use snake_protocol::wire::{Hello, Setup};
use snake_tests::ServerProcess;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tokio::task::JoinSet;
use tokio::time::sleep;

const SEATS: usize = 8;
const WARM_UP: Duration = Duration::from_secs(3);
const WORKLOAD: &str = "\
preset = \"arena\"
food = 4
items = false
food_from_dead = 0
respawn_ms = 0
";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=9000))]
    players: u32,
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
}

pub(crate) fn run(Args { players, seconds }: Args) -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        eprintln!(
            "This measures the debug build of the server. For figures that mean something, build with --release."
        );
    }
    let folder = tempfile::tempdir()?;
    std::fs::create_dir_all(folder.path().join("data/modes"))?;
    std::fs::write(folder.path().join("data/modes/workload.toml"), WORKLOAD)?;
    let server = ServerProcess::start(folder.path(), &crowd::ONE_ADDRESS)?;
    // Once this is answered, the server has finished starting.
    server.metric("snake_rooms")?;
    let idle_kb = usage::rss_kb(server.pid())?;

    crowd::on_one_thread(async {
        let tally = Rc::new(RefCell::new(Tally::default()));
        let mut playing = JoinSet::new();
        let mut room = None;
        for number in 0..players as usize {
            let mut hello = Hello::default();
            if number % SEATS == 0 {
                room = None;
                hello.create = Some(Setup { mode: "workload".into(), ..Setup::default() });
            }
            let mut socket = crowd::connect(server.address, room).await?;
            room = Some(crowd::greet(&mut socket, number, hello).await?.room);
            let tally = tally.clone();
            playing.spawn_local(async move { crowd::play(&mut socket, &tally).await });
        }
        sleep(WARM_UP).await;

        tally.take();
        let began = Instant::now();
        let cpu_before = usage::cpu_us(server.pid())?;
        sleep(Duration::from_secs(seconds)).await;
        let elapsed = began.elapsed();
        let cpu_us = usage::cpu_us(server.pid())? - cpu_before;
        let (Tally { payload_bytes, inputs, mut deviations_ms }, rss_kb) =
            (tally.take(), usage::rss_kb(server.pid())?);
        if let Some(ended) = playing.try_join_next() {
            bail!("a player was disconnected: {:#}", ended?);
        }
        ensure!(
            server.metric("snake_unsaved_results_total")? == 0.0,
            "results were not saved: {}",
            server.log()
        );
        ensure!(!deviations_ms.is_empty(), "no updates came");

        deviations_ms.sort_by(f32::total_cmp);
        let updates = deviations_ms.len();
        let round = |figure: f64| (figure * 100.0).round() / 100.0;
        let line = serde_json::json!({
            "players": players,
            "seconds": seconds,
            "updates": updates,
            "updates_expected": (f64::from(players) * elapsed.as_secs_f64() * 10.0).round() as u64,
            "inputs": inputs,
            "cpu_us_per_player_tick": round(cpu_us / updates as f64),
            "rss_kb_per_player": round((rss_kb - idle_kb) / f64::from(players)),
            "rss_kb": rss_kb,
            "payload_bytes_per_player_tick": round(payload_bytes as f64 / updates as f64),
            "deviation_p50_ms": round(deviations_ms[updates / 2].into()),
            "deviation_p99_ms": round(deviations_ms[updates * 99 / 100].into()),
            "load_average": usage::load_average()?,
        });
        println!("{line}");
        Ok(())
    })
}
