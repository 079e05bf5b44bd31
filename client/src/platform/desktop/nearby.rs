//! Announcing a hosted game to the local network, and finding those of others, by mDNS.

use crate::platform::{Lookout, NearbyGame};
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

const SERVICE: &str = "_snake._tcp.local.";
/// The key under which the host's name is announced.
const NAME: &str = "name";
/// Anyone on the network can announce anything.
const MOST_GAMES: usize = 16;
const LONGEST_NAME: usize = 32;
/// How long a host that leaves waits for its goodbye to go out.
const FAREWELL: Duration = Duration::from_millis(200);

fn fitted(name: &str) -> String {
    name.chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect()
}

/// The library's thread, which ends when this is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(FAREWELL);
        }
    }
}

/// A server is announced for as long as this is kept.
pub(super) struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    pub(super) fn start(listen: SocketAddr, name: &str) -> mdns_sd::Result<Self> {
        let daemon = Daemon(ServiceDaemon::new()?);
        if !listen.ip().is_unspecified() {
            daemon.0.disable_interface(IfKind::All)?;
            daemon.0.enable_interface(listen.ip())?;
        }
        let id = format!("snake-{:08x}", rand::random::<u32>());
        let name = fitted(name);
        let properties = [(NAME, name.as_str())];
        let service =
            ServiceInfo::new(SERVICE, &id, &format!("{id}.local."), (), listen.port(), &properties[..])?;
        daemon.0.register(service.enable_addr_auto())?;
        Ok(Self { _daemon: daemon })
    }
}

pub(super) struct Search {
    /// It is dropped before the daemon, which could otherwise be left waiting to hand over an event.
    events: Receiver<ServiceEvent>,
    _daemon: Daemon,
    /// By their services' names.
    games: BTreeMap<String, NearbyGame>,
}

impl Search {
    pub(super) fn start() -> mdns_sd::Result<Self> {
        let daemon = Daemon(ServiceDaemon::new()?);
        Ok(Self { events: daemon.0.browse(SERVICE)?, _daemon: daemon, games: BTreeMap::new() })
    }
}

impl Lookout for Search {
    fn games(&mut self) -> Vec<NearbyGame> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    self.games.remove(&service.fullname);
                    if let Some(game) = game_of(&service).filter(|_| self.games.len() < MOST_GAMES) {
                        self.games.insert(service.fullname, game);
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.games.remove(&name)),
                _ => {}
            }
        }
        self.games.values().cloned().collect()
    }
}

fn game_of(service: &ResolvedService) -> Option<NearbyGame> {
    let address =
        service.get_addresses_v4().into_iter().min_by_key(|address| (address.is_loopback(), *address))?;
    Some(NearbyGame {
        name: fitted(service.get_property_val_str(NAME)?),
        server: SocketAddr::from((address, service.port)).into(),
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::process::Command;
    use std::time::Instant;

    const IS_ISOLATED: &str = "SNAKE_TEST_IS_ISOLATED";

    fn wait_for(search: &mut Search, games: &[NearbyGame]) {
        let began = Instant::now();
        while search.games() != games {
            assert!(began.elapsed() < Duration::from_secs(60), "found {:?}", search.games());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// mDNS speaks to every network that it can reach, so the test runs itself again where there is only loopback.
    #[test]
    #[ignore = "needs unshare and ip"]
    fn a_hosted_game_is_found_until_it_ends() {
        if std::env::var_os(IS_ISOLATED).is_none() {
            let status = Command::new("unshare")
                .args([
                    "--net",
                    "--map-root-user",
                    "sh",
                    "-c",
                    r#"ip link set lo up && exec "$0" --ignored "$1""#,
                ])
                .arg(std::env::current_exe().unwrap())
                .arg(std::thread::current().name().unwrap())
                .env(IS_ISOLATED, "1")
                .status();
            return assert!(status.unwrap().success());
        }
        let mut search = Search::start().unwrap();
        let announcement = Announcement::start(([0, 0, 0, 0], 7001).into(), "Zoë\n 小蛇").unwrap();
        let game = NearbyGame { name: "Zoë 小蛇".into(), server: "127.0.0.1:7001".parse().unwrap() };
        wait_for(&mut search, &[game]);
        drop(announcement);
        wait_for(&mut search, &[]);
    }
}
