//! `snake-lab load`: the workload of `docs/performance.md` against a server process.

use crate::crowd::{self, SharedBoard, Tally};
use crate::lateness::Lateness;
use crate::usage;
use anyhow::{bail, ensure};
use snake_protocol::wire::{Goodbye, Hello, Reason, Setup};
use snake_tests::ServerProcess;
use snake_tests::cluster::{Cluster, Routing};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::ops::Range;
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
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=25_000))]
    players: u32,
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Have one player in each room follow the board, while the others only count their updates when they turn
    #[arg(long)]
    light: bool,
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

    fn lateness(&self) -> anyhow::Result<Lateness> {
        match self {
            Self::Alone { server, .. } => Lateness::read(&server.metrics()?),
            Self::Shared { .. } => Ok(Lateness::default()),
        }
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

/// Opens a room, and has the players with these numbers play in it.
async fn fill_room(
    server: SocketAddr,
    numbers: Range<usize>,
    is_light: bool,
    tally: &Rc<RefCell<Tally>>,
    playing: &mut JoinSet<anyhow::Error>,
) -> anyhow::Result<()> {
    let board = SharedBoard::default();
    let mut room = None;
    for number in numbers {
        let is_first = room.is_none();
        let create = is_first.then(|| Setup { mode: "workload".into(), ..Setup::default() });
        let mut socket = crowd::connect(server, room).await?;
        room = Some(crowd::greet(&mut socket, number, Hello { create, ..Hello::default() }).await?.room);
        let tally = tally.clone();
        let board = board.clone();
        if is_first {
            playing.spawn_local(async move { crowd::play_on(&mut socket, board, &tally).await });
        } else if is_light {
            playing.spawn_local(async move { crowd::skim(&mut socket, board, &tally).await });
        } else {
            playing.spawn_local(async move { crowd::play(&mut socket, &tally).await });
        }
    }
    Ok(())
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        eprintln!(
            "This measures the debug build of the server. For figures that mean something, build with --release."
        );
    }
    let seconds = args.seconds;
    let subject = Subject::start(&args)?;
    let idle_kb = subject.rss_kb()?;

    crowd::on_one_thread(async {
        let tally = Rc::new(RefCell::new(Tally::default()));
        let mut playing = JoinSet::new();
        for first in (0..args.players as usize).step_by(SEATS) {
            let numbers = first..(first + SEATS).min(args.players as usize);
            match fill_room(subject.address(), numbers, args.light, &tally, &mut playing).await {
                // Past its capacity, a server opens no more rooms.
                Err(error)
                    if error
                        .downcast_ref::<Goodbye>()
                        .is_some_and(|why| why.reason == Reason::ServerFull) => {}
                outcome => outcome?,
            }
        }
        let players = playing.len() as u32;
        sleep(WARM_UP).await;

        let late_before = subject.lateness()?;
        let own_before_us = usage::cpu_us(std::process::id())?;
        tally.take();
        let began = Instant::now();
        let before = subject.spent()?;
        sleep(Duration::from_secs(seconds)).await;
        let elapsed = began.elapsed();
        let after = subject.spent()?;
        let own_us = usage::cpu_us(std::process::id())? - own_before_us;
        let Tally { payload_bytes, inputs, updates, mut deviations_ms } = tally.take();
        let rss_kb = subject.rss_kb()?;
        let lateness_p99_ms = subject.lateness()?.p99_ms_since(&late_before);
        if let Some(ended) = playing.try_join_next() {
            bail!("a player was disconnected: {:#}", ended?);
        }
        subject.check_all_saved()?;
        ensure!(!deviations_ms.is_empty(), "no updates came");

        deviations_ms.sort_by(f32::total_cmp);
        let timed = deviations_ms.len();
        let round = |figure: f64| (figure * 100.0).round() / 100.0;
        let line = serde_json::json!({
            "players": players,
            "refused": args.players - players,
            "seconds": seconds,
            "updates": updates,
            "updates_expected": (f64::from(players) * elapsed.as_secs_f64() * 10.0).round() as u64,
            "inputs": inputs,
            "cpu_us_per_player_tick": round((after.servers_us - before.servers_us) / updates as f64),
            "proxy_us_per_player_tick": round((after.proxy_us - before.proxy_us) / updates as f64),
            "database_us_per_player_tick": round((after.database_us - before.database_us) / updates as f64),
            "generator_us_per_player_tick": round(own_us / updates as f64),
            "lateness_p99_ms_at_most": lateness_p99_ms.map(round),
            "rss_kb_per_player": round((rss_kb - idle_kb) / f64::from(players)),
            "rss_kb": rss_kb,
            "payload_bytes_per_player_tick": round(payload_bytes as f64 / updates as f64),
            "deviation_p50_ms": round(deviations_ms[timed / 2].into()),
            "deviation_p99_ms": round(deviations_ms[timed * 99 / 100].into()),
            "load_average": usage::load_average()?,
        });
        println!("{line}");
        Ok(())
    })
}
