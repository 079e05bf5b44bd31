//! [`Steps`] on the wire: two bits a direction, since every tick carries one for each snake.

use crate::rules::{Direction, Steps};
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::ser::{Error as _, SerializeTuple};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
