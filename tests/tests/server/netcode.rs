//! The simulator, on many short seeds. Each failure names its seed.

use snake_protocol::wire::Setup;
use snake_tests::sim::{Network, Report, Scenario, Stalls};
use std::time::Duration;

const NETWORKS: [Network; 4] = [Network::Lan, Network::Home, Network::Far, Network::Bad];

fn sound(scenario: Scenario) -> Report {
    let label = format!("{} on {:?} with seed {}", scenario.setup.mode, scenario.network, scenario.seed);
    let report = scenario.run().unwrap_or_else(|error| panic!("{label}: {error}"));
    assert_eq!((report.lost, report.reordered, report.hash_mismatches), (0, 0, 0), "{label}: {report:?}");
    report
}

#[test]
fn turns_land_where_they_were_pressed_on_every_network() {
    for (network, (share, margin_ms)) in
        NETWORKS.into_iter().zip([(1.0, 25.0), (0.999, 35.0), (0.999, 60.0), (0.99, 120.0)])
    {
        let report = sound(Scenario { turns: 3000, ..Scenario::arena(network, 1) });
        assert!(
            report.on_time_share >= share && report.margin_ms_p50 <= margin_ms,
            "{network:?} with seed 1: {report:?}"
        );
    }
}

#[test]
fn a_busy_servers_beat_costs_no_turn_and_only_a_link_that_stalls_gets_spares() {
    for (network, spares) in NETWORKS.into_iter().zip([0, 0, 0, 8]) {
        let report = sound(Scenario { turns: 2000, busy: true, ..Scenario::arena(network, 2) });
        let share = if network == Network::Bad { 0.99 } else { 0.999 };
        assert!(report.on_time_share >= share && report.spares == spares, "{network:?}: {report:?}");
        assert!(report.key_to_facing_ms.p99 <= 17.0, "{network:?}: {report:?}");
    }
}

#[test]
fn stalls_of_both_connections_make_turns_late_but_lose_none() {
    let report = sound(Scenario { turns: 2000, stalls: Stalls::Both, ..Scenario::arena(Network::Bad, 1) });
    assert!((0.96..0.995).contains(&report.on_time_share), "{report:?}");
}

#[test]
fn without_prediction_they_do_not() {
    let report =
        Scenario { turns: 300, prediction: false, ..Scenario::arena(Network::Far, 1) }.run().unwrap();
    assert!(report.on_time_share < 0.1, "{report:?}");
}

#[test]
fn drops_and_drifting_clocks_lose_nothing_else() {
    for (seed, network) in (0..32).zip(NETWORKS.into_iter().cycle()) {
        let report = sound(Scenario {
            turns: 250,
            drop_every: Some(Duration::from_secs(8)),
            drift_ppm: 500,
            ..Scenario::arena(network, seed)
        });
        assert!(report.on_time_share >= 0.9, "{network:?} with seed {seed}: {report:?}");
    }
}

#[test]
fn it_holds_through_changes_of_pace_countdowns_and_rounds() {
    for (seed, (mode, players)) in (0..).zip([("levels", 1), ("pocket", 1), ("pocket", 2), ("survival", 4)]) {
        let setup = Setup { mode: mode.into(), solo: players == 1, ..Setup::default() };
        let report = sound(Scenario { turns: 400, players, setup, ..Scenario::arena(Network::Far, seed) });
        assert!(report.on_time_share >= 0.995, "{mode} with seed {seed}: {report:?}");
    }
}
