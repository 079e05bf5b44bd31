//! Which player a key or a gamepad steers, and which way.

use super::key_caps::{KeyCaps, mark_on};
use crate::input::{Input, PadButton, PadPress};
use crate::lang::Lang;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::Direction;
use snake_protocol::wire::MAX_LOCAL_PLAYERS;

const ARROWS: [&str; 4] = ["Up", "Right", "Down", "Left"];
/// Keys that the game needs for itself.
const RESERVED: [&str; 7] = ["Escape", "Enter", "KpEnter", "Space", "F3", "F11", "Unknown"];

/// Each player's key names for up, right, down and left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bindings([[String; 4]; MAX_LOCAL_PLAYERS]);

impl Default for Bindings {
    fn default() -> Self {
        let sets = [ARROWS, ["W", "D", "S", "A"], ["I", "L", "K", "J"], ["T", "H", "G", "F"]];
        Self(sets.map(|keys| keys.map(String::from)))
    }
}

/// What a player calls a key.
pub(crate) fn key_label(name: &str, lang: &Lang) -> String {
    if let Some(mark) = mark_on(name) {
        return mark.to_string();
    }
    match name.strip_prefix("Kp") {
        Some(key) => lang.say("keypad", vec![("key", lang.name("key", key).into())]),
        None => lang.name("key", name),
    }
}

/// Pads count back from the last player, which leaves the arrows to whoever has no pad.
pub(super) fn player_of_pad(pad: usize, players: usize) -> Option<usize> {
    Some(players.checked_sub(1)? - pad % players)
}

impl Bindings {
    /// The default keys' places, under the names that this keyboard gives them.
    pub(crate) fn usual(caps: &KeyCaps) -> Self {
        Self(Self::default().0.map(|keys| keys.map(|place| caps.at(&place).to_owned())))
    }

    /// Keeps the same keys steering when two of them trade names.
    pub(crate) fn trade_names(&mut self, [first, second]: [String; 2]) {
        for bound in self.0.as_flattened_mut() {
            if *bound == first {
                bound.clone_from(&second);
            } else if *bound == second {
                bound.clone_from(&first);
            }
        }
    }

    pub(crate) fn key(&self, player: usize, direction: Direction) -> &str {
        &self.0[player][direction as usize]
    }

    /// A player's keys in the order of "W A S D", or `None` if they are the arrows.
    pub(crate) fn summary(&self, player: usize, lang: &Lang) -> Option<String> {
        if self.0[player] == ARROWS {
            return None;
        }
        let order = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
        let labels = order.map(|direction| key_label(self.key(player, direction), lang));
        let has_words = labels.iter().any(|label| label.contains(' '));
        Some(labels.join(if has_words { ", " } else { " " }))
    }

    /// The player who has a key, if any has.
    pub(crate) fn holder(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|keys| keys.iter().any(|bound| bound == key))
    }

    /// Binds a key, unless it is reserved. Whoever had it gets the one it replaces, so none does two jobs.
    pub(crate) fn bind(&mut self, player: usize, direction: Direction, key: &str) -> bool {
        if RESERVED.contains(&key) {
            return false;
        }
        let old = self.key(player, direction).to_owned();
        for bound in self.0.iter_mut().flatten() {
            if bound == key {
                bound.clone_from(&old);
            }
        }
        self.0[player][direction as usize] = key.to_owned();
        true
    }

    /// What a key or a gamepad does when so many people share the computer.
    pub(crate) fn steer(&self, input: &Input, players: usize) -> Option<(usize, Direction)> {
        if let Input::Pad(PadPress { pad, button: PadButton::Steer(direction) }) = *input {
            return Some((player_of_pad(pad, players)?, direction));
        }
        let key = input.key()?;
        // Someone alone has the second player's keys too.
        let sets = if players == 1 { 2 } else { players };
        let bound = self.0.iter().take(sets).enumerate().find_map(|(set, keys)| {
            Some((set % players, keys.iter().position(|bound| bound.eq_ignore_ascii_case(key))?))
        });
        let arrow = || Some((0, ARROWS.iter().position(|&arrow| arrow == key).filter(|_| players > 0)?));
        bound.or_else(arrow).map(|(player, index)| (player, Direction::ALL[index]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Language;
    use Direction::{Down, Left, Up};

    fn key(name: &str) -> Input {
        Input::Key { name: name.into(), repeat: false }
    }

    #[test]
    fn one_player_has_arrows_and_wasd_and_two_have_one_each() {
        let keys = Bindings::default();
        assert_eq!(
            [key("Up"), key("A"), key("I")].map(|k| keys.steer(&k, 1)),
            [Some((0, Up)), Some((0, Left)), None]
        );
        assert_eq!([key("Up"), key("A")].map(|k| keys.steer(&k, 2)), [Some((0, Up)), Some((1, Left))]);
        assert_eq!(keys.steer(&key("Up"), 0), None);
    }

    #[test]
    fn french_and_russian_keys_can_be_bound_and_arrows_still_work() {
        let mut keys = Bindings::default();
        assert!(keys.bind(0, Up, "Z") && keys.bind(0, Left, "Ф"));
        assert_eq!(keys.summary(0, &Lang::new(Language::English)).unwrap(), "Z, Ф, Down arrow, Right arrow");
        assert_eq!([key("Z"), key("Ф"), key("Up")].map(|k| keys.steer(&k, 1).unwrap().1), [Up, Left, Up]);
    }

    #[test]
    fn keys_are_named_in_the_players_language() {
        let labels = |language| {
            ["Kp8", "KpAdd", "LeftShift", "Home", "Comma"].map(|key| key_label(key, &Lang::new(language)))
        };
        assert_eq!(labels(Language::English), ["Keypad 8", "Keypad +", "Left Shift", "Home", ","]);
        assert_eq!(labels(Language::Portuguese), ["8 numérico", "+ numérico", "Shift esquerdo", "Home", ","]);
        assert_eq!(labels(Language::Spanish), ["8 numérico", "+ numérico", "Mayús izquierda", "Inicio", ","]);
    }

    #[test]
    fn binding_a_taken_key_swaps_and_a_reserved_one_is_refused() {
        let mut keys = Bindings::default();
        keys.bind(1, Up, "J");
        assert_eq!((keys.key(1, Up), keys.key(2, Left)), ("J", "W"));
        assert!(!keys.bind(0, Up, "Escape"));
        assert_eq!(keys.key(0, Up), "Up");
    }

    #[test]
    fn the_first_gamepad_steers_the_last_player() {
        let press = |pad| Input::Pad(PadPress { pad, button: PadButton::Steer(Down) });
        let player = |pad, players| Bindings::default().steer(&press(pad), players).map(|turn| turn.0);
        assert_eq!(
            [player(0, 2), player(1, 2), player(3, 1), player(0, 0)],
            [Some(1), Some(0), Some(0), None]
        );
    }
}
