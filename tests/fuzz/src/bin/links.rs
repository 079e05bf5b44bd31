//! Links to maps and replays. One that is accepted must be written again as a link that means the same.

#![no_main]

// The client's own file, since the client as a whole needs a window library.
#[path = "../../../../client/src/link.rs"]
mod link;

use link::{Link, server_of};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(!server_of(text).contains('?'));
    let Some(Ok(read)) = Link::parse(text) else { return };
    // A name is written in three times the bytes at worst, which could take the link past its limit.
    let read = match read {
        Link::Map { name, text } => Link::Map { name: name.chars().take(24).collect(), text },
        replay => replay,
    };
    let written = read.on_page("https://example.org/").expect("what came in a link fits in one");
    let again = Link::parse(&written).expect("it is a link").expect("it is sound");
    // Portals are lettered afresh, so it is the second link that must be the same.
    assert_eq!(again.on_page("https://example.org/"), Some(written));
});
