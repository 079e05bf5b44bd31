//! What a server can do, beyond what every server of `snake.v1` can.

use serde::{Deserialize, Serialize};

/// The later requests that a server understands, and the modes and maps that it plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offers {
    /// The JSON names of the client messages that may be sent besides those of version 1.0.
    pub requests: Vec<String>,
    /// The modes, built-in ones first.
    pub modes: Vec<ModeOffer>,
    /// The maps, built-in ones first.
    pub maps: Vec<MapOffer>,
}

impl Offers {
    /// Whether the server understands the client message of this name, such as `rename`.
    pub fn has_request(&self, name: &str) -> bool {
        self.requests.iter().any(|request| request == name)
    }
}

/// One mode that a server plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModeOffer {
    /// Its name.
    pub name: String,
    /// Whether it is the game's own, and not a file of the host's.
    pub built_in: bool,
    /// Whether snakes respawn in it, so that it has no lobby and begins as soon as it is chosen.
    pub respawns: bool,
}

/// One map that a server plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapOffer {
    /// Its name.
    pub name: String,
    /// Whether it is the game's own, and not a file of the host's.
    pub built_in: bool,
}
