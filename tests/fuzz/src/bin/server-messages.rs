//! What a client reads: a replay file, a binary message or lines of JSON, followed on a board and predicted from.

#![no_main]

use snake_protocol::rules::{Board, Direction, Rules, predict_step};
use snake_protocol::wire::{Encoding, Replay, ServerMessage, Snapshot};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    follow(Replay::read(bytes).into_iter().flat_map(|replay| replay.messages));
    follow(Encoding::Binary.decode_server(bytes).into_iter());
    follow(bytes.split(|&byte| byte == b'\n').map_while(|line| Encoding::Json.decode_server(line).ok()));
});

fn follow(messages: impl Iterator<Item = ServerMessage>) {
    let mut game: Option<(Board, Rules)> = None;
    for message in messages {
        match message {
            ServerMessage::Snapshot(deal) => game = deal.board.board().ok().map(|board| (board, deal.rules)),
            ServerMessage::Tick(diff) => {
                game.take_if(|(board, _)| diff.apply(board, |_, _| {}).is_err());
            }
            _ => continue,
        }
        if let Some((board, rules)) = &game {
            let mut predicted = board.clone();
            for turn in [None, Some(Direction::Up), Some(Direction::Left)] {
                predict_step(&mut predicted, board, rules, &[turn]);
            }
        }
    }
    if let Some((board, _)) = game {
        let copy = Snapshot::of(&board).board().expect("a board's own snapshot builds");
        assert_eq!(copy.check_sum(), board.check_sum());
    }
}
