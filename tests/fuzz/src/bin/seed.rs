//! Writes the starting corpus of the two message targets, from the golden messages.

// The instrumented protocol crate calls into libFuzzer.
use libfuzzer_sys as _;
use snake_protocol::wire::{Encoding, ReplayWriter, ServerMessage};
use std::{error::Error, fs};

fn json_lines(fixture: &str) -> Vec<&str> {
    fixture.lines().filter_map(|line| line.strip_prefix("json ")).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    for (number, json) in json_lines(include_str!("../../../fixtures/wire/client.txt")).iter().enumerate() {
        let binary = Encoding::Binary.encode(&Encoding::Json.decode_client(json.as_bytes())?);
        fs::write(format!("corpus/client-messages/{number}.json"), json)?;
        fs::write(format!("corpus/client-messages/{number}.bin"), binary)?;
    }

    let lines = json_lines(include_str!("../../../fixtures/wire/server.txt"));
    let mut replay = ReplayWriter::default();
    let mut game = Vec::new();
    let mut board = None;
    for (number, json) in lines.into_iter().enumerate() {
        let message = Encoding::Json.decode_server(json.as_bytes())?;
        fs::write(format!("corpus/server-messages/{number}.json"), json)?;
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
    Ok(())
}
