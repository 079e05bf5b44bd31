//! Messages to bytes and back. No other module names bincode.

use super::{ClientMessage, ServerMessage};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::collections::BTreeMap;

/// The most bytes that a client accepts in one message. Only a replay comes near it.
pub const MAX_SERVER_MESSAGE: usize = 8 << 20;
/// bincode counts decoded bytes, in which a one-byte number can take eight.
const DECODED_SERVER_BYTES: usize = 2 * MAX_SERVER_MESSAGE;
const DECODED_CLIENT_BYTES: usize = 64 << 10;

/// Bytes that are not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(String);

/// A way to write messages, chosen by the WebSocket subprotocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// `snake.v1`: bincode, in binary frames.
    Binary,
    /// `snake.v1.json`: JSON, in text frames.
    Json,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: &[Self] = &[Self::Binary, Self::Json];

    /// The subprotocol that names this version and encoding.
    pub const fn subprotocol(self) -> &'static str {
        match self {
            Self::Binary => "snake.v1",
            Self::Json => "snake.v1.json",
        }
    }

    /// Writes a message.
    pub fn encode(self, message: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Binary => bincode::serde::encode_to_vec(message, bincode::config::standard())
                .expect("messages fit bincode"),
            Self::Json => serde_json::to_vec(message).expect("messages fit JSON"),
        }
    }

    /// Reads what a client sent.
    pub fn decode_client(self, bytes: &[u8]) -> Result<ClientMessage, DecodeError> {
        self.decode::<_, DECODED_CLIENT_BYTES>(bytes, |_| false)
    }

    /// Reads what a server sent. A message of a later version comes back as `Unknown`.
    pub fn decode_server(self, bytes: &[u8]) -> Result<ServerMessage, DecodeError> {
        let is_unknown = |message: &ServerMessage| matches!(message, ServerMessage::Unknown);
        match self.decode::<_, DECODED_SERVER_BYTES>(bytes, is_unknown) {
            Err(error) if self == Self::Json => by_name_alone(bytes).filter(is_unknown).ok_or(error),
            decoded => decoded,
        }
    }

    fn decode<T: DeserializeOwned, const LIMIT: usize>(
        self,
        bytes: &[u8],
        may_leave_bytes: fn(&T) -> bool,
    ) -> Result<T, DecodeError> {
        if self == Self::Json {
            return serde_json::from_slice(bytes).map_err(|error| DecodeError(error.to_string()));
        }
        match bincode::serde::decode_from_slice(bytes, bincode::config::standard().with_limit::<LIMIT>()) {
            Ok((message, used)) if used == bytes.len() || may_leave_bytes(&message) => Ok(message),
            Ok((_, used)) => Err(DecodeError(format!("{} bytes follow the message", bytes.len() - used))),
            Err(error) => Err(DecodeError(error.to_string())),
        }
    }
}

/// The message that a JSON object's one key names. Serde passes over an unknown name, but not over its contents.
fn by_name_alone(json: &[u8]) -> Option<ServerMessage> {
    let object: BTreeMap<String, IgnoredAny> = serde_json::from_slice(json).ok()?;
    let [name] = object.into_keys().collect::<Vec<_>>().try_into().ok()?;
    serde_json::from_value(name.into()).ok()
}

/// Splits off a run of bytes that was written with its length in front, as `Encoding::Binary` writes a slice.
pub(super) fn split_frame(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (frame, used) = bincode::borrow_decode_from_slice(bytes, bincode::config::standard()).ok()?;
    Some((frame, &bytes[used..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::*;
    use crate::wire::{Deal, Snapshot};

    #[test]
    fn a_few_bytes_that_claim_a_huge_string_are_refused() {
        let hello_with_one_huge_name = [0, 1, 253, 0, 0, 0, 0, 0, 1, 0, 0];
        assert!(Encoding::Binary.decode_client(&hello_with_one_huge_name).is_err());
    }

    #[test]
    fn bytes_after_a_message_are_refused() {
        let mut bytes = Encoding::Binary.encode(&ClientMessage::Leave);
        bytes.push(0);
        assert_eq!(
            Encoding::Binary.decode_client(&bytes).unwrap_err().to_string(),
            "1 bytes follow the message"
        );
    }

    #[test]
    fn a_later_json_message_is_unknown_but_a_damaged_one_is_an_error() {
        let decode = |text: &str| Encoding::Json.decode_server(text.as_bytes()).ok();
        assert_eq!(decode(r#"{"weather":{"seat":1}}"#), Some(ServerMessage::Unknown));
        assert_eq!(decode(r#"{"tick":{"seat":1}}"#), None);
    }

    #[test]
    fn the_largest_snapshot_and_replay_fit_the_limits() {
        let mut board = Board::new(Grid::plain(MAX_SIDE, MAX_SIDE, true), Tick(u32::MAX)).unwrap();
        for cell in board.grid().bounds().cells() {
            let ground = [Ground::Wall, Ground::Closing][usize::from(cell.x % 2)];
            board.apply(&Change::Fill { area: cell.into(), ground }).unwrap();
            board.apply(&Change::Hazard { area: cell.into(), layers: 3 }).unwrap();
            board.apply(&Change::Put { cell, item: Item::Golden, until: Some(Tick(u32::MAX)) }).unwrap();
        }
        let deal =
            Deal { mode: "arena".into(), rules: Rules::default(), par: None, board: Snapshot::of(&board) };
        let snapshot = ServerMessage::Snapshot(Box::new(deal));
        let replay = ServerMessage::Replay(vec![255; MAX_SERVER_MESSAGE - 16]);
        for (encoding, message) in
            [(Encoding::Binary, &snapshot), (Encoding::Json, &snapshot), (Encoding::Binary, &replay)]
        {
            let bytes = encoding.encode(message);
            assert!(bytes.len() <= MAX_SERVER_MESSAGE);
            assert!(encoding.decode_server(&bytes).as_ref() == Ok(message));
        }
    }
}
