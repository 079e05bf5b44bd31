//! The bytes of every message, pinned in `tests/fixtures/wire`.

use serde::de::{Deserialize, Deserializer, Error as _, Visitor, value::Error};
use serde::{Serialize, forward_to_deserialize_any};
use snake_protocol::rules::{Cause, Change, Ground, Item};
use snake_protocol::wire::*;
use std::fmt::Debug;

pub(crate) const CLIENT: &str = concat!(
    include_str!("../../fixtures/wire/client.txt"),
    include_str!("../../fixtures/wire/client-1.1.txt")
);
pub(crate) const SERVER: &str = concat!(
    include_str!("../../fixtures/wire/server.txt"),
    include_str!("../../fixtures/wire/server-1.1.txt")
);

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn unhex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

fn lines<'a>(fixture: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    fixture.lines().filter_map(move |line| line.strip_prefix(prefix))
}

/// The names of an enum's variants, as serde knows them.
pub(crate) fn variants<T: for<'de> Deserialize<'de>>() -> Vec<&'static str> {
    struct Spy<'a>(&'a mut Vec<&'static str>);

    impl<'de> Deserializer<'de> for Spy<'_> {
        type Error = Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
            panic!("not an enum")
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            _: &str,
            names: &'static [&str],
            _: V,
        ) -> Result<V::Value, Error> {
            self.0.extend(names.iter().filter(|&&name| name != "unknown"));
            Err(Error::custom("only the names were wanted"))
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut names = Vec::new();
    drop(T::deserialize(Spy(&mut names)));
    names
}

fn check<T: Serialize + PartialEq + Debug>(
    newest_file: &str,
    fixture: &str,
    decode: fn(Encoding, &[u8]) -> Result<T, DecodeError>,
) {
    let read = |json: &str| {
        decode(Encoding::Json, json.as_bytes()).unwrap_or_else(|error| panic!("{json}: {error}"))
    };
    let json_of = |message: &T| String::from_utf8(Encoding::Json.encode(message)).unwrap();
    // Only the newest file is written. Those of earlier releases never change.
    if std::env::var_os("SNAKE_PIN").is_some() {
        let path = format!("{}/fixtures/wire/{newest_file}", env!("CARGO_MANIFEST_DIR"));
        let fixture = &std::fs::read_to_string(&path).unwrap();
        let mut text: String = lines(fixture, "#").map(|comment| format!("#{comment}\n")).collect();
        for message in lines(fixture, "json ").map(read) {
            text +=
                &format!("\njson {}\nhex  {}\n", json_of(&message), hex(&Encoding::Binary.encode(&message)));
        }
        return std::fs::write(path, text).unwrap();
    }
    assert_eq!(lines(fixture, "json ").count(), lines(fixture, "hex  ").count());
    for (json, binary) in lines(fixture, "json ").zip(lines(fixture, "hex  ")) {
        let message = read(json);
        assert_eq!(json_of(&message), json);
        assert_eq!(hex(&Encoding::Binary.encode(&message)), binary, "{json}");
        assert_eq!(decode(Encoding::Binary, &unhex(binary)), Ok(message));
    }
}

#[test]
fn client_messages_keep_their_bytes() {
    check("client-1.1.txt", CLIENT, Encoding::decode_client);
}

#[test]
fn server_messages_keep_their_bytes() {
    check("server-1.1.txt", SERVER, Encoding::decode_server);
}

#[test]
fn every_variant_is_pinned() {
    for (fixture, before, names) in [
        (CLIENT, "json ", variants::<ClientMessage>()),
        (CLIENT, "\"question\":", variants::<Question>()),
        (CLIENT, "\"puzzle\":", variants::<Help>()),
        (SERVER, "json ", variants::<ServerMessage>()),
        (SERVER, "\"phase\":", variants::<Phase>()),
    ] {
        for name in names {
            let forms = [format!("{before}\"{name}\""), format!("{before}{{\"{name}\":")];
            assert!(forms.iter().any(|form| fixture.contains(form)), "{name} has no golden bytes");
        }
    }
    let changes: Vec<Change> = lines(SERVER, "json ")
        .flat_map(|json| match Encoding::Json.decode_server(json.as_bytes()).unwrap() {
            ServerMessage::Snapshot(deal) => deal.board.changes,
            ServerMessage::Tick(diff) => diff.changes,
            _ => Vec::new(),
        })
        .collect();
    for name in variants::<Change>() {
        let is_pinned = |change| serde_json::to_value(change).unwrap().get(name).is_some();
        assert!(changes.iter().any(is_pinned), "the change {name} has no golden bytes");
    }
}

#[test]
fn the_golden_game_reaches_its_check_sum() {
    let mut board = None;
    for json in lines(SERVER, "json ") {
        match Encoding::Json.decode_server(json.as_bytes()).unwrap() {
            ServerMessage::Snapshot(deal) => board = deal.board.board().ok(),
            ServerMessage::Tick(diff) => diff.apply(board.as_mut().unwrap(), |_, _| {}).unwrap(),
            _ => {}
        }
    }
    assert_eq!(board.unwrap().tick().0, 257);
}

#[test]
fn named_values_keep_their_codes() {
    macro_rules! keeps {
        ($kind:ty, $names:literal) => {
            for (code, name) in (0..).zip($names.split(' ')) {
                let value: $kind = serde_json::from_value(name.into()).unwrap();
                assert_eq!((value.name(), Encoding::Binary.encode(&value)), (name, vec![code]));
            }
            assert_eq!(<$kind>::KNOWN.len(), $names.split(' ').count(), "pin the new value here");
        };
    }
    keeps!(Item, "food golden scissors ghost");
    keeps!(Ground, "floor wall closing");
    keeps!(Cause, "wall itself body longer head-on swap starved hazard closed trapped left");
    keeps!(Skill, "easy normal hard");
    keeps!(Unranked, "changed assisted company few-rivals helped");
    keeps!(Emote, "hello laugh wow oops angry good-game");
    keeps!(Feat, "most-kills longest-snake closest-escape");
    keeps!(FileKind, "map rules");
    keeps!(Kind, "person program bot");
    keeps!(
        Reason,
        "done malformed too-large too-fast too-slow password no-such-room room-full server-full expired \
         replaced kicked banned shutdown fault bad-setup not-yours not-found unavailable wrong-password blocked"
    );
}

#[test]
fn a_server_offers_every_message_that_needs_an_offer() {
    let offers = snake_room::Limits::default().offers();
    let messages = lines(CLIENT, "json ").map(|json| Encoding::Json.decode_client(json.as_bytes()).unwrap());
    let needed: Vec<_> = messages.filter_map(|message| message.offer()).collect();
    assert!(needed.len() > 10 && needed.iter().all(|name| offers.has_request(name)), "{needed:?}");
}
