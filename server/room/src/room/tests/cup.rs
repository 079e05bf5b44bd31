//! The cup, and the rounds that nobody should wait for.

use super::*;
use snake_protocol::rules::{Change, Ground, Leg, built_in_maps};
use snake_protocol::wire::{Cup, Deal, Feat, Options};

fn with_bots(mode: &str, bots: u8, links: &[LinkId]) -> Table {
    Table::new(Setup { mode: mode.into(), bots, ..Setup::default() }, links)
}

fn cup(table: &Table) -> Cup {
    table.latest(ADA, |message| match message {
        ServerMessage::Cup(cup) => cup.as_deref().cloned(),
        _ => None,
    })
}

fn deal(table: &Table) -> Deal {
    table.latest(ADA, |message| match message {
        ServerMessage::Snapshot(deal) => Some(Deal::clone(deal)),
        _ => None,
    })
}

fn leg(mode: &str, map: Option<&str>) -> Leg {
    Leg { mode: mode.into(), map: map.map(str::to_owned) }
}

/// A room of bots that Ada owns and only watches.
fn watched(mode: &str, bots: u8) -> Table {
    let mut table = with_bots(mode, bots, &[]);
    table.greet(ADA, Hello { key: Some("1".into()), ..Hello::default() }).unwrap();
    table
}

#[test]
fn a_cup_of_sixteen_goes_through_its_list_and_restarts_to_a_podium() {
    let mut table = watched("cup", 16);
    table.say(ADA, ClientMessage::Options(Options { rounds: Some(3), ..Options::default() }));
    assert_eq!(cup(&table).target, 38);
    table.say(ADA, ClientMessage::Start);
    let mut legs = Vec::new();
    while table.status().phase != Phase::GameOver {
        table.until_phase(Phase::Playing);
        assert_eq!(table.room.board().snakes().count(), 16);
        assert!(table.room.board().grid().area() >= 16 * 126);
        let before = cup(&table);
        table.restart_and_resume();
        assert_eq!(cup(&table), before);
        table.until(|table| table.status().outcome.is_some());

        // Each row has gained a point for every death before its own, and one for each kill.
        let mut deaths = Vec::new();
        for (tick, message) in table.inbox(ADA).iter().enumerate() {
            if let ServerMessage::Tick(diff) = message {
                deaths.extend(diff.deaths().map(|death| (tick, death)));
            }
        }
        for row in cup(&table).table {
            let died = deaths.iter().find(|(_, death)| death.seat == row.seat).map_or(usize::MAX, |it| it.0);
            assert_eq!(usize::from(row.outlived), deaths.iter().filter(|it| it.0 < died).count());
            assert!(
                usize::from(row.kills) <= deaths.iter().filter(|it| it.1.killer() == Some(row.seat)).count()
            );
            let earlier = before.table.iter().find(|earlier| earlier.seat == row.seat).unwrap();
            assert_eq!(row.points, earlier.points + u32::from(row.outlived + row.kills));
        }
        assert!(table.status().phase != Phase::GameOver || !before.match_point.is_empty());
        legs.push(before.leg);
    }
    assert!(legs.len() > 2 && deal(&table).rules.legs().starts_with(&legs), "{legs:?}");

    table.restart_and_resume();
    let (outcome, cup) = (table.status().outcome.unwrap(), cup(&table));
    assert_eq!(outcome.winners, [cup.table[0].seat]);
    assert!(cup.table[0].points >= cup.target && cup.table.iter().any(|row| row.kills > 0));
    assert!(outcome.standings.iter().map(|it| it.score).eq(cup.table.iter().map(|row| row.points)));
    let feats: Vec<Feat> = table.latest(ADA, |message| match message {
        ServerMessage::Titles(titles) => Some(titles.iter().map(|title| title.feat).collect()),
        _ => None,
    });
    assert_eq!(feats, Feat::KNOWN);
}

#[test]
fn the_players_vote_between_rounds_and_a_latecomer_plays_the_next() {
    let mut table = with_bots("cup", 2, &[ADA, BOB]);
    let playlist =
        vec![leg("survival", None), leg("arena", None), leg("Trail", Some("Rings")), leg("hunt", None)];
    table.say(ADA, ClientMessage::Options(Options { playlist, vote: true, items: Some(true), rounds: None }));
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::Playing);
    table.join(EVE).unwrap();
    assert!(table.snake(4).is_none());
    let target = cup(&table).target;
    table.until_phase(Phase::RoundOver);
    for (link, choice) in [(ADA, 2), (ADA, 1), (BOB, 1), (EVE, 0), (EVE, 200)] {
        table.say(link, ClientMessage::Vote(choice));
    }
    table.restart_and_resume();
    assert_eq!(cup(&table).next.iter().map(|it| it.votes.len()).collect::<Vec<_>>(), [1, 2, 0]);
    table.until_phase(Phase::Countdown);
    let rules = deal(&table).rules;
    assert_eq!((cup(&table).leg, rules.map.as_deref()), (leg("trail", Some("rings")), Some("rings")));
    assert!(rules.items && rules.target_length().is_none() && table.snake(4).is_some());
    assert!(cup(&table).target > target);
}

#[test]
fn a_player_who_is_away_from_a_cup_for_under_three_minutes_keeps_their_points() {
    let mut table = Table::of("cup", &[ADA, BOB, EVE]);
    table.say(ADA, ClientMessage::Options(Options { rounds: Some(20), ..Options::default() }));
    table.say(ADA, ClientMessage::Start);
    let bobs_points =
        |table: &Table| cup(table).table.iter().find(|row| row.seat == SeatId(1)).unwrap().points;
    let play_for = |table: &mut Table, seconds| {
        for _ in 0..seconds {
            // This keeps the others from counting as idle.
            table.all_say(&ClientMessage::Vote(0));
            table.wait(SECOND);
        }
    };
    table.cut(BOB);
    play_for(&mut table, 179);
    let earned = bobs_points(&table);
    table.resume(BOB).unwrap();
    assert!(earned > 0 && bobs_points(&table) == earned && table.status().phase != Phase::GameOver);

    table.cut(BOB);
    play_for(&mut table, 181);
    assert_eq!(table.resume(BOB), Err(Reason::Expired));
}

#[test]
fn options_are_the_owners_and_are_checked_and_go_with_their_mode() {
    let mut table = Table::of("cup", &[ADA, BOB]);
    let of_leg = |leg| ClientMessage::Options(Options { playlist: vec![leg], ..Options::default() });
    let of_rounds = |rounds| ClientMessage::Options(Options { rounds: Some(rounds), ..Options::default() });
    for bad in [
        of_leg(leg("puzzle", None)),
        of_leg(leg("cup", None)),
        of_leg(leg("trail", Some("moon"))),
        of_rounds(0),
    ] {
        table.say(ADA, bad);
    }
    table.say(BOB, of_rounds(2));
    assert_eq!(table.denials(), [&[(ADA, Reason::BadSetup); 4][..], &[(BOB, Reason::NotYours)]].concat());

    let survival = Setup { mode: "survival".into(), ..Setup::default() };
    table.say(ADA, of_rounds(7));
    table.say(ADA, ClientMessage::Configure(survival.clone()));
    assert_eq!(deal(&table).rules.rounds_to_win, 3);
    table.say(ADA, of_rounds(5));
    assert_eq!(table.rankings(ADA).last(), Some(&(Some(Unranked::Changed), false)));
    table.say(ADA, ClientMessage::Configure(Setup { bots: 1, ..survival }));
    assert_eq!(deal(&table).rules.rounds_to_win, 5);
}

#[test]
fn sixteen_get_a_start_on_every_map_and_a_board_grows_no_larger_than_the_host_allows() {
    let maps = built_in_maps().iter().map(|(name, _)| Some((*name).to_owned())).chain([None]);
    for map in maps {
        for mode in ["survival", "teams", "trail", "hunt", "cup"] {
            let table = Table::new(
                Setup { mode: mode.into(), map: map.clone(), bots: 15, ..Setup::default() },
                &[ADA],
            );
            assert_eq!(table.room.board().snakes().count(), 16, "{mode} on {map:?}");
        }
    }
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.room.set_limits(Arc::new(Limits { max_board_side: 40, ..Limits::default() }), table.now);
    table.say(ADA, ClientMessage::Configure(Setup { mode: "survival".into(), bots: 14, ..Setup::default() }));
    assert_eq!((table.room.board().grid().width, table.room.board().snakes().count()), (40, 16));
}

#[test]
fn a_round_ends_within_three_seconds_of_the_last_persons_death() {
    for mode in ["survival", "teams", "trail", "cup", "battlesnake-standard"] {
        let mut table = with_bots(mode, 6, &[ADA]);
        table.say(ADA, ClientMessage::Start);
        table.until(|table| table.snake(0).is_none());
        table.wait(3 * SECOND - millis(10));
        let outcome = table.status().outcome.unwrap_or_else(|| panic!("{mode} goes on"));
        assert!(outcome.winners.iter().any(|&seat| table.room.board().snake(seat).is_some()), "{mode}");
    }
}

#[test]
fn whoever_dies_first_in_a_cup_falls_behind_all_the_bots_that_were_left() {
    let mut table = with_bots("cup", 15, &[ADA]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::Playing);
    table.room.contest.forfeit_round(SeatId(0));
    table.until_phase(Phase::RoundOver);
    let rows = cup(&table).table;
    let outlived = |seat| rows.iter().find(|row| row.seat == seat).unwrap().outlived;
    let mut survivors: Vec<_> = table.room.board().snakes().map(|(seat, _)| outlived(seat)).collect();
    survivors.sort();
    assert!(
        survivors.len() > 8 && survivors.iter().copied().eq(16 - survivors.len() as u16..16),
        "{survivors:?}"
    );
    assert_eq!((outlived(SeatId(0)), outlived(table.status().outcome.unwrap().winners[0])), (0, 15));
}

#[test]
fn bots_play_a_round_out_for_a_watcher_and_the_walls_hurry_with_their_warning() {
    let mut table = watched("survival", 4);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::Playing);
    table.room.contest.forfeit_round(SeatId(3));
    table.until(|table| table.status().outcome.is_some());
    assert!(table.room.board().snakes().count() <= 1);

    // Two people drive into the wall, and two stand-ins go on.
    let mut table = Table::of("survival", &[ADA, BOB, EVE, LinkId(4)]);
    table.say(ADA, ClientMessage::Start);
    table.cut(EVE);
    table.cut(LinkId(4));
    table.until(|table| table.status().outcome.is_some());
    let ticks = table.inbox(ADA).iter().filter_map(|message| match message {
        ServerMessage::Tick(diff) => Some(diff),
        _ => None,
    });
    let (mut marked, mut closed) = (Vec::new(), Vec::new());
    for (tick, diff) in (1..).zip(ticks) {
        for (wanted, ticks) in [(Ground::Closing, &mut marked), (Ground::Wall, &mut closed)] {
            if diff
                .changes
                .iter()
                .any(|change| matches!(change, Change::Fill { ground, .. } if *ground == wanted))
            {
                ticks.push(tick);
            }
        }
    }
    assert!(closed.len() > 5 && table.room.board().tick().0 < 250, "{closed:?}");
    assert!(
        marked.iter().zip(&closed).all(|(marked, closed)| closed - marked >= 28),
        "{marked:?} {closed:?}"
    );
}

#[test]
fn a_cup_takes_about_as_many_rounds_as_its_owner_chose() {
    for bots in [2, 3, 8] {
        let mut table = watched("cup", bots);
        table.say(ADA, ClientMessage::Options(Options { rounds: Some(8), ..Options::default() }));
        table.say(ADA, ClientMessage::Start);
        table.until_phase(Phase::GameOver);
        assert!((5..=13).contains(&table.status().round), "{} with {bots}", table.status().round);
    }
}

#[test]
fn a_cup_of_eight_rounds_between_two_who_win_by_turns_ends_in_the_thirteenth() {
    let mut table = Table::of("cup", &[ADA, BOB]);
    table.say(ADA, ClientMessage::Options(Options { rounds: Some(8), ..Options::default() }));
    table.say(ADA, ClientMessage::Start);
    while table.status().phase != Phase::GameOver {
        table.until_phase(Phase::Playing);
        // This keeps them from counting as idle.
        table.all_say(&ClientMessage::Vote(0));
        table.room.contest.forfeit_round(SeatId((table.status().round % 2) as u8));
        table.until(|table| table.status().outcome.is_some());
    }
    assert_eq!((table.status().round, table.status().outcome.unwrap().winners), (13, vec![SeatId(0)]));
}
