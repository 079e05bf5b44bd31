//! What a room's owner uploads: rules, and after a zero byte a map.
//!
//! The room must either refuse them, or keep to the limit on its board, play them, and be saved and restored.

#![no_main]

use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, FileKind, Hello, RoomCode, ServerMessage, Setup, SharedFile};
use snake_room::{BotPool, Checkpoint, Joiner, Limits, LinkId, MOST_UPLOADED_CELLS, Origin, Output, Room};
use std::sync::{Arc, LazyLock};

const OWNER: LinkId = LinkId(1);
/// Enough to get through a countdown and some steps.
const DEADLINES: usize = 12;

static LIMITS: LazyLock<Arc<Limits>> = LazyLock::new(Arc::default);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rules, map) = text.split_once('\0').map_or((text, None), |(rules, map)| (rules, Some(map)));
    let setup = Setup { mode: "survival".into(), ..Setup::default() };
    let mut room =
        Room::new(RoomCode::from_number(0), Origin::Player(setup), LIMITS.clone(), BotPool::new(8), 1)
            .expect("a built-in mode opens");
    let mut now = Moment::START;
    let hello = Hello { names: vec!["Ada".into()], ..Hello::default() };
    room.join(Joiner::new(OWNER, hello, "token".into()), now).expect("an empty room has a seat");

    for (kind, text) in [(FileKind::Rules, Some(rules)), (FileKind::Map, map)] {
        let Some(text) = text else { continue };
        for piece in (SharedFile { kind, name: "own".into(), text: text.into() }).pieces() {
            room.handle(OWNER, ClientMessage::Upload(piece), now);
        }
    }
    let setup = Setup { mode: "@own".into(), map: map.map(|_| "@own".into()), bots: 2, ..Setup::default() };
    room.handle(OWNER, ClientMessage::Configure(setup), now);
    let outputs: Vec<_> = std::iter::from_fn(|| room.poll_output()).collect();
    if !outputs.iter().any(|output| matches!(output, Output::Broadcast(ServerMessage::File(_)))) {
        assert!(outputs.iter().any(|output| matches!(output, Output::Send(OWNER, ServerMessage::Denied(_)))));
        return;
    }

    room.handle(OWNER, ClientMessage::Ready(true), now);
    for _ in 0..DEADLINES {
        let Some(due) = room.deadline() else { break };
        now = now.max(due);
        room.handle_timeout(now);
        while room.poll_output().is_some() {}
        assert!(room.board().grid().area() <= MOST_UPLOADED_CELLS);
    }
    let checkpoint = Checkpoint::read(&room.checkpoint(now)).expect("a room's own checkpoint opens");
    let restored = Room::restore(checkpoint, LIMITS.clone(), BotPool::new(8));
    assert_eq!(restored.board().check_sum(), room.board().check_sum());
});
