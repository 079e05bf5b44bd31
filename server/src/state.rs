//! The parts of a running server that its threads have in common.

use crate::config::Config;
use crate::metrics::Metrics;
use crate::net::connection::Connection;
use crate::net::gate::Gate;
use crate::net::visitors::Visitors;
use crate::offer::Offer;
use crate::register::Register;
use crate::store::{RoomsLock, Store};
use snake_protocol::wire::{Goodbye, Reason};
use snake_room::{BotPool, LinkId};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

const GOODBYE_PATIENCE: Duration = Duration::from_secs(1);

/// What every route and every room's task can reach.
pub(crate) struct ServerState {
    pub(crate) config: Arc<Config>,
    pub(crate) offer: Offer,
    pub(crate) visitors: Visitors,
    pub(crate) gate: Arc<Gate>,
    pub(crate) register: Register,
    pub(crate) bots: BotPool,
    pub(crate) store: Store,
    pub(crate) rooms_lock: RoomsLock,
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
    ) -> Self {
        Self {
            offer,
            visitors: Visitors::default(),
            gate,
            register,
            bots: BotPool::new(config.max_bots),
            store,
            rooms_lock: RoomsLock::take(&config.data),
            metrics: Metrics::default(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            next_link_id: AtomicU64::new(1),
            config,
        }
    }

    pub(crate) fn new_link_id(&self) -> LinkId {
        LinkId(self.next_link_id.fetch_add(1, Ordering::Relaxed))
    }

    /// Says goodbye to a connection in the background.
    pub(crate) fn dismiss(&self, connection: Box<Connection>, why: Goodbye) {
        let peer = &connection.peer;
        // The detail may quote what the client sent, so it stays out of the log.
        tracing::debug!(id = peer.id.0, address = %peer.address, reason = why.reason.name(), "closing");
        self.metrics.closed(Some(why.reason));
        self.tasks.spawn(connection.close(None, why, GOODBYE_PATIENCE));
    }

    /// What clients are told when the server stops.
    pub(crate) fn shutdown_goodbye(&self) -> Goodbye {
        Goodbye {
            retry: self.config.role().restarts,
            ..Goodbye::new(Reason::Shutdown, "the server is stopping")
        }
    }
}
