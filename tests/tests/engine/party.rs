//! The figures of `snake-lab party`, on shorter runs.

use snake_protocol::wire::Setup;
use snake_tests::pace;
use snake_tests::sim::{Network, Scenario};

#[test]
fn four_people_of_mixed_skill_wait_at_most_fifteen_seconds() {
    for mode in ["survival", "cup"] {
        let waits = pace::waits(mode, 4, 60, 1).unwrap();
        assert!(waits.deaths > 100 && waits.median_wait_s <= 15.0, "{mode}: {waits:?}");
    }
}

#[test]
fn most_rounds_of_hard_bots_end_before_the_walls_move() {
    for (mode, bots) in [("survival", 2), ("survival", 4), ("cup", 4)] {
        let share = pace::decided_before_walls(mode, bots, 60, 1).unwrap();
        assert!(share >= 0.5, "{share} of {mode} with {bots}");
    }
}

#[test]
fn easy_bots_beat_a_snake_that_only_circles_and_lose_to_a_beginner_now_and_then() {
    for (side, in_centre, bots) in [(2, false, 1), (3, true, 1), (5, false, 3), (2, true, 3)] {
        let share = pace::wins_against_easy(pace::circler(side, in_centre), bots, 50, 1).unwrap();
        assert!(share < 0.1, "{share} with side {side} against {bots}");
    }
    let share = pace::wins_against_easy(pace::beginner(1), 1, 100, 1).unwrap();
    assert!(share > 0.25, "{share}");
}

#[test]
fn turns_made_while_boosting_land_where_they_were_pressed() {
    for network in [Network::Lan, Network::Far] {
        let setup = Setup { mode: "hunt".into(), ..Setup::default() };
        let report = Scenario { turns: 1500, setup, ..Scenario::arena(network, 1) }.run().unwrap();
        assert!(report.boosted_turns > 200 && report.boosted_on_time_share >= Some(0.99), "{report:?}");
        assert_eq!((report.lost, report.reordered, report.hash_mismatches), (0, 0, 0), "{report:?}");
    }
}
