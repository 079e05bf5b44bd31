//! The results and replays that a room hands to the store.

use super::*;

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
fn when_the_rival_leaves_between_rounds_the_one_who_stayed_wins_but_does_not_rank() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::RoundOver);
    table.say(BOB, ClientMessage::Leave);
    table.wait(4 * SECOND);
    assert_eq!(table.status().phase, Phase::GameOver);
    assert_eq!(
        table.results.iter().map(|result| (result.won, result.ranked)).collect::<Vec<_>>(),
        [(false, true), (true, false)]
    );
}

#[test]
fn a_classic_begun_in_company_does_not_rank_for_the_last_to_leave() {
    let mut table = Table::of("classic", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::Playing);
    table.all_say(&ClientMessage::Leave);
    assert_eq!(table.results.iter().map(|result| result.ranked).collect::<Vec<_>>(), [false, false]);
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
