//! A server's password is typed once on a device.

use super::player::{Player, Table};
use crate::app::{App, Launch};
use crate::input::{Editing, Input};
use crate::platform::headless::Headless;
use crate::screens::Opening;

fn locked_table() -> Table {
    Table::with(|config| config.password = Some("open sesame".into()))
}

fn enter_password(player: &mut Player) {
    player.wait_to_see("Password");
    player.type_text("open sesame");
    player.keys("Enter");
}

fn stored(player: &Player) -> String {
    let files = &player.surroundings.borrow().own_files;
    String::from_utf8(files.values().flatten().copied().collect()).unwrap()
}

/// A browser whose page came from the table's server, and that has this in its file of passwords.
fn page(table: &Table, passwords: &str) -> Player {
    Player::new(table.clone(), Opening::Menu, |it| {
        it.shelf = Some(Default::default());
        it.own_files.insert(("servers".into(), "passwords.txt".into()), passwords.into());
    })
}

#[test]
fn a_password_that_opened_a_room_is_not_asked_for_after_a_restart() {
    let table = locked_table();
    let mut player = table.player(Opening::Join(table.invite()));
    enter_password(&mut player);
    player.wait_for("playing");
    player.keys("Escape");
    player.click("Leave");
    let mut player = player.restart(Opening::Menu);
    player.click("Online");
    player.wait_for("online rooms=");
}

#[test]
fn a_password_that_opened_a_list_is_remembered_until_its_field_is_emptied() {
    let table = locked_table();
    let mut player = page(&table, "example.org other\n");
    player.click("Online");
    enter_password(&mut player);
    player.wait_for("online rooms=");
    let mut player = player.restart(Opening::Menu);
    player.click("Online");
    player.wait_for("online rooms=");
    player.click("Password");
    player.input(Input::Edit(Editing::SelectAll));
    player.keys("Backspace Enter");
    player.wait_to_see("This server needs its password.");
    assert_eq!(stored(&player), "example.org other\n");
}

#[test]
fn a_password_that_the_server_no_longer_takes_is_forgotten() {
    let table = locked_table();
    let mut player = page(&table, &format!("{} barley\n", table.invite().server()));
    player.click("Scores and replays");
    player.wait_to_see("That password is wrong.");
    assert_eq!(stored(&player), "");
    enter_password(&mut player);
    player.wait_for("records scores=");
    assert!(stored(&player).ends_with(" open sesame\n"));
}

#[test]
fn a_password_from_the_command_line_is_not_stored() {
    let table = locked_table();
    let mut player = table.player(Opening::Menu);
    let launch = Launch { password: Some("open sesame".into()), ..Opening::Join(table.invite()).into() };
    player.app = App::new(Box::new(Headless::new(player.surroundings.clone())), launch);
    player.wait_for("playing");
    assert_eq!(stored(&player), "");
}
