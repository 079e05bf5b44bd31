//! A backend for tests, which opens and then fails at everything else.

use super::backend::{Backend, Pairing, PlayerId, RankedEntry, StoreResult, StoredRoom};
use super::{KeyHash, Outcome, Renaming, Transaction};
use ipnet::IpNet;
use snake_protocol::wire::{Daily, Leaderboard, Profile, ReplayId, ReplayInfo, ReplayScore};
use std::io::ErrorKind;
use std::time::SystemTime;

pub(crate) struct FailingBackend;

fn fail<T>() -> StoreResult<T> {
    Err(std::io::Error::from(ErrorKind::StorageFull).into())
}

impl Backend for FailingBackend {
    fn check(&mut self) -> StoreResult<()> {
        Ok(())
    }

    fn save(&mut self, _: &Transaction, _: SystemTime) -> StoreResult<Vec<Outcome>> {
        fail()
    }

    fn rename(&mut self, _: &[Renaming]) -> StoreResult<()> {
        fail()
    }

    fn leaderboard(
        &mut self,
        _: &str,
        _: bool,
        _: Option<KeyHash>,
        _: SystemTime,
    ) -> StoreResult<Leaderboard> {
        fail()
    }

    fn daily(&mut self, _: &str, _: Option<KeyHash>, _: SystemTime) -> StoreResult<Daily> {
        fail()
    }

    fn profile(&mut self, _: Option<KeyHash>, _: SystemTime) -> StoreResult<Profile> {
        fail()
    }

    fn add_pairing(&mut self, _: &Pairing, _: SystemTime) -> StoreResult<()> {
        fail()
    }

    fn take_pairing(&mut self, _: &str, _: SystemTime) -> StoreResult<Option<String>> {
        fail()
    }

    fn replays(&mut self, _: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>> {
        fail()
    }

    fn replay_scores(&mut self, _: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>> {
        fail()
    }

    fn replay_size(&mut self, _: ReplayId, _: Option<KeyHash>) -> StoreResult<Option<usize>> {
        fail()
    }

    fn replay_part(&mut self, _: ReplayId, _: usize, _: usize) -> StoreResult<Vec<u8>> {
        fail()
    }

    fn entries(&mut self, _: &str, _: SystemTime) -> StoreResult<Vec<RankedEntry>> {
        fail()
    }

    fn impose_name(&mut self, _: PlayerId, _: Option<&str>) -> StoreResult<bool> {
        fail()
    }

    fn remove_entries(&mut self, _: PlayerId, _: Option<&str>) -> StoreResult<usize> {
        fail()
    }

    fn remove_entries_from(&mut self, _: IpNet) -> StoreResult<usize> {
        fail()
    }

    fn rooms(&mut self) -> StoreResult<Vec<StoredRoom>> {
        fail()
    }

    fn bans(&mut self) -> StoreResult<Vec<IpNet>> {
        Ok(Vec::new())
    }

    fn set_ban(&mut self, _: IpNet, _: bool) -> StoreResult<()> {
        fail()
    }
}
