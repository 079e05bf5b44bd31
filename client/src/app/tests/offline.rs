//! A page that no server answers plays in place, and keeps what comes of it.

use super::player::{Player, Table, solo};
use crate::platform::headless::Surroundings;
use crate::screens::{Opening, usual_bots};
use snake_protocol::rules::{built_in_mode, built_in_modes};
use snake_protocol::wire::Setup;
use std::time::Duration;

fn page(opening: Opening, prepare: impl FnOnce(&mut Surroundings)) -> Player {
    Player::new(Table::new(), opening, |surroundings| {
        surroundings.shelf = Some(Default::default());
        surroundings.offline = true;
        prepare(surroundings);
    })
}

/// Opens the page again without the old one having had a chance to say goodbye.
fn reload_after_crash(player: Player, prepare: impl FnOnce(&mut Surroundings)) -> Player {
    let old = player.surroundings.borrow();
    page(Opening::Menu, |new| {
        new.shelf.clone_from(&old.shelf);
        new.tickets.clone_from(&old.tickets);
        prepare(new);
    })
}

fn make_a_move(player: &mut Player) {
    player.keys("Up");
    player.wait_for_moves(1);
}

#[test]
fn a_game_with_no_server_is_kept_with_its_replay_and_found_again_when_the_server_is_back() {
    let mut player = page(solo("puzzle"), |_| {});
    player.wait_to_read("stay on this device");
    player.start();
    player.lose_the_puzzle();
    assert!(player.has_traced("saved score="));
    // The last rows come into sight once the notice has gone.
    player.skip(Duration::from_secs(12));
    player.click("Scores and replays");
    player.open_first_replay();

    let mut player = reload_after_crash(player, |new| {
        new.offline = false;
        new.tickets = None;
    });
    player.click("Scores and replays");
    player.keys("Right Right");
    player.wait_for("records replays=0");
    player.click("The server");
    player.wait_for("records replays=1");
}

#[test]
fn with_a_server_a_solo_game_ranks_there_and_nothing_is_kept_here() {
    let mut player = page(solo("puzzle"), |surroundings| {
        surroundings.offline = false;
        surroundings.stopped_at = Some(Default::default());
    });
    player.wait_to_read("Puzzle");
    player.wait("the welcome", |player| player.has_traced("lobby"));
    player.surroundings.borrow_mut().stopped_at = None;
    player.start();
    player.lose_the_puzzle();
    assert_eq!(player.surroundings.borrow().shelf, Some(Default::default()));
}

#[test]
fn a_solo_game_comes_back_paused_after_the_network_was_lost() {
    let mut player = page(solo("endless"), |surroundings| {
        surroundings.offline = false;
        surroundings.stopped_at = Some(Default::default());
    });
    player.wait("the welcome", |player| player.has_traced("lobby"));
    player.surroundings.borrow_mut().stopped_at = None;
    player.start();
    player.surroundings.borrow_mut().offline = true;
    player.wait_for("reconnecting");
    player.surroundings.borrow_mut().offline = false;
    player.wait_for("paused players=1 menu");
    player.click("Resume");
    player.wait_for("playing");
}

#[test]
fn a_server_that_takes_the_call_and_says_nothing_is_waited_for_only_briefly() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut player = page(solo("classic"), |surroundings| {
        surroundings.offline = false;
        surroundings.server = Some(silent.local_addr().unwrap().into());
    });
    player.skip(Duration::ZERO);
    player.skip(Duration::from_secs(3));
    assert!(player.reads("stay on this device"));
    player.start();
}

#[test]
fn a_reload_goes_on_from_the_pause_even_if_the_server_is_back() {
    let mut player = page(solo("puzzle"), |_| {});
    player.start();
    make_a_move(&mut player);
    player.keys("Escape");
    player.wait_for("paused");
    let mut player = reload_after_crash(player, |new| new.offline = false);
    player.wait_for("paused");
    player.wait_for_moves(1);
}

#[test]
fn a_game_whose_tab_was_closed_is_counted_once() {
    let mut player = page(solo("puzzle"), |_| {});
    player.start();
    make_a_move(&mut player);
    player.keys("Escape");
    player.wait_for("paused");
    for _ in 0..2 {
        player = reload_after_crash(player, |new| new.tickets = None);
        player.click("Scores and replays");
        player.wait_to_see("This device");
        player.keys("Right Right");
        player.wait_for("records replays=1");
    }
}

#[test]
fn a_full_or_damaged_store_is_reported_and_left_as_it_is() {
    let damaged = [("records".to_owned(), b"not records".to_vec())];
    for is_full in [true, false] {
        let mut player = page(solo("puzzle"), |surroundings| {
            surroundings.disk_full = is_full;
            surroundings.shelf = Some(if is_full { Default::default() } else { damaged.clone().into() });
        });
        player.start();
        player.lose_the_puzzle();
        assert!(!player.has_traced("saved score="));
        let shelf = player.surroundings.borrow().shelf.clone().unwrap();
        assert_eq!(shelf.get("records").map(Vec::as_slice), (!is_full).then_some(&b"not records"[..]));
        assert!(!shelf.keys().any(|key| key.starts_with("replay")));
    }
}

#[test]
fn every_mode_comes_back_from_the_shelf() {
    for &(mode, _) in built_in_modes() {
        let bots = usual_bots(built_in_mode(mode).unwrap());
        let mut player = page(Opening::Solo(Setup { mode: mode.into(), bots, ..Setup::default() }), |_| {});
        player.wait("the game", |player| {
            if player.app.traced.contains("lobby") {
                player.keys("Space");
            }
            player.skip(Duration::from_millis(100));
            player.has_traced("playing")
        });
        player.skip(Duration::from_millis(300));
        player.keys("Escape");
        player.wait_for("paused");
        let room = player.app.traced.split(' ').nth(1).unwrap().to_owned();
        let mut player = reload_after_crash(player, |_| {});
        player.wait_for(&format!("room {room} paused"));
    }
}
