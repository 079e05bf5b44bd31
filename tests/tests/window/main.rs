//! The real window under Xvfb. These need `xvfb xdotool xclip imagemagick x11-utils x11-xkb-utils` and Mesa.

mod desk;
mod maps;
mod menus;
mod place;

use desk::Desk;
use snake_tests::{DelayingProxy, ServerProcess};
use std::time::Duration;

/// The snakes of the first two seats.
const GREEN: [u8; 3] = [0x19, 0xd7, 0xa0];
const ORANGE: [u8; 3] = [0xf0, 0x66, 0x19];
/// The width of the window, and of all the board without the snakes in the scoreboard.
const WHOLE: u16 = 800;
const BOARD: u16 = 590;

#[test]
#[ignore = "needs Xvfb"]
fn a_solo_game_runs_from_start_through_game_over_to_restart() {
    let mut desk = Desk::new();
    desk.launch("--solo levels");
    desk.wait_for("lobby");
    desk.wait_to_see([0x5c, 0x94, 0x72], WHOLE);
    desk.keys("space");
    desk.wait_for("playing");
    // Neither Caps Lock nor Shift changes what a key does, and quick presses keep their order.
    desk.keys("Caps_Lock s shift+d Caps_Lock");
    desk.wait_for("turn 1 down");
    desk.wait_for("turn 1 right");
    desk.wait_for("died wall");
    desk.wait_for("results");
    desk.keys("y");
    desk.wait_for("review");
    desk.keys("Escape Return");
    desk.wait_for("playing");
    desk.keys("Escape q");
    desk.wait_for("title");
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_create_invite_join_play_a_round_and_rematch() {
    let folder = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    let mut ana = Desk::new();
    let mut ben = Desk::new();
    ana.launch("--name Ana");
    ana.keys("Down Return");
    ana.wait_for("online");
    ana.run("xdotool", &format!("type {}", server.address));
    ana.keys("Return");
    ana.wait_for("online rooms=0");
    // A Battlesnake match is a single round.
    ana.keys("Down Return Down Right Right Right Right Right Right");
    ana.wait_for("new-game battlesnake-standard");
    ana.keys("Up Return");
    ana.wait_for("lobby players=1");
    ana.keys("c");
    ana.wait_for("Copied");
    assert!(ana.clipboard_formats().contains("UTF8_STRING"));

    ben.launch("--name Ben");
    ben.keys("Down Return");
    ben.wait_for("online");
    let _clipboard = ben.paste(&ana.clipboard());
    for desk in [&mut ana, &mut ben] {
        desk.wait_for("lobby players=2");
        desk.keys("Return");
    }
    for desk in [&mut ana, &mut ben] {
        desk.wait_for("game-over players=2 results");
        desk.keys("Return");
    }
    for desk in [&mut ana, &mut ben] {
        desk.wait_for("countdown players=2");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn two_clients_in_an_arena_see_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--quick-snakes", "0"]).unwrap();
    let mut desks = [Desk::new(), Desk::new()];
    for (number, desk) in (1..).zip(&mut desks) {
        desk.launch(&format!("--connect {} --name P{number}", server.address));
        desk.wait_for(&format!("playing players={number}"));
    }
    for desk in &desks {
        desk.wait_to_see(GREEN, BOARD);
        desk.wait_to_see(ORANGE, BOARD);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_host_with_a_password_lets_in_only_those_who_know_it() {
    let mut ana = Desk::new();
    let mut ben = Desk::new();
    ana.launch("--host --listen 127.0.0.1:0 --password sesame");
    let invite = ana.wait_for("invite ").replace("invite ", "");
    ben.launch(&format!("--connect {invite}"));
    ben.wait_for("needs a password");
    ben.launch(&format!("--connect {invite} --password sesame"));
    ana.wait_for("lobby players=2");
}

#[test]
#[ignore = "needs Xvfb"]
fn two_players_share_one_keyboard() {
    let mut desk = Desk::new();
    desk.launch("--solo survival --players 2 --bots 0 --speed 50");
    desk.wait_for("lobby players=2");
    desk.keys("space");
    desk.wait_for("countdown");
    // Whichever way a snake starts, one of two keys at right angles turns it.
    desk.keys("Up Left w a");
    desk.wait_for("turn 1");
    desk.wait_for("turn 2");
    desk.wait_for("round-over");
}

#[test]
#[ignore = "needs Xvfb"]
fn on_french_and_russian_layouts_arrows_work_and_keys_rebind_under_their_own_labels() {
    // The key where QWERTY has its W, by X11 key code.
    const KEY: &str = "25";
    for (layout, label) in [("fr", "Z"), ("ru", "Ц")] {
        let mut desk = Desk::new();
        desk.run("setxkbmap", layout);
        desk.launch("");
        desk.keys("Up Up Return Up Return Down Down Return");
        desk.wait_for("keys waiting");
        desk.keys(&format!("{KEY} Escape Escape"));
        desk.wait_for("title");
        assert!(desk.settings().contains(&format!("[[\"{label}\", \"Right\"")), "{}", desk.settings());
        desk.launch("--solo endless");
        desk.wait_for("lobby");
        desk.keys("space");
        desk.wait_for("playing");
        desk.keys(&format!("{KEY} Left"));
        desk.wait_for("turn 1 up");
        desk.wait_for("turn 1 left");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn over_a_slow_link_that_is_cut_the_window_says_so_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--quick-snakes", "0"]).unwrap();
    let proxy = DelayingProxy::start(server.address.port(), Duration::from_millis(150)).unwrap();
    let mut desk = Desk::new();
    desk.launch(&format!("--connect {}", proxy.address));
    desk.wait_for("playing");
    proxy.cut();
    desk.wait_for("room reconnecting");
    desk.wait_for("Your snake is yours again");
    desk.wait_to_see(GREEN, WHOLE);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_solo_arena_is_not_paused_by_being_given_the_keyboard() {
    let mut desk = Desk::new();
    desk.launch_unfocused("--solo arena --bots 0");
    desk.wait_for("playing");
    desk.focus();
    desk.wait_to_see(GREEN, BOARD);
    desk.keys("q");
    desk.wait_for("question");
    assert!(!desk.has_traced("menu"));
}
