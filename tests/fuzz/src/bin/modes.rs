//! Rules files. Rules that are accepted must reach a client unchanged.

#![no_main]

use snake_protocol::rules::{Board, Grid, Rules, Tick, built_in_mode};
use snake_protocol::wire::{Deal, Encoding, ServerMessage, Snapshot};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let preset = |name: &str| built_in_mode(name).cloned();
    let Ok(rules) = Rules::parse(text, preset) else { return };
    let board =
        Board::new(Grid::plain(rules.width, rules.height, false), Tick(0)).expect("the size was checked");
    let deal = Deal { mode: String::new(), rules, par: None, board: Snapshot::of(&board) };
    let message = ServerMessage::Snapshot(Box::new(deal));
    assert_eq!(Encoding::Binary.decode_server(&Encoding::Binary.encode(&message)), Ok(message));
});
