//! A board on the wire: one snapshot, then one diff a tick.

use crate::rules::{BadChange, Board, Change, Death, Direction, Grid, Rules, Steps, Tick};
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::ser::{Error as _, SerializeTuple};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

/// The changes of one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    /// The tick's number modulo 256, which is enough to notice a gap.
    pub number: u8,
    /// To be applied in order.
    pub changes: Vec<Change>,
}

impl Diff {
    /// The diff that leads to `tick`.
    pub fn new(tick: Tick, changes: Vec<Change>) -> Self {
        Self { number: tick.0 as u8, changes }
    }

    /// Moves a board on by this tick. `watch` sees each change with the board as it stands just before it.
    pub fn apply(&self, board: &mut Board, mut watch: impl FnMut(&Board, &Change)) -> Result<(), BadChange> {
        if board.tick().after(1).0 as u8 != self.number {
            return Err(BadChange::Gap);
        }
        board.begin_tick();
        self.changes.iter().try_for_each(|change| {
            watch(board, change);
            board.apply(change)
        })
    }

    /// The deaths in this tick.
    pub fn deaths(&self) -> impl Iterator<Item = Death> {
        self.changes.iter().filter_map(|change| match change {
            Change::Die(death) => Some(*death),
            _ => None,
        })
    }
}

/// A whole board, as the changes that build it on an empty grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Its shape.
    pub grid: Grid,
    /// Its tick.
    pub tick: Tick,
    /// Its contents.
    pub changes: Vec<Change>,
}

impl Snapshot {
    /// Takes a snapshot.
    pub fn of(board: &Board) -> Self {
        Self { grid: board.grid().clone(), tick: board.tick(), changes: board.contents() }
    }

    /// Builds the board.
    pub fn board(&self) -> Result<Board, BadChange> {
        let mut board = Board::new(self.grid.clone(), self.tick)?;
        self.changes.iter().try_for_each(|change| board.apply(change))?;
        Ok(board)
    }
}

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
    const MOST_SETTINGS: usize = 256;
    let settings: Map<String, Value> = if deserializer.is_human_readable() {
        Map::deserialize(deserializer)?
    } else {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)?
    };
    let known = |rules: Rules, (key, value): (String, Value)| rules.with(&key, value).unwrap_or(rules);
    Ok(Rules::deserialize(&settings)
        .unwrap_or_else(|_| settings.into_iter().take(MOST_SETTINGS).fold(Rules::default(), known)))
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let mut bytes = serializer.serialize_tuple(1 + self.0.len().div_ceil(4))?;
        bytes.serialize_element(&u8::try_from(self.0.len()).map_err(S::Error::custom)?)?;
        for four in self.0.chunks(4) {
            bytes.serialize_element(&four.iter().rev().fold(0_u8, |byte, &step| byte << 2 | step as u8))?;
        }
        bytes.end()
    }
}

impl<'de> Deserialize<'de> for Steps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Packed;

        impl<'de> Visitor<'de> for Packed {
            type Value = Steps;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a count and packed directions")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Steps, A::Error> {
                let mut next =
                    || bytes.next_element::<u8>()?.ok_or_else(|| A::Error::custom("too few directions"));
                let count = usize::from(next()?);
                let mut steps = Vec::with_capacity(count + 3);
                while steps.len() < count {
                    let byte = next()?;
                    steps.extend([0, 2, 4, 6].map(|shift| Direction::ALL[usize::from(byte >> shift & 3)]));
                }
                steps.truncate(count);
                Ok(Steps(steps))
            }
        }

        if deserializer.is_human_readable() {
            Vec::deserialize(deserializer).map(Steps)
        } else {
            deserializer.deserialize_tuple(1 + 256 / 4, Packed)
        }
    }
}
