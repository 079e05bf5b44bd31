//! What a player is told about their own standing: their name, whether they rank, and whether they are idle.

use super::layout::check;
use super::player::{Table, solo};
use super::room::{guest, host};
use crate::input::Input;
use crate::screens::Opening;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{
    ClientMessage, Finisher, Goodbye, Kind, Outcome, Phase, Question, Reason, ServerMessage, Setup, Standing,
    Status,
};
use std::time::Duration;

#[test]
fn a_name_that_is_changed_in_a_game_reaches_the_room_and_its_letters_are_no_shortcuts() {
    let mut owner = host(&Table::new(), "arena");
    let mut friend = guest(&owner);
    friend.keys("Escape Up");
    friend.keys("M");
    friend.type_text("Mia");
    assert!(!friend.app.cx.settings.muted);
    owner.wait("the new name", |owner| {
        friend.app.update();
        owner.texts().contains(&"Mia")
    });
}

#[test]
fn a_new_name_is_sent_to_the_leaderboards_once_it_is_typed() {
    let mut player = Table::new().player(Opening::Menu);
    player.click("Settings");
    player.type_text("Mia");
    player.skip(Duration::from_secs(2));
    let renames = |sent: &[ClientMessage]| -> Vec<String> {
        let first_name = |message: &ClientMessage| match message {
            ClientMessage::Ask(ask) => match &ask.question {
                Question::Rename(names) => Some(names[0].clone()),
                _ => None,
            },
            _ => None,
        };
        sent.iter().filter_map(first_name).collect()
    };
    player.wait("the question", |player| {
        renames(&player.surroundings.borrow().sent).last().is_some_and(|name| name == "Mia")
    });
}

#[test]
fn a_game_that_will_not_rank_says_why_before_and_after_and_one_that_will_says_nothing() {
    let table = Table::new();
    let mut player =
        table.player(Opening::Solo(Setup { mode: "levels".into(), speed: 200, ..Setup::default() }));
    player.wait_to_read("This game will not rank: its settings are not the mode's own.");
    check(&mut player);
    player.start();
    player.wait_for("results");
    player.wait_to_read("Not ranked: its settings are not the mode's own.");

    let mut player = table.player(solo("puzzle"));
    player.wait_to_see("Press Space to start");
    assert!(!player.reads("rank"));
    player.start();
    player.lose_the_puzzle();
    assert!(!player.reads("rank"));
}

#[test]
fn an_idle_player_is_warned_and_any_key_answers() {
    let mut player = host(&Table::new(), "arena");
    player.hear(ServerMessage::Idle { until_us: Some(600_000_000) });
    player.wait_to_see("Still there?");
    check(&mut player);
    player.surroundings.borrow_mut().sent.clear();
    player.keys("X");
    assert!(player.surroundings.borrow().sent.contains(&ClientMessage::Ready(false)));
    player.hear(ServerMessage::Idle { until_us: None });
    assert!(!player.reads("Still there?"));
}

#[test]
fn an_idle_warning_lapses_in_a_private_lobby_and_once_its_time_is_up() {
    let table = Table::new();
    for (public, until_us, is_warned) in
        [(true, 600_000_000, true), (false, 600_000_000, false), (true, 0, false)]
    {
        let mut player =
            table.player(Opening::Host(Setup { mode: "survival".into(), public, ..Setup::default() }));
        player.wait_for("lobby");
        player.hear(ServerMessage::Idle { until_us: Some(until_us) });
        assert_eq!(player.reads("Still there?"), is_warned, "public: {public}, until {until_us}");
    }
}

#[test]
fn a_player_who_was_made_a_watcher_returns_with_one_key() {
    let owner = host(&Table::new(), "arena");
    let mut idler = owner.neighbour(Opening::Watch(owner.invite()), |_| {});
    idler.wait_to_see("You are watching · Enter takes a seat");
    idler.hear(ServerMessage::Benched);
    idler.wait_to_see("Steer to play again.");
    check(&mut idler);
    idler.keys("Left");
    idler.wait_for("playing players=2");
    idler.wait("the message to go", |idler| !idler.reads("You were idle"));
}

#[test]
fn a_player_whose_stay_has_ended_is_no_longer_told_how_to_play_again() {
    let owner = host(&Table::new(), "arena");
    let mut idler = owner.neighbour(Opening::Watch(owner.invite()), |_| {});
    idler.wait_for("playing");
    idler.hear(ServerMessage::Benched);
    idler.wait_to_read("You were idle");
    idler.hear(ServerMessage::Goodbye(Goodbye::new(Reason::Kicked, "")));
    idler.wait_to_see("Disconnected");
    assert!(!idler.reads("You were idle"));
}

#[test]
fn the_hosts_announcement_and_the_wait_after_a_restart_are_shown() {
    let mut player = host(&Table::new(), "survival");
    player.hear(ServerMessage::Announcement("Back in <b>five</b>".into()));
    player.wait_to_read("From the server: Back in <b>five</b>");
    let waiting = Status { phase: Phase::Paused, ends_us: Some(600_000_000), ..Status::default() };
    player.hear(ServerMessage::Status(waiting));
    player.wait_to_read("Waiting for the others to come back");
    player.hear(ServerMessage::Goodbye(Goodbye::new(Reason::Shutdown, "the server is stopping")));
    player.wait_to_read("The server is restarting. Your place is kept.");
}

#[test]
fn while_the_owner_is_away_another_player_can_start() {
    let mut owner = host(&Table::new(), "survival");
    let mut friend = guest(&owner);
    assert!(!friend.reads("Start now"));
    owner.surroundings.borrow_mut().offline = true;
    owner.wait_for("reconnecting");
    friend.click("Start now");
    friend.wait_for("countdown");
}

#[test]
fn an_owner_who_removes_their_own_second_tab_is_not_locked_out() {
    let mut owner = host(&Table::new(), "survival");
    let mut first = guest(&owner);
    owner.wait_for("players=2");
    owner.keys("Escape Escape");
    first.wait_to_see("owner");
    let settings = first.surroundings.borrow().settings.clone();
    let another_tab = |first: &super::player::Player| {
        first.neighbour(Opening::Join(first.invite()), |it| it.settings.clone_from(&settings))
    };
    let mut second = another_tab(&first);
    second.wait_for("lobby players=2");
    first.wait_to_see("Start now");
    first.keys("Escape Up Up Enter");
    second.wait_to_see("You were removed from the room.");
    another_tab(&first).wait_for("lobby players=2");
}

#[test]
fn results_list_all_of_twelve_players_under_the_button_that_has_the_focus() {
    let mut player = host(&Table::new(), "survival");
    let seats = || (0..12).map(SeatId);
    let standings =
        seats().map(|seat| Standing { seat, score: 0, foods: 0, length: 1, steps: 1, wins: 0 }).collect();
    let outcome = Some(Outcome { winners: vec![SeatId(0)], standings });
    let finisher = |seat: SeatId| Finisher {
        seat,
        name: format!("No. {}", seat.0),
        kind: Kind::Person,
        team: None,
        yours: false,
    };
    player.hear(ServerMessage::Status(Status { phase: Phase::GameOver, outcome, ..Status::default() }));
    player.hear(ServerMessage::Finishers(seats().map(finisher).collect()));
    player.wait_to_see("No. 0 wins!");
    for seat in seats() {
        assert!(player.texts().contains(&format!("No. {}", seat.0).as_str()), "{:?}", player.texts());
    }
}

#[test]
fn a_watcher_is_told_whose_length_is_shown() {
    let owner = host(&Table::new(), "arena");
    let _friend = guest(&owner);
    let mut watcher = owner.neighbour(Opening::Watch(owner.invite()), |_| {});
    watcher.wait_to_see("LENGTH");
    assert!(watcher.texts().windows(2).any(|texts| texts[0].starts_with("Player 1") && texts[1] == "SCORE"));
}

#[test]
fn the_prompts_on_the_way_to_a_room_fit() {
    let table = Table::new();
    let mut player = table.player(Opening::Invited(table.invite()));
    player.wait_for("invited");
    check(&mut player);
    player.input(Input::Pasted("Ana".into()));
    player.keys("Enter");
    player.wait_for("playing");
    let mut player = player.restart(Opening::Menu);
    player.wait_for("held place");
    check(&mut player);
}
