//! Settings, text fields, notices and the lists outside a room.

use super::player::{Player, Table, solo};
use crate::input::{Editing, Input, Motion};
use crate::paint::Rect;
use crate::screens::Opening;
use crate::settings::Settings;
use snake_protocol::wire::Setup;
use std::time::Duration;

fn saved(player: &Player) -> Settings {
    Settings::parse(player.surroundings.borrow().settings.as_ref().unwrap()).unwrap()
}

fn place_of(player: &Player, text: &str) -> Option<Rect> {
    player.canvas.texts.iter().find(|(shown, _)| shown.starts_with(text)).map(|(_, place)| *place)
}

fn tap(player: &mut Player, place: Rect) {
    for motion in [Motion::Down, Motion::Up] {
        player.input(Input::Pointer { motion, at: place.center(), touch: true });
    }
}

#[test]
fn a_setting_is_saved_as_it_changes() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Settings");
    player.type_text("Ana");
    player.click("70%");
    assert_eq!((&*saved(&player).names[0], saved(&player).volume), ("Ana", 80));
}

#[test]
fn the_full_screen_row_follows_the_system() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Settings");
    player.keys("F11");
    assert!(player.shows_figure("Full screen", "On"));
    player.surroundings.borrow_mut().ends_fullscreen = true;
    player.wait("the row", |player| player.shows_figure("Full screen", "Off"));
    assert!(!saved(&player).fullscreen);
}

#[test]
fn endless_keeps_its_best_length_for_the_next_sitting() {
    let table = Table::new();
    let mut first = table.player(solo("endless"));
    first.start();
    first.keys("Escape Q");
    assert!(saved(&first).best_length("endless") >= 5);

    let mut settings = saved(&first);
    settings.note_length("endless", 41);
    let mut second = Player::new(table, solo("endless"), |it| it.settings = Some(settings.to_text()));
    second.wait("the record", |player| player.shows_figure("BEST", "41"));
}

#[test]
fn text_is_selected_by_keys_or_the_mouse_and_then_cut_and_pasted() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Settings");
    player.type_text("Old");
    player.input(Input::Edit(Editing::SelectAll));
    player.type_text("AnaAna");
    let text = place_of(&player, "AnaAna").unwrap();
    player.input(Input::Pointer { motion: Motion::Down, at: text.center(), touch: false });
    for motion in [Motion::Move, Motion::Up] {
        player.input(Input::Pointer { motion, at: text.point(), touch: false });
    }
    player.input(Input::Edit(Editing::Cut));
    assert_eq!(player.app.cx.typed_name(0), "Ana");
    player.input(Input::Shift(true));
    player.keys("Right");
    player.input(Input::Edit(Editing::Paste));
    assert_eq!(player.app.cx.typed_name(0), "Anana");
}

#[test]
fn a_notice_covers_no_row_and_a_tap_on_it_only_takes_it_away() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Settings");
    player.window = (780.0, 390.0, 1.0);
    player.draw();
    let row = place_of(&player, "Motion").unwrap();
    let before = saved(&player);
    player.app.cx.notify("A notice that is long enough to be as wide as the rows".into());
    player.wait("the notice", |player| place_of(player, "A notice").is_some());
    let notice = place_of(&player, "A notice").unwrap();
    assert!((notice.y - row.y).abs() < 40.0, "the notice should be where a row was");
    assert!(player.app.cx.notices.clear_part_of(player.canvas.area()).bottom() < notice.y);
    assert_eq!(place_of(&player, "Full screen"), None);
    tap(&mut player, notice);
    assert_eq!(place_of(&player, "A notice"), None);
    assert!(saved(&player) == before);
}

#[test]
fn a_replays_end_shows_the_crash_and_its_controls_stay_clear_of_notices() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    player.click("Scores and replays");
    player.open_first_replay();
    // In this look the board is made of characters, so a missing snake shows in their number.
    player.keys("Right");
    player.wait_for("replay ended");
    let after_seeking = player.canvas.texts.iter().filter(|(text, _)| text.chars().count() == 1).count();
    player.keys("Enter");
    player.wait_for("replay ended");
    assert_eq!(
        player.canvas.texts.iter().filter(|(text, _)| text.chars().count() == 1).count(),
        after_seeking
    );

    player.keys("S");
    assert!(place_of(&player, "Saved as").unwrap().y < player.canvas.area().h - 100.0);
}

#[test]
fn the_list_of_replays_says_how_each_game_went() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    player.click("Scores and replays");
    player.keys("Right Right");
    player.wait("the result", |player| player.texts().iter().any(|text| text.contains(" of 6 foods")));
}

#[test]
fn the_room_list_comes_back_after_a_refusal() {
    let table = Table::with(|config| config.max_connections = 1);
    let mut other = table.player(Opening::Host(Setup::default()));
    other.wait_for("players=1");
    let mut player = table.player(Opening::Menu);
    player.app.cx.settings.recent = vec![table.invite().server()];
    player.click("Online");
    player.wait_for("online failed");
    drop(other);
    player.wait("the list", |player| {
        player.surroundings.borrow_mut().skipped += Duration::from_millis(100);
        player.app.traced.starts_with("online rooms=")
    });
}

#[test]
fn the_room_list_is_asked_for_again_when_no_reply_comes() {
    let silent_server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    silent_server.set_nonblocking(true).unwrap();
    let mut player = Table::new().player(Opening::Menu);
    player.app.cx.settings.recent = vec![silent_server.local_addr().unwrap().to_string()];
    player.click("Online");
    let mut unanswered = Vec::new();
    player.wait("a third request", |player| {
        if let Ok(request) = silent_server.accept() {
            unanswered.push(request);
            player.surroundings.borrow_mut().skipped += Duration::from_secs(20);
        }
        unanswered.len() == 3
    });
}

#[test]
fn an_invite_to_another_server_says_so() {
    let elsewhere = Table::new();
    let table = Table::new();
    let mut player = table.player(Opening::Menu);
    player.app.cx.settings.recent = vec![table.invite().server()];
    player.click("Online");
    player.input(Input::Pasted(elsewhere.invite().to_room("BBBBB".parse().ok()).to_string()));
    player.wait_for(&format!("You are now on {}", elsewhere.invite().server()));
}
