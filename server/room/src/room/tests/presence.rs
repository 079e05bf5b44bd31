//! Silent links, absent owners and idle players.

use super::*;
use snake_protocol::rules::Cause;

fn probe(table: &mut Table, link: LinkId) {
    table.say(link, ClientMessage::Probe { sequence: 0, seen: table.room.board().tick() });
}

fn steps_to_wall(table: &Table, seat: u8) -> usize {
    let (head, heading) = table.snake(seat).unwrap();
    table.room.board().grid().ray(head, heading).count()
}

/// A round of survival in which a hard bot keeps the game going, and Ada is 1.5 s from a wall.
fn heading_for_a_wall() -> Table {
    let mut table = Table::new(Setup { mode: "survival".into(), bots: 1, ..Setup::default() }, &[ADA]);
    table.say(ADA, ClientMessage::Start);
    table.until(|table| table.status().phase == Phase::Playing && steps_to_wall(table, 0) == 13);
    table
}

#[test]
fn a_snake_lives_through_ten_silent_seconds_and_that_match_does_not_rank() {
    let mut table = heading_for_a_wall();
    probe(&mut table, ADA);
    let (_, heading) = table.snake(0).unwrap();
    table.until(|table| steps_to_wall(table, 0) == 0);
    assert_eq!(
        (table.snake(0).unwrap().1, table.rankings(ADA)),
        (heading, vec![]),
        "steered before it had to"
    );
    table.wait(10 * SECOND);
    assert!(table.snake(0).is_some() && table.status().round == 1);
    assert_eq!(table.rankings(ADA), [(Some(Unranked::Assisted), false)]);
}

#[test]
fn nothing_steers_for_a_connection_that_speaks_or_for_one_that_never_probes() {
    for probes in [true, false] {
        let mut table = heading_for_a_wall();
        for _ in 0..2 {
            if probes {
                probe(&mut table, ADA);
            }
            table.wait(SECOND);
        }
        assert!(table.snake(0).is_none());
    }
}

#[test]
fn a_solo_game_pauses_for_a_silent_link_and_still_ranks() {
    let mut table = Table::of("levels", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    probe(&mut table, ADA);
    table.wait(60 * SECOND);
    assert!(table.status().phase == Phase::Paused && table.snake(0).is_some());
    probe(&mut table, ADA);
    assert_eq!((table.status().phase, table.rankings(ADA)), (Phase::Countdown, vec![]));
}

#[test]
fn an_owner_who_leaves_the_lobby_keeps_it_for_ten_minutes_and_the_others_can_start() {
    let mut table = Table::of("survival", &[ADA, BOB, EVE]);
    table.cut(ADA);
    table.wait(590 * SECOND);
    table.say(BOB, ClientMessage::Start);
    assert_eq!((table.status().phase, table.denials()), (Phase::Countdown, vec![]));
    table.resume(ADA).unwrap();
    assert!(table.players()[0].owner);

    let mut table = Table::of("survival", &[ADA, BOB]);
    table.cut(ADA);
    table.wait(601 * SECOND);
    assert!(table.players().len() == 1 && table.players()[0].owner);
}

#[test]
fn an_owner_who_goes_to_send_the_invite_of_an_empty_arena_still_owns_it() {
    let mut table = Table::new(Setup::default(), &[ADA]);
    table.cut(ADA);
    table.wait(60 * SECOND);
    table.join(BOB).unwrap();
    table.resume(ADA).unwrap();
    assert_eq!(table.players().iter().map(|player| player.owner).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_match_of_players_who_touch_nothing_ends_within_two_minutes_or_at_its_time() {
    for (mode, rules) in built_in_modes().iter().filter(|(_, rules)| rules.format != Format::Respawn) {
        for (public, links) in [(false, &[ADA, BOB][..]), (true, &[ADA, BOB]), (false, &[ADA, BOB, EVE])] {
            let mut table = Table::new(Setup { mode: (*mode).into(), public, ..Setup::default() }, &[]);
            if links.iter().any(|&link| table.join(link).is_err()) {
                continue;
            }
            table.all_say(&ClientMessage::Ready(true));
            table.wait(120 * SECOND + Duration::from_micros(rules.time_limit.0.into()));
            assert!(
                table.status().phase.is_gathering() && table.status().ends_us.is_none(),
                "{mode}, {public}"
            );
        }
    }
}

#[test]
fn an_idle_snake_that_would_go_round_for_ever_leaves_the_game_and_its_player_keeps_the_seat() {
    let mut table = Table::of("classic", &[ADA, BOB]);
    table.all_say(&ClientMessage::Ready(true));
    while table.snake(1).is_some() {
        table.say(ADA, ClientMessage::Ready(false));
        table.wait(SECOND);
    }
    let deaths = table.inbox(ADA).iter().flat_map(|message| match message {
        ServerMessage::Tick(diff) => diff.deaths().collect(),
        _ => Vec::new(),
    });
    assert_eq!(deaths.map(|death| (death.seat, death.cause)).collect::<Vec<_>>(), [(SeatId(1), Cause::Left)]);
    assert_eq!((table.status().phase, table.players().len()), (Phase::Playing, 2));
}

#[test]
fn nobody_waits_for_the_stand_in_of_an_owner_who_left_the_lobby() {
    let mut table = Table::of("levels", &[ADA, BOB]);
    table.cut(ADA);
    table.say(BOB, ClientMessage::Start);
    table.until(|table| table.snake(1).is_none());
    table.wait(3 * SECOND);
    assert!(table.status().phase == Phase::GameOver && table.players()[0].owner);
}

#[test]
fn one_ready_player_in_an_idle_public_lobby_gets_a_game_within_a_minute() {
    let mut table =
        Table::new(Setup { mode: "survival".into(), public: true, ..Setup::default() }, &[ADA, BOB, EVE]);
    table.say(EVE, ClientMessage::Ready(true));
    table.wait(45 * SECOND);
    assert_eq!(table.status().phase, Phase::Lobby);
    table.wait(9 * SECOND);
    assert_eq!(table.status().phase, Phase::Playing);
}

#[test]
fn an_idle_person_in_quick_play_is_warned_then_watches_and_comes_back_with_one_request() {
    for mode in ["arena", "survival"] {
        let mut table = Table::quick_play(mode, &[ADA]);
        table.wait(50 * SECOND);
        assert!(
            table
                .inbox(ADA)
                .iter()
                .any(|message| matches!(message, ServerMessage::Idle { until_us: Some(_) }))
        );
        assert_eq!(table.room.people(), 1);
        table.wait(20 * SECOND);
        assert!(table.room.people() == 0 && table.inbox(ADA).contains(&ServerMessage::Benched), "{mode}");
        table.say(ADA, ClientMessage::Sit(vec!["Ada".into()]));
        table.wait(40 * SECOND);
        assert_eq!(table.room.names_on(ADA), ["Ada"]);
    }
}

#[test]
fn a_warning_ends_with_its_match_and_the_next_match_brings_a_whole_new_one() {
    let classic = Setup { mode: "classic".into(), public: true, ..Setup::default() };
    let mut table = Table::new(classic.clone(), &[ADA, BOB]);
    let is_warned = |table: &Table| {
        table.latest(BOB, |message| match message {
            ServerMessage::Idle { until_us } => Some(until_us.is_some()),
            _ => None,
        })
    };
    table.say(ADA, ClientMessage::Start);
    table.wait(50 * SECOND);
    assert!(is_warned(&table));
    table.say(ADA, ClientMessage::Configure(classic));
    assert!(table.status().phase == Phase::Lobby && !is_warned(&table));

    table.wait(60 * SECOND);
    table.say(ADA, ClientMessage::Start);
    table.wait(14 * SECOND);
    assert!(is_warned(&table) && table.room.people() == 2);
    table.wait(2 * SECOND);
    assert_eq!(table.room.people(), 1);
}

#[test]
fn a_key_press_ends_the_warning_and_programs_keep_their_seats() {
    let mut table = Table::quick_play("arena", &[ADA]);
    table.greet(BOB, Hello { names: vec!["Script".into()], program: true, ..Hello::default() }).unwrap();
    table.wait(55 * SECOND);
    table.turn(ADA, 0, Direction::Up);
    assert!(table.inbox(ADA).contains(&ServerMessage::Idle { until_us: None }));
    table.wait(40 * SECOND);
    assert_eq!(table.room.people(), 2);
}

#[test]
fn stand_ins_and_autopilots_think_only_within_the_limit_on_bots() {
    let pool = BotPool::new(1);
    let survival = Setup { mode: "survival".into(), ..Setup::default() };
    let mut table = Table::with(Origin::Player(survival), pool.clone(), &[ADA, BOB, EVE]);
    table.say(ADA, ClientMessage::Start);
    table.cut(BOB);
    table.cut(EVE);
    table.wait(7 * SECOND);
    assert_eq!(pool.in_use(), 1);
    assert!(table.snake(1).is_some() && table.snake(2).is_some(), "a reflex still avoids the wall");
    table.cut(ADA);
    assert_eq!(pool.in_use(), 0, "a room that waits holds no bots");

    let autopilot = Setup { solo: true, autopilot: true, ..Setup::default() };
    let mut table = Table::with(Origin::Player(autopilot), pool.clone(), &[ADA]);
    table.wait(3 * SECOND);
    assert_eq!(pool.in_use(), 1);
}
