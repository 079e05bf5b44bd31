//! The hunt: its clock, its kills and crown, and the boost key.

use super::*;
use snake_protocol::rules::{Cause, Change};

fn hunt(bots: u8) -> Table {
    let mut table =
        Table::new(Setup { mode: "hunt".into(), bots, skill: Skill::Hard, ..Setup::default() }, &[ADA]);
    table.say(ADA, ClientMessage::Start);
    table.until_phase(Phase::Playing);
    table
}

fn boost(table: &mut Table, link: LinkId, held: bool) {
    let seen = table.room.board().tick();
    table.say(link, ClientMessage::Boost { seat: SeatId(0), sequence: 1, tick: seen.after(1), held, seen });
}

fn is_boosting(table: &Table) -> bool {
    table.room.board().snake(SeatId(0)).unwrap().is_boosting
}

#[test]
fn a_hunt_lasts_three_minutes_in_which_kills_score_and_the_crown_scores_double() {
    let mut table = hunt(5);
    table.wait(60 * SECOND);
    table.join(BOB).unwrap();
    table.until(|table| table.snake(6).is_some());
    table.until_phase(Phase::GameOver);
    assert_eq!(table.room.board().tick().0 * table.room.board().step_us(), 180_000_000);

    let (mut board, mut rules) = (table.room.board().clone(), Rules::default());
    let (mut earned, mut bounties, mut shut_in, mut boosts) = ([0; 7], 0, 0, 0);
    for message in table.inbox(ADA) {
        match message {
            ServerMessage::Snapshot(deal) => {
                (board, rules) = (deal.board.board().unwrap(), deal.rules.clone())
            }
            ServerMessage::Tick(diff) => {
                let watch = |board: &Board, change: &Change| match *change {
                    Change::Eat { seat, points, .. } => earned[seat.index()] += u32::from(points),
                    Change::Die(death) if !matches!(death.cause, Cause::HeadOn | Cause::Swap) => {
                        let Some(killer) = death.killer() else { return };
                        earned[killer.index()] += 15;
                        shut_in += usize::from(matches!(death.cause, Cause::Wall | Cause::Itself));
                    }
                    Change::Score { seat, score, .. } if score == board.tally(seat).score + 30 => {
                        earned[seat.index()] += 15;
                        bounties += 1;
                    }
                    _ => {}
                };
                diff.apply(&mut board, watch).unwrap();
                boosts += board.snakes().filter(|(_, snake)| snake.is_boosting).count();
            }
            _ => {}
        }
    }
    let outcome = table.status().outcome.unwrap();
    assert!(outcome.standings.iter().all(|it| it.score == earned[it.seat.index()]), "{outcome:?} {earned:?}");
    assert!(bounties > 0 && shut_in > 0 && boosts > 100, "{bounties} {shut_in} {boosts}");
    assert_eq!(outcome.winners, Vec::from_iter(rules.crowned(&board)));
    assert_eq!(table.results.len(), 2, "a hunt is one result, however many snakes it takes");
}

#[test]
fn the_boost_key_is_its_seats_own_and_outlasts_a_restart_but_not_a_drop() {
    let mut table = hunt(0);
    let step = Duration::from_micros(table.room.board().step_us().into());
    boost(&mut table, ADA, true);
    table.wait(step);
    table.restart_and_resume();
    table.until_phase(Phase::Playing);
    table.wait(step);
    assert!(is_boosting(&table));
    table.cut(ADA);
    table.resume(ADA).unwrap();
    table.until_phase(Phase::Playing);
    table.wait(step);
    assert!(!is_boosting(&table));

    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|table| table.snake(0).is_some());
    boost(&mut table, ADA, true);
    boost(&mut table, BOB, true);
    table.wait(millis(300));
    assert_eq!((is_boosting(&table), table.denials()), (false, vec![(BOB, Reason::NotYours)]));
}
