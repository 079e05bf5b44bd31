//! `snake-lab play`, `turns` and `duels`, run as a person would.

use serde_json::{Value, json};
use std::io::{Seek, Write};
use std::process::Command;

fn lab(arguments: &str, input: &str) -> Vec<Value> {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-lab"));
    let output = command.args(arguments.split(' ')).stdin(stdin).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

#[test]
fn pocket_and_levels_end_on_their_numbers() {
    let pocket = &lab("play --mode pocket --seed 7", "")[0];
    assert_eq!(json!([pocket["outcome"], pocket["foods"], pocket["score"]]), json!(["won", 197, 19_503]));
    assert_eq!(pocket["step_ms"], (0..=30).map(|level| 1000 - 30 * level).collect::<Value>());
    let levels = &lab("play --mode levels --seed 7", "")[0];
    assert_eq!(json!([levels["foods"], levels["step_ms"]]), json!([12, [600, 500, 400, 300, 200]]));
}

#[test]
fn a_battlesnake_turn_is_answered_in_its_own_terms() {
    let position = json!({
        "ruleset": "standard", "width": 7, "height": 7, "hazard_damage": 14, "hazards": [], "food": [[2, 3]],
        "snakes": [
            { "id": "a", "health": 9, "body": [[2, 2], [2, 1], [2, 0], [2, 0]], "move": "up" },
            { "id": "b", "health": 9, "body": [[3, 3], [4, 3], [5, 3]], "move": "left" },
        ],
    });
    let snakes = json!([
        { "id": "a", "health": 100, "body": [[2, 3], [2, 2], [2, 1], [2, 0], [2, 0]] },
        { "id": "b", "eliminated": "head-collision", "by": "a" },
    ]);
    assert_eq!(lab("turns", &position.to_string()), [json!({ "food": [], "snakes": snakes })]);
}

#[test]
fn each_bot_beats_the_one_below_and_no_seat_has_an_edge() {
    let reports = lab("duels --rounds 200", "");
    for report in &reports[..2] {
        assert!(report["share"].as_f64().unwrap() >= 0.75, "{report}");
    }
    for key in ["wins_by_seat", "wins_by_start"] {
        let [first, second] = [0, 1].map(|side| reports[2][key][side].as_f64().unwrap());
        // Three standard deviations of a fair coin.
        assert!((first - second).abs() <= 3.0 * (first + second).sqrt(), "{}", reports[2]);
    }
}
