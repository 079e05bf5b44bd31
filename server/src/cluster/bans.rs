//! Changes to the bans that were made while the database was away.

use ipnet::IpNet;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// For each network, whether it is to be banned.
#[derive(Default)]
pub(crate) struct UnsavedBans(Mutex<BTreeMap<IpNet, bool>>);

impl UnsavedBans {
    pub(crate) fn insert(&self, network: IpNet, banned: bool) {
        self.lock().insert(network, banned);
    }

    /// Forgets a change that has been saved, or overtaken by a later one.
    pub(crate) fn remove(&self, network: IpNet) {
        self.lock().remove(&network);
    }

    pub(crate) fn first(&self) -> Option<(IpNet, bool)> {
        self.lock().first_key_value().map(|(&network, &banned)| (network, banned))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<IpNet, bool>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
