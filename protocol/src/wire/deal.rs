//! A board with its rules, which travel by name so that a later server can add some.

use super::Snapshot;
use crate::rules::Rules;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

/// Bounds the work that unknown settings can cause.
const MOST_SETTINGS: usize = 128;

/// A board with the rules that it is played by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    /// The mode's name.
    pub mode: String,
    /// Its settings. They travel by name in both encodings, and unknown ones are passed over.
    #[serde(serialize_with = "write_rules", deserialize_with = "read_rules")]
    pub rules: Rules,
    /// The fewest moves that win, where that is known.
    pub par: Option<u16>,
    /// The board.
    pub board: Snapshot,
}

fn write_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        rules.serialize(serializer)
    } else {
        serializer.serialize_str(&serde_json::to_string(rules).map_err(S::Error::custom)?)
    }
}

fn read_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    let settings: Map<String, Value> = if deserializer.is_human_readable() {
        Map::deserialize(deserializer)?
    } else {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)?
    };
    Ok(Rules::deserialize(&settings).unwrap_or_else(|_| known_rules(settings)))
}

/// The default rules, with those of the settings whose key and value this version knows.
fn known_rules(settings: Map<String, Value>) -> Rules {
    let mut rules = Rules::default();
    for (key, value) in settings.into_iter().take(MOST_SETTINGS) {
        rules = rules.with(&key, value).unwrap_or(rules);
    }
    rules
}
