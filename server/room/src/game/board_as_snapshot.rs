//! Saving a board in the form in which it travels, which is already fixed for good.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use snake_protocol::rules::Board;
use snake_protocol::wire::Snapshot;

pub(super) fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    Snapshot::of(board).serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
    Snapshot::deserialize(deserializer)?.board().map_err(D::Error::custom)
}
