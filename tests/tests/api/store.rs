//! `snake_server::store` in release 1.

use snake_protocol::wire::Leaderboard;
use snake_server::store::{Database, GameResult, KeyHash, ReplayPiece, StoreError, Write};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::Path;

implements! { Database: Send }
const _: fn(&Path, u64) -> Result<Database, StoreError> = Database::open;
const _: fn(&mut Database, &[Write], u64) -> Result<Vec<bool>, StoreError> = Database::save;
const _: fn(&Database, &str, bool, Option<KeyHash>, u64) -> Result<Leaderboard, StoreError> =
    Database::leaderboard;

implements! { GameResult: Clone + Debug + Send + Sync }
const _: fn(KeyHash, &str, &str, u32) -> GameResult = GameResult::ranked;

implements! { KeyHash: Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + Send + Sync }
const _: fn(&str) -> KeyHash = KeyHash::of;

fields! { ReplayPiece { bytes: Vec<u8>, .. } }
implements! { ReplayPiece: Debug + Send + Sync }

variants! { StoreError {
    Damaged(String), Newer(u32), Sqlite(Box<dyn Error + Send + Sync>), Io(std::io::Error), ..
} }
implements! {
    StoreError: Debug + Display + Error + From<rusqlite::Error> + From<std::io::Error> + Send + Sync
}

variants! { Write { Result(Box<GameResult>), Replay(Box<ReplayPiece>), .. } }
implements! { Write: Debug + Send + Sync }
