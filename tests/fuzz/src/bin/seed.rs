//! Writes the starting corpus of the message targets from the golden messages, and that of uploads and links.

// The instrumented protocol crate calls into libFuzzer.
use libfuzzer_sys as _;
use snake_protocol::rules::built_in_maps;
use snake_protocol::wire::{Encoding, ReplayWriter, ServerMessage};
use std::{error::Error, fs};

/// The golden messages of the `client` or the `server`, from the files of every release.
fn golden_messages(side: &str) -> std::io::Result<Vec<String>> {
    let mut messages = Vec::new();
    for file in fs::read_dir("../fixtures/wire")? {
        let file = file?;
        if file.file_name().to_string_lossy().starts_with(side) {
            let text = fs::read_to_string(file.path())?;
            messages.extend(text.lines().filter_map(|line| line.strip_prefix("json ")).map(String::from));
        }
    }
    Ok(messages)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (number, json) in golden_messages("client")?.iter().enumerate() {
        let binary = Encoding::Binary.encode(&Encoding::Json.decode_client(json.as_bytes())?);
        fs::write(format!("corpus/client-messages/{number}.json"), json)?;
        fs::write(format!("corpus/client-messages/{number}.bin"), binary)?;
    }

    let mut replay = ReplayWriter::default();
    let mut game = Vec::new();
    let mut board = None;
    for (number, json) in golden_messages("server")?.into_iter().enumerate() {
        let message = Encoding::Json.decode_server(json.as_bytes())?;
        fs::write(format!("corpus/server-messages/{number}.json"), &json)?;
        fs::write(format!("corpus/server-messages/{number}.bin"), Encoding::Binary.encode(&message))?;
        match &message {
            ServerMessage::Snapshot(deal) => board = Some(deal.board.board()?),
            ServerMessage::Tick(_) => {}
            _ => continue,
        }
        replay.push(&message);
        game.push(json);
    }
    fs::write("corpus/server-messages/game.json", game.join("\n"))?;
    fs::write("corpus/server-messages/game.replay", replay.finish(&board.ok_or("no golden snapshot")?))?;

    for (name, map) in built_in_maps() {
        let code = map.code().ok_or("a built-in map fits in a link")?;
        fs::write(format!("corpus/links/{name}"), format!("https://example.org/?name={name}&map={code}"))?;
    }
    fs::write("corpus/links/replay", "https://example.org/?replay=77&at=120")?;
    for mode in fs::read_dir("../../protocol/modes")? {
        let mode = mode?;
        let rules = fs::read_to_string(mode.path())?;
        let name = mode.file_name().display().to_string();
        fs::write(format!("corpus/uploads/{name}"), format!("{rules}\0#....\n.a.>.\n~v.a.\n.....\n"))?;
    }
    Ok(())
}
