//! Battlesnake's request, field by field. Nothing may be missing, extra or of another type.

use serde::Deserialize;
use serde_json::{Value, json};

macro_rules! records {
    ($($name:ident { $($field:ident: $kind:ty,)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $(pub(crate) $field: $kind,)* }
    )*};
}

records! {
    Request { game: Game, turn: u32, board: Board, you: Snake, }
    Game { id: String, map: String, timeout: u32, source: String, ruleset: Ruleset, }
    Ruleset { name: String, version: String, settings: Value, }
    Board { width: i32, height: i32, food: Vec<Point>, hazards: Vec<Point>, snakes: Vec<Snake>, }
    Point { x: i32, y: i32, }
    Snake {
        id: String, name: String, health: i32, body: Vec<Point>, head: Point, length: usize,
        latency: String, shout: String, squad: String, customizations: Customizations,
    }
    Customizations { color: String, head: String, tail: String, }
}

impl Point {
    /// The neighbouring point, where up adds to y.
    pub(crate) fn towards(&self, way: &str) -> Self {
        let (x, y) = match way {
            "up" => (0, 1),
            "down" => (0, -1),
            "right" => (1, 0),
            _ => (-1, 0),
        };
        Self { x: self.x + x, y: self.y + y }
    }
}

impl Request {
    /// Checks what holds for every request in a game of `ruleset`.
    pub(crate) fn check(&self, ruleset: &str) {
        let Self { game, board, you, .. } = self;
        let royale = ruleset == "royale";
        let has_food = ruleset != "constrictor";
        assert!(!game.id.is_empty() && !game.ruleset.version.is_empty());
        assert_eq!((&*game.ruleset.name, &*game.source), (ruleset, "custom"));
        assert_eq!(game.map, if royale { "royale" } else { "standard" });
        assert!((1..=1000).contains(&game.timeout));
        let settings = json!({
            "foodSpawnChance": if has_food { 15 } else { 0 },
            "minimumFood": u8::from(has_food),
            "hazardDamagePerTurn": 14,
            "hazardMap": "",
            "hazardMapAuthor": "",
            "royale": { "shrinkEveryNTurns": if royale { 25 } else { 0 } },
            "squad": {
                "allowBodyCollisions": false,
                "sharedElimination": false,
                "sharedHealth": false,
                "sharedLength": false,
            },
        });
        assert_eq!(game.ruleset.settings, settings);

        assert_eq!((board.width, board.height), (11, 11));
        let bodies = board.snakes.iter().flat_map(|snake| &snake.body);
        for Point { x, y } in board.food.iter().chain(&board.hazards).chain(bodies) {
            assert!((0..11).contains(x) && (0..11).contains(y));
        }
        assert_eq!(board.hazards.len(), if royale && self.turn >= 25 { 11 } else { 0 });
        assert!(has_food || board.food.is_empty());

        for snake in board.snakes.iter().chain([you]) {
            assert!(!snake.id.is_empty() && !snake.name.is_empty() && snake.squad.is_empty());
            assert_eq!((&snake.head, snake.length), (&snake.body[0], snake.body.len()));
            assert!((0..=100).contains(&snake.health));
            assert!(snake.latency.parse::<u32>().unwrap() <= game.timeout);
            assert!(snake.customizations.color.starts_with('#') && snake.customizations.color.len() == 7);
            assert!(board.snakes.iter().filter(|other| other.id == snake.id).count() <= 1);
        }
    }
}
