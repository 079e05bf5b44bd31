//! The pages on modes and maps keep up with the code.

use snake_protocol::rules::{Map, Rules};
use snake_server::catalog::{Catalog, Mode};

const MODES: &str = include_str!("../../../docs/modes.md");
const MAPS: &str = include_str!("../../../docs/maps.md");

/// Every key of a rules file. Written rules leave some out, but the refusal of an unknown key lists them all.
fn keys() -> Vec<String> {
    let refusal = serde_json::from_str::<Rules>(r#"{"?":0}"#).unwrap_err().to_string();
    let (_, known) = refusal.split_once("expected one of").unwrap();
    known.split('`').skip(1).step_by(2).map(String::from).collect()
}

#[test]
fn every_key_mode_and_map_is_described() {
    let keys = keys();
    assert!(keys.contains(&"width".into()) && keys.contains(&"medals".into()), "{keys:?}");
    for name in keys.iter().chain(&Catalog::default().mode_names()) {
        assert!(MODES.contains(&format!("| `{name}` |")), "docs/modes.md lacks {name}");
    }
    for name in Catalog::default().map_names() {
        assert!(MAPS.contains(&format!("| `{name}` |")), "docs/maps.md lacks {name}");
    }
}

#[test]
fn the_examples_can_be_played() {
    let example = |page: &'static str, fence| page.split(fence).nth(1).unwrap().split("```").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("example.toml");
    std::fs::write(&file, example(MODES, "```toml")).unwrap();
    Catalog::default().add_rules_file(&file).unwrap();
    let map = Map::parse(example(MAPS, "```text")).unwrap();
    assert_eq!(Mode::new("example", Rules::default(), Some(&map)).unwrap().rules.seats, 2);
}
