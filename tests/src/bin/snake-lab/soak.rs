//! `snake-lab soak`: visitors of every kind come and go, while one honest player must never be disturbed.

use crate::crowd::{self, Tally};
use crate::usage;
use anyhow::{bail, ensure};
use futures_util::SinkExt;
use rand::seq::IndexedRandom;
use snake_protocol::rules::built_in_modes;
use snake_protocol::wire::{ClientMessage, Hello, RoomCode, Setup, Welcome};
use snake_tests::ServerProcess;
use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::{JoinSet, spawn_local};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

const VISIT_EVERY: Duration = Duration::from_millis(200);
const SAMPLES: u32 = 10;
/// Seats are held for 30 s, and an invite for 90 s more.
const DRAIN: Duration = Duration::from_secs(150);
/// Memory is flat if the last sample is at most this many times the one halfway.
const FLAT: f64 = 1.1;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(u64).range(10..=86_400))]
    seconds: u64,
}

/// What a server still holds after everyone has gone.
#[derive(Default, PartialEq)]
struct LeftOver {
    rooms: f64,
    tasks: f64,
    connections: f64,
}

pub(crate) fn run(Args { seconds }: Args) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let server =
        ServerProcess::start(folder.path(), &[&crowd::ONE_ADDRESS[..], &["--max-replay-mb", "1"]].concat())?;
    let idle_tasks = server.metric("snake_tasks")?;
    crowd::on_one_thread(async {
        let mut socket = crowd::connect(server.address, None).await?;
        crowd::greet(&mut socket, 0, Hello::default()).await?;
        let honest = spawn_local(async move { crowd::play(&mut socket, &RefCell::default()).await });

        let tally = Rc::new(RefCell::default());
        let mut visitors = JoinSet::new();
        let mut visits = 0;
        let mut rss_kb = Vec::new();
        for _ in 0..SAMPLES {
            let until = Instant::now() + Duration::from_secs(seconds) / SAMPLES;
            while Instant::now() < until {
                visits += 1;
                visitors.spawn_local(visit(server.address, visits, tally.clone()));
                while visitors.try_join_next().is_some() {}
                tally.take();
                sleep(VISIT_EVERY).await;
            }
            rss_kb.push(usage::rss_kb(server.pid())?);
        }
        if honest.is_finished() {
            bail!("the honest player was disturbed: {:#}", honest.await?);
        }
        honest.abort();
        visitors.join_all().await;
        let left_over = || {
            anyhow::Ok(LeftOver {
                rooms: server.metric("snake_rooms")?,
                tasks: server.metric("snake_tasks")? - idle_tasks,
                connections: server.metric("snake_connections")?,
            })
        };
        let until = Instant::now() + DRAIN;
        while left_over()? != LeftOver::default() && Instant::now() < until {
            sleep(Duration::from_secs(1)).await;
        }

        let left = left_over()?;
        let faults = server.log().matches("panicked").count();
        let line = serde_json::json!({
            "seconds": seconds, "visits": visits, "rss_kb": rss_kb,
            "rooms_left": left.rooms, "tasks_left": left.tasks, "connections_left": left.connections,
            "faults": faults,
        });
        println!("{line}");
        ensure!(
            faults == 0,
            "a room panicked:\n{}",
            server.log().split_once("panicked").map_or("", |(_, rest)| rest.get(..2000).unwrap_or(rest))
        );
        ensure!(left == LeftOver::default(), "something was left over");
        ensure!(rss_kb[rss_kb.len() - 1] <= FLAT * rss_kb[rss_kb.len() / 2], "memory kept growing");
        Ok(())
    })
}

/// One visit. Most of them end in an error, by design.
async fn visit(server: SocketAddr, number: usize, tally: Rc<RefCell<Tally>>) -> anyhow::Result<()> {
    let stay = Duration::from_millis(rand::random_range(500..20_000));
    if number.is_multiple_of(10) {
        let mut stream = TcpStream::connect(server).await?;
        stream.write_all(&b"GET /ws HTTP/1.1\r\nHost: soak\r\n"[..rand::random_range(0..30)]).await?;
        sleep(stay).await;
        return Ok(());
    }
    let mut socket =
        crowd::connect(server, (number % 10 == 1).then(|| RoomCode::from_number(rand::random()))).await?;
    let mode = built_in_modes().choose(&mut rand::rng()).map_or("arena", |mode| mode.0);
    let create =
        (number % 10 == 2).then(|| Setup { mode: mode.into(), bots: 2, public: true, ..Setup::default() });
    let Welcome { room, token, .. } =
        crowd::greet(&mut socket, number % 500, Hello { create, ..Hello::default() }).await?;
    crowd::send(&mut socket, &ClientMessage::Ready(true)).await?;
    let _ = timeout(stay, crowd::play(&mut socket, &tally)).await;
    match number % 10 {
        3 => socket.send(Message::binary(rand::random::<[u8; 20]>().to_vec())).await?,
        4 => socket.send(Message::binary(vec![0; 100_000])).await?,
        5 => {
            for _ in 0..1000 {
                crowd::send(&mut socket, &ClientMessage::Resync).await?;
            }
        }
        6 => sleep(Duration::from_secs(10)).await,
        7 => {
            socket = crowd::connect(server, Some(room)).await?;
            crowd::greet(&mut socket, number % 500, Hello { resume: Some(token), ..Hello::default() })
                .await?;
            let _ = timeout(stay, crowd::play(&mut socket, &tally)).await;
        }
        // An owner who only dropped would keep the room for ten minutes, which is longer than `DRAIN`.
        2 | 8 => crowd::send(&mut socket, &ClientMessage::Leave).await?,
        _ => {}
    }
    Ok(())
}
