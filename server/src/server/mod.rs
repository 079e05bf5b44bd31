//! Starting and stopping a server: its threads, its listeners and its storage.

#[cfg(test)]
mod tests;

use crate::admin::{drain, reload};
use crate::config::Config;
use crate::http;
use crate::http::accept::{Audience, serve};
use crate::net::gate::Gate;
use crate::offer::{Contents, Offer};
use crate::register::Register;
use crate::rooms::restore::restore_rooms;
use crate::rooms::threads::RuntimeThread;
use crate::state::ServerState;
use crate::store::{Backend, Database, Opener, Store};
use snake_protocol::wire::Goodbye;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tokio::net::{TcpListener, TcpSocket};

/// With the time to save, this stays well inside Docker's ten seconds.
const STOP_PATIENCE: Duration = Duration::from_secs(4);
const UPKEEP_INTERVAL: Duration = Duration::from_millis(500);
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

/// A running server. Dropping it tells the players, saves, and stops it.
pub struct Server {
    pub(crate) state: Arc<ServerState>,
    address: SocketAddr,
    admin_address: Option<SocketAddr>,
    /// The first accepts connections and serves HTTP. The others, one a core, run rooms.
    threads: Vec<RuntimeThread>,
    /// Keeps the port until all is saved, so that a successor cannot start without the rooms. It is dropped last.
    _port: socket2::Socket,
}

impl Server {
    /// Starts listening, on threads of its own.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let folder = config.data.clone();
        let replay_cap = u64::from(config.max_replay_mb) * 1_000_000;
        Self::start_with(config, Box::new(move || Ok(Box::new(Database::open(&folder, replay_cap)?))))
    }

    /// Starts a server that keeps its records in whatever `open_storage` opens.
    fn start_with(mut config: Config, open_storage: Opener) -> Result<Self, StartError> {
        if let Some(fault) = config.fault() {
            return Err(StartError::Limit(fault));
        }
        let contents = Contents::read(&config, None).map_err(StartError::QuickMode)?;
        config.password = trimmed(config.password);
        config.admin_token = trimmed(config.admin_token);
        let config = Arc::new(config);

        let threads = start_threads().map_err(StartError::Thread)?;
        let accepting = threads[0].handle.clone();
        let _inside = accepting.enter();
        let players = listen(config.listen)?;
        let admin = config.admin_listen.map(listen).transpose()?;
        let address = players.address;
        let port = socket2::SockRef::from(&players.listener)
            .try_clone()
            .map_err(|error| StartError::Listen(address, error))?;
        let admin_address = admin.as_ref().map(|admin| admin.address);
        contents.log();
        let offer = Offer::new(contents, config.rotation_period(), SystemTime::now());

        let gate = Arc::new(Gate::new(&config));
        let store = Store::start(loading_bans(open_storage, gate.clone())).map_err(StartError::Thread)?;
        let register = Register::new(threads[1..].iter().map(|thread| thread.handle.clone()).collect());
        let state = Arc::new(ServerState::new(config, offer, gate, register, store));
        state.tasks.spawn(serve_all(players, admin, state.clone()));
        Ok(Self { state, address, admin_address, threads, _port: port })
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
        self.state.stopping.cancel();
        self.state.tasks.close();
        let tasks = self.state.tasks.clone();
        let (done, finished) = std::sync::mpsc::channel();
        self.threads[0].handle.spawn(async move {
            tasks.wait().await;
            let _ = done.send(());
        });
        let all_finished = finished.recv_timeout(STOP_PATIENCE).is_ok();
        self.state.store.stop();
        let threads: Vec<_> = self.threads.drain(..).map(|runtime| runtime.thread).collect();
        // A thread that is stuck is left behind, rather than holding up the exit.
        if all_finished {
            for thread in threads {
                let _ = thread.join();
            }
        }
    }
}

/// A secret without the spaces around it. A blank one counts as none.
fn trimmed(secret: Option<String>) -> Option<String> {
    secret.map(|secret| secret.trim().to_owned()).filter(|secret| !secret.is_empty())
}

fn start_threads() -> io::Result<Vec<RuntimeThread>> {
    let mut threads = vec![RuntimeThread::start("accept".into(), false)?];
    for number in 1..=std::thread::available_parallelism().map_or(1, usize::from) {
        threads.push(RuntimeThread::start(format!("rooms-{number}"), true)?);
    }
    Ok(threads)
}

/// Makes the gate learn the stored bans whenever storage opens, which may be long after the start.
fn loading_bans(mut open: Opener, gate: Arc<Gate>) -> Opener {
    Box::new(move || {
        let mut backend: Box<dyn Backend> = open()?;
        for network in backend.bans()? {
            gate.set_ban(network, true);
        }
        Ok(backend)
    })
}

async fn serve_all(players: Listening, admin: Option<Listening>, state: Arc<ServerState>) {
    // Nobody gets in ahead of the bans and the saved rooms.
    state.store.started().await;
    restore_rooms(&state).await;
    state.tasks.spawn(state.stopping.clone().run_until_cancelled_owned(keep_up(state.clone())));
    if let Some(admin) = admin {
        let routes = http::admin::routes(state.clone());
        state.tasks.spawn(serve(admin.listener, routes, Audience::Host, state.clone()));
    }
    serve(players.listener, http::routes(state.clone()), Audience::Players, state).await;
}

/// Does what falls due by the clock: the rotation, and the end of a drain.
async fn keep_up(state: Arc<ServerState>) {
    loop {
        tokio::time::sleep(UPKEEP_INTERVAL).await;
        reload::follow_rotation(&state);
        if drain::is_complete(&state).await {
            // The reply to the host who asked may still be on its way.
            tokio::time::sleep(UPKEEP_INTERVAL).await;
            return state.stopping.cancel();
        }
    }
}

struct Listening {
    listener: TcpListener,
    /// The address that was bound, with its real port.
    address: SocketAddr,
}

fn listen(address: SocketAddr) -> Result<Listening, StartError> {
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
        Ok(Listening { address: listener.local_addr()?, listener })
    };
    bind().map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => StartError::PortInUse(address),
        _ => StartError::Listen(address, error),
    })
}
