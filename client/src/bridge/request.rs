//! A board, put the way that Battlesnake's requests put it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use snake_protocol::rules::{Board, Cell, Closing, Ground, Growth, Item, Rules, SeatId, Snake};
use snake_protocol::wire::Roster;
use std::iter::repeat_n;
use std::time::Duration;

const FULL_HEALTH: u8 = 100;
/// Bounds the copies of a wall in the hazard list, where hazards do next to no damage.
const MOST_LAYERS: u8 = 10;

/// How a bot says that it looks.
#[derive(Default, Deserialize)]
pub(super) struct Looks {
    color: Option<String>,
    head: Option<String>,
    tail: Option<String>,
}

/// What only the bridge knows of its own snake.
pub(super) struct Own {
    pub(super) seat: SeatId,
    /// As last seen, because a dead snake is still `you`.
    pub(super) snake: Snake,
    pub(super) latency: Duration,
    pub(super) shout: String,
}

/// Everything that goes into a request.
pub(super) struct GameState<'a> {
    pub(super) game_id: &'a str,
    pub(super) turn: u32,
    pub(super) timeout: Duration,
    pub(super) solo: bool,
    pub(super) board: &'a Board,
    pub(super) rules: &'a Rules,
    pub(super) roster: &'a Roster,
    pub(super) own: &'a Own,
    pub(super) looks: &'a Looks,
}

#[derive(Serialize)]
struct Point {
    x: u8,
    y: u8,
}

impl GameState<'_> {
    pub(super) fn to_json(&self) -> Value {
        let Self { board, rules, .. } = self;
        let royale = rules.closing == Closing::Hazards;
        let food = board.items().iter().filter(|(_, lying)| matches!(lying.item, Item::Food | Item::Golden));
        json!({
            "game": {
                "id": self.game_id,
                "map": if royale { "royale" } else { "standard" },
                "timeout": self.timeout.as_millis() as u64,
                "source": "custom",
                "ruleset": {
                    "name": self.ruleset(),
                    "version": concat!("snake-", env!("CARGO_PKG_VERSION")),
                    "settings": {
                        // Battlesnake's setting is one more than the percentage that it gives.
                        "foodSpawnChance": rules.food_chance.saturating_add((rules.food_chance > 0).into()),
                        "minimumFood": if rules.food_refills { rules.food } else { 0 },
                        "hazardDamagePerTurn": self.hazard_damage(),
                        "hazardMap": "",
                        "hazardMapAuthor": "",
                        "royale": { "shrinkEveryNTurns": if royale { rules.close_every } else { 0 } },
                        "squad": {
                            "allowBodyCollisions": false,
                            "sharedElimination": false,
                            "sharedHealth": false,
                            "sharedLength": false,
                        },
                    },
                },
            },
            "turn": self.turn,
            "board": {
                "width": board.grid().width,
                "height": board.grid().height,
                "food": food.map(|(&cell, _)| self.point(cell)).collect::<Vec<_>>(),
                "hazards": self.hazards(),
                "snakes": board.snakes().map(|(seat, snake)| self.snake(seat, snake)).collect::<Vec<_>>(),
            },
            "you": self.snake(self.own.seat, &self.own.snake),
        })
    }

    fn ruleset(&self) -> &'static str {
        match (self.board.grid().wrap, self.rules.growth != Growth::Food) {
            (true, true) => "wrapped_constrictor",
            (true, false) => "wrapped",
            (false, true) => "constrictor",
            _ if self.rules.closing == Closing::Hazards => "royale",
            _ if self.solo => "solo",
            _ => "standard",
        }
    }

    /// Battlesnake counts rows from the bottom.
    fn point(&self, cell: Cell) -> Point {
        Point { x: cell.x, y: (self.board.grid().height - 1).saturating_sub(cell.y) }
    }

    fn hazard_damage(&self) -> u8 {
        if self.rules.health == 0 { FULL_HEALTH } else { self.rules.hazard_damage }
    }

    /// Battlesnake has no walls or portals, so they go as hazards deep enough to kill, as in its own mazes.
    fn hazards(&self) -> Vec<Point> {
        let deadly = FULL_HEALTH.div_ceil(self.hazard_damage().max(1)).min(MOST_LAYERS);
        let layers = |cell| match self.board.hazards().get(&cell) {
            _ if !self.board.is_open(cell) || self.board.ground(cell) == Ground::Closing => deadly,
            Some(&layers) if self.rules.health > 0 => layers,
            _ => 0,
        };
        let cells = self.board.grid().bounds().cells();
        cells.flat_map(|cell| repeat_n(cell, layers(cell).into())).map(|cell| self.point(cell)).collect()
    }

    fn snake(&self, seat: SeatId, snake: &Snake) -> Value {
        // Growth still to come is written as copies of the tail.
        let length = snake.target.map_or(snake.cells.len() + 1, usize::from);
        let cells = snake.cells.iter().chain(snake.cells.back().into_iter().cycle()).take(length);
        let own = (seat == self.own.seat).then_some(self.own);
        let plain = Looks::default();
        let looks = if own.is_some() { self.looks } else { &plain };
        json!({
            "id": format!("seat-{}", seat.0),
            "name": self.roster.player(seat).map_or("", |player| &player.name),
            "health": if self.rules.health == 0 { FULL_HEALTH } else { snake.health.min(FULL_HEALTH) },
            "body": cells.map(|&cell| self.point(cell)).collect::<Vec<_>>(),
            "head": self.point(snake.head()),
            "length": length,
            "latency": own.map_or(0, |own| own.latency.as_millis()).to_string(),
            "shout": own.map_or("", |own| &own.shout),
            "squad": "",
            "customizations": {
                "color": looks.color.as_deref().unwrap_or("#888888"),
                "head": looks.head.as_deref().unwrap_or("default"),
                "tail": looks.tail.as_deref().unwrap_or("default"),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use snake_protocol::rules::{Change, Direction, Grid, Tick, built_in_mode};

    /// The request for a 5×4 board with a wall at its top left, two hazards beside it and a growing snake.
    fn request(mode: &str) -> Value {
        let rules = built_in_mode(mode).unwrap();
        let wrap = rules.edges == snake_protocol::rules::Edges::Wrap;
        let mut board = Board::new(Grid::plain(5, 4, wrap), Tick(0)).unwrap();
        let seat = SeatId(2);
        let cells = vec![Cell::new(2, 3), Cell::new(1, 3)];
        for change in [
            Change::Fill { area: Cell::new(0, 0).into(), ground: Ground::Wall },
            Change::Hazard { area: Cell::new(1, 0).into(), layers: 2 },
            Change::Put { cell: Cell::new(4, 1), item: Item::Golden, until: None },
            Change::Put { cell: Cell::new(4, 2), item: Item::Scissors, until: None },
            Change::Spawn {
                seat,
                cells,
                heading: Direction::Right,
                length: rules.target_length().map(|_| 4),
            },
        ] {
            board.apply(&change).unwrap();
        }
        let snake = board.snake(seat).unwrap().clone();
        let own = &Own { seat, snake, latency: Duration::ZERO, shout: String::new() };
        let roster = &Roster::default();
        let looks = &Looks::default();
        let timeout = Duration::ZERO;
        GameState { game_id: "", turn: 0, timeout, solo: false, board: &board, rules, roster, own, looks }
            .to_json()
    }

    fn points(cells: &[(u8, u8)]) -> Value {
        cells.iter().map(|&(x, y)| json!({ "x": x, "y": y })).collect()
    }

    #[test]
    fn rows_count_from_the_bottom_and_growth_is_stacked_on_the_tail() {
        let standard = request("battlesnake-standard");
        assert_eq!(standard["you"]["body"], points(&[(2, 0), (1, 0), (1, 0), (1, 0)]));
        assert_eq!(standard["board"]["food"], points(&[(4, 2)]));
        assert_eq!(request("trail")["you"]["body"], points(&[(2, 0), (1, 0), (1, 0)]));
    }

    #[test]
    fn a_wall_is_a_hazard_that_kills() {
        let eight_times_fourteen = [[(0, 3); 8].as_slice(), &[(1, 3); 2]].concat();
        assert_eq!(request("battlesnake-royale")["board"]["hazards"], points(&eight_times_fourteen));
        let without_health = request("arena");
        assert_eq!(without_health["board"]["hazards"], points(&[(0, 3)]));
        assert_eq!(without_health["game"]["ruleset"]["settings"]["hazardDamagePerTurn"], 100);
        assert_eq!(without_health["you"]["health"], 100);
    }

    #[test]
    fn each_preset_goes_by_its_battlesnake_name() {
        for name in ["standard", "wrapped", "constrictor", "royale"] {
            assert_eq!(request(&format!("battlesnake-{name}"))["game"]["ruleset"]["name"], name);
        }
    }
}
