//! Outfits, emotes, chat, and watchers.

use super::*;
use crate::WordList;
use snake_protocol::wire::{Company, Emote, Outfit};

const ZOE: LinkId = LinkId(4);

fn outfits(table: &Table) -> Vec<Outfit> {
    table.latest(ADA, |message| match message {
        ServerMessage::Outfits(outfits) => Some(outfits.iter().map(|&(_, outfit)| outfit).collect()),
        _ => None,
    })
}

fn company(table: &Table) -> Company {
    table.latest(ADA, |message| match message {
        ServerMessage::Company(company) => Some(company.clone()),
        _ => None,
    })
}

fn watchers(table: &Table) -> Vec<(String, Option<u16>)> {
    let watchers = company(table).people.into_iter().filter(|person| person.seats.is_empty());
    watchers.map(|person| (person.name, person.queued)).collect()
}

fn heard(table: &Table, link: LinkId) -> Vec<String> {
    let line = |message: &ServerMessage| match message {
        ServerMessage::Said { speaker, text } => Some(format!("{}: {text}", speaker.name)),
        ServerMessage::Emoted { speaker, emote } => Some(format!("{} {}", speaker.name, emote.name())),
        _ => None,
    };
    table.inbox(link).iter().filter_map(line).collect()
}

fn say(text: &str) -> ClientMessage {
    ClientMessage::Say(text.into())
}

fn block(table: &mut Table, word: &str) {
    let mut blocked_words = WordList::default();
    blocked_words.add(word);
    table.room.set_limits(Arc::new(Limits { blocked_words, ..Limits::default() }), table.now);
    table.wait(Duration::ZERO);
}

#[test]
fn sixteen_snakes_stay_distinct_whatever_is_wished_for_and_bots_make_way() {
    let mut table = Table::new(Setup { mode: "cup".into(), bots: 16, ..Setup::default() }, &[ADA]);
    let wish = Outfit { colour: 5, pattern: 0 };
    for link in (1..=16).map(LinkId) {
        if link != ADA {
            table.join(link).unwrap();
        }
        let odd = Outfit { colour: 255, pattern: 255 };
        table.say(link, ClientMessage::Dress(vec![if link == EVE { odd } else { wish }; 9]));
        let worn = outfits(&table);
        assert_eq!((worn.len(), worn[0]), (16, wish));
        for (index, outfit) in worn.iter().enumerate() {
            assert!(
                outfit.colour < 16 && worn[..index].iter().all(|other| !other.clashes_with(*outfit)),
                "{worn:?}"
            );
        }
    }
    let worn = outfits(&table);
    table.restart_and_resume();
    assert_eq!(outfits(&table), worn);
}

#[test]
fn in_a_crowd_no_two_snakes_are_dressed_alike() {
    let mut table = Table::new(Setup { mode: "crowd".into(), bots: 62, ..Setup::default() }, &[ADA, BOB]);
    table.all_say(&ClientMessage::Dress(vec![Outfit { colour: 3, pattern: 3 }]));
    let worn = outfits(&table);
    assert!((0..64).all(|index| !worn[..index].contains(&worn[index])), "{worn:?}");
}

#[test]
fn chat_and_emotes_are_limited_for_each_member_even_across_a_restart() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    for _ in 0..5 {
        table.say(ADA, say(" hi\u{202e}\n<b> "));
        table.say(ADA, ClientMessage::Emote(Emote::Wow));
    }
    let count = |line: &str| heard(&table, BOB).iter().filter(|&heard| heard == line).count();
    assert_eq!((count("P1: hi <b>"), count("P1 wow")), (4, 3));
    assert_eq!(table.denials(), [(ADA, Reason::TooFast); 3]);

    table.restart_and_resume();
    table.say(ADA, say("too soon"));
    table.say(BOB, say("my turn"));
    table.wait(2 * SECOND);
    table.say(ADA, say("again"));
    assert_eq!(heard(&table, BOB), ["P2: my turn", "P1: again"]);
}

#[test]
fn chat_needs_a_private_room_and_the_hosts_consent_but_emotes_do_not() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    block(&mut table, "idiot");
    for line in ["you 1d10t", &"é".repeat(121), " ", &"é".repeat(120)] {
        table.say(ADA, say(line));
    }
    assert_eq!(table.denials(), [(ADA, Reason::Blocked), (ADA, Reason::TooLarge)]);
    assert_eq!((heard(&table, BOB).len(), company(&table).has_chat), (1, true));

    let mut turned_off = Table::of("survival", &[ADA, BOB]);
    turned_off.room.set_limits(Arc::new(Limits { chat: false, ..Limits::default() }), turned_off.now);
    let public = Table::new(Setup { public: true, ..Setup::default() }, &[ADA, BOB]);
    for mut table in [turned_off, public, Table::quick_play("arena", &[ADA, BOB])] {
        table.say(ADA, say("hello"));
        table.say(ADA, ClientMessage::Emote(Emote::Hello));
        assert_eq!(
            (heard(&table, BOB), table.denials()),
            (vec!["P1 hello".into()], vec![(ADA, Reason::Blocked)])
        );
        assert!(!company(&table).has_chat);
    }
}

#[test]
fn a_replay_has_the_outfits_but_no_chat_and_no_watchers() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.say(ADA, say("a secret"));
    table.until_phase(Phase::GameOver);
    let messages = Replay::read(&table.replays[0]).unwrap().messages;
    assert!(messages.iter().any(|message| matches!(message, ServerMessage::Outfits(_))));
    assert!(!messages.iter().any(|it| matches!(it, ServerMessage::Said { .. } | ServerMessage::Company(_))));
}

#[test]
fn watchers_have_distinct_names_that_the_word_list_and_the_owner_can_reach() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.greet(EVE, Hello::default()).unwrap();
    table.greet(ZOE, Hello::default()).unwrap();
    assert_eq!(watchers(&table), [("Watcher".into(), None), ("Watcher 2".into(), None)]);
    table.say(EVE, ClientMessage::Watch("p1".into()));
    table.say(ZOE, ClientMessage::Watch("Idiot".into()));
    block(&mut table, "idiot");
    assert_eq!(watchers(&table), [("p1 2".into(), None), ("Watcher".into(), None)]);

    let eve =
        table.latest(EVE, |message| if let ServerMessage::You(id) = message { Some(*id) } else { None });
    table.say(BOB, ClientMessage::KickWatcher(eve));
    table.say(ADA, ClientMessage::KickWatcher(eve));
    assert_eq!(
        (table.denials(), &table.closed),
        (vec![(BOB, Reason::NotYours)], &vec![(EVE, Reason::Kicked)])
    );
}

#[test]
fn the_queue_keeps_its_order_through_a_restart_and_gets_the_next_free_seat() {
    let mut table = Table::of("classic", &[ADA, BOB, LinkId(8), LinkId(9)]);
    table.greet(EVE, Hello::default()).unwrap();
    table.greet(ZOE, Hello::default()).unwrap();
    for (link, name) in [(ZOE, "Zo"), (EVE, "Eve"), (ZOE, "Zoë")] {
        table.say(link, ClientMessage::Queue(vec![name.into()]));
    }
    table.say(EVE, ClientMessage::Queue(vec!["Many".into(); 5]));
    assert_eq!(table.denials(), [(EVE, Reason::Malformed)]);
    table.restart_and_resume();
    assert_eq!(watchers(&table), [("Watcher".into(), Some(2)), ("Watcher 2".into(), Some(1))]);
    table.say(BOB, ClientMessage::Leave);
    assert_eq!(
        (table.room.names_on(ZOE), watchers(&table)),
        (vec!["Zoë".into()], vec![("Watcher".into(), Some(1))])
    );
    table.say(EVE, ClientMessage::Queue(Vec::new()));
    table.say(ZOE, ClientMessage::Leave);
    assert_eq!(table.room.free_seats(), 1);
}

#[test]
fn a_watcher_makes_way_for_a_player_who_takes_their_name() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.greet(EVE, Hello::default()).unwrap();
    table.say(EVE, ClientMessage::Watch("Ann".into()));
    table.say(BOB, ClientMessage::Rename(vec!["ann".into()]));
    assert_eq!(watchers(&table), [("Ann 2".to_owned(), None)]);
}
