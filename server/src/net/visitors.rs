//! Where each player's key last connected from.

use parking_lot::Mutex;
use snake_room::records::KeyHash;
use std::collections::BTreeMap;
use std::net::IpAddr;

/// A key is remembered until at least this many others have connected.
const GENERATION: usize = 20_000;

#[derive(Default)]
struct Generations {
    newer: BTreeMap<KeyHash, IpAddr>,
    older: BTreeMap<KeyHash, IpAddr>,
}

/// It outlasts connections, since a result often comes after its player has gone.
#[derive(Default)]
pub(crate) struct Visitors(Mutex<Generations>);

impl Visitors {
    pub(crate) fn note(&self, key: KeyHash, address: IpAddr) {
        let mut known = self.0.lock();
        if known.newer.len() >= GENERATION {
            known.older = std::mem::take(&mut known.newer);
        }
        known.newer.insert(key, address);
    }

    pub(crate) fn address_of(&self, key: KeyHash) -> Option<IpAddr> {
        let known = self.0.lock();
        known.newer.get(&key).or_else(|| known.older.get(&key)).copied()
    }
}
