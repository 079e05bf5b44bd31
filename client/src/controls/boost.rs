//! Who is holding a key or a gamepad's button that boosts.

use super::bindings::player_of_pad;
use crate::input::{Input, PadButton, PadPress};
use snake_protocol::wire::MAX_LOCAL_PLAYERS;

/// Each player's boost key, which lies beside their usual steering keys.
pub(crate) const BOOST_KEYS: [&str; MAX_LOCAL_PLAYERS] = ["Space", "E", "O", "B"];
/// The first player has these too, since the space bar is far from the arrows.
const SPARE_KEYS: [&str; 2] = ["RightShift", "RightControl"];

#[derive(Clone, PartialEq)]
enum Holder {
    Key(String),
    Pad(PadPress),
}

#[derive(Default)]
pub(crate) struct BoostKeys {
    held: Vec<Holder>,
}

impl BoostKeys {
    /// Notes a press or a release, and says whether it was of anything that can boost.
    pub(crate) fn follow(&mut self, input: &Input, players: usize) -> bool {
        let (holder, is_down) = match input {
            Input::Key { name, .. } => (Holder::Key(name.clone()), true),
            Input::KeyUp { name } => (Holder::Key(name.clone()), false),
            Input::Pad(press) => (Holder::Pad(*press), true),
            Input::PadUp(press) => (Holder::Pad(*press), false),
            _ => return false,
        };
        self.held.retain(|held| *held != holder);
        let boosts = holder.player(players).is_some();
        if boosts && is_down {
            self.held.push(holder);
        }
        boosts
    }

    pub(crate) fn is_held(&self, player: usize, players: usize) -> bool {
        self.held.iter().any(|holder| holder.player(players) == Some(player))
    }
}

impl Holder {
    fn player(&self, players: usize) -> Option<usize> {
        let player = match self {
            Self::Pad(PadPress { pad, button: PadButton::Boost | PadButton::Accept }) => {
                player_of_pad(*pad, players)?
            }
            Self::Pad(_) => return None,
            Self::Key(name) if SPARE_KEYS.contains(&name.as_str()) => 0,
            Self::Key(name) => BOOST_KEYS.iter().position(|key| key == name)?,
        };
        (player < players).then_some(player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_boosts_until_the_last_of_their_keys_comes_up() {
        let mut keys = BoostKeys::default();
        let pad = PadPress { pad: 0, button: PadButton::Boost };
        let down = |name: &str| Input::Key { name: name.into(), repeat: false };
        let up = |name: &str| Input::KeyUp { name: name.into() };
        for (input, held) in [
            (down("E"), [false, true]),
            (Input::Pad(pad), [false, true]),
            (down("Space"), [true, true]),
            (up("E"), [true, true]),
            (Input::PadUp(pad), [true, false]),
            (up("Space"), [false, false]),
        ] {
            keys.follow(&input, 2);
            assert_eq!([0, 1].map(|player| keys.is_held(player, 2)), held, "after {input:?}");
        }
    }
}
