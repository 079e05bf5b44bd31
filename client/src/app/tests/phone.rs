//! The game on a touch screen: the size of its cells, the camera, the three ways to steer, and the invite.

use super::player::{Player, Table, solo};
use crate::controls::Scheme;
use crate::input::Motion;
use crate::paint::{Vec2, vec2};
use crate::screens::{Opening, usual_bots};
use snake_protocol::rules::built_in_modes;
use snake_protocol::wire::Setup;

const UPRIGHT: (f32, f32, f32) = (1170.0, 2532.0, 3.0);
const SIDEWAYS: (f32, f32, f32) = (2532.0, 1170.0, 3.0);
/// What a browser's bars and a notch leave of that, and a small phone.
const CRAMPED: [(f32, f32, f32); 3] = [(1170.0, 1992.0, 3.0), (2250.0, 1020.0, 3.0), (640.0, 1136.0, 2.0)];

fn phone(table: &Table, opening: Opening) -> Player {
    let mut player = Player::new(table.clone(), opening, |it| {
        it.is_touch = true;
        it.shared = Some(Vec::new());
    });
    player.window = UPRIGHT;
    player
}

/// How the board is shown, once the screen has caught up with the window and the settings.
fn board(player: &mut Player) -> String {
    player.draw();
    player.app.update();
    let traced = &player.surroundings.borrow().traced;
    traced.iter().rev().find_map(|line| line.strip_prefix("board cell=")).unwrap().to_owned()
}

fn cell(player: &mut Player) -> f32 {
    board(player).split(' ').next().unwrap().parse().unwrap()
}

fn swipe(player: &mut Player, by: Vec2) {
    let from = player.canvas.area().center();
    for (motion, at) in [(Motion::Down, from), (Motion::Move, from + by), (Motion::Up, from + by)] {
        player.touch(0, motion, at);
    }
}

fn started(mode: &str, scheme: Scheme) -> Player {
    let mut player = phone(&Table::new(), solo(mode));
    player.app.cx.settings.touch.steering = scheme;
    player.tap("Tap to start");
    player.wait_for("playing");
    player
}

#[test]
fn cells_are_at_least_14_points_in_every_mode_either_way_up_with_any_controls() {
    let table = Table::new();
    for (mode, rules) in built_in_modes() {
        let setup = Setup { mode: mode.to_string(), bots: usual_bots(rules).min(7), ..Setup::default() };
        let mut player = phone(&table, Opening::Solo(setup));
        player.wait_for("board cell=");
        for window in [UPRIGHT, SIDEWAYS].into_iter().chain(CRAMPED) {
            for scheme in Scheme::ALL {
                player.window = window;
                player.app.cx.settings.touch.steering = scheme;
                assert!(cell(&mut player) >= 14.0, "{mode} at {window:?} with {scheme:?}");
            }
        }
    }
}

#[test]
fn the_desktop_follows_the_head_in_crowd_and_v_shows_the_whole_board() {
    let mut player = Table::new().player(solo("crowd"));
    player.wait_for("board cell=");
    assert!(board(&mut player).ends_with("following") && cell(&mut player) >= 14.0);
    player.keys("V");
    assert!(!board(&mut player).ends_with("following") && cell(&mut player) < 14.0);
}

#[test]
fn on_a_turned_board_swipes_and_keys_follow_the_screen() {
    // The snake sets off to the board's right, which is now up.
    let mut player = started("endless", Scheme::Swipe);
    assert!(board(&mut player).ends_with("turned"));
    swipe(&mut player, vec2(-40.0, 0.0));
    player.wait_for("turn 1 up");
    player.keys("Down");
    player.wait_for("turn 1 left");
}

#[test]
fn two_quick_taps_of_one_thumb_are_a_u_turn() {
    let mut player = started("endless", Scheme::Thumbs);
    for _ in 0..2 {
        player.tap_at(vec2(330.0, 600.0));
    }
    player.wait_for("turn 1 down");
    player.wait_for("turn 1 left");
}

#[test]
fn retry_is_out_of_the_way_of_taps_that_steer() {
    for scheme in Scheme::ALL {
        let mut player = started("journey-first-bite", scheme);
        player.draw();
        assert_eq!(player.reads("Retry"), scheme == Scheme::Swipe);
    }
    started("puzzle", Scheme::Pad).wait_to_see("Retry");
}

#[test]
fn a_puzzle_gets_the_pad_in_place_of_two_thumbs_and_a_crash_vibrates_unless_that_is_off() {
    for vibrates in [true, false] {
        let mut player = started("puzzle", Scheme::Thumbs);
        player.app.cx.settings.touch.vibrates = vibrates;
        assert!(player.surroundings.borrow().is_kept_awake);
        for moves in 1..=4 {
            player.tap_at(vec2(195.0, 844.0 - 136.0));
            player.wait_for_moves(moves);
        }
        player.wait_to_see("Game over");
        let surroundings = player.surroundings.borrow();
        assert_eq!(surroundings.vibrations.iter().any(|length| length.as_millis() >= 100), vibrates);
        assert!(!surroundings.is_kept_awake);
    }
}

#[test]
fn a_new_arena_shows_its_invite_until_a_friend_comes_and_one_tap_shares_it() {
    let table = Table::new();
    let mut owner = phone(&table, Opening::Host(Setup { mode: "arena".into(), ..Setup::default() }));
    for window in [UPRIGHT, SIDEWAYS] {
        owner.window = window;
        owner.tap("Invite friends");
    }
    let invite = owner.invite();
    let shared = owner.surroundings.borrow().shared.clone().unwrap();
    assert!(shared.len() == 2 && shared.iter().all(|text| text.contains(&invite.to_string())), "{shared:?}");
    let mut friend = table.player(Opening::Join(invite));
    friend.wait_for("playing");
    owner.wait("the invite to go", |owner| !owner.reads("Invite friends"));
}

#[test]
fn a_watcher_chooses_whom_to_follow() {
    let table = Table::new();
    let mut owner = table.player(Opening::Host(Setup { mode: "arena".into(), bots: 3, ..Setup::default() }));
    owner.wait_for("playing");
    let mut watcher = table.player(Opening::Watch(owner.invite()));
    watcher.window = (1024.0, 700.0, 1.0);
    watcher.wait_for("playing");
    let mut followed = std::collections::BTreeSet::new();
    watcher.wait("all four in turn", |watcher| {
        owner.app.update();
        watcher.keys("Right");
        // The status line begins with the name of the one that it is about.
        let texts = watcher.texts();
        followed.extend(texts.windows(2).find(|pair| pair[1] == "SCORE").map(|pair| pair[0].to_owned()));
        followed.len() == 4
    });
}

#[test]
fn the_keys_that_fill_a_field_leave_the_hints_for_touch_and_any_other_key_ends_them() {
    let table = Table::new();
    let mut player = phone(&table, Opening::Invited(table.invite()));
    player.wait_for("invited");
    player.keys("A Backspace Enter");
    player.wait_for("playing");
    player.wait_to_read("Swipe anywhere to steer");
    player.keys("Up");
    assert!(!player.reads("Swipe anywhere to steer"));
}
