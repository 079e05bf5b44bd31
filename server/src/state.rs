//! The parts of a running server that its threads have in common.

use crate::cluster::Cluster;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::net::connection::Connection;
use crate::net::gate::Gate;
use crate::net::unsaved_bans::UnsavedBans;
use crate::net::visitors::Visitors;
use crate::offer::Offer;
use crate::register::Register;
use crate::store::{RoomsLock, Store};
use snake_protocol::wire::{Goodbye, Reason};
use snake_room::{BotPool, LinkId};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

const GOODBYE_PATIENCE: Duration = Duration::from_secs(1);

/// What every route and every room's task can reach.
pub(crate) struct ServerState {
    pub(crate) config: Arc<Config>,
    pub(crate) offer: Offer,
    pub(crate) visitors: Visitors,
    pub(crate) gate: Arc<Gate>,
    pub(crate) unsaved_bans: UnsavedBans,
    pub(crate) register: Register,
    pub(crate) bots: BotPool,
    pub(crate) store: Store,
    pub(crate) rooms_lock: RoomsLock,
    /// The other servers, if the database is shared.
    pub(crate) cluster: Option<Cluster>,
    pub(crate) metrics: Metrics,
    pub(crate) tasks: TaskTracker,
    pub(crate) stopping: CancellationToken,
    next_link_id: AtomicU64,
}

impl ServerState {
    pub(crate) fn new(
        config: Arc<Config>,
        offer: Offer,
        gate: Arc<Gate>,
        register: Register,
        store: Store,
        cluster: Option<Cluster>,
    ) -> Self {
        Self {
            offer,
            visitors: Visitors::default(),
            gate,
            unsaved_bans: UnsavedBans::default(),
            register,
            bots: BotPool::new(config.max_bots),
            store,
            rooms_lock: if cluster.is_some() { RoomsLock::NotNeeded } else { RoomsLock::take(&config.data) },
            cluster,
            metrics: Metrics::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            next_link_id: AtomicU64::new(1),
            config,
        }
    }

    /// Among several servers, a connection's number ends in three digits of its server's, so that no two are alike.
    pub(crate) fn new_link_id(&self) -> LinkId {
        let count = self.next_link_id.fetch_add(1, Ordering::Relaxed);
        match &self.cluster {
            Some(cluster) => LinkId(count * 1000 + cluster.id().0 as u64 % 1000),
            None => LinkId(count),
        }
    }

    /// How many more rooms it would open.
    pub(crate) fn spare_rooms(&self) -> usize {
        if self.register.drain.deadline().is_some()
            || self.stopping.is_cancelled()
            || self.register.load.is_full()
        {
            return 0;
        }
        self.config.max_rooms.saturating_sub(self.register.room_count())
    }

    /// Whether this server has been frozen, and does not know yet if others have taken its rooms.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.cluster.as_ref().is_some_and(|cluster| cluster.membership.is_in_doubt(Instant::now()))
    }

    /// Runs a task that each connection needs for a moment.
    ///
    /// The runtime aligns a task's memory, and the GNU C library cannot reuse a freed block for the next aligned one of
    /// its size. Each large task would thus leave a hole behind, so its state goes in a plain box.
    pub(crate) fn spawn_brief(&self, task: impl Future<Output: Send + 'static> + Send + 'static) {
        self.tasks.spawn(Box::pin(task));
    }

    /// Says goodbye to a connection in the background.
    pub(crate) fn dismiss(&self, connection: Box<Connection>, why: Goodbye) {
        let peer = &connection.peer;
        // The detail may quote what the client sent, so it stays out of the log.
        tracing::debug!(id = peer.id.0, address = %peer.address, reason = why.reason.name(), "closing");
        self.metrics.closed(Some(why.reason));
        self.spawn_brief(connection.close(None, why, GOODBYE_PATIENCE));
    }

    /// What clients are told when the server stops.
    pub(crate) fn shutdown_goodbye(&self) -> Goodbye {
        Goodbye {
            retry: self.config.role().restarts,
            ..Goodbye::new(Reason::Shutdown, "the server is stopping")
        }
    }
}
