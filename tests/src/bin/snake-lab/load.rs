//! `snake-lab load`: the workload of `docs/performance.md` against a server process.

use crate::crowd::{self, Tally};
use crate::usage;
use anyhow::{bail, ensure};
use snake_protocol::wire::{Hello, Setup};
use snake_tests::ServerProcess;
use snake_tests::cluster::{Cluster, Routing};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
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
    /// Use so many servers on PostgreSQL, in place of one on SQLite
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=20))]
    servers: Option<u8>,
    /// Connect through their proxy, which chooses a server in this way. Without it, all connect to the first server
    #[arg(long, value_enum, requires = "servers")]
    routing: Option<Routing>,
}

/// What is measured.
enum Subject {
    Alone { server: ServerProcess, _folder: TempDir },
    Shared { cluster: Cluster, is_proxied: bool },
}

/// The processor time that each part has used.
#[derive(Default)]
struct Spent {
    servers_us: f64,
    proxy_us: f64,
    database_us: f64,
}

impl Subject {
    fn start(args: &Args) -> anyhow::Result<Self> {
        let add_workload = |folder: &Path| {
            std::fs::create_dir_all(folder.join("data/modes"))?;
            std::fs::write(folder.join("data/modes/workload.toml"), WORKLOAD)
        };
        if let Some(servers) = args.servers {
            let cluster = Cluster::start(servers.into(), args.routing.unwrap_or(Routing::ByRoom))?;
            add_workload(&cluster.parts.folder)?;
            cluster.command(0, &["reload"])?;
            return Ok(Self::Shared { cluster, is_proxied: args.routing.is_some() });
        }
        let folder = tempfile::tempdir()?;
        add_workload(folder.path())?;
        let server = ServerProcess::start(folder.path(), &crowd::ONE_ADDRESS)?;
        // Once this is answered, the server has finished starting.
        server.metric("snake_rooms")?;
        Ok(Self::Alone { server, _folder: folder })
    }

    fn address(&self) -> SocketAddr {
        match self {
            Self::Alone { server, .. } => server.address,
            Self::Shared { cluster, is_proxied: true } => cluster.address(),
            Self::Shared { cluster, .. } => cluster.parts.servers[0].address(),
        }
    }

    fn pids(&self) -> Vec<u32> {
        match self {
            Self::Alone { server, .. } => vec![server.pid()],
            Self::Shared { cluster, .. } => cluster.parts.servers.iter().map(|node| node.pid).collect(),
        }
    }

    fn rss_kb(&self) -> anyhow::Result<f64> {
        self.pids().into_iter().map(usage::rss_kb).sum()
    }

    fn spent(&self) -> anyhow::Result<Spent> {
        let servers_us = self.pids().into_iter().map(usage::cpu_us).sum::<anyhow::Result<f64>>()?;
        let Self::Shared { cluster, .. } = self else { return Ok(Spent { servers_us, ..Spent::default() }) };
        let database_us = usage::family_cpu_us(cluster.postgres_pid()?)?;
        Ok(Spent { servers_us, proxy_us: usage::cpu_us(cluster.parts.proxy_pid)?, database_us })
    }

    fn check_all_saved(&self) -> anyhow::Result<()> {
        match self {
            Self::Alone { server, .. } => {
                let unsaved = server.metric("snake_unsaved_results_total")?;
                ensure!(unsaved == 0.0, "results were not saved: {}", server.log());
            }
            Self::Shared { cluster, .. } => {
                let faults = &cluster.fetch(0, "status")?["faults"];
                ensure!(
                    faults["saving"].is_null() && faults["unsaved_results"] == 0,
                    "results were not saved: {faults}"
                );
            }
        }
        Ok(())
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        eprintln!(
            "This measures the debug build of the server. For figures that mean something, build with --release."
        );
    }
    let Args { players, seconds, .. } = args;
    let subject = Subject::start(&args)?;
    let idle_kb = subject.rss_kb()?;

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
            let mut socket = crowd::connect(subject.address(), room).await?;
            room = Some(crowd::greet(&mut socket, number, hello).await?.room);
            let tally = tally.clone();
            playing.spawn_local(async move { crowd::play(&mut socket, &tally).await });
        }
        sleep(WARM_UP).await;

        tally.take();
        let began = Instant::now();
        let before = subject.spent()?;
        sleep(Duration::from_secs(seconds)).await;
        let elapsed = began.elapsed();
        let after = subject.spent()?;
        let (Tally { payload_bytes, inputs, mut deviations_ms }, rss_kb) = (tally.take(), subject.rss_kb()?);
        if let Some(ended) = playing.try_join_next() {
            bail!("a player was disconnected: {:#}", ended?);
        }
        subject.check_all_saved()?;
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
            "cpu_us_per_player_tick": round((after.servers_us - before.servers_us) / updates as f64),
            "proxy_us_per_player_tick": round((after.proxy_us - before.proxy_us) / updates as f64),
            "database_us_per_player_tick": round((after.database_us - before.database_us) / updates as f64),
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
