//! Playing with others: finding a server, getting in, and sharing a room.

use super::player::{Player, Table};
use crate::input::Input;
use crate::screens::Opening;
use snake_protocol::wire::Setup;
use std::path::Path;
use std::time::Duration;

pub(super) fn write(data: &Path, file: &str, text: &str) {
    let file = data.join(file);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, text).unwrap();
}

/// An owner and a friend in a lobby. If neither steers, a round is short and is no draw.
pub(super) fn duel(rounds: u8, bots: u8) -> (Player, Player) {
    let table = Table::with(|config| {
        let rules = "preset = 'survival'\nmap = 'uneven'\nstart_length = 2\nstep_ms = 50\nfood = 1";
        write(&config.data, "modes/duel.toml", &format!("{rules}\nrounds_to_win = {rounds}"));
        write(&config.data, "maps/uneven.txt", "......>...\n..........\n..>.......");
    });
    let mut owner = table.player(Opening::Host(Setup { mode: "duel".into(), bots, ..Setup::default() }));
    owner.click("Copy the invite");
    let mut friend = table.player(Opening::Join(owner.surroundings.borrow().clipboard.parse().unwrap()));
    friend.wait_for("lobby");
    owner.wait_for("lobby players=2");
    (owner, friend)
}

#[test]
fn a_new_room_on_a_server_offers_that_servers_own_modes() {
    let theirs = Table::with(|config| {
        write(&config.data, "modes/sprint.toml", "preset = 'survival'");
    });
    let mut player = Table::new().player(Opening::Menu);
    player.app.cx.settings.recent = vec![theirs.invite().server()];
    player.click("Online");
    player.click("Create a room");
    player.keys("Down");
    player.wait("their mode", |player| {
        player.keys("Right");
        player.texts().contains(&"sprint")
    });
}

#[test]
fn a_friend_pastes_the_invite_and_the_owner_can_remove_them() {
    let table = Table::new();
    let mut owner = table.player(Opening::Menu);
    owner.click("Host");
    owner.click("Open the room");
    owner.accept_name();
    owner.click("Copy the invite");
    let mut friend = table.player(Opening::Menu);
    friend.click("Online");
    friend.click("Name");
    friend.input(Input::Pasted(" <b>Íñigo</b>\n".into()));
    friend.input(Input::Pasted(owner.surroundings.borrow().clipboard.clone()));
    friend.wait_for("lobby players=2");
    assert_eq!(friend.app.cx.settings.recent, [table.invite().server()]);
    owner.wait_to_see("<b>Íñigo</b>");
    owner.keys("Escape Up Up Enter");
    friend.wait_to_see("You were removed from the room.");
}

#[test]
fn after_a_long_outage_trying_again_leads_back_to_the_same_room() {
    let mut owner = Table::new().player(Opening::Host(Setup { mode: "survival".into(), ..Setup::default() }));
    owner.wait_for("lobby");
    let room = owner.app.traced.split(" players").next().unwrap().to_owned();
    owner.surroundings.borrow_mut().offline = true;
    owner.wait("the end of trying", |owner| {
        owner.surroundings.borrow_mut().skipped += Duration::from_secs(10);
        owner.app.traced.starts_with("room failed")
    });
    owner.surroundings.borrow_mut().offline = false;
    owner.click("Try again");
    owner.wait_for("lobby");
    assert!(owner.app.traced.starts_with(&room), "{} after {room}", owner.app.traced);
}

#[test]
fn the_game_behind_the_menu_plays_with_no_server() {
    let mut player = Player::new(Table::new(), Opening::Menu, |it| it.offline = true);
    player.wait("the game", |player| {
        player.app.demo.frame().is_some_and(|frame| frame.view.board.tick().0 > 2)
    });
}

#[test]
fn a_mode_that_has_no_lobby_waits_for_the_owner_to_start_it() {
    let mut owner = Table::new().player(Opening::Host(Setup { mode: "survival".into(), ..Setup::default() }));
    owner.wait_for("lobby");
    owner.keys("Down Down Left");
    owner.surroundings.borrow_mut().skipped += Duration::from_secs(1);
    owner.wait_to_see("Start Arena");
    owner.keys("Left");
    owner.wait("the daily game's board", |owner| owner.reads("One board and the same"));
    assert!(!owner.surroundings.borrow().traced.iter().any(|line| line.contains("playing")));
    owner.keys("Right");
    owner.click("Start Arena");
    owner.wait_for("playing");
    assert!(owner.app.traced.ends_with("players=1"), "{}", owner.app.traced);
}

#[test]
fn settings_that_the_server_refuses_do_not_stay_on_the_screen() {
    let table = Table::with(|config| {
        config.max_board_side = 36;
        config.quick_mode = "survival".into();
    });
    let mut owner = table.player(Opening::Host(Setup { mode: "survival".into(), ..Setup::default() }));
    owner.wait_for("lobby");
    owner.keys("Down Down Left");
    owner.click("Start Arena");
    owner.wait_for("this server allows 36");
    owner.wait_to_see("Survival");
}

#[test]
fn a_bad_address_or_code_is_named_and_can_be_corrected() {
    let table = Table::new();
    let mut player = table.player(Opening::Menu);
    player.click("Online");
    player.input(Input::Pasted("127.0.0.1:99999".into()));
    player.keys("Enter");
    player.wait_to_see("The port must be a number from 1 to 65535.");
    player.input(Input::Pasted(table.invite().server()));
    player.keys("Enter Down Down");
    player.type_text("bbbbb");
    player.keys("Enter");
    player.accept_name();
    player.wait_to_see("No room has that code. It may have closed.");
    assert!(!player.reads("Try again"));
}

#[test]
fn a_guest_whose_host_has_gone_is_offered_only_the_way_back() {
    let setup = Setup { mode: "survival".into(), ..Setup::default() };
    let mut host = Table::with(|config| config.embedded = true).player(Opening::Host(setup));
    host.wait_for("lobby");
    let mut guest = Table::new().player(Opening::Join(host.invite()));
    guest.wait_for("lobby");
    drop(host);
    guest.wait_to_see("The host has closed the room.");
    assert!(!guest.reads("Try again"));
    guest.restart(Opening::Menu).wait_for("title");
}

#[test]
fn a_server_with_a_password_asks_for_it() {
    let table = Table::with(|config| config.password = Some("open sesame".into()));
    let mut player = table.player(Opening::Join(table.invite()));
    player.wait_to_see("This server needs its password.");
    player.input(Input::Pasted("open barley".into()));
    player.keys("Enter");
    player.wait_to_see("That password is wrong.");
    player.input(Input::Pasted("open sesame".into()));
    player.keys("Enter");
    player.wait_for("playing");
}

#[test]
fn the_online_page_takes_a_wrong_password_afresh_and_learns_the_right_one() {
    let table = Table::with(|config| config.password = Some("sesame".into()));
    let mut player = table.player(Opening::Menu);
    let enter = |player: &mut Player, password: &str| {
        player.type_text(password);
        player.keys("Enter");
    };
    player.app.cx.settings.recent = vec![table.invite().server()];
    player.click("Online");
    player.wait_to_see("This server needs its password.");
    enter(&mut player, "barley");
    player.wait_to_see("That password is wrong.");
    player.keys("Down Enter");
    player.accept_name();
    player.wait_for("room failed");
    enter(&mut player, "oats");
    player.wait_to_see("That password is wrong.");
    enter(&mut player, "sesame");
    player.wait_for("playing");
    player.keys("Escape");
    player.click("Leave");
    player.wait_for("online rooms=");
}

#[test]
fn a_player_who_is_not_ready_sees_when_a_game_or_a_rematch_will_start() {
    let (mut owner, mut friend) = duel(1, 0);
    let is_warned = |player: &mut Player| player.texts().iter().any(|text| text.starts_with("Starting in"));
    owner.window = (800.0, 400.0, 1.0);
    owner.keys("Escape");
    owner.wait("the end of the list", |owner| !owner.texts().contains(&"Copy the invite"));
    assert!(!is_warned(&mut owner));
    friend.click("I'm ready");
    owner.wait("the lobby's warning", is_warned);

    owner.keys("Down Enter");
    owner.wait_to_see("Your score");
    assert!(!is_warned(&mut owner));
    friend.click("Rematch");
    owner.wait("the results' warning", is_warned);
}

#[test]
fn a_review_outlasts_the_wait_between_rounds() {
    let (mut owner, mut friend) = duel(3, 0);
    owner.click("Start now");
    owner.wait_for("round-over");
    friend.wait_for("round-over");
    let has_died = |player: &Player| player.texts().contains(&"You hit a wall");
    let loser = if has_died(&owner) { &mut owner } else { &mut friend };
    loser.keys("Y");
    loser.wait_for("countdown players=2 review");
    loser.wait_to_see("Round 2");
}

#[test]
fn the_next_round_closes_a_menu_unless_it_is_in_use() {
    let (mut owner, mut friend) = duel(3, 0);
    owner.click("Start now");
    for player in [&mut owner, &mut friend] {
        player.wait_for("round-over");
        player.keys("Escape");
    }
    friend.skip(Duration::from_secs(3));
    owner.wait("the next round", |owner| {
        friend.frame();
        owner.keys("Down");
        !owner.app.traced.contains("round-over")
    });
    assert!(owner.app.traced.ends_with("menu"), "{}", owner.app.traced);
    friend.wait("the menu to close", |friend| !friend.app.traced.ends_with("menu"));
}

#[test]
fn the_lobby_says_when_bots_have_no_room() {
    let (mut owner, _friend) = duel(1, 1);
    // Tall enough for every row.
    owner.window = (800.0, 1400.0, 1.0);
    owner.wait_to_see("Bots that there is room for: 0");
}

#[test]
fn the_lobby_says_that_it_is_full_only_while_people_have_every_seat() {
    let (mut owner, mut friend) = duel(1, 1);
    owner.window = (800.0, 1400.0, 1.0);
    owner.wait_to_read("The room is full. This mode on this map seats 2.");
    friend.keys("Escape Escape");
    owner.wait_to_see("bot");
    assert!(!owner.reads("The room is full"));
}

#[test]
fn a_game_on_the_local_network_is_listed_and_joined_with_one_click() {
    let setup = Setup { mode: "survival".into(), public: true, ..Setup::default() };
    let mut host = Player::new(Table::new(), Opening::Host(setup), |surroundings| {
        surroundings.settings = Some("names = [\"Ana\", \"\", \"\", \"\"]".into());
        surroundings.lacks_page = true;
    });
    host.wait_to_read("start with --web DIR");
    host.wait_for("lobby");
    let mut guest = host.neighbour(Opening::Menu, |_| {});
    guest.click("Online");
    assert!(!guest.reads("On this network"));
    guest.surroundings.borrow_mut().nearby = host.surroundings.borrow().nearby.clone();
    guest.wait_to_see("On this network");
    guest.click("Ana");
    guest.accept_name();
    guest.wait_for("lobby");
    assert_eq!(guest.invite(), host.invite());
}

#[test]
fn a_host_without_a_browser_client_is_told_so_once_in_any_window() {
    let setup = Setup { mode: "survival".into(), ..Setup::default() };
    let mut host = Player::new(Table::new(), Opening::Host(setup), |it| it.lacks_page = true);
    host.wait_for("lobby");
    for window in [(1024.0, 700.0, 1.0), (390.0, 844.0, 1.0), (600.0, 360.0, 1.0)] {
        host.window = window;
        host.draw();
        assert_eq!(host.texts().join(" ").matches("Phones cannot join").count(), 1, "{window:?}");
    }
}
