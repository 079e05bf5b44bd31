//! What the player has chosen, kept as versioned TOML.

mod progress;
mod store;

use progress::Progress;
pub(crate) use store::SettingsStore;

use crate::controls::{Bindings, KeyCaps, Scheme};
use crate::lang::Language;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use snake_protocol::rules::{FileError, Look, built_in_mode};
use snake_protocol::wire::{MAX_LOCAL_PLAYERS, Outfit, Setup};
use std::collections::{BTreeMap, BTreeSet};

const VERSION: u32 = 1;
const MOST_RECENT: usize = 5;

/// Why a settings file cannot be used.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum SettingsError {
    #[error(transparent)]
    Damaged(#[from] FileError),
    #[error("version {0} needs a newer Snake")]
    Newer(u32),
}

/// An unknown key is an error, since saving would drop it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    /// Each server's score key comes from this.
    pub secret: String,
    pub names: [String; MAX_LOCAL_PLAYERS],
    /// With none, the system's.
    pub language: Option<Language>,
    /// With none, each mode's own.
    pub look: Option<Look>,
    /// In percent.
    pub volume: u8,
    pub muted: bool,
    pub reduced_motion: bool,
    pub fullscreen: bool,
    /// Whether a board that is too large for the screen is shown whole all the same.
    #[serde(skip_serializing_if = "is_default")]
    pub whole_board: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub touch: TouchSettings,
    /// The first player's colour and pattern. With none, each room chooses.
    pub outfit: Option<Outfit>,
    pub keys: Bindings,
    /// Servers, the latest first.
    pub recent: Vec<String>,
    /// The last solo game.
    pub solo: Setup,
    #[serde(skip_serializing_if = "KeyCaps::is_empty")]
    pub key_caps: KeyCaps,
    /// The greatest length reached, for each built-in mode that shows it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    best_lengths: BTreeMap<String, usize>,
    /// The card under Play that was chosen last.
    pub last_card: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub journey: Progress,
    /// The lessons that have been shown.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub taught: BTreeSet<String>,
    /// Another device's key, for each server on which this one is linked to it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub linked: BTreeMap<String, String>,
}

/// How the game is played on a touch screen.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TouchSettings {
    pub steering: Scheme,
    pub vibrates: bool,
}

impl Default for TouchSettings {
    fn default() -> Self {
        Self { steering: Scheme::default(), vibrates: true }
    }
}

/// Settings that release 1 lacks are written only once they are changed, so that it can still read the file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            secret: String::new(),
            names: Default::default(),
            language: None,
            look: None,
            volume: 70,
            muted: false,
            reduced_motion: false,
            fullscreen: false,
            whole_board: false,
            touch: TouchSettings::default(),
            outfit: None,
            keys: Bindings::default(),
            recent: Vec::new(),
            solo: Setup { mode: "classic".into(), solo: true, ..Setup::default() },
            key_caps: KeyCaps::default(),
            best_lengths: BTreeMap::new(),
            last_card: None,
            journey: Progress::default(),
            taught: BTreeSet::new(),
            linked: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub(crate) fn parse(text: &str) -> Result<Self, SettingsError> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        let damaged = |error: toml::de::Error| {
            FileError::at(text, error.span().map_or(0, |span| span.start), error.message())
        };
        match toml::from_str::<Header>(text).map_err(damaged)?.version {
            Some(version) if version > VERSION => Err(SettingsError::Newer(version)),
            _ => Ok(toml::from_str(text).map_err(damaged)?),
        }
    }

    pub(crate) fn to_text(&self) -> String {
        toml::to_string(self).expect("settings are plain strings and numbers")
    }

    /// The key for one server, which tells that server nothing about the key for another.
    pub(crate) fn key_for(&self, server: &str) -> String {
        if let Some(key) = self.linked.get(server) {
            return key.clone();
        }
        hex(&Sha256::new().chain_update(&self.secret).chain_update([0]).chain_update(server).finalize())
    }

    /// Notes what the key in a US keyboard's `place` types. The keys that steer stay where they are.
    pub(crate) fn learn_key(&mut self, place: &str, typed: char) {
        if let Some(names) = self.key_caps.learn(place, typed) {
            self.keys.trade_names(names);
        }
    }

    pub(crate) fn reset_keys(&mut self) {
        self.keys = Bindings::usual(&self.key_caps);
    }

    pub(crate) fn best_length(&self, mode: &str) -> usize {
        self.best_lengths.get(mode).copied().unwrap_or(0)
    }

    /// Keeps a length if it is the best so far. Other modes are left out, since a server can name any number.
    pub(crate) fn note_length(&mut self, mode: &str, length: usize) {
        if length > self.best_length(mode) && built_in_mode(mode).is_some() {
            self.best_lengths.insert(mode.to_owned(), length);
        }
    }

    pub(crate) fn remember(&mut self, server: String) {
        self.recent.retain(|known| *known != server);
        self.recent.insert(0, server);
        self.recent.truncate(MOST_RECENT);
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_survive_a_round_trip_and_a_windows_editor() {
        let mut settings = Settings { look: Some(Look::Oled), volume: 20, ..Settings::default() };
        settings.names[0] = "João \"Í\"".into();
        let text = settings.to_text();
        assert!(Settings::parse(&text).unwrap() == settings);
        assert!(Settings::parse(&format!("\u{feff}{}", text.replace('\n', " \r\n"))).unwrap() == settings);
    }

    #[test]
    fn damage_is_placed_and_a_later_version_is_recognised() {
        let error = |text| Settings::parse(text).err().unwrap().to_string();
        assert!(error("version = 1\nvolume = \"loud\"").starts_with("line 2: "));
        assert!(error("\n\nvolumen = 3").starts_with("line 3: unknown field `volumen`"));
        assert_eq!(error("version = 2\nhats = true"), "version 2 needs a newer Snake");
    }

    #[test]
    fn the_journey_and_the_links_of_version_1_1_still_open() {
        let settings = Settings::parse(include_str!("../../../tests/fixtures/settings-1.1.toml")).unwrap();
        assert_eq!(
            (settings.journey.best("journey-first-bite"), settings.last_card.as_deref()),
            (Some(62), Some("daily"))
        );
        assert_eq!(settings.key_for("example.org"), "b3a1c07e5d9f42688e0c4d71a2f6935b");
        assert!(settings.taught.contains("wrap"));
    }

    #[test]
    fn a_key_depends_on_both_the_secret_and_the_server() {
        let key =
            |secret: &str, server| Settings { secret: secret.into(), ..Settings::default() }.key_for(server);
        assert_eq!(key("a", "one"), key("a", "one"));
        assert_ne!(key("a", "one"), key("a", "two"));
        assert_ne!(key("a", "one"), key("b", "one"));
    }
}
