//! Spare connections: the first copy of a turn counts, once and in order.

use super::*;

const SPARE: LinkId = LinkId(10);

/// Ada plays with a spare, and her main connection has brought probe 0.
fn with_spare() -> Table {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.room.join(Joiner::spare(SPARE, "token 1".into()), table.now).unwrap();
    probe(&mut table, ADA, 0);
    table
}

fn probe(table: &mut Table, link: LinkId, sequence: u8) {
    table.say(link, ClientMessage::Probe { sequence, seen: table.room.board().tick() });
}

fn answered(table: &mut Table) -> Vec<u8> {
    table.wait(SECOND / 5);
    let sequence = |message: &ServerMessage| match *message {
        ServerMessage::Answer { sequence, .. } | ServerMessage::Pong { sequence, .. } => Some(sequence),
        _ => None,
    };
    table.inbox(ADA).iter().filter_map(sequence).collect()
}

#[test]
fn each_message_counts_once_whichever_connection_brings_it_first() {
    let mut table = with_spare();
    for (link, sequence) in [(SPARE, 1), (SPARE, 2), (ADA, 1), (ADA, 2), (ADA, 3), (SPARE, 3), (SPARE, 4)] {
        probe(&mut table, link, sequence);
    }
    assert_eq!(answered(&mut table), [0, 1, 2, 3, 4]);
}

#[test]
fn a_copy_never_passes_a_message_that_has_none() {
    let mut table = with_spare();
    for (link, sequence) in [(SPARE, 2), (ADA, 1), (ADA, 2)] {
        probe(&mut table, link, sequence);
    }
    assert_eq!(answered(&mut table), [0, 1, 2]);
}

#[test]
fn what_a_lost_spare_brought_is_not_counted_again_and_its_player_stays() {
    let mut table = with_spare();
    probe(&mut table, SPARE, 1);
    table.cut(SPARE);
    probe(&mut table, ADA, 1);
    probe(&mut table, ADA, 2);
    assert_eq!(answered(&mut table), [0, 1, 2]);
    assert!(table.players().iter().all(|player| !player.away));
}

#[test]
fn a_spare_cannot_ask_for_anything_and_closes_with_its_main_connection() {
    let mut table = with_spare();
    table.say(SPARE, ClientMessage::Leave);
    assert_eq!((table.players().len(), table.closed.len()), (2, 0));
    table.cut(ADA);
    assert_eq!(table.closed, [(SPARE, Reason::Done)]);
}

#[test]
fn a_spare_needs_the_token_of_someone_who_is_connected() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.cut(BOB);
    for token in ["a guess", "token 2"] {
        let refusal = table.room.join(Joiner::spare(SPARE, token.into()), table.now).unwrap_err();
        assert_eq!(refusal.reason, Reason::Expired);
    }
}
