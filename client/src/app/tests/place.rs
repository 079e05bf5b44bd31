//! A player keeps their place through a restart, the Back button, a brushed key and a bad link.

use super::online::{duel, write};
use super::player::{Player, Table, solo};
use super::room::{guest, host};
use crate::app::{App, Launch};
use crate::input::Input;
use crate::platform::headless::Headless;
use crate::screens::Opening;
use snake_protocol::wire::Setup;
use std::time::Duration;

/// Starts the player's game afresh with two people at the keyboard.
fn with_two_players(player: &mut Player, opening: Opening) {
    let launch = Launch { players: 2, ..opening.into() };
    player.app = App::new(Box::new(Headless::new(player.surroundings.clone())), launch);
}

/// Someone who has opened a room on a server, and waits in its lobby.
fn owner_online(table: &Table) -> Player {
    let mut owner = table.player(Opening::Menu);
    owner.app.cx.settings.recent = vec![table.invite().server()];
    owner.click("Online");
    owner.click("Create a room");
    owner.click("Open the room");
    owner.accept_name();
    owner.wait_for("lobby");
    owner
}

#[test]
fn after_a_restart_the_place_is_offered_and_the_owner_is_still_the_owner() {
    let owner = owner_online(&Table::new());
    let mut friend = owner.neighbour(Opening::Join(owner.invite()), |_| {});
    friend.wait_for("lobby players=2");
    let mut owner = owner.restart(Opening::Menu);
    friend.wait_to_see("away · owner");
    owner.click("Continue");
    owner.wait_for("lobby players=2");
    owner.wait_to_see("Start now");
    friend.wait_to_see("owner");
}

#[test]
fn the_same_invite_again_leads_straight_back_to_both_local_seats() {
    let owner = owner_online(&Table::new());
    let mut pair = owner.neighbour(Opening::Menu, |_| {});
    with_two_players(&mut pair, Opening::Join(owner.invite()));
    pair.wait_for("lobby players=3");
    let mut pair = pair.restart(Opening::Invited(owner.invite()));
    pair.wait_for("lobby players=3");
    assert_eq!(pair.app.cx.players, 2);
    pair.keys("Enter");
    pair.wait_to_see("2/3 ready");
}

#[test]
fn a_watcher_comes_back_as_a_watcher() {
    let owner = owner_online(&Table::new());
    let mut watcher = owner.neighbour(Opening::Watch(owner.invite()), |_| {});
    watcher.wait_for("lobby");
    watcher.restart(Opening::Invited(owner.invite())).wait_to_see("Players: 1 · Watching: 1");
}

#[test]
fn a_place_that_is_given_up_is_free_at_once_and_not_offered_again() {
    let mut owner = owner_online(&Table::new());
    let mut friend = owner.neighbour(Opening::Join(owner.invite()), |_| {});
    friend.wait_for("lobby");
    owner.wait_for("players=2");
    let mut friend = friend.restart(Opening::Menu);
    friend.click("Give it up");
    owner.wait("the seat", |owner| {
        friend.app.update();
        owner.app.traced.ends_with("players=1")
    });
    friend.restart(Opening::Menu).wait_for("title");
}

#[test]
fn a_place_that_was_left_is_not_offered() {
    let mut owner = owner_online(&Table::new());
    owner.keys("Escape Escape");
    owner.wait_for("new-game");
    owner.restart(Opening::Menu).wait_for("title");
}

#[test]
fn a_token_that_has_expired_leads_to_a_new_seat_in_the_same_room() {
    let owner = owner_online(&Table::new());
    let stale = owner.surroundings.borrow().tickets.as_ref().unwrap().replace("token = \"", "token = \"old");
    let mut late = owner.neighbour(Opening::Join(owner.invite()), |it| it.tickets = Some(stale));
    late.wait_for("You were away too long");
    late.wait_for("lobby players=2");
}

#[test]
fn a_duplicated_tab_joins_as_another_player_and_leaves_the_first_its_seat() {
    let mut first = owner_online(&Table::new());
    let mut second = first.neighbour(Opening::Invited(first.invite()), |it| {
        it.settings.clone_from(&first.surroundings.borrow().settings);
        it.tickets.clone_from(&first.surroundings.borrow().tickets);
        it.tickets_in_use = true;
    });
    second.wait_for("held place");
    second.keys("Enter");
    second.wait_for("lobby players=2");
    first.wait_to_see("Start now");
}

#[test]
fn a_solo_game_that_was_quit_goes_on_from_its_pause_menu() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.keys("Up");
    let has_moved = |player: &mut Player| player.shows_figure("MOVES", "1");
    player.wait("the move", has_moved);
    let mut player = player.restart(Opening::Menu);
    player.click("Continue");
    player.wait_for("paused players=1 menu");
    player.keys("Enter");
    player.wait_for("playing");
    assert!(has_moved(&mut player));
}

#[test]
fn the_back_button_goes_one_screen_back_and_in_a_game_to_the_menu() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Settings");
    player.wait_for("settings");
    player.input(Input::Back);
    player.wait_for("title");
    player.click("Play");
    player.click("Custom game");
    player.click("Start");
    player.wait_for("playing");
    player.input(Input::Back);
    player.wait_for("paused players=1 menu");
}

#[test]
fn ready_that_is_pressed_while_reconnecting_counts() {
    let (mut owner, mut friend) = duel(1, 0);
    friend.surroundings.borrow_mut().offline = true;
    friend.wait_for("reconnecting");
    friend.click("I'm ready");
    friend.wait_to_see("Ready! Waiting...");
    friend.surroundings.borrow_mut().offline = false;
    friend.wait_to_see("Reconnected.");
    owner.wait_to_see("1/2 ready");
}

#[test]
fn a_brushed_q_only_pauses_a_lone_players_game() {
    let mut player = Table::new().player(solo("endless"));
    player.start();
    player.keys("Q A W");
    player.wait_for("paused players=1 question");
    player.skip(Duration::from_secs(1));
    player.click("Leave");
    player.wait_for("title");
}

#[test]
fn a_brushed_key_ends_no_match_of_several_without_a_question() {
    let mut pair = Table::new().player(Opening::Menu);
    with_two_players(
        &mut pair,
        Opening::Solo(Setup { mode: "survival".into(), speed: 50, ..Setup::default() }),
    );
    pair.start();
    for key in ["Q", "R"] {
        // The players go on steering, and one of them hits the space bar.
        pair.keys(&format!("{key} Down Space"));
        pair.wait_for("paused players=2 question");
        pair.skip(Duration::from_secs(1));
        pair.keys("Enter");
        pair.wait_for("playing");
    }
    pair.wait_for("round-over");
    pair.keys("Y");
    pair.wait_for("review");
    pair.keys("Down Down Up");
    pair.wait_to_see("Round 2");
    pair.keys("Q");
    pair.skip(Duration::from_secs(1));
    pair.click("Leave");
    pair.wait_for("title");
}

#[test]
fn a_player_who_comes_back_to_a_dead_snake_is_told_so() {
    let table = Table::with(|config| {
        write(&config.data, "modes/doom.toml", "preset = 'classic'\nmap = 'tubes'\nstart_length = 2");
        write(&config.data, "maps/tubes.txt", "#######\n#.>...#\n#######\n#.>...#\n#######");
    });
    let mut owner = host(&table, "doom");
    let mut friend = guest(&owner);
    owner.click("Start now");
    friend.wait_for("countdown");
    friend.surroundings.borrow_mut().offline = true;
    friend.wait_for("reconnecting");
    owner.wait_for("game-over");
    friend.surroundings.borrow_mut().offline = false;
    friend.wait_for("Your snake died while you were away.");
    assert!(!friend.has_traced("yours again"));
}

#[test]
fn a_solo_game_that_is_over_is_not_offered() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    player.restart(Opening::Menu).wait_for("title");
}

#[test]
fn quick_play_whose_room_has_closed_since_leads_to_another_room() {
    let table = Table::new();
    let mut player = table.player(Opening::Join(table.invite()));
    player.wait_for("playing");
    let tickets = player.surroundings.borrow().tickets.clone();
    player.keys("Escape");
    player.click("Leave");
    let mut player = player.neighbour(Opening::Join(table.invite()), |it| it.tickets = tickets);
    player.wait_for("You were away too long");
    player.wait_for("playing");
}

#[test]
fn asking_for_quick_play_does_not_lead_back_to_a_private_room() {
    let table = Table::new();
    let owner = owner_online(&table);
    let private = owner.invite();
    let mut owner = owner.restart(Opening::Join(table.invite()));
    owner.wait_for("playing");
    assert_ne!(owner.invite(), private);
}
