//! Drawing a map, and playing it with others on a server that never had it.

use super::layout::check;
use super::player::{Player, Table};
use crate::input::{Input, Motion, PadButton, PadPress};
use crate::link::Link;
use crate::paint::{Quad, vec2};
use crate::platform::headless::Surroundings;
use crate::screens::Opening;
use snake_protocol::rules::Direction;
use snake_protocol::wire::{ClientMessage, Setup};

const YARD: &str = "; by Inês\n############\n#..........#\n#.>........#\n#..........#\n#........<.#\n#..........#\n############\n";

fn give(surroundings: &mut Surroundings, folder: &str, file: &str, text: &str) {
    surroundings.own_files.insert((folder.into(), file.into()), text.into());
}

fn file(player: &Player, folder: &str, file: &str) -> Option<String> {
    let bytes = player.surroundings.borrow().own_files.get(&(folder.into(), file.into())).cloned()?;
    Some(String::from_utf8(bytes).unwrap())
}

fn in_new_editor(player: &mut Player) {
    player.click("Maps");
    player.click("Draw a new map");
    player.wait_for("editor 24x18 faults=0");
}

/// Presses and lets go of Space.
fn dab(player: &mut Player) {
    player.keys("Space");
    player.input(Input::KeyUp { name: "Space".into() });
}

fn hosting_yard() -> Opening {
    Opening::Host(Setup { mode: "survival".into(), map: Some("@yard".into()), ..Setup::default() })
}

#[test]
fn unsaved_work_survives_a_restart_and_a_fault_keeps_it_from_being_saved() {
    let mut player = Table::new().player(Opening::Menu);
    in_new_editor(&mut player);
    player.keys("3");
    dab(&mut player);
    player.wait_to_read("The marked portal needs its other end.");
    player.keys("S");
    player.wait_for("Mend this first");
    assert_eq!(file(&player, "maps", "my map.txt"), None);

    let mut player = player.restart(Opening::Menu);
    player.click("Maps");
    player.click("my map");
    player.wait_for("editor 24x18 faults=1 unsaved");
    player.keys("3 Left Left Left");
    dab(&mut player);
    player.keys("S");
    player.wait_for("faults=0 saved");
    assert!(file(&player, "maps", "my map.txt").unwrap().contains("\n.........a..a...........\n"));
    assert_eq!(file(&player, "drafts", "my map.txt"), None);
}

#[test]
fn a_finger_draws_a_line_and_two_fingers_draw_nothing() {
    let mut player = Table::new().player(Opening::Menu);
    player.window = (390.0, 844.0, 1.0);
    in_new_editor(&mut player);
    player.touch(1, Motion::Down, vec2(100.0, 300.0));
    player.touch(2, Motion::Down, vec2(200.0, 300.0));
    player.touch(2, Motion::Move, vec2(190.0, 300.0));
    player.touch(2, Motion::Up, vec2(190.0, 300.0));
    player.touch(1, Motion::Up, vec2(100.0, 300.0));
    for (motion, x) in [(Motion::Down, 20.0), (Motion::Move, 389.0), (Motion::Up, 389.0)] {
        player.touch(3, motion, vec2(x, 400.0));
    }
    // A stroke that begins on a wall leaves it there.
    for (motion, x) in [(Motion::Down, 100.0), (Motion::Move, 200.0), (Motion::Up, 200.0)] {
        player.touch(4, motion, vec2(x, 400.0));
    }
    player.tap("Save");
    let text = file(&player, "maps", "my map.txt").unwrap();
    assert_eq!(Vec::from_iter(text.lines().filter(|row| row.contains('#'))), ["#".repeat(24)]);
}

#[test]
fn a_gamepad_alone_draws_a_map_and_tries_it_against_bots() {
    let mut player = Table::new().player(Opening::Menu);
    in_new_editor(&mut player);
    let pad = |button| PadPress { pad: 0, button };
    player.input(Input::Pad(pad(PadButton::Accept)));
    player.input(Input::Pad(pad(PadButton::Steer(Direction::Up))));
    player.input(Input::PadUp(pad(PadButton::Accept)));
    player.input(Input::Pad(pad(PadButton::Why)));
    player.wait_for("playing players=4");
    let is_drawing = |message: &ClientMessage| matches!(message, ClientMessage::Upload(piece) if piece.text.matches('#').count() == 2);
    assert!(player.surroundings.borrow().sent.iter().any(is_drawing));
    player.keys("Escape Q");
    player.wait_for("editor 24x18 faults=0 unsaved");
}

#[test]
fn a_guest_plays_the_owners_map_and_keeps_a_copy_with_its_comments() {
    let mut owner = Player::new(Table::new(), hosting_yard(), |it| give(it, "maps", "Yard.txt", YARD));
    owner.wait_to_see("yard (custom)");
    assert!(!owner.reads("Keep a copy"));
    let mut guest = owner.neighbour(Opening::Join(owner.invite()), |_| {});
    guest.window = (900.0, 1400.0, 1.0);
    guest.click("Keep a copy of the map");
    assert_eq!(file(&guest, "maps", "yard.txt").as_deref(), Some(YARD));
}

#[test]
fn an_owner_changes_to_their_own_rules_in_the_lobby() {
    let opening = Opening::Host(Setup { mode: "survival".into(), ..Setup::default() });
    let mut owner = Player::new(Table::new(), opening, |it| {
        give(it, "maps", "yard.txt", YARD);
        give(it, "modes", "duel.toml", "preset = \"survival\"\nstep_ms = 90\n");
    });
    owner.window = (900.0, 1400.0, 1.0);
    owner.wait_for("lobby");
    owner.wait("the offers", |owner| owner.reads("Your snake"));
    owner.click("Map");
    owner.click("Mode");
    while !owner.reads("duel (custom)") {
        owner.keys("Right");
    }
    owner.keys("Down Enter");
    let mut guest = owner.neighbour(Opening::Join(owner.invite()), |_| {});
    guest.window = owner.window;
    guest.wait_to_see("Keep a copy of the rules");
    guest.wait_to_see("duel (custom)");
}

#[test]
fn a_server_that_takes_no_uploads_says_so() {
    let table = Table::with(|config| config.uploads = false);
    let mut owner = Player::new(table, hosting_yard(), |it| give(it, "maps", "yard.txt", YARD));
    owner.wait_to_read("takes no maps or rules");
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let faulty = YARD.replace('>', "a");
    let mut owner = Player::new(Table::new(), hosting_yard(), |it| give(it, "maps", "yard.txt", &faulty));
    owner.wait_to_read("map yard: line 4: portal 'a' needs exactly 2 ends");
}

#[test]
fn a_link_carries_a_map_to_a_friends_editor() {
    let mut player = Player::new(Table::new(), Opening::Menu, |it| give(it, "maps", "yard.txt", YARD));
    player.click("Maps");
    player.click("yard");
    player.keys("Tab");
    player.click("Copy a link");
    let link = player.surroundings.borrow().clipboard.clone();

    let opening = Opening::Shared(Link::parse(&link).unwrap().unwrap(), None);
    let mut friend = player.neighbour(opening, |_| {});
    friend.wait_for("editor 12x7 faults=0 unsaved");
    friend.keys("S Escape");
    assert_eq!(file(&friend, "maps", "yard.txt").as_deref(), YARD.strip_prefix("; by Inês\n"));
    friend.click("Maps");
    friend.input(Input::Pasted(link[..link.len() - 3].into()));
    friend.wait_for("cut short");
    friend.input(Input::Pasted("```text\r\n#...\r\n....\r\n....\r\n```\r\n".into()));
    friend.wait_for("editor 4x3 faults=0");
}

#[test]
fn a_full_disk_is_reported_and_loses_neither_the_saved_map_nor_the_work() {
    let mut player = Player::new(Table::new(), Opening::Menu, |it| give(it, "maps", "yard.txt", YARD));
    player.click("Maps");
    player.click("yard");
    player.surroundings.borrow_mut().disk_full = true;
    dab(&mut player);
    player.wait_for("Your changes cannot be stored");
    player.keys("S");
    player.wait_for("The file could not be saved");
    assert_eq!(file(&player, "maps", "yard.txt").as_deref(), Some(YARD));
    player.keys("Escape");
    player.wait_for("go back again to lose them");
    player.surroundings.borrow_mut().disk_full = false;
    player.keys("Escape");
    player.wait_to_see("not saved");
}

#[test]
fn saving_an_old_draft_keeps_what_a_text_editor_has_changed_meanwhile() {
    let mut player = Player::new(Table::new(), Opening::Menu, |it| give(it, "maps", "yard.txt", YARD));
    player.click("Maps");
    player.click("yard");
    dab(&mut player);
    player.keys("S Left");
    dab(&mut player);
    player.keys("Escape");
    assert_eq!(file(&player, "maps", "yard 2.txt"), None);
    give(&mut player.surroundings.borrow_mut(), "maps", "yard.txt", "...\n...\n...\n");
    player.keys("Enter S");
    player.wait_for("That version is kept as “yard 2”");
    assert_eq!(file(&player, "maps", "yard 2.txt").as_deref(), Some("...\n...\n...\n"));
    let expected = YARD.replacen("\n#..........#\n#........<", "\n#....##....#\n#........<", 1);
    assert_eq!(file(&player, "maps", "yard.txt"), Some(expected));
}

#[test]
fn the_list_the_editor_and_its_menu_fit() {
    let mut player =
        Player::new(Table::new(), Opening::Menu, |it| give(it, "modes", "duel.toml", "food = 2"));
    player.click("Maps");
    check(&mut player);
    player.click("duel");
    check(&mut player);
    player.keys("Escape");
    player.click("Draw a new map");
    check(&mut player);
    for keys in ["Tab", "Up"] {
        player.keys(keys);
        check(&mut player);
    }
}

#[test]
fn the_editors_border_is_dashed_exactly_when_the_mode_for_trying_wraps() {
    let is_dashed = |player: &Player| {
        let line = player.app.cx.theme().line;
        let is_dash = |quad: &&Quad| quad[0].color == line && (quad[2].at - quad[0].at).min_element() == 2.0;
        player.canvas.quads.iter().filter(is_dash).count() >= 2 * (24 + 18)
    };
    let mut player = Table::new().player(Opening::Menu);
    player.window = (900.0, 1000.0, 1.0);
    in_new_editor(&mut player);
    assert!(is_dashed(&player));
    player.keys("Tab");
    player.click("Arena");
    player.wait_to_see("Survival");
    player.keys("Escape");
    assert!(!is_dashed(&player));
}
