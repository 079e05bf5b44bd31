//! Choosing the database: `snake.db` for one server, or PostgreSQL for several.

use super::error::StartError;
use super::listening::Listening;
use crate::cluster::Cluster;
use crate::config::Config;
use crate::net::gate::Gate;
use crate::store::{Backend, Database, Opener};
use std::sync::Arc;
use tokio::runtime::Handle;

pub(super) struct Storage {
    pub(super) opener: Opener,
    pub(super) cluster: Option<Cluster>,
    /// The port for the other servers.
    pub(super) peers: Option<Listening>,
}

impl Storage {
    pub(super) fn alone(opener: Opener) -> Self {
        Self { opener, cluster: None, peers: None }
    }

    /// `thread` is the one that will talk to the other servers.
    pub(super) fn open(config: &Arc<Config>, gate: &Arc<Gate>, thread: &Handle) -> Result<Self, StartError> {
        if let Some(url) = &config.database {
            return shared::open(url, config, thread)
                .map_err(|error| StartError::Database(format!("{error:#}")));
        }
        let (config, gate) = (config.clone(), gate.clone());
        // The file may open only long after the start, and the gate learns the stored bans whenever it does.
        Ok(Self::alone(Box::new(move || {
            let mut database = Database::open(&config.data, config.replay_cap())?;
            for network in database.bans()? {
                gate.set_ban(network, true);
            }
            Ok(Box::new(database))
        })))
    }
}

#[cfg(feature = "postgres")]
mod shared {
    use super::{Arc, Cluster, Config, Handle, Storage};
    use crate::net::secret::new_token;
    use crate::rooms::threads::wait_on;
    use crate::server::listening::listen;
    use crate::store::StoreError;
    use crate::store::directory::{Contact, Directory};
    use crate::store::postgres::{self, Address, PostgresBackend, PostgresDirectory};
    use anyhow::Context;
    use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
    use std::time::Duration;

    /// Each step of joining has a shorter limit of its own.
    const PATIENCE: Duration = Duration::from_secs(120);

    /// Brings the tables up to date, opens the port for the other servers, and enters this one in their list.
    pub(super) fn open(url: &str, config: &Config, thread: &Handle) -> anyhow::Result<Storage> {
        let address = Arc::new(Address::parse(url)?);
        let late = || format!("{address} does not answer");
        wait_on(thread, PATIENCE, postgres::prepare(address.clone())).with_context(late)??;

        let own_ip =
            || ip_towards(&address).context("cannot tell this machine's address: give --peer-listen");
        let peers = listen(match config.peer_listen {
            Some(given) => given,
            None => SocketAddr::new(own_ip()?, 0),
        })?;
        let reached_at = match &config.peer_address {
            Some(given) => given.trim().to_owned(),
            None if peers.address.ip().is_unspecified() => {
                SocketAddr::new(own_ip()?, peers.address.port()).to_string()
            }
            None => peers.address.to_string(),
        };
        let contact = Contact { address: reached_at, secret: new_token() };
        let directory = PostgresDirectory::new(&address);
        let spare_rooms = config.max_rooms;
        let enrolling = async move {
            let id = directory.enrol(&contact, spare_rooms).await?;
            tracing::info!(server = id.0, address = contact.address, "joined the servers of this database");
            Ok::<_, StoreError>(Cluster::new(Box::new(directory), id, contact))
        };
        let cluster = wait_on(thread, PATIENCE, enrolling).with_context(late)??;
        let replay_cap = config.replay_cap();
        Ok(Storage {
            opener: Box::new(move || Ok(Box::new(PostgresBackend::new(address.clone(), replay_cap)?))),
            cluster: Some(cluster),
            peers: Some(peers),
        })
    }

    /// This machine's address on the network that leads to the database, where the other servers most likely are too.
    fn ip_towards(database: &Address) -> anyhow::Result<IpAddr> {
        let Some(host) = database.host() else { return Ok(Ipv4Addr::LOCALHOST.into()) };
        let target =
            host.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).context("the host has no address")?;
        let any: IpAddr =
            if target.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
        // This only looks up the route, and sends nothing.
        let socket = UdpSocket::bind((any, 0))?;
        socket.connect(target)?;
        Ok(socket.local_addr()?.ip())
    }
}

#[cfg(not(feature = "postgres"))]
mod shared {
    use super::{Config, Handle, Storage};

    pub(super) fn open(_: &str, _: &Config, _: &Handle) -> anyhow::Result<Storage> {
        anyhow::bail!("this server was built without the feature `postgres`, so it cannot use --database")
    }
}
