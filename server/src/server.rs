//! Starting and stopping a server: its threads, its listeners, and what they share.

use crate::config::Config;
use crate::http;
use crate::metrics::Metrics;
use crate::net::accept::serve;
use crate::net::gate::Gate;
use crate::net::hub::Hub;
use crate::net::link::Link;
use crate::store::{Database, Store};
use crate::worker::Worker;
use snake_protocol::wire::{Goodbye, RoomCode};
use snake_room::{BotPool, Limits, LinkId, Room};
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// With the time to save, this stays well inside Docker's ten seconds.
const STOP_PATIENCE: Duration = Duration::from_secs(4);
const GOODBYE_PATIENCE: Duration = Duration::from_secs(1);
const LISTEN_BACKLOG: u32 = 4096;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum StartError {
    #[error("port {} is already in use", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("{0}")]
    Limit(String),
    #[error("quick play cannot use that mode: {0}")]
    QuickMode(Goodbye),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

pub(crate) struct Shared {
    pub(crate) config: Arc<Config>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) gate: Arc<Gate>,
    pub(crate) hub: Hub,
    pub(crate) bots: BotPool,
    pub(crate) store: Store,
    pub(crate) metrics: Metrics,
    pub(crate) tasks: TaskTracker,
    pub(crate) stopping: CancellationToken,
    links: AtomicU64,
}

impl Shared {
    pub(crate) fn next_link(&self) -> LinkId {
        LinkId(self.links.fetch_add(1, Ordering::Relaxed))
    }

    /// Says goodbye to a connection in the background.
    pub(crate) fn dismiss(&self, link: Box<Link>, why: Goodbye) {
        // The detail may quote what the client sent, so it stays out of the log.
        tracing::debug!(id = link.peer.id.0, address = %link.peer.address, reason = why.reason.name(), "closing");
        self.metrics.closed(Some(why.reason));
        self.tasks.spawn(link.close(None, why, GOODBYE_PATIENCE));
    }
}

/// A running server. Dropping it tells the players, saves, and stops it.
pub struct Server {
    pub(crate) shared: Arc<Shared>,
    address: SocketAddr,
    admin_address: Option<SocketAddr>,
    /// The first accepts connections and serves HTTP. The others, one a core, run rooms.
    workers: Vec<Worker>,
}

impl Server {
    /// Starts listening, on threads of its own.
    pub fn start(mut config: Config) -> Result<Self, StartError> {
        config.fault().map_or(Ok(()), |fault| Err(StartError::Limit(fault)))?;
        for error in config.catalog.load_folder(&config.data) {
            tracing::warn!("skipping {error}");
        }
        let tidy = |secret: Option<String>| {
            secret.map(|secret| secret.trim().to_owned()).filter(|secret| !secret.is_empty())
        };
        let config = Arc::new(Config {
            password: tidy(config.password),
            admin_token: tidy(config.admin_token),
            ..config
        });
        let limits = Arc::new(config.room_limits());
        Room::new(RoomCode::from_number(0), config.quick_play(), limits.clone(), BotPool::new(0), 0)
            .map_err(StartError::QuickMode)?;

        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let rooms = (1..=cores).map(|number| Worker::start(format!("rooms-{number}"), true));
        let workers = std::iter::once(Worker::start("accept".into(), false)).chain(rooms);
        let workers = workers.collect::<io::Result<Vec<_>>>().map_err(StartError::Thread)?;
        let front = workers[0].handle.clone();
        let _inside = front.enter();
        let (players, address) = listen(config.listen)?;
        let (admin, admin_address) = config.admin_listen.map(listen).transpose()?.unzip();
        tracing::info!(modes = ?config.catalog.mode_names(), maps = ?config.catalog.map_names(), "on offer");

        let gate = Arc::new(Gate::new(&config));
        let store = start_store(&config, gate.clone()).map_err(StartError::Thread)?;
        let shared = Arc::new(Shared {
            limits,
            gate,
            hub: Hub::new(workers[1..].iter().map(|worker| worker.handle.clone()).collect()),
            bots: BotPool::new(config.max_bots),
            store,
            metrics: Metrics::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            links: AtomicU64::new(1),
            config,
        });
        let inner = shared.clone();
        shared.tasks.spawn(async move {
            // Nobody gets in ahead of the bans.
            inner.store.started().await;
            if let Some(admin) = admin {
                inner.tasks.spawn(serve(admin, http::admin::routes(inner.clone()), false, inner.clone()));
            }
            serve(players, http::routes(inner.clone()), true, inner).await;
        });
        Ok(Self { shared, address, admin_address, workers })
    }

    /// Where it listens, with the port that the system chose if it was given 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The same for administration, if that is on.
    pub(crate) fn admin_address(&self) -> Option<SocketAddr> {
        self.admin_address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopping.cancel();
        self.shared.tasks.close();
        let (tasks, (done, finished)) = (self.shared.tasks.clone(), std::sync::mpsc::channel());
        self.workers[0].handle.spawn(async move {
            tasks.wait().await;
            let _ = done.send(());
        });
        let clean = finished.recv_timeout(STOP_PATIENCE).is_ok();
        self.shared.store.stop();
        let threads: Vec<_> = self.workers.drain(..).map(|worker| worker.thread).collect();
        // A thread that is stuck is left behind, rather than holding up the exit.
        threads.into_iter().filter(|_| clean).for_each(|thread| drop(thread.join()));
    }
}

fn start_store(config: &Config, gate: Arc<Gate>) -> io::Result<Store> {
    let load_bans = move |database: &Database| {
        database.bans().map(|bans| bans.into_iter().for_each(|network| gate.set_ban(network, true)))
    };
    Store::start(config.data.clone(), u64::from(config.max_replay_mb) * 1_000_000, Box::new(load_bans))
}

fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr), StartError> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        if address.ip() == std::net::Ipv6Addr::UNSPECIFIED {
            // Linux takes IPv4 on `[::]` by default, but Windows does not.
            socket2::SockRef::from(&socket).set_only_v6(false)?;
        }
        // On Windows this would let a second server take the same port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = socket.listen(LISTEN_BACKLOG)?;
        listener.local_addr().map(|bound| (listener, bound))
    };
    bind().map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => StartError::PortInUse(address),
        _ => StartError::Listen(address, error),
    })
}
