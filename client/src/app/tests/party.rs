//! An evening with friends: the cup, the hunt, colours, talk and the queue for a seat.

use super::layout;
use super::online::write;
use super::player::{Player, Table, solo};
use crate::game_view::GameFrame;
use crate::input::Input;
use crate::screens::Opening;
use crate::tickets::TicketKind;
use snake_protocol::rules::{Board, Cause, Cell, Death, Grid, Leg, SeatId, Tick, built_in_mode};
use snake_protocol::wire::{ClientMessage, Outfit, Roster, Setup};
use snake_session::View;

/// Tall enough to show a lobby without scrolling.
const TALL: (f32, f32, f32) = (960.0, 1400.0, 1.0);

fn host(table: &Table, setup: Setup) -> Player {
    let mut owner = table.player(Opening::Host(setup));
    owner.window = TALL;
    owner.wait_for("lobby");
    owner
}

fn setup(mode: &str, bots: u8) -> Setup {
    Setup { mode: mode.into(), bots, speed: 200, ..Setup::default() }
}

fn guest(owner: &Player, name: &str, opening: fn(snake_session::net::Invite) -> Opening) -> Player {
    let settings = format!("names = [{name:?}, '', '', '']");
    let mut guest = owner.neighbour(opening(owner.invite()), |it| it.settings = Some(settings));
    guest.window = TALL;
    guest.wait_for("lobby");
    guest
}

fn wait_to_send(player: &mut Player, is_wanted: impl Fn(&ClientMessage) -> bool) {
    player.wait("a request", |player| player.surroundings.borrow().sent.iter().any(&is_wanted));
}

/// Clicks a row, at a time when that cannot be taken for the second half of a double click.
fn choose(player: &mut Player, text: &str) {
    player.skip(std::time::Duration::from_millis(600));
    player.click(text);
}

/// Takes the row for a cup's rounds down from the mode's own number.
fn lower_rounds(owner: &mut Player, wanted: u8) {
    for _ in wanted..built_in_mode("cup").unwrap().rounds_to_win {
        owner.keys("Left");
    }
}

#[test]
fn a_cup_goes_from_its_options_through_the_table_and_the_vote_to_a_podium() {
    let mut owner = host(&Table::new(), setup("cup", 15));
    layout::check(&mut owner);
    owner.window = TALL;
    choose(&mut owner, "Order");
    owner.keys("Up Up");
    lower_rounds(&mut owner, 2);
    owner.wait_to_see("About 2");
    wait_to_send(
        &mut owner,
        |sent| matches!(sent, ClientMessage::Options(it) if it.vote && it.rounds == Some(2)),
    );
    choose(&mut owner, "Start now");
    owner.wait_for("table");
    owner.wait_to_read("Vote for the next round");
    owner.keys("Down Enter");
    owner.wait_to_see("1 (you)");
    layout::check(&mut owner);
    owner.wait_for("countdown");
    owner.wait_to_see("Hunt");
    owner.wait_to_see("Hold Space to boost");
}

#[test]
fn a_podium_shows_the_titles_and_fits() {
    let mut owner = host(&Table::new(), setup("cup", 2));
    choose(&mut owner, "Rounds");
    owner.keys("Left");
    lower_rounds(&mut owner, 1);
    owner.wait_to_see("About 1");
    choose(&mut owner, "Start now");
    owner.wait_to_read("Match point for");
    owner.wait_for("results");
    owner.wait_to_read("Longest snake (");
    layout::check(&mut owner);
}

#[test]
fn the_owner_changes_the_list_and_a_guest_sees_it() {
    let mut owner = host(&Table::new(), setup("cup", 0));
    let mut guest = guest(&owner, "Bea", Opening::Join);
    choose(&mut owner, "Change the list");
    for _ in 0..7 {
        owner.click("Remove the last");
        if !owner.reads("Round 2") {
            break;
        }
    }
    choose(&mut owner, "Map");
    let only = Leg { mode: "survival".into(), map: Some("cross".into()) };
    wait_to_send(
        &mut owner,
        |sent| matches!(sent, ClientMessage::Options(it) if it.playlist == [only.clone()]),
    );
    guest.wait_to_see("Survival (Cross)");
    layout::check(&mut owner);
}

#[test]
fn space_boosts_in_a_hunt_and_does_not_pause_it() {
    let mut player = Table::new().player(solo("hunt"));
    player.start();
    player.wait_to_see("TIME");
    player.keys("Space");
    wait_to_send(&mut player, |sent| matches!(sent, ClientMessage::Boost { held: true, .. }));
    player.input(Input::KeyUp { name: "Space".into() });
    wait_to_send(&mut player, |sent| matches!(sent, ClientMessage::Boost { held: false, .. }));
    assert!(!player.has_traced("menu"));
    layout::check(&mut player);
}

#[test]
fn a_chosen_colour_is_kept_and_passes_over_a_friends() {
    let mut owner = host(&Table::new(), setup("survival", 0));
    let mut guest = guest(&owner, "Bea", Opening::Join);
    guest.wait_to_see("Orange");
    owner.wait_to_see("Bea");
    choose(&mut owner, "Colour");
    owner.wait_to_see("Yellow");
    let yellow = Outfit { colour: 2, pattern: 0 };
    wait_to_send(&mut owner, |sent| *sent == ClientMessage::Dress(vec![yellow]));
    assert_eq!(owner.restart(Opening::Menu).app.cx.settings.outfit, Some(yellow));
}

#[test]
fn lines_and_emotes_reach_the_others_until_they_mute_the_speaker() {
    let mut owner = host(&Table::new(), setup("survival", 0));
    let mut guest = guest(&owner, "Bea", Opening::Join);
    guest.keys("2");
    owner.wait_to_see("Bea: Ha ha!");
    guest.keys("T");
    guest.type_text("tone more? <b>");
    guest.keys("Enter");
    owner.wait_to_see("Bea: one more? <b>");

    owner.keys("T");
    layout::check(&mut owner);
    owner.click("mute");
    assert!(!owner.reads("one more?"));
    guest.type_text("hello?");
    guest.keys("Enter");
    guest.wait_to_see("Bea: hello?");
    // The room passes lines on in order, so the guest's has come by the time that the owner's own does.
    owner.keys("Up Up");
    owner.type_text("quiet");
    owner.keys("Enter");
    owner.wait_to_see("Player 1: quiet");
    assert!(!owner.has_traced("hello?"));
}

#[test]
fn a_line_is_sent_by_a_tap_and_one_with_a_blocked_word_comes_back_with_the_reason_by_its_field() {
    let table = Table::with(|config| write(&config.data, "blocked-words.txt", "turnip"));
    let mut owner = host(&table, setup("survival", 0));
    owner.wait_to_see("Your snake");
    owner.keys("T");
    owner.tap("Say");
    owner.type_text("a turnip");
    owner.skip(std::time::Duration::from_secs(1));
    owner.tap("Send");
    owner.wait_to_read("Not sent: this server does not allow one of those words.");
    assert!(owner.reads("a turnip") && !owner.has_traced("notice"));
    let (_, reason) = owner.canvas.texts.iter().find(|(text, _)| text.starts_with("Not sent")).unwrap();
    assert!(reason.y < 300.0, "{reason:?}");
    layout::check(&mut owner);
    owner.tap("Say");
    owner.type_text("o");
    assert!(!owner.reads("Not sent"));
}

#[test]
fn a_watcher_has_a_name_and_queues_for_the_next_seat() {
    let mut owner = host(&Table::new(), setup("survival", 0));
    let mut players: Vec<_> =
        (1..16).map(|number| guest(&owner, &format!("Guest {number}"), Opening::Join)).collect();
    let mut watcher = guest(&owner, "Wanda", Opening::Watch);
    watcher.click("Queue for a seat");
    owner.wait("the queue", |owner| owner.reads("no. 1 in line Wanda"));
    players[0].keys("Escape Escape");
    watcher.wait_to_see("I'm ready");
}

#[test]
fn a_kill_by_shutting_in_is_credited_in_words() {
    let player = Table::new().player(Opening::Menu);
    let rules = built_in_mode("hunt").unwrap().clone();
    let view = View::new("hunt".into(), rules, None, Board::new(Grid::plain(9, 9, false), Tick(0)).unwrap());
    let game = GameFrame { view: &view, roster: &Roster::default(), mine: &[] };
    let words = |cause, by| {
        let death = Death { seat: SeatId(0), cause, by, cell: Cell::new(0, 0) };
        game.describe("death", death, &player.app.cx)
    };
    assert_eq!(words(Cause::Wall, None), "You hit a wall");
    assert_eq!(words(Cause::Itself, Some(SeatId(0))), "You ran into yourself");
    assert_eq!(words(Cause::Itself, Some(SeatId(1))), "? shut you in");
}

#[test]
fn a_long_notice_from_the_lobby_is_gone_before_the_snakes_move() {
    let mut owner = host(&Table::new(), setup("hunt", 1));
    owner.app.cx.notify("A notice that would take many seconds to read. ".repeat(4));
    owner.wait_to_read("A notice");
    choose(&mut owner, "Start now");
    owner.wait_for("playing");
    owner.draw();
    assert!(!owner.reads("A notice"));
}

#[test]
fn a_row_stays_under_the_pointer_when_others_come_above_it() {
    let mut owner = host(&Table::new(), setup("cup", 0));
    owner.window = (960.0, 600.0, 1.0);
    choose(&mut owner, "Speed");
    owner.draw();
    let top_of_speed = |owner: &Player| owner.canvas.texts.iter().find(|it| it.0 == "Speed").unwrap().1.y;
    let before = top_of_speed(&owner);
    let _guest = guest(&owner, "Bob", Opening::Join);
    owner.wait_to_read("Bob");
    assert!((top_of_speed(&owner) - before).abs() <= 1.0, "{before} {}", top_of_speed(&owner));
}

#[test]
fn a_host_is_asked_before_leaving_ends_the_match_of_a_guest() {
    let mut owner = host(&Table::new(), setup("hunt", 0));
    let _guest = guest(&owner, "Bob", Opening::Join);
    choose(&mut owner, "Start now");
    owner.wait_for("playing");
    owner.keys("Escape");
    choose(&mut owner, "Leave and close the room");
    owner.wait_to_see("End the match?");
}

#[test]
fn the_back_arrow_asks_a_host_who_has_guests_and_a_double_click_is_no_answer() {
    let mut owner = host(&Table::new(), setup("survival", 0));
    let _watcher = guest(&owner, "Wanda", Opening::Watch);
    owner.wait_to_see("Wanda");
    let at = owner.canvas.outline.parts.iter().find(|part| part.label == "Back").unwrap().place.center();
    // The clock stands still, so that the next click follows at once.
    owner.surroundings.borrow_mut().stopped_at = Some(owner.app.cx.now);
    owner.tap_at(at);
    owner.wait_to_read("the room closes for your guests too");
    owner.click("Leave");
    assert!(owner.reads("Close the room?"));
    layout::check(&mut owner);
    owner.surroundings.borrow_mut().stopped_at = None;
    choose(&mut owner, "Leave");
    owner.wait_for("title");
}

/// A host and a guest in the first round of a cup.
fn cup_for_two() -> (Player, Player) {
    let mut owner = host(&Table::new(), setup("cup", 0));
    let mut bob = guest(&owner, "Bob", Opening::Join);
    choose(&mut owner, "Start now");
    bob.wait_for("countdown");
    (owner, bob)
}

#[test]
fn a_seat_in_a_cup_is_offered_back_for_longer_than_another() {
    let (_owner, bob) = cup_for_two();
    let bob = bob.restart(Opening::Menu);
    let cx = &bob.app.cx;
    assert!(cx.tickets.get(TicketKind::Online).unwrap().expires > cx.platform.date() + 120);
}

#[test]
fn a_guest_is_asked_before_giving_up_a_cup_and_the_winner_is_told_why_it_ended() {
    let (mut owner, mut bob) = cup_for_two();
    bob.keys("Escape");
    choose(&mut bob, "Leave");
    bob.wait_to_see("Leave the cup?");
    choose(&mut bob, "Leave");
    bob.wait_for("title");
    owner.wait_to_see("Your last rival has left.");
}
