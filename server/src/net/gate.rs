//! Who may come in, and how often: limits by address, bans, and whose word to take on an address.

use super::budget::WorkBudget;
use super::network::network_of;
use super::secret::same_secret;
use crate::config::{Config, Networks};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use hyper::HeaderMap;
use ipnet::IpNet;
use parking_lot::Mutex;
use snake_protocol::wire::{Goodbye, Reason};
use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A limiter that remembers this many addresses forgets those that are back at their full allowance.
const TIDY_AT: usize = 4096;
/// Looking for a returning player's room is cheaper than a query for scores, and a whole LAN party may return at once.
const RETURNS_PER_QUERY: NonZeroU32 = NonZeroU32::new(5).unwrap();

/// What a banned address is told.
pub(crate) fn banned() -> Goodbye {
    Goodbye::new(Reason::Banned, "the host has banned your address")
}

#[derive(Default)]
struct Ledger {
    connections: usize,
    by_address: HashMap<IpNet, usize>,
    /// Addresses that have used up their guesses, and until when.
    locked_out: HashMap<IpNet, Instant>,
    bans: Vec<IpNet>,
}

/// How often each address may do one kind of thing.
pub(crate) struct Allowance {
    limiter: DefaultKeyedRateLimiter<IpNet>,
    /// What is counted, as a refusal names it.
    counted: &'static str,
}

impl Allowance {
    fn per_minute(count: NonZeroU32, counted: &'static str) -> Self {
        Self { limiter: RateLimiter::keyed(Quota::per_minute(count)), counted }
    }

    pub(crate) fn spend(&self, address: IpAddr) -> Result<(), Goodbye> {
        self.try_spend(address).map_err(|_| self.refusal())
    }

    /// Spends one if there is one, or else says how long that will take.
    fn try_spend(&self, address: IpAddr) -> Result<(), Duration> {
        if self.limiter.len() > TIDY_AT {
            self.limiter.retain_recent();
        }
        let verdict = self.limiter.check_key(&network_of(address));
        verdict.map_err(|refusal| refusal.wait_time_from(self.limiter.clock().now()))
    }

    fn refusal(&self) -> Goodbye {
        Goodbye::new(
            Reason::TooFast,
            format!("too many {} from your address: try again shortly", self.counted),
        )
    }
}

/// Decides who may connect and ask, by address.
pub(crate) struct Gate {
    ledger: Mutex<Ledger>,
    most: usize,
    most_per_address: usize,
    proxies: Networks,
    password: Option<String>,
    guesses: Allowance,
    pub(crate) new_rooms: Allowance,
    pub(crate) queries: Allowance,
    pub(crate) returns: Allowance,
    pub(crate) work: WorkBudget,
}

/// A place among the open connections, given back when dropped.
pub(crate) struct Ticket {
    gate: Arc<Gate>,
    /// Whether it counts towards the total.
    in_total: bool,
    /// The address that it counts towards, if any.
    network: Option<IpNet>,
}

impl Gate {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            ledger: Mutex::default(),
            most: config.max_connections,
            most_per_address: config.max_connections_per_address,
            proxies: config.trusted_proxy.clone().unwrap_or_default(),
            password: config.password.clone(),
            guesses: Allowance::per_minute(config.max_wrong_guesses_per_minute, "wrong codes or passwords"),
            new_rooms: Allowance::per_minute(config.max_new_rooms_per_minute, "new rooms"),
            queries: Allowance::per_minute(config.max_queries_per_minute, "requests"),
            returns: Allowance::per_minute(
                config.max_queries_per_minute.saturating_mul(RETURNS_PER_QUERY),
                "returns",
            ),
            work: WorkBudget::new(config.max_work_ms_per_second),
        }
    }

    /// Admits a TCP connection. A trusted proxy speaks for many, so only the total limits it.
    pub(crate) fn admit(self: &Arc<Self>, peer: IpAddr) -> Option<Ticket> {
        self.ticket(true, (!self.proxies.contains(peer)).then(|| network_of(peer)))
    }

    /// Admits the client for whom a trusted proxy speaks, if `peer` is one.
    pub(crate) fn admit_forwarded(self: &Arc<Self>, peer: IpAddr, client: IpAddr) -> Option<Ticket> {
        self.ticket(false, self.proxies.contains(peer).then(|| network_of(client)))
    }

    /// Admits a client whom another server passes through.
    pub(crate) fn admit_passed_on(self: &Arc<Self>, client: IpAddr) -> Option<Ticket> {
        self.ticket(true, Some(network_of(client)))
    }

    /// Whether at most half of the connections are in use, both in all and of those that one address may have.
    pub(crate) fn is_half_empty(&self, address: IpAddr) -> bool {
        let ledger = self.ledger.lock();
        let theirs = ledger.by_address.get(&network_of(address)).copied().unwrap_or(0);
        ledger.connections <= self.most / 2 && theirs <= self.most_per_address / 2
    }

    /// A ticket that counts for nothing, so that the host can still get in when the server is full.
    pub(crate) fn free_pass(self: &Arc<Self>) -> Ticket {
        Ticket { gate: self.clone(), in_total: false, network: None }
    }

    /// The client's address. Each proxy appends the address that it saw, so the first from the right that
    /// is not a trusted proxy's is the last that can be believed.
    pub(crate) fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut claims = lines
            .flat_map(|line| line.to_str().unwrap_or("").rsplit(','))
            .map(|claim| claim.trim().parse::<IpAddr>());
        let mut address = peer;
        while self.proxies.contains(address)
            && let Some(Ok(claim)) = claims.next()
        {
            address = claim.to_canonical();
        }
        address
    }

    /// Checks the server's password, if it has one. A wrong one counts as a guess.
    pub(crate) fn check_password(&self, given: Option<&str>, address: IpAddr) -> Result<(), Goodbye> {
        let Some(password) = &self.password else { return Ok(()) };
        let given = given.map(str::trim).filter(|given| !given.is_empty());
        let given = given.ok_or_else(|| Goodbye::new(Reason::Password, "this server needs a password"))?;
        self.may_guess(address)?;
        if same_secret(given, password) {
            return Ok(());
        }
        self.guessed_wrong(address);
        Err(Goodbye::new(Reason::WrongPassword, "that password is wrong"))
    }

    /// Refuses an address that has guessed wrong too often, before its next guess is looked at.
    pub(crate) fn may_guess(&self, address: IpAddr) -> Result<(), Goodbye> {
        let locked = self
            .ledger
            .lock()
            .locked_out
            .get(&network_of(address))
            .is_some_and(|&until| Instant::now() < until);
        if locked { Err(self.guesses.refusal()) } else { Ok(()) }
    }

    pub(crate) fn guessed_wrong(&self, address: IpAddr) {
        if let Err(wait) = self.guesses.try_spend(address) {
            let now = Instant::now();
            let mut ledger = self.ledger.lock();
            ledger.locked_out.retain(|_, until| *until > now);
            ledger.locked_out.insert(network_of(address), now + wait);
        }
    }

    pub(crate) fn is_banned(&self, address: IpAddr) -> bool {
        self.ledger.lock().bans.iter().any(|network| network.contains(&address))
    }

    pub(crate) fn bans(&self) -> Vec<IpNet> {
        self.ledger.lock().bans.clone()
    }

    pub(crate) fn set_ban(&self, network: IpNet, banned: bool) {
        let bans = &mut self.ledger.lock().bans;
        bans.retain(|&other| other != network);
        if banned {
            bans.push(network);
        }
    }

    pub(crate) fn replace_bans(&self, bans: Vec<IpNet>) {
        self.ledger.lock().bans = bans;
    }

    pub(crate) fn connections(&self) -> usize {
        self.ledger.lock().connections
    }

    fn ticket(self: &Arc<Self>, in_total: bool, network: Option<IpNet>) -> Option<Ticket> {
        let mut ledger = self.ledger.lock();
        let from_there = network.and_then(|network| ledger.by_address.get(&network)).copied().unwrap_or(0);
        if (in_total && ledger.connections >= self.most) || from_there >= self.most_per_address {
            return None;
        }
        ledger.connections += usize::from(in_total);
        if let Some(network) = network {
            ledger.by_address.insert(network, from_there + 1);
        }
        Some(Ticket { gate: self.clone(), in_total, network })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut ledger = self.gate.ledger.lock();
        ledger.connections -= usize::from(self.in_total);
        if let Some(network) = self.network
            && let Some(count @ 2..) = ledger.by_address.remove(&network)
        {
            ledger.by_address.insert(network, count - 1);
        }
    }
}
