//! Starting and stopping a server: its threads, its listeners and its storage.

mod error;
mod heartbeat;
mod listening;
mod storage;
#[cfg(test)]
mod tests;

pub use error::StartError;

use crate::admin::{drain, reload};
use crate::config::Config;
use crate::http;
use crate::http::accept::{Audience, serve};
use crate::net::gate::Gate;
use crate::offer::{Contents, Offer};
use crate::register::Register;
use crate::rooms::restore::restore_rooms;
use crate::rooms::threads::{RuntimeThread, wait_on};
use crate::state::ServerState;
use crate::store::Store;
use listening::{Listening, listen};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use storage::Storage;
use tokio::runtime::Handle;

/// With the time to save, this stays well inside Docker's ten seconds.
const STOP_PATIENCE: Duration = Duration::from_secs(4);
const LEAVE_PATIENCE: Duration = Duration::from_secs(1);
const UPKEEP_INTERVAL: Duration = Duration::from_millis(500);

/// A running server. Dropping it tells the players, saves, and stops it.
pub struct Server {
    pub(crate) state: Arc<ServerState>,
    address: SocketAddr,
    admin_address: Option<SocketAddr>,
    /// The first accepts connections and serves HTTP. The others, one a core, run rooms.
    threads: Vec<RuntimeThread>,
    /// Keeps the port until all is saved, so that a successor cannot start without the rooms. It is dropped last.
    /// One of several servers gives its port up at once, so that the proxy sends players to the others.
    _port: Option<socket2::Socket>,
}

impl Server {
    /// Starts listening, on threads of its own.
    pub fn start(config: Config) -> Result<Self, StartError> {
        Self::start_with(config, Storage::open)
    }

    /// Starts a server that keeps its records in whatever `open_storage` opens.
    fn start_with(
        mut config: Config,
        open_storage: impl FnOnce(&Arc<Config>, &Arc<Gate>, &Handle) -> Result<Storage, StartError>,
    ) -> Result<Self, StartError> {
        if let Some(fault) = config.fault() {
            return Err(StartError::Limit(fault));
        }
        let contents = Contents::read(&config, None).map_err(StartError::QuickMode)?;
        config.password = trimmed(config.password);
        config.admin_token = trimmed(config.admin_token);
        config.database = trimmed(config.database);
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
        let Storage { opener, cluster, peers } = open_storage(&config, &gate, &accepting)?;
        let port = cluster.is_none().then_some(port);
        let store = Store::start(opener).map_err(StartError::Thread)?;
        let room_threads = threads[1..].iter().map(|thread| thread.handle.clone()).collect();
        let register = Register::new(room_threads, config.max_load_percent);
        let state = Arc::new(ServerState::new(config, offer, gate, register, store, cluster));
        state.tasks.spawn(serve_all(players, admin, peers, state.clone()));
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
        let all_finished =
            wait_on(&self.threads[0].handle, STOP_PATIENCE, async move { tasks.wait().await }).is_some();
        self.state.store.stop();
        wait_on(&self.threads[0].handle, LEAVE_PATIENCE, heartbeat::leave(self.state.clone()));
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

async fn serve_all(
    players: Listening,
    admin: Option<Listening>,
    peers: Option<Listening>,
    state: Arc<ServerState>,
) {
    // Nobody gets in ahead of the bans and the saved rooms.
    let _ = state.store.flush().await;
    heartbeat::start(&state).await;
    restore_rooms(&state).await;
    state.tasks.spawn(state.stopping.clone().run_until_cancelled_owned(keep_up(state.clone())));
    if let Some(admin) = admin {
        let routes = http::admin::routes(state.clone());
        state.tasks.spawn(serve(admin.listener, routes, Audience::Host, state.clone()));
    }
    if let Some(peers) = peers {
        let routes = http::peers::routes(state.clone());
        state.tasks.spawn(serve(peers.listener, routes, Audience::Host, state.clone()));
    }
    serve(players.listener, http::routes(state.clone()), Audience::Players, state).await;
}

/// Does what falls due by the clock: measuring the load, the rotation, and the end of a drain.
async fn keep_up(state: Arc<ServerState>) {
    loop {
        tokio::time::sleep(UPKEEP_INTERVAL).await;
        state.register.load.measure(&state.register.threads);
        state.metrics.load.set(state.register.load.share());
        reload::follow_rotation(&state);
        if drain::is_complete(&state).await {
            // The reply to the host who asked may still be on its way.
            tokio::time::sleep(UPKEEP_INTERVAL).await;
            return state.stopping.cancel();
        }
    }
}
