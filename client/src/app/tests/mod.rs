//! The screens, driven as a player would against a real server, with no window.

mod layout;
mod maps;
mod menus;
mod offline;
mod online;
mod pace;
mod party;
mod passwords;
mod phone;
mod place;
mod player;
mod room;
mod sharing;
mod solo;
mod standing;

use super::*;
use crate::input::{PadButton, PadPress};
use crate::settings::Settings;
use player::{Player, Table, solo};
use snake_protocol::rules::{Direction, Look, SeatId};
use snake_protocol::wire::ServerMessage;
use snake_session::Playback;

#[test]
fn the_arrow_that_starts_a_game_is_its_first_turn() {
    let mut player = Table::new().player(solo("endless"));
    player.wait_to_see("Press Space to start");
    player.keys("Up");
    player.wait_for("turn 1 up");
}

#[test]
fn a_key_that_steers_is_not_offered_as_a_shortcut() {
    let mut player = Table::new().player(solo("endless"));
    player.start();
    player.wait_to_see("Space pauses · R restarts · M mutes · Q quits");
    player.app.cx.settings.keys.bind(1, Direction::Up, "Q");
    player.wait_to_see("Space pauses · R restarts · M mutes");
    player.keys("Q");
    player.wait_for("turn 1 up");
}

#[test]
fn a_gamepad_alone_starts_steers_and_pauses() {
    let mut player = Table::new().player(Opening::Menu);
    let press = |player: &mut Player, button| player.input(Input::Pad(PadPress { pad: 0, button }));
    press(&mut player, PadButton::Accept);
    press(&mut player, PadButton::Accept);
    player.wait_for("lobby");
    press(&mut player, PadButton::Accept);
    player.wait_for("playing");
    press(&mut player, PadButton::Steer(Direction::Up));
    player.wait_for("turn 1 up");
    press(&mut player, PadButton::Menu);
    player.wait_for("paused");
}

#[test]
fn two_presses_within_one_frame_are_both_turns_in_order() {
    let mut player = Table::new().player(solo("endless"));
    player.start();
    for name in ["Up", "Left"] {
        player.app.input(&Input::Key { name: name.into(), repeat: false });
    }
    player.wait_for("turn 1 up");
    player.wait_for("turn 1 left");
}

#[test]
fn losing_the_focus_pauses_and_a_key_pressed_meanwhile_does_not_steer() {
    let mut player = Table::new().player(solo("endless"));
    player.start();
    player.input(Input::FocusLost);
    player.wait_for("paused");
    player.keys("Up Escape");
    player.wait_for("countdown");
    player.wait_for("playing");
    assert!(!player.surroundings.borrow().traced.iter().any(|line| line.starts_with("turn")));
}

#[test]
fn each_classic_shows_its_own_status_line() {
    let table = Table::new();
    for (mode, line) in [
        ("classic", &["SCORE", "0"][..]),
        ("endless", &["LENGTH", "5", "BEST", "5"]),
        ("puzzle", &["MOVES", "0", "FOOD", "0/6", "PAR"]),
        ("levels", &["SCORE", "0", "LEVEL", "1", "SPEED", "0", "New game"]),
        ("pocket", &["SCORE", "0", "LEVEL", "0"]),
    ] {
        let mut player = table.player(solo(mode));
        player.wait_to_see("Press Space to start");
        assert!(
            player.texts().windows(line.len()).any(|texts| texts == line),
            "{mode}: {:?}",
            player.texts()
        );
    }
}

#[test]
fn a_lost_game_explains_itself_and_its_replay_can_be_watched_and_saved() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    for text in ["Game over", "You hit a wall", "Par (fewest moves)"] {
        player.wait_to_see(text);
    }
    player.keys("Y");
    player.wait_to_see("Every turn landed where you pressed it.");
    player.keys("Escape");
    player.click("Scores and replays");
    player.open_first_replay();
    player.keys("Space Right");
    player.wait_for("replay paused frame=");
    player.keys("G");
    player.click("Save the whole replay");
    let file = player.surroundings.borrow_mut().files.remove(0);

    let cut = Playback::open(&file[..file.len() - 8]).unwrap();
    Table::new().player(Opening::Replay(Box::new(cut))).wait_to_see("The replay was cut off here.");
}

#[test]
fn a_new_puzzle_forgets_the_last_death() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    player.keys("Enter");
    player.wait_for("playing");
    player.keys("Escape");
    player.wait_to_see("Paused");
    assert!(!player.texts().contains(&"Why did I die?"));
}

#[test]
fn clicks_line_up_at_any_display_scale() {
    let table = Table::new();
    for window in [(800.0, 600.0, 1.0), (1200.0, 900.0, 1.5), (780.0, 1688.0, 2.0), (3840.0, 900.0, 2.0)] {
        let mut player = table.player(Opening::Menu);
        player.window = window;
        player.click("Settings");
        player.keys("Up");
        player.click("Players and keys");
        player.wait_for("keys");
    }
}

#[test]
fn a_damaged_settings_file_is_reported_and_never_overwritten() {
    let damaged = "volume = \"loud\"";
    let mut player = Player::new(Table::new(), Opening::Menu, |it| it.settings = Some(damaged.into()));
    player.wait_for("memory: line 1");
    player.keys("F11");
    let surroundings = player.surroundings.clone();
    drop(player);
    assert_eq!(surroundings.borrow().settings.as_deref(), Some(damaged));
}

#[test]
fn when_saving_settings_fails_the_player_is_told_and_the_old_ones_stay() {
    let mut player = Table::new().player(Opening::Menu);
    let before = player.surroundings.borrow().settings.clone().unwrap();
    player.surroundings.borrow_mut().disk_full = true;
    player.keys("F11");
    player.wait_for("Your settings could not be saved");
    assert_eq!(player.surroundings.borrow().settings, Some(before));
}

#[test]
fn the_player_is_told_when_scores_are_not_being_saved() {
    let table = Table::with(|config| std::fs::write(config.data.join("snake.db"), "not a database").unwrap());
    let mut player = table.player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    player.wait_to_read("Your result is not saved yet: the server cannot save just now.");
    player.hear(ServerMessage::Saved { seat: SeatId(0), score: 0, best: false });
    player.wait_to_see("Scores are being saved again.");
}

#[test]
fn muting_silences_everything() {
    let mut player = Table::new().player(Opening::Menu);
    player.keys("Down");
    assert_eq!(player.surroundings.borrow().sounds, 1);
    player.app.cx.settings.muted = true;
    player.keys("Enter");
    assert_eq!(player.surroundings.borrow().sounds, 1);
}

#[test]
fn the_settings_of_version_1_still_open() {
    let text = include_str!("../../../../tests/fixtures/settings-v1.toml");
    let settings = Settings::parse(text).unwrap();
    assert_eq!((&*settings.names[0], settings.look, settings.volume), ("João", Some(Look::Terminal), 40));
    assert_eq!((settings.keys.key(1, Direction::Up), &*settings.solo.mode), ("Z", "survival"));
    // A different key would cut the player off from their scores.
    assert_eq!(
        settings.key_for("example.org"),
        "f5c354048ee92ab1f3fc0aa96595f064c761950d90e7e1e3dc27478a6ca46b68"
    );
    Player::new(Table::new(), Opening::Menu, |it| it.settings = Some(text.into())).wait_to_see("Jogar");
}
