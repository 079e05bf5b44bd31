//! The room screen tells the truth about settings, players and results.

use super::online::{duel, write};
use super::player::{Player, Table};
use crate::input::{Input, Motion};
use crate::screens::Opening;
use snake_protocol::wire::Setup;
use std::time::Duration;

pub(super) fn host(table: &Table, mode: &str) -> Player {
    let mut owner = table.player(Opening::Host(Setup { mode: mode.into(), ..Setup::default() }));
    owner.wait_for("invite");
    owner
}

pub(super) fn guest(owner: &Player) -> Player {
    let mut guest = owner.neighbour(Opening::Join(owner.invite()), |_| {});
    guest.wait_for("invite");
    guest
}

/// Plays a duel of one round, and returns its winner and its loser on their results.
fn finished_duel() -> (Player, Player) {
    let (mut owner, mut friend) = duel(1, 0);
    owner.click("Start now");
    owner.wait_for("results");
    friend.wait_for("results");
    if owner.texts().contains(&"You win!") { (owner, friend) } else { (friend, owner) }
}

#[test]
fn a_name_is_asked_for_once_and_one_is_offered() {
    let table = Table::new();
    let mut player = table.player(Opening::Invited(table.invite()));
    player.accept_name();
    player.wait_for("playing");
    let name = player.app.cx.settings.names[0].clone();
    assert!(!name.is_empty() && !name.starts_with("Player"), "{name}");
    player.keys("Escape");
    player.click("Leave");
    player.wait_for("title");
    let mut player = player.restart(Opening::Invited(table.invite()));
    player.wait_to_see(&name);
    assert!(!player.has_traced("invited"));
}

#[test]
fn results_stand_when_the_winner_leaves_and_a_newcomer_takes_the_seat() {
    let (mut winner, mut loser) = finished_duel();
    let headline = loser.texts().iter().find(|text| text.ends_with(" wins!")).unwrap().to_string();
    winner.keys("Escape Escape");
    loser.wait_for("players=1");
    assert!(loser.texts().contains(&headline.as_str()), "{:?}", loser.texts());
    // Alone, there is nobody to have a rematch with.
    loser.wait_to_see("Send a friend the invite, or add a bot.");
    assert!(!loser.texts().contains(&"Rematch"));

    let mut newcomer = guest(&loser);
    newcomer.wait_to_see("Rematch");
    assert!(!newcomer.texts().contains(&"You win!"));
    loser.wait_to_see("Rematch");
    assert!(loser.texts().contains(&headline.as_str()));
}

#[test]
fn a_double_click_on_remove_changes_nothing_else() {
    let mut owner = host(&Table::new(), "survival");
    let _guests = [guest(&owner), guest(&owner)];
    owner.window = (800.0, 1400.0, 1.0);
    owner.wait_for("players=3");
    let at = owner.canvas.texts.iter().find(|(text, _)| text.starts_with("Remove")).unwrap().1.center();
    let click = |owner: &mut Player| {
        for motion in [Motion::Down, Motion::Up] {
            owner.input(Input::Pointer { motion, at, touch: false });
        }
    };
    click(&mut owner);
    let clicked_at = owner.app.cx.now;
    owner.wait_for("players=2");
    let sounds = owner.surroundings.borrow().sounds;
    // However long the server took, the second click follows the first as closely as a hand's does.
    owner.surroundings.borrow_mut().stopped_at = Some(clicked_at + Duration::from_millis(200));
    click(&mut owner);
    assert_eq!(owner.surroundings.borrow().sounds, sounds, "a row was used");
}

#[test]
fn the_mode_on_the_owners_screen_is_the_one_that_starts() {
    let mut owner = host(&Table::new(), "survival");
    let mut friend = guest(&owner);
    owner.click("I'm ready");
    friend.wait("the owner to be ready", |friend| {
        owner.app.update();
        friend.texts().contains(&"1/2 ready")
    });
    owner.keys("Down Down Down Left");
    owner.wait_to_see("Start Arena");
    friend.wait_to_see("0/2 ready");
    friend.click("I'm ready");
    owner.wait("the game", |owner| {
        friend.app.update();
        owner.app.traced.contains("playing")
    });
    assert!(!owner.has_traced("countdown"), "a round of Survival began");
}

#[test]
fn the_selector_steps_past_a_map_that_is_too_small() {
    let table = Table::with(|config| {
        write(&config.data, "maps/a-tiny.txt", ".....\n.>...\n.....");
        write(&config.data, "maps/b-roomy.txt", &format!("{}\n", ".".repeat(30)).repeat(30));
    });
    let mut owner = table.player(Opening::Host(Setup {
        mode: "survival".into(),
        map: Some("b-roomy".into()),
        ..Setup::default()
    }));
    owner.wait_for("lobby");
    let _friend = guest(&owner);
    owner.wait_for("players=2");
    owner.keys("Down Down Down Down Left");
    owner.wait_for("cannot be played");
    owner.wait_to_see("b-roomy");
    owner.keys("Left");
    owner.wait_to_see("Wormholes");
}

#[test]
fn browsing_past_a_servers_own_mode_with_respawning_does_not_start_it() {
    let table = Table::with(|config| write(&config.data, "modes/brawl.toml", "preset = 'arena'"));
    let mut owner = host(&table, "classic");
    owner.keys("Down Down Left");
    owner.skip(Duration::from_secs(1));
    owner.wait_to_see("brawl");
    owner.keys("Left");
    owner.wait_to_see("BS Royale");
    owner.keys("Down Down Down Right");
    owner.wait_for("lobby players=2");
    assert!(!owner.has_traced("playing"));
}

#[test]
fn browsing_the_settings_in_mid_game_loses_nothing_until_it_is_confirmed() {
    let mut owner = host(&Table::new(), "arena");
    owner.keys("Escape Down Down Down Down Down Down Down Right");
    owner.skip(Duration::from_secs(1));
    owner.wait_to_see("Restart with these settings");
    owner.keys("Escape Escape Down Down Down Down Down Down Down");
    owner.wait_to_see("Arena");
    assert!(!owner.has_traced("lobby"));
    owner.keys("Right Down Enter");
    owner.wait_for("lobby");
}

#[test]
fn a_guest_whose_arena_gives_way_to_another_mode_is_told_so() {
    let mut owner = host(&Table::new(), "arena");
    let mut friend = guest(&owner);
    owner.window = (800.0, 1600.0, 1.0);
    owner.keys("Escape");
    owner.click("Mode");
    owner.keys("Down Enter");
    friend.wait_to_see("The room now plays Survival.");
    owner.wait_for("lobby");
    assert!(!owner.has_traced("now plays"));
}

#[test]
fn a_watcher_takes_a_free_seat_in_the_lobby_and_in_a_game() {
    let table = Table::new();
    let owner = host(&table, "survival");
    let mut watcher = table.player(Opening::Watch(owner.invite()));
    watcher.click("Take a seat");
    watcher.wait_for("lobby players=2");

    let owner = host(&table, "arena");
    let mut watcher = table.player(Opening::Watch(owner.invite()));
    watcher.wait_to_see("You are watching · Enter takes a seat");
    watcher.keys("Enter");
    watcher.wait_for("playing players=2");
}

#[test]
fn closing_a_review_goes_back_to_the_game_and_not_to_the_menu() {
    let mut player = Table::new().player(Opening::Solo(Setup {
        mode: "survival".into(),
        bots: 2,
        speed: 200,
        ..Setup::default()
    }));
    player.start();
    player.wait_for("died");
    player.keys("Y");
    player.wait_for("paused players=3 review");
    player.keys("Escape");
    player.wait_for("playing");
    assert!(!player.has_traced("menu"));
}

#[test]
fn a_head_on_is_one_line_of_the_feed() {
    let table = Table::with(|config| {
        write(&config.data, "modes/joust.toml", "preset = 'trail'\nmap = 'lists'\nstart_length = 1");
        write(&config.data, "maps/lists.txt", "#########\n#.>...<.#\n#########");
    });
    let mut owner = host(&table, "joust");
    let _friend = guest(&owner);
    owner.click("Start now");
    owner.wait_for("round-over");
    let lines: Vec<_> = owner.texts().into_iter().filter(|text| text.contains(" met ")).collect();
    assert_eq!(lines.len(), 1, "{:?}", owner.texts());
}

#[test]
fn the_scoreboard_shows_all_of_twelve_players_or_says_how_many_it_leaves_out() {
    let mut player =
        Table::new().player(Opening::Solo(Setup { mode: "crowd".into(), bots: 11, ..Setup::default() }));
    player.wait_for("players=12");
    let bots = |player: &Player| player.texts().iter().filter(|&&text| text == "bot").count();
    assert_eq!(bots(&player), 11);
    player.window = (800.0, 360.0, 1.0);
    player.draw();
    assert!(
        player.texts().contains(&format!("and {} more", 11 - bots(&player)).as_str()),
        "{:?}",
        player.texts()
    );
}
