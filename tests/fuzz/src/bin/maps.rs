//! Map files. A map that is accepted must make a board, and a refusal must name a line of the file.

#![no_main]

use snake_protocol::rules::{Board, Map, Tick};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Map::parse(text) {
        Ok(map) => {
            let board = Board::new(map.grid, Tick(0)).expect("an accepted map makes a board");
            assert!(map.starts.iter().all(|&(cell, _)| board.is_free(cell)));
        }
        Err(error) => assert!((1..=text.lines().count().max(text.split('\r').count())).contains(&error.line)),
    }
});
