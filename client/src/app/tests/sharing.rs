//! A moment of a game as an animated picture, and as a link.

use super::layout::check;
use super::player::{Player, Table, solo};
use crate::link::Link;
use crate::screens::Opening;
use snake_protocol::wire::{Ask, ClientMessage, Question, ReplayId, Setup};
use std::time::Duration;

/// How many frames of the saved GIF show something new, and how long it plays in hundredths of a second.
fn saved_gif(player: &mut Player) -> (usize, u16) {
    player.wait_for(".gif");
    let file = player.surroundings.borrow_mut().files.remove(0);
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let (mut changes, mut length) = (0, 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        changes += usize::from(frame.buffer.iter().any(|&entry| Some(entry) != frame.transparent));
        length += frame.delay;
    }
    (changes, length)
}

#[test]
fn the_last_seconds_are_saved_without_the_wait_that_followed() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    for _ in 0..100 {
        player.skip(Duration::from_millis(200));
    }
    player.click("Save the last seconds");
    let (changes, length) = saved_gif(&mut player);
    assert!(changes > 1 && length < 600, "{changes} changes in {length}");
    player.wait_to_see("Game over");
}

#[test]
fn a_stretch_of_a_replay_is_saved_and_a_private_one_has_no_link() {
    // A browser plays alone on its server. At this speed the game is no record, which anyone could watch.
    let setup = Setup { mode: "battlesnake-standard".into(), bots: 1, speed: 200, ..Setup::default() };
    let mut player =
        Player::new(Table::new(), Opening::Solo(setup), |it| it.shelf = Some(Default::default()));
    player.start();
    player.wait_for("saved score=");
    player.click("Scores and replays");
    player.keys("Right Right");
    player.wait_for("records replays=1");
    player.keys("Down Down Enter");
    player.wait_for("replay ended");
    player.keys("G");
    player.wait_to_read("This game is private");
    check(&mut player);
    player.keys("Enter");
    assert!(saved_gif(&mut player).0 > 2);
    player.wait_for("replay ended");
}

#[test]
fn a_link_opens_a_public_replay_at_its_moment_for_a_stranger() {
    let table = Table::new();
    let mut owner = table.player(Opening::Host(Setup {
        mode: "battlesnake-standard".into(),
        bots: 1,
        public: true,
        ..Setup::default()
    }));
    owner.start();
    owner.wait_for("saved score=");
    owner.click("Scores and replays");
    owner.open_first_replay();
    let id = owner.surroundings.borrow().sent.iter().find_map(|message| match message {
        ClientMessage::Ask(Ask { question: Question::Replay(id), .. }) => Some(*id),
        _ => None,
    });

    let link = Link::Replay { id: id.unwrap(), frame: 1 };
    let mut stranger = table.player(Opening::Shared(link, Some(table.invite())));
    stranger.wait_for("replay paused frame=1");
    stranger.keys("Left G");
    stranger.click("Copy a link");
    let expected = format!("{}?replay={}&at=0", table.invite(), id.unwrap().0);
    assert_eq!(stranger.surroundings.borrow().clipboard, expected);
}

#[test]
fn a_link_to_a_replay_that_is_gone_says_so() {
    let table = Table::new();
    let link = Link::Replay { id: ReplayId(7), frame: 3 };
    table.player(Opening::Shared(link, Some(table.invite()))).wait_to_read("This replay is private, or");
}
