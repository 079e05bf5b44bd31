//! The cards, the journey, help with a puzzle, the daily game and the player's page.

use super::layout::check;
use super::player::{Player, Table, solo};
use crate::screens::Opening;
use snake_protocol::rules::{Direction, SeatId};
use snake_protocol::wire::{ClientMessage, Hello, Phase, Setup};
use snake_room::bots::{Bot, Style};
use snake_room::catalog::Catalog;
use snake_room::game::Game;
use snake_session::Event;
use snake_session::net::{Connection, dial};
use std::time::Duration;

const ME: SeatId = SeatId(0);

impl Player {
    /// Solves a stage that is a puzzle, as the autopilot would.
    fn solve(&mut self, stage: &str) {
        let mode = Catalog::default().resolve(&Setup { mode: stage.into(), ..Setup::default() }).unwrap();
        let mut game = Game::deal(&mode, &[(ME, None)], 0);
        let mut bot = Bot::new(Style::Autopilot, 0);
        while game.winners().is_none() {
            let direction = bot.steer(game.board(), &mode.rules, ME, &[]);
            game.step(&[Some(direction)]);
            self.keys(&format!("{direction:?}"));
            self.wait_for_moves(game.board().tick().0 as usize);
        }
    }

    /// Scores in today's game on the server, under a key, from a client that has a bot at its controls.
    fn score_in_the_daily_game(&mut self, name: &str, key: &str) {
        let setup = Setup { mode: "daily".into(), solo: true, ..Setup::default() };
        let hello = Hello {
            names: vec![name.into()],
            key: Some(key.into()),
            create: Some(setup),
            ..Hello::default()
        };
        let mut connection =
            Connection::new(dial, &self.surroundings.borrow().server.clone().unwrap(), hello);
        let mut bot = Bot::new(Style::Autopilot, 0);
        let mut steered_at = None;
        self.wait("a saved score", |player| {
            let now = player.app.cx.now;
            connection.update_at(now);
            let Some(view) = connection.session.view() else { return false };
            let (board, phase) = (&view.board, connection.session.status().phase);
            if phase.is_gathering() && board.tally(ME).score == 0 && !connection.session.is_ready() {
                connection.request(ClientMessage::Ready(true));
            } else if phase == Phase::Playing
                && board.tally(ME).score == 0
                && steered_at.replace(board.tick()) != Some(board.tick())
            {
                let direction: Direction = bot.steer(board, &view.rules, ME, &[]);
                connection.press_at(0, direction, now);
            }
            std::iter::from_fn(|| connection.session.poll_event())
                .any(|event| matches!(event, Event::Saved { score: 1.., .. }))
        });
    }
}

/// A browser whose page came from the table's server.
fn page(table: &Table) -> Player {
    Player::new(table.clone(), Opening::Menu, |surroundings| surroundings.shelf = Some(Default::default()))
}

#[test]
fn a_newcomer_steers_with_the_third_key_and_is_taught_once() {
    let mut player = Table::new().player(Opening::Menu);
    player.keys("Enter Enter");
    player.wait_to_see("First bite");
    player.keys("Up");
    player.wait_for("turn 1 up");
    player.wait_to_read("Steer to the food.");
    player.keys("Escape Q");

    let mut player = player.restart(solo("journey-first-bite"));
    player.start();
    player.wait_to_read("This edge is open");
    assert!(player.app.cx.settings.taught.contains("eat"));
}

#[test]
fn a_lesson_is_covered_by_no_notice() {
    let mut player = Table::new().player(solo("journey-first-bite"));
    player.wait_for("lobby");
    player.keys("Up");
    player.wait_to_read("Steer to the food.");
    for _ in 0..20 {
        player.app.cx.notify("A notice of two lines. ".repeat(5));
        player.skip(Duration::from_millis(100));
        let clear = player.app.cx.notices.clear_part_of(player.canvas.area());
        let mut lessons = player.canvas.texts.iter().filter(|(text, _)| text.starts_with("Steer to"));
        assert!(lessons.all(|(_, place)| place.y < clear.bottom()));
    }
}

#[test]
fn the_start_message_leaves_the_medals_in_sight_and_no_hint_contradicts_it() {
    let table = Table::new();
    let mut player = table.player(solo("journey-orchard"));
    player.window = (900.0, 600.0, 1.0);
    player.wait_to_see("Press Space to start");
    let height_of = |wanted: &str| player.canvas.texts.iter().find(|(text, _)| text == wanted).unwrap().1.y;
    assert!(height_of("Press Space to start") < height_of("Retry (R)") - 60.0);

    let mut player = table.player(solo("classic"));
    player.wait_to_see("Press Space to start");
    assert!(!player.reads("Space pauses"));
}

#[test]
fn on_an_upright_phone_the_start_message_leaves_the_status_line_in_sight() {
    let mut player = Table::new().player(solo("journey-first-bite"));
    player.window = (390.0, 844.0, 1.0);
    player.wait_to_see("Press Space to start");
    let place_of = |wanted: &str| player.canvas.texts.iter().find(|(text, _)| text == wanted).unwrap().1;
    assert!(place_of("First bite").y > place_of("0:00").bottom() + 10.0);
}

#[test]
fn the_last_card_has_the_focus_after_a_restart() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Play");
    player.click("Puzzle");
    player.wait_for("lobby");
    let mut player = player.restart(Opening::Menu);
    player.click("Play");
    player.wait_for("cards puzzle");
    player.keys("Left Up");
    player.wait_for("cards endless");
}

#[test]
fn a_medal_opens_the_next_stage_and_is_there_after_a_restart() {
    let mut player = Table::new().player(solo("journey-stepping-stones"));
    player.start();
    player.solve("journey-stepping-stones");
    player.wait_for("medal gold");
    player.wait_to_see("Next stage");
    check(&mut player);
    player.keys("Enter");
    player.wait_to_see("Gold rush");
    check(&mut player);
    assert!(!player.reads("will not rank"));

    let mut player = player.restart(Opening::Menu);
    player.app.cx.settings.journey.note("journey-first-bite", 1);
    player.keys("Enter Enter");
    player.wait_for("stages journey-fenced-in");
    player.wait_to_see("2 gold · 0 silver · 0 bronze");
    check(&mut player);
    player.keys("Right Enter");
    player.wait_for("notice \"A medal in the stage before");
}

#[test]
fn with_the_route_on_show_a_stage_earns_only_bronze() {
    let mut player = Table::new().player(solo("journey-stepping-stones"));
    player.start();
    player.keys("H");
    player.solve("journey-stepping-stones");
    player.wait_for("medal bronze");
}

#[test]
fn your_page_tells_a_stage_in_its_own_terms_and_plots_no_points_for_it() {
    let mut player = Table::new().player(solo("journey-stepping-stones"));
    player.start();
    player.solve("journey-stepping-stones");
    player.wait_for("saved score=");
    player.keys("Q");
    player.click("Your page");
    player.wait_to_read("solved at par");
    assert!(!player.reads("4 points") && !player.reads("Plot"), "{:?}", player.texts());
    check(&mut player);
}

#[test]
fn a_lost_puzzle_is_undone_and_a_friend_gets_the_same_deal_by_its_number() {
    let mut player = Table::new().player(solo("puzzle"));
    player.start();
    player.lose_the_puzzle();
    player.click("Undo the last move");
    player.wait_for_moves(3);
    player.wait_for("you had help");
    player.keys("U");
    player.wait_for_moves(2);
    player.tap("Retry (T)");
    player.wait_for_moves(0);

    player.keys("Escape");
    player.click("Pick a deal");
    check(&mut player);
    player.type_text("#4,711");
    player.keys("Enter");
    player.wait_to_see("No. 4711");
}

#[test]
fn the_daily_game_has_a_list_whose_ghosts_can_be_raced_and_a_line_to_share() {
    let table = Table::new();
    let mut player = page(&table);
    let key = player.app.cx.account(table.invite()).key;
    player.score_in_the_daily_game("Ada", &key);
    player.click("Play");
    player.click("Daily game");
    player.wait_for("daily players=1 streak=1");
    check(&mut player);
    player.click("Share your result");
    let line = player.surroundings.borrow().clipboard.clone();
    assert!(
        line.starts_with("Snake daily 20") && line.ends_with(&format!("place 1 of 1 {}", table.invite())),
        "{line}"
    );
    player.click("Race your best");
    player.wait_for("ghost score=");
    player.wait_to_see("Your best · 0");

    let mut rival = page(&table);
    rival.click("Play");
    rival.click("Daily game");
    rival.click("1.  Ada");
    rival.wait_to_see("Ada · 0");
    rival.keys("Space");
    rival.wait_to_see("Ghost: Ada");
    check(&mut rival);
}

#[test]
fn without_a_server_the_daily_game_is_the_same_and_says_that_it_does_not_rank() {
    let table = Table::new();
    let boards = [false, true].map(|offline| {
        let mut player = page(&table);
        player.surroundings.borrow_mut().offline = offline;
        player.click("Play");
        player.click("Daily game");
        player.wait_for("daily players=0");
        assert_eq!(player.reads("it does not rank"), offline);
        player.keys("Enter");
        player.wait_for("daily-board");
        player.surroundings.borrow().traced.iter().find(|line| line.starts_with("daily-board")).cloned()
    });
    assert_eq!(boards[0], boards[1]);
}

#[test]
fn the_daily_list_of_a_server_with_a_password_asks_for_it() {
    let mut player = page(&Table::with(|config| config.password = Some("open".into())));
    for button in ["Play", "Daily game", "Password"] {
        player.click(button);
    }
    player.type_text("open");
    player.keys("Enter");
    player.wait_to_see("Best today");
}

#[test]
fn a_code_links_a_second_device_once_and_unlinking_gives_it_its_own_records_back() {
    let table = Table::new();
    let mut first = page(&table);
    first.app.cx.settings.journey.note("journey-first-bite", 1);
    for button in ["Play", "Puzzle"] {
        first.click(button);
    }
    first.start();
    first.lose_the_puzzle();
    first.keys("Q Escape");
    first.click("Your page");
    first.wait_for("your-page games=1");
    check(&mut first);
    for button in ["Link a device", "Show a code"] {
        first.click(button);
    }
    first.wait_for("link-device shown");
    check(&mut first);
    let code =
        first.texts().into_iter().find(|text| text.len() == 11 && text.contains('-')).unwrap().to_owned();

    let mut second = page(&table);
    for button in ["Your page", "Link a device", "Code"] {
        second.click(button);
    }
    second.type_text(&code.to_lowercase().replace('-', " "));
    second.keys("Enter");
    second.wait_to_read("Linked.");
    let mut second = second.restart(Opening::Menu);
    second.click("Your page");
    second.wait_for("your-page games=1");
    second.wait_to_see("1 gold · 0 silver · 0 bronze");
    for button in ["Link a device", "Unlink this device"] {
        second.click(button);
    }
    second.keys("Escape");
    second.wait_for("your-page games=0");

    let mut third = table.player(Opening::Link(table.invite(), code));
    third.keys("Enter");
    third.wait_to_read("That code is wrong");
}
