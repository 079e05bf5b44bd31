//! Changes to the bans that hold, although the database could not save them.

use ipnet::IpNet;
use parking_lot::Mutex;
use std::collections::BTreeMap;

/// For each network, whether it is to be banned.
#[derive(Default)]
pub(crate) struct UnsavedBans(Mutex<BTreeMap<IpNet, bool>>);

impl UnsavedBans {
    pub(crate) fn insert(&self, network: IpNet, banned: bool) {
        self.0.lock().insert(network, banned);
    }

    /// Forgets a change that has been saved, or overtaken by a later one.
    pub(crate) fn remove(&self, network: IpNet) {
        self.0.lock().remove(&network);
    }

    /// Makes the changes to a list of stored bans.
    pub(crate) fn apply_to(&self, bans: &mut Vec<IpNet>) {
        let changes = self.0.lock();
        bans.retain(|network| !changes.contains_key(network));
        bans.extend(changes.iter().filter(|&(_, &banned)| banned).map(|(&network, _)| network));
    }

    pub(crate) fn first(&self) -> Option<(IpNet, bool)> {
        self.0.lock().first_key_value().map(|(&network, &banned)| (network, banned))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unsaved_changes_outlast_a_reading_of_the_stored_bans() {
        let [kept, lifted, added] =
            ["10.0.0.1/32", "10.0.0.2/32", "10.0.0.3/32"].map(|it| it.parse().unwrap());
        let unsaved = UnsavedBans::default();
        unsaved.insert(lifted, false);
        unsaved.insert(added, true);
        let mut bans = vec![kept, lifted];
        unsaved.apply_to(&mut bans);
        assert_eq!(bans, [kept, added]);
    }
}
