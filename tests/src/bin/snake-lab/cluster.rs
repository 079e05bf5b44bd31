//! Stops, kills and freezes servers of a real cluster under playing clients, and takes its database away.

use crate::crowd::{connect, greet, on_one_thread, send};
use crate::returning::{Crowd, Interruptions};
use crate::usage;
use anyhow::{Context, ensure};
use serde_json::{Value, json};
use snake_protocol::wire::{ClientMessage, Hello, Setup};
use snake_tests::cluster::{Cluster, Routing};
use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::time::sleep;

const SERVERS: usize = 3;
const JOINS_PER_ROOM: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many play, in arenas of eight
    #[arg(long, default_value_t = 600)]
    players: usize,
    /// How many join by code through the proxy, and how many again at the servers in turn
    #[arg(long, default_value_t = 1000)]
    joins: usize,
    /// For how many seconds PostgreSQL is stopped
    #[arg(long, default_value_t = 60)]
    outage: u64,
    /// How the proxy chooses a server
    #[arg(long, value_enum, default_value = "by-room")]
    routing: Routing,
}

/// The players must go on reading while something is done to the cluster, so that happens on another thread.
struct Operator(Arc<Mutex<Cluster>>);

impl Operator {
    async fn act<T: Send + 'static>(
        &self,
        action: impl FnOnce(&mut Cluster) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let cluster = self.0.clone();
        tokio::task::spawn_blocking(move || {
            action(&mut cluster.lock().unwrap_or_else(PoisonError::into_inner))
        })
        .await?
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let cluster = Cluster::start(SERVERS, args.routing)?;
    let proxy = cluster.address();
    let servers: Vec<_> = cluster.parts.servers.iter().map(|node| node.address()).collect();
    let operator = Operator(Arc::new(Mutex::new(cluster)));
    let report = |name: &str, figures: Value| println!("{}", json!({ name: figures }));
    on_one_thread(async {
        let by_proxy = join_by_code(proxy, &[proxy], args.joins).await?;
        let in_turn = join_by_code(proxy, &servers, args.joins).await?;
        report("joins", json!({ "through_the_proxy": by_proxy, "at_the_servers_in_turn": in_turn }));

        let crowd = Crowd::join(proxy, args.players).await?;
        crowd.until_playing(&mut Interruptions::default()).await?;
        report("rolling_restart", restart_each(&operator, &crowd).await.context("in the rolling restart")?);
        report("kill", kill_one(&operator, &crowd).await.context("after SIGKILL")?);
        report("freeze", freeze_one(&operator, &crowd).await.context("after SIGSTOP")?);
        let outage = Duration::from_secs(args.outage);
        report("outage", stop_the_database(&operator, &crowd, outage).await.context("without PostgreSQL")?);
        report("results", crowd.leave_and_check().await?);
        Ok(())
    })
}

/// Opens rooms through the proxy, and joins them at once through each of `doors` in turn. Returns how many arrived.
async fn join_by_code(proxy: SocketAddr, doors: &[SocketAddr], joins: usize) -> anyhow::Result<usize> {
    let mut arrived = 0;
    while arrived < joins {
        let mut owner = connect(proxy, None).await?;
        let hello =
            Hello { create: Some(Setup { mode: "survival".into(), ..Setup::default() }), ..Hello::default() };
        let room = greet(&mut owner, usize::MAX, hello).await?.room;
        for _ in 0..JOINS_PER_ROOM.min(joins - arrived) {
            let mut guest = connect(doors[arrived % doors.len()], Some(room)).await?;
            let welcome = greet(&mut guest, usize::MAX - 1, Hello::default()).await;
            ensure!(
                welcome.with_context(|| format!("after {arrived} joins"))?.room == room,
                "a guest met another room"
            );
            arrived += 1;
            send(&mut guest, &ClientMessage::Leave).await?;
        }
        send(&mut owner, &ClientMessage::Leave).await?;
    }
    Ok(arrived)
}

async fn restart_each(operator: &Operator, crowd: &Crowd) -> anyhow::Result<Value> {
    let mut seen = Interruptions::default();
    for server in 0..SERVERS {
        operator.act(move |cluster| cluster.stop(server, "TERM")).await?;
        operator.act(move |cluster| cluster.start_again(server)).await?;
        crowd.until_playing(&mut seen).await?;
    }
    ensure!(seen.count() > 0, "nobody noticed");
    seen.check_same_tick()?;
    Ok(seen.summary())
}

async fn kill_one(operator: &Operator, crowd: &Crowd) -> anyhow::Result<Value> {
    let server = operator.act(busiest).await?;
    operator.act(move |cluster| cluster.stop(server, "KILL")).await?;
    let seen = after_a_loss(crowd).await?;
    operator.act(move |cluster| cluster.start_again(server)).await?;
    Ok(seen.summary())
}

async fn freeze_one(operator: &Operator, crowd: &Crowd) -> anyhow::Result<Value> {
    let server = operator.act(busiest).await?;
    operator.act(move |cluster| cluster.parts.servers[server].signal("STOP")).await?;
    let seen = after_a_loss(crowd).await?;
    let codes = operator.act(move |cluster| {
        cluster.parts.servers[server].signal("CONT")?;
        cluster.wait_until_whole()?;
        let rooms = cluster.fetch(server, "rooms")?;
        let arenas = rooms.as_array().into_iter().flatten().filter(|room| room["setup"]["mode"] == "arena");
        Ok(arenas.map(|room| room["code"].to_string()).collect::<Vec<_>>())
    });
    let codes = codes.await?;
    let different = codes.iter().collect::<BTreeSet<_>>().len();
    ensure!(codes.len() == different && different == crowd.rooms(), "these rooms are running: {codes:?}");
    Ok(seen.summary())
}

async fn after_a_loss(crowd: &Crowd) -> anyhow::Result<Interruptions> {
    let mut seen = Interruptions::default();
    crowd.until_playing(&mut seen).await?;
    ensure!(seen.count() > 0, "nobody noticed");
    seen.check_little_replayed()?;
    Ok(seen)
}

async fn stop_the_database(operator: &Operator, crowd: &Crowd, outage: Duration) -> anyhow::Result<Value> {
    let memory_kb =
        |cluster: &mut Cluster| cluster.parts.servers.iter().map(|node| usage::rss_kb(node.pid)).sum();
    let before: f64 = operator.act(memory_kb).await?;
    operator.act(|cluster| cluster.postgres("stop")).await?;
    sleep(outage).await;
    let grown = operator.act(memory_kb).await? - before;
    operator.act(|cluster| cluster.postgres("start")).await?;
    operator.act(|cluster| cluster.wait_until_whole()).await?;
    let mut seen = Interruptions::default();
    crowd.until_playing(&mut seen).await?;
    ensure!(seen.count() == 0, "games were interrupted: {}", seen.summary());
    Ok(
        json!({ "seconds": outage.as_secs(), "told_not_saved": crowd.told_not_saved(), "memory_grown_kb": grown }),
    )
}

/// The server with most players.
fn busiest(cluster: &mut Cluster) -> anyhow::Result<usize> {
    let mut players = Vec::new();
    for server in 0..SERVERS {
        let status = cluster.fetch(server, "status")?;
        let own = status["servers"].as_array().into_iter().flatten().find(|line| line["is_this"] == true);
        players.push(own.and_then(|line| line["summary"]["players"].as_u64()));
    }
    (0..SERVERS).max_by_key(|&server| players[server]).context("there are no servers")
}
