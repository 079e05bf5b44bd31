//! A backend for tests, which opens and then fails at everything else.

use super::backend::{Backend, StoreResult, StoredRoom};
use super::{KeyHash, Write};
use ipnet::IpNet;
use snake_protocol::wire::{Leaderboard, ReplayId, ReplayInfo, ReplayScore};
use std::io::ErrorKind;
use std::time::SystemTime;

pub(crate) struct FailingBackend;

fn fail<T>() -> StoreResult<T> {
    Err(std::io::Error::from(ErrorKind::StorageFull).into())
}

impl Backend for FailingBackend {
    fn save(&mut self, _: &[Write], _: SystemTime) -> StoreResult<Vec<bool>> {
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

    fn replays(&mut self, _: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>> {
        fail()
    }

    fn replay_scores(&mut self, _: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>> {
        fail()
    }

    fn replay(&mut self, _: ReplayId, _: Option<KeyHash>) -> StoreResult<Option<Vec<u8>>> {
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
