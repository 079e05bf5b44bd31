//! Sending a replay a part at a time, so that a slow reader holds one part in memory and not the file.

use crate::net::connection::Connection;
use crate::state::ServerState;
use crate::store::Unavailable;
use axum::body::Body;
use snake_protocol::wire::{Encoding, ReplayId, ServerMessage};
use std::io::{self, Write};
use std::sync::Arc;

/// JSON makes a part up to four times as large.
const PART_BYTES: usize = 32 << 10;

/// A replay that its asker may see.
pub(super) struct Download {
    id: ReplayId,
    size: usize,
    offset: usize,
}

impl Download {
    pub(super) fn new(id: ReplayId, size: usize) -> Self {
        Self { id, size, offset: 0 }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The file as the body of an HTTP response.
    pub(super) fn into_body(self, state: Arc<ServerState>) -> Body {
        Body::from_stream(futures_util::stream::try_unfold(self, move |mut download| {
            let state = state.clone();
            async move { Ok::<_, Unavailable>(download.next_part(&state).await?.map(|part| (part, download))) }
        }))
    }

    /// Sends the file as one `replay` message, in WebSocket fragments.
    pub(super) async fn send(mut self, connection: &mut Connection, state: &ServerState) -> io::Result<()> {
        let mut encoder = ReplayEncoder { encoding: connection.peer.encoding, has_bytes: false };
        connection.begin_message(encoder.head(self.size)).await?;
        while let Some(part) = self.next_part(state).await.map_err(io::Error::other)? {
            connection.continue_message(encoder.part(part)).await?;
        }
        connection.end_message(encoder.tail()).await
    }

    async fn next_part(&mut self, state: &ServerState) -> Result<Option<Vec<u8>>, Unavailable> {
        if self.offset >= self.size {
            return Ok(None);
        }
        let part = state.store.replay_part(self.id, self.offset, PART_BYTES).await?;
        if part.is_empty() {
            // The replay has made way for newer ones since the download began.
            return Err(Unavailable);
        }
        self.offset += part.len();
        Ok(Some(part))
    }
}

/// Writes the same bytes as [`Encoding::encode`] does for a [`ServerMessage::Replay`], without having the whole.
struct ReplayEncoder {
    encoding: Encoding,
    has_bytes: bool,
}

impl ReplayEncoder {
    fn head(&self, size: usize) -> Vec<u8> {
        let mut head = self.encoding.encode(&ServerMessage::Replay(Vec::new()));
        if self.encoding == Encoding::Json {
            head.truncate(head.len() - self.tail().len());
        } else {
            // The last byte is the length of the empty file.
            head.pop();
            head.extend(self.encoding.encode(&size));
        }
        head
    }

    fn part(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        if self.encoding != Encoding::Json {
            return bytes;
        }
        let mut text = Vec::with_capacity(4 * bytes.len());
        for byte in bytes {
            let comma = if self.has_bytes { "," } else { "" };
            // Writing to a vector cannot fail.
            let _ = write!(text, "{comma}{byte}");
            self.has_bytes = true;
        }
        text
    }

    fn tail(&self) -> Vec<u8> {
        if self.encoding == Encoding::Json { b"]}".to_vec() } else { Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_add_up_to_the_whole_message() {
        for &encoding in Encoding::ALL {
            for size in [0, 1, 250, 251, 70_000] {
                let file: Vec<u8> = (0..size).map(|index| index as u8).collect();
                let mut encoder = ReplayEncoder { encoding, has_bytes: false };
                let mut sent = encoder.head(size);
                for part in file.chunks(100) {
                    sent.extend(encoder.part(part.to_vec()));
                }
                sent.extend(encoder.tail());
                assert!(sent == encoding.encode(&ServerMessage::Replay(file)), "{encoding:?}, {size}");
            }
        }
    }
}
