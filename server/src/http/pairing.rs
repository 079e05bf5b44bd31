//! Handing a player's key to their second device, for a code that works once and for a few minutes.

use crate::state::ServerState;
use crate::store::{KeyHash, PAIRING_SECONDS, Pairing};
use snake_protocol::wire::{Belongings, Goodbye, Handover, Reason, RoomCode, ServerMessage};
use std::net::IpAddr;

/// Makes a code for the asker's key.
pub(super) async fn offer(
    key: Option<&str>,
    belongings: Belongings,
    state: &ServerState,
) -> Result<ServerMessage, Goodbye> {
    let (Some(key), Some(owner)) = (key, KeyHash::given(key)) else {
        return Err(Goodbye::new(Reason::NotFound, "without a key there is nothing to hand over"));
    };
    // Two room codes have no letters that are easily confused, and make about 10^13 codes.
    let [first, second] = rand::random::<[u64; 2]>().map(RoomCode::from_number);
    let code = format!("{first}-{second}");
    let handover = serde_json::json!(Handover { key: key.to_owned(), belongings }).to_string();
    state.store.add_pairing(Pairing { code: letters_of(&code), owner, handover }).await?;
    Ok(ServerMessage::PairingCode { code, seconds: PAIRING_SECONDS })
}

/// Exchanges a code for what it stands for. A wrong one counts as a guess.
pub(super) async fn redeem(
    code: &str,
    address: IpAddr,
    state: &ServerState,
) -> Result<ServerMessage, Goodbye> {
    state.gate.may_guess(address)?;
    let stored = state.store.take_pairing(letters_of(code)).await?;
    match stored.and_then(|json| serde_json::from_str(&json).ok()) {
        Some(handover) => Ok(ServerMessage::Paired(handover)),
        None => {
            state.gate.guessed_wrong(address);
            Err(Goodbye::new(Reason::NotFound, "that code is wrong, has been used or has run out"))
        }
    }
}

/// A code in capitals, without the dashes and spaces that people type.
fn letters_of(code: &str) -> String {
    code.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}
