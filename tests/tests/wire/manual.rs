//! `docs/protocol.md` against the code: its examples decode and play, and its tables give the real codes.

use crate::golden::{SERVER, hex, variants};
use serde_json::Value;
use snake_protocol::rules::{Cause, Change, Direction, Ground, Item};
use snake_protocol::wire::*;

const PAGE: &str = include_str!("../../../docs/protocol.md");

/// The lines of every code block that opens with `label`.
pub(crate) fn examples(label: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```")
        .filter_map(move |block| block.strip_prefix(label)?.strip_prefix('\n'))
        .flat_map(str::lines)
}

/// Whether `whole` has all that `part` has. An example may leave out optional fields, but not misspell one.
fn includes(whole: &Value, part: &Value) -> bool {
    match part.as_object() {
        Some(fields) => {
            fields.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| includes(whole, part)))
        }
        None => whole == part,
    }
}

/// The message or change that some JSON holds: its name, and its contents if it has any.
fn name_and_contents(json: &Value) -> (&str, Option<&Value>) {
    match json.as_object().and_then(|object| object.iter().next()) {
        Some((name, contents)) => (name, Some(contents)),
        None => (json.as_str().unwrap(), None),
    }
}

fn decoded(side: &str, example: &str) -> (Value, Vec<u8>) {
    fn both(message: Result<impl serde::Serialize, DecodeError>) -> (Value, Vec<u8>) {
        let message = message.unwrap();
        (serde_json::to_value(&message).unwrap(), Encoding::Binary.encode(&message))
    }
    match side {
        "client" => both(Encoding::Json.decode_client(example.as_bytes())),
        _ => both(Encoding::Json.decode_server(example.as_bytes())),
    }
}

#[test]
fn every_message_has_an_example_that_means_what_it_says() {
    for (side, mut missing) in
        [("client", variants::<ClientMessage>()), ("server", variants::<ServerMessage>())]
    {
        for example in examples(&format!("json {side}")) {
            let written: Value = serde_json::from_str(example).unwrap();
            assert!(includes(&decoded(side, example).0, &written), "{example}");
            missing.retain(|&name| name != name_and_contents(&written).0);
        }
        assert!(missing.is_empty(), "no example of {missing:?}");
    }
}

#[test]
fn the_example_game_can_be_followed_and_shows_every_change() {
    let mut board = None;
    let mut missing = variants::<Change>();
    for example in examples("json server") {
        match Encoding::Json.decode_server(example.as_bytes()).unwrap() {
            ServerMessage::Snapshot(deal) => board = Some(deal.board.board().unwrap()),
            ServerMessage::Tick(diff) => diff.apply(board.as_mut().unwrap(), |_, _| {}).unwrap(),
            _ => continue,
        }
        missing.retain(|name| !example.contains(&format!("{{\"{name}\":")));
    }
    assert!(missing.is_empty(), "no example of {missing:?}");
}

#[test]
fn the_binary_examples_are_the_real_bytes() {
    assert_eq!(examples("text").count(), 2);
    for line in examples("text") {
        let (side, rest) = line.split_once(' ').unwrap();
        let (json, bytes) = rest.split_once(" = ").unwrap();
        assert_eq!(hex(&decoded(side, json).1), bytes.replace(' ', ""));
    }
}

#[test]
fn the_tables_give_every_name_with_its_code() {
    let words = PAGE.replace(" | ", " ").replace('\n', " ");
    macro_rules! known {
        ($($kind:ty),*) => { [$(<$kind>::KNOWN.iter().map(|value| value.name()).collect()),*] };
    }
    let closed = [
        variants::<ClientMessage>(),
        variants::<ServerMessage>(),
        variants::<Question>(),
        variants::<Help>(),
        variants::<Change>(),
        variants::<Phase>(),
        variants::<Direction>(),
    ];
    let open = known!(Item, Ground, Cause, Skill, Kind, Reason, Unranked, Emote, Feat, FileKind);
    for names in closed.into_iter().chain(open) {
        for (code, name) in names.iter().enumerate() {
            assert!(words.contains(&format!(" {code} `{name}`")), "the page lacks {code} `{name}`");
        }
    }
}

#[test]
fn the_tables_give_the_fields_of_every_server_message_and_change() {
    let messages =
        SERVER.lines().filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix("json ")?).ok());
    for message in messages {
        let changes =
            ["/tick/changes", "/snapshot/board/changes"].map(|path| message.pointer(path)?.as_array());
        for json in changes.into_iter().flatten().flatten().chain([&message]) {
            let (name, Some(Value::Object(fields))) = name_and_contents(json) else { continue };
            let lists_them = |row: &str| {
                row.contains(&format!("| `{name}` |"))
                    && fields.keys().all(|key| row.contains(&format!("`{key}`")))
            };
            assert!(PAGE.lines().any(lists_them), "no row lists the fields of {json}");
        }
    }
}
