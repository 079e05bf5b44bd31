//! The room, on a virtual clock.

use super::*;
use crate::store::{GameResult, Write};
use snake_protocol::rules::{Cell, Direction, SeatId, Tick, built_in_modes};
use snake_protocol::wire::{ClientMessage, Hello, Kind, Phase, Player, Replay, Roster, Skill};

const SECOND: u64 = 1_000_000;
const ADA: LinkId = LinkId(1);
const BOB: LinkId = LinkId(2);
const EVE: LinkId = LinkId(3);

struct Table {
    room: Room,
    now_us: u64,
    told: Vec<(LinkId, ServerMessage)>,
    closed: Vec<(LinkId, Reason)>,
    results: Vec<GameResult>,
    replays: Vec<Vec<u8>>,
    recording: Vec<u8>,
}

impl Table {
    fn new(setup: Setup, links: &[LinkId]) -> Self {
        let room = Room::new(RoomCode::from_number(0), Some(setup), Arc::default(), 1).unwrap();
        let mut table = Self {
            room,
            now_us: 0,
            told: vec![],
            closed: vec![],
            results: vec![],
            replays: vec![],
            recording: vec![],
        };
        links.iter().for_each(|&link| table.join(link).unwrap());
        table
    }

    fn of(mode: &str, links: &[LinkId]) -> Self {
        Self::new(Setup { mode: mode.into(), solo: links.len() == 1, ..Setup::default() }, links)
    }

    fn greet(&mut self, link: LinkId, hello: Hello) -> Result<(), Reason> {
        let joined = self.room.join(Joiner::new(link, hello, format!("token {}", link.0)), self.now_us);
        self.wait(0);
        joined.map_err(|why| why.reason)
    }

    fn join(&mut self, link: LinkId) -> Result<(), Reason> {
        self.greet(
            link,
            Hello { names: vec![format!("P{}", link.0)], key: Some(link.0.to_string()), ..Hello::default() },
        )
    }

    fn resume(&mut self, link: LinkId) -> Result<(), Reason> {
        self.greet(link, Hello { resume: Some(format!("token {}", link.0)), ..Hello::default() })
    }

    fn say(&mut self, link: LinkId, message: ClientMessage) {
        self.room.handle(link, message, self.now_us);
        self.wait(0);
    }

    fn turn(&mut self, link: LinkId, seat: u8, direction: Direction) {
        let seen = self.room.board().tick();
        self.say(
            link,
            ClientMessage::Turn { seat: SeatId(seat), sequence: 9, tick: seen.after(1), direction, seen },
        );
    }

    fn wait(&mut self, us: u64) {
        let end_us = self.now_us + us;
        loop {
            while let Some(output) = self.room.poll_output() {
                match output {
                    Output::Send(link, message) => self.told.push((link, message)),
                    Output::Close(link, why) => self.closed.push((link, why.reason)),
                    Output::Store(Write::Result(result)) => self.results.push(*result),
                    Output::Store(Write::Replay(piece)) => {
                        self.recording.extend(piece.bytes);
                        self.replays.extend(piece.end.map(|_| std::mem::take(&mut self.recording)));
                    }
                    _ => {}
                }
            }
            match self.room.deadline_us().filter(|&due_us| due_us <= end_us) {
                Some(due_us) => self.now_us = self.now_us.max(due_us),
                None => return self.now_us = end_us,
            }
            self.room.handle_timeout(self.now_us);
        }
    }

    fn until(&mut self, condition: impl Fn(&Room) -> bool) {
        let reached = (0..60_000).any(|_| {
            self.wait(10_000);
            condition(&self.room)
        });
        assert!(reached, "not within ten minutes");
    }

    fn until_phase(&mut self, phase: Phase) {
        self.until(|room| room.status.phase == phase);
    }

    fn snake(&self, seat: u8) -> Option<(Cell, Direction)> {
        self.room.board().snake(SeatId(seat)).map(|snake| (snake.head(), snake.heading))
    }

    fn players(&self) -> Vec<Player> {
        let ServerMessage::Roster(Roster { players, .. }) = self.room.roster() else { unreachable!() };
        players
    }

    fn denials(&self) -> Vec<(LinkId, Reason)> {
        let denial = |(link, message): &(LinkId, ServerMessage)| {
            if let ServerMessage::Denied(why) = message { Some((*link, why.reason)) } else { None }
        };
        self.told.iter().filter_map(denial).collect()
    }
}

#[test]
fn a_turn_that_names_another_connections_seat_is_refused() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|room| room.board().snake(SeatId(0)).is_some());
    let (_, heading) = table.snake(0).unwrap();
    table.turn(BOB, 0, heading.turned(1));
    table.wait(SECOND / 2);
    assert_eq!(table.denials(), [(BOB, Reason::NotYours)]);
    assert_eq!(table.snake(0).unwrap().1, heading);
}

#[test]
fn an_answer_says_how_long_before_the_next_tick_a_turn_came() {
    let mut table = Table::of("arena", &[ADA]);
    table.wait(1_030_000);
    table.told.clear();
    table.turn(ADA, 0, Direction::Up);
    assert!(table.told.is_empty());
    table.wait(70_000);
    assert_eq!(table.told, [(ADA, ServerMessage::Answer { sequence: 9, early_ms: 70 })]);
}

#[test]
fn a_turn_pressed_while_paused_is_forgotten_and_play_resumes_after_a_countdown() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    table.say(ADA, ClientMessage::Pause(true));
    let (head, heading) = table.snake(0).unwrap();
    table.turn(ADA, 0, Direction::Up);
    table.wait(5 * SECOND);
    table.say(ADA, ClientMessage::Pause(false));
    table.wait(SECOND);
    assert_eq!((table.room.status.phase, table.snake(0)), (Phase::Countdown, Some((head, Direction::Right))));
    table.until_phase(Phase::Playing);
    assert_eq!(table.snake(0), Some((Cell::new(head.x + 1, head.y), heading)));
}

#[test]
fn the_others_can_start_although_one_player_never_gets_ready() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(BOB, ClientMessage::Ready(true));
    table.wait(19 * SECOND);
    assert_eq!(table.room.status.phase, Phase::Lobby);
    table.wait(2 * SECOND);
    assert_eq!(table.room.status.phase, Phase::Countdown);

    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(BOB, ClientMessage::Start);
    assert_eq!(table.denials(), [(BOB, Reason::NotYours)]);
    table.say(ADA, ClientMessage::Start);
    assert_eq!(table.room.status.phase, Phase::Countdown);
}

#[test]
fn a_lobby_gives_a_dropped_player_time_to_come_back() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Ready(true));
    table.room.dropped(BOB, table.now_us);
    table.wait(19 * SECOND);
    assert_eq!(table.room.status.phase, Phase::Lobby);
    table.wait(2 * SECOND);
    assert_eq!(table.room.status.phase, Phase::Countdown);
}

#[test]
fn one_ready_player_is_enough_in_quick_play() {
    let mut table = Table::of("survival", &[]);
    let config = Config { quick_mode: "survival".into(), ..Config::default() };
    table.room = Room::new(RoomCode::from_number(0), None, config.into(), 1).unwrap();
    [ADA, BOB, EVE].into_iter().for_each(|link| table.join(link).unwrap());
    table.say(EVE, ClientMessage::Ready(true));
    table.wait(21 * SECOND);
    assert_eq!(table.room.status.phase, Phase::Countdown);
}

#[test]
fn dying_leaving_and_joining_again_gives_exactly_one_snake() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|room| room.board().snake(SeatId(1)).is_some());
    table.wait(2 * SECOND);
    while let Some((_, heading)) = table.snake(1) {
        table.turn(BOB, 1, heading.turned(1));
        table.wait(100_000);
    }
    table.say(BOB, ClientMessage::Leave);
    table.join(BOB).unwrap();
    table.wait(5 * SECOND);
    assert_eq!((table.players().len(), table.room.board().snakes().count()), (2, 2));
}

#[test]
fn a_match_runs_through_its_rounds_to_a_rematch_and_latecomers_wait_for_the_next_round() {
    let mut table = Table::new(
        Setup { mode: "survival".into(), bots: 1, skill: Skill::Hard, ..Setup::default() },
        &[ADA],
    );
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    table.join(BOB).unwrap();
    assert_eq!(table.room.board().snakes().count(), 2);
    table.until_phase(Phase::RoundOver);
    table.until_phase(Phase::Countdown);
    assert_eq!((table.room.status.round, table.room.board().snakes().count()), (2, 3));

    table.until_phase(Phase::GameOver);
    let outcome = table.room.status.outcome.clone().unwrap();
    assert_eq!((&outcome.winners[..], outcome.standings[0].wins), (&[SeatId(1)][..], 3));
    assert!(outcome.standings[0].score >= 30 && table.results.len() == 2);
    [ADA, BOB].into_iter().for_each(|link| table.say(link, ClientMessage::Ready(true)));
    assert_eq!((table.room.status.phase, table.room.status.round), (Phase::Countdown, 1));
    assert!(table.players().iter().all(|player| player.wins == 0));
}

#[test]
fn teams_are_dealt_evenly_and_friends_can_take_on_the_bots() {
    let setup = Setup { mode: "teams".into(), bots: 2, ..Setup::default() };
    let teams = |table: &Table, kind| -> Vec<u8> {
        table.players().iter().filter(|player| player.kind == kind).flat_map(|player| player.team).collect()
    };
    let mut table = Table::new(setup.clone(), &[ADA, BOB]);
    assert_eq!((teams(&table, Kind::Person), teams(&table, Kind::Bot)), (vec![0, 1], vec![1, 0]));
    table.say(BOB, ClientMessage::SwitchTeam(SeatId(3)));
    assert_eq!((teams(&table, Kind::Person), teams(&table, Kind::Bot)), (vec![0, 0], vec![1, 1]));

    for (bots, people) in [(2, [0, 0]), (0, [0, 1])] {
        let mut table = Table::new(Setup { solo: true, bots, ..setup.clone() }, &[]);
        table.greet(ADA, Hello { names: vec!["Ada".into(), "Bo".into()], ..Hello::default() }).unwrap();
        assert_eq!(
            (teams(&table, Kind::Person), teams(&table, Kind::Bot)),
            (people.into(), vec![1; bots.into()])
        );
    }
}

#[test]
fn ownership_passes_on_and_a_kicked_player_stays_out() {
    let mut table = Table::of("survival", &[ADA, BOB, EVE]);
    table.say(BOB, ClientMessage::Kick(SeatId(2)));
    table.say(ADA, ClientMessage::Leave);
    assert!(table.told.contains(&(BOB, ServerMessage::Seats { seats: vec![SeatId(1)], owner: true })));
    table.say(BOB, ClientMessage::Kick(SeatId(2)));
    assert_eq!(table.denials(), [(BOB, Reason::NotYours)]);
    assert_eq!(table.closed, [(ADA, Reason::Done), (EVE, Reason::Kicked)]);
    assert_eq!(table.join(EVE), Err(Reason::Kicked));
}

#[test]
fn a_bot_steers_for_a_dropped_player_who_has_30_seconds_to_come_back() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|room| room.board().snake(SeatId(1)).is_some());
    table.room.dropped(BOB, table.now_us);
    table.wait(29 * SECOND);
    assert!(table.players()[1].away);
    let before = (table.snake(1), table.room.board().tally(SeatId(1)));
    table.resume(BOB).unwrap();
    assert_eq!((table.snake(1), table.room.board().tally(SeatId(1))), before);
    assert!(!table.players()[1].away && before.0.is_some());

    table.room.dropped(BOB, table.now_us);
    table.wait(31 * SECOND);
    assert_eq!(table.resume(BOB), Err(Reason::Expired));
    let bobs: Vec<_> = table.results.iter().filter(|result| result.name == "P2").collect();
    assert!(!bobs.is_empty() && bobs.iter().all(|result| !result.ranked));
}

#[test]
fn a_room_with_no_person_in_it_does_not_tick_and_keeps_its_invite_a_while() {
    let mut table = Table::new(Setup { bots: 3, ..Setup::default() }, &[ADA]);
    table.wait(SECOND);
    table.room.dropped(ADA, table.now_us);
    table.wait(20 * SECOND);
    assert_eq!(table.room.board().tick(), Tick(10));
    table.wait(60 * SECOND);
    assert!(!table.room.is_abandoned());
    table.wait(60 * SECOND);
    assert!(table.room.is_abandoned());
}

#[test]
fn an_invite_still_works_after_its_sender_reloads_the_page() {
    let mut table = Table::new(Setup::default(), &[ADA]);
    table.say(ADA, ClientMessage::Leave);
    table.wait(80 * SECOND);
    assert!(!table.room.is_abandoned());
    table.join(BOB).unwrap();
    assert!(table.players()[0].owner);
    table.say(BOB, ClientMessage::Leave);
    table.wait(91 * SECOND);
    assert!(table.room.is_abandoned());
}

#[test]
fn a_solo_game_waits_ten_minutes_for_its_player() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    let before = table.snake(0);
    table.room.dropped(ADA, table.now_us);
    table.wait(599 * SECOND);
    table.resume(ADA).unwrap();
    assert_eq!(table.snake(0), before);
    table.room.dropped(ADA, table.now_us);
    table.wait(601 * SECOND);
    assert!(table.room.is_abandoned());
}

#[test]
fn the_puzzle_steps_once_for_each_key_and_never_by_itself() {
    let mut table = Table::of("puzzle", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    for (direction, head) in [
        (Direction::Right, (4, 3)),
        (Direction::Right, (5, 3)),
        (Direction::Left, (5, 3)),
        (Direction::Up, (5, 2)),
    ] {
        table.turn(ADA, 0, direction);
        table.wait(60 * SECOND);
        assert_eq!(table.snake(0).unwrap().0, head.into());
    }
}

#[test]
fn endless_shows_the_crash_and_starts_again_by_itself() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    while let Some((_, heading)) = table.snake(0) {
        table.turn(ADA, 0, heading.turned(1));
        table.wait(142_857);
    }
    table.wait(SECOND);
    assert_eq!(table.room.status.phase, Phase::GameOver);
    table.wait(SECOND);
    assert!(
        table.room.status.phase == Phase::Countdown && table.snake(0).is_some() && table.results[0].ranked
    );
}

fn final_sum(file: &[u8]) -> [u8; 4] {
    let (replay, mut board) = (Replay::read(file).unwrap(), None);
    for message in &replay.messages {
        match message {
            ServerMessage::Snapshot(deal) => board = deal.board.board().ok(),
            ServerMessage::Tick(diff) => diff.apply(board.as_mut().unwrap(), |_, _| {}).unwrap(),
            _ => {}
        }
    }
    assert_eq!(replay.final_sum, board.map(|board| board.check_sum()));
    replay.final_sum.unwrap()
}

#[test]
fn a_replay_of_each_mode_ends_on_the_servers_own_check_sum_and_the_autopilot_never_ranks() {
    for (mode, rules) in built_in_modes() {
        let bots = if rules.format == Format::Game { 0 } else { 3 };
        let mut table = Table::new(
            Setup { mode: (*mode).into(), solo: true, autopilot: true, bots, ..Setup::default() },
            &[ADA],
        );
        table.say(ADA, ClientMessage::Ready(true));
        table.wait(40 * SECOND);
        let sum = table.room.board().check_sum();
        table.say(ADA, ClientMessage::Leave);
        assert_eq!(final_sum(table.replays.last().unwrap()), sum, "{mode}");
        assert!(!table.results.is_empty() && table.results.iter().all(|result| !result.ranked), "{mode}");
    }
}

#[test]
fn ten_minutes_of_eight_players_take_under_150_kb() {
    let mut table = Table::new(Setup { solo: true, autopilot: true, bots: 7, ..Setup::default() }, &[ADA]);
    table.wait(600 * SECOND);
    assert_eq!(final_sum(&table.replays[0]), table.room.board().check_sum());
    println!("{} bytes", table.replays[0].len());
    assert!(table.replays[0].len() < 150_000);
}

#[test]
fn when_the_rival_leaves_between_rounds_the_one_who_stayed_wins_and_ranks() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::RoundOver);
    table.say(BOB, ClientMessage::Leave);
    table.wait(4 * SECOND);
    assert_eq!(table.room.status.phase, Phase::GameOver);
    assert_eq!(
        table.results.iter().map(|result| (result.won, result.ranked)).collect::<Vec<_>>(),
        [(false, true), (true, true)]
    );
}

#[test]
fn a_classic_begun_in_company_does_not_rank_for_the_last_to_leave() {
    let mut table = Table::of("classic", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::Playing);
    [ADA, BOB].into_iter().for_each(|link| table.say(link, ClientMessage::Leave));
    assert_eq!(table.results.iter().map(|result| result.ranked).collect::<Vec<_>>(), [false, false]);
}

#[test]
fn a_pause_between_rounds_holds_the_next_one() {
    let mut table =
        Table::new(Setup { mode: "survival".into(), solo: true, bots: 1, ..Setup::default() }, &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::RoundOver);
    table.say(ADA, ClientMessage::Pause(true));
    table.wait(60 * SECOND);
    assert_eq!((table.room.status.phase, table.room.status.round), (Phase::Paused, 2));
    table.say(ADA, ClientMessage::Pause(false));
    table.until_phase(Phase::Playing);
}

#[test]
fn a_turn_that_was_pressed_on_an_earlier_board_is_ignored() {
    let mut table = Table::of("puzzle", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    let (seat, direction) = (SeatId(0), Direction::Up);
    table.say(ADA, ClientMessage::Turn { seat, sequence: 0, tick: Tick(1), direction, seen: Tick(5) });
    assert_eq!(table.told.last(), Some(&(ADA, ServerMessage::Pong { sequence: 0, time_us: 0 })));
    table.wait(SECOND);
    assert_eq!(table.room.board().tick(), Tick(0));
    table.turn(ADA, 0, direction);
    table.wait(SECOND);
    assert_eq!(table.room.board().tick(), Tick(1));
}

#[test]
fn a_blank_key_keeps_no_scores_and_an_unknown_skill_is_refused() {
    let mut table = Table::of("arena", &[]);
    table.greet(ADA, Hello { names: vec!["Ada".into()], key: Some(" ".into()), ..Hello::default() }).unwrap();
    table.wait(5 * SECOND);
    table.say(ADA, ClientMessage::Configure(Setup { skill: Skill::Unknown(3), ..Setup::default() }));
    table.say(ADA, ClientMessage::Leave);
    assert_eq!((table.results.len(), table.denials()), (0, vec![(ADA, Reason::BadSetup)]));
}
