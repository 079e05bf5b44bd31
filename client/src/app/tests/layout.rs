//! Every screen's text fits, in every look and language, on a small window, a large one and a phone.

use super::online::write;
use super::player::{Player, Table, solo};
use crate::lang::Language;
use crate::screens::Opening;
use snake_protocol::rules::Look;
use snake_protocol::wire::Setup;

const WINDOWS: [(f32, f32, f32); 4] =
    [(1920.0, 1080.0, 1.0), (780.0, 1688.0, 2.0), (1688.0, 780.0, 2.0), (800.0, 600.0, 1.0)];

/// Checks the present screen, and leaves the settings and the window as they were.
pub(super) fn check(player: &mut Player) {
    let mut faults = Vec::new();
    for look in [Some(Look::Terminal), Some(Look::Oled), Some(Look::Blocks), None] {
        for (language, window) in
            Language::ALL.into_iter().rev().flat_map(|language| WINDOWS.map(|window| (language, window)))
        {
            player.app.cx.settings.look = look;
            player.app.cx.settings.language = Some(language);
            player.window = window;
            player.app.cx.load_language();
            player.draw();
            let width = player.canvas.area().w;
            // Single characters belong to a board, which may be cropped to fill the window.
            let words = player.canvas.texts.iter().filter(|(text, _)| text.chars().count() > 1);
            let bad =
                words.filter(|(text, place)| text.ends_with('…') || place.x < 0.0 || place.right() > width);
            faults.extend(bad.map(|(text, _)| format!("{text:?} in {look:?} at {window:?}")));
        }
    }
    assert_eq!(faults, [""; 0], "on {}", player.app.traced);
}

#[test]
fn the_menus_fit() {
    let table = Table::new();
    let mut player = table.player(Opening::Menu);
    player.app.cx.settings.recent = vec![table.invite().server()];
    player.wait_for("title");
    check(&mut player);
    for (button, state) in [
        ("Play", "cards"),
        ("Your page", "your-page games="),
        ("Online", "online rooms="),
        ("Host", "new-game"),
        ("Scores and replays", "records scores="),
    ] {
        player.click(button);
        player.wait_for(state);
        check(&mut player);
        player.keys("Escape");
    }
    for button in ["Settings", "Players and keys"] {
        player.click(button);
        check(&mut player);
        player.keys("Up");
        check(&mut player);
    }
}

#[test]
fn a_solo_game_fits_from_its_start_message_to_its_replay() {
    let mut player = Table::new().player(solo("puzzle"));
    player.wait_to_see("Press Space to start");
    check(&mut player);
    player.start();
    player.lose_the_puzzle();
    for keys in ["Down", "Y", "Escape"] {
        player.keys(keys);
        check(&mut player);
    }
    player.click("Scores and replays");
    player.open_first_replay();
    check(&mut player);
}

#[test]
fn a_lobby_and_a_shared_game_fit() {
    let mut player =
        Table::new().player(Opening::Host(Setup { mode: "teams".into(), bots: 3, ..Setup::default() }));
    player.wait_for("lobby");
    check(&mut player);
    player.keys("Enter");
    player.wait_for("countdown");
    player.keys("F3");
    check(&mut player);
    player.keys("Escape");
    check(&mut player);
}

#[test]
fn the_results_of_a_match_of_teams_say_who_was_in_which_and_fit() {
    let table = Table::with(|config| {
        write(&config.data, "modes/brief.toml", "preset = 'teams'\nstep_ms = 50\nrounds_to_win = 1");
    });
    let mut player = table.player(Opening::Host(Setup { mode: "brief".into(), bots: 1, ..Setup::default() }));
    player.wait_for("lobby");
    player.keys("Enter");
    player.wait_for("results");
    player.wait_to_read("Team 1 · ");
    assert!(player.reads("Team 2 · "));
    check(&mut player);
}
