//! The processor time to build one frame of a 64-snake arena at 1920 by 1080, in each look.
//!
//! Four of them should fit into a frame at 60 Hz, which allows 4.2 ms each.

use criterion::Criterion;
use snake_client::FrameBench;
use snake_client::session::View;
use snake_protocol::rules::{
    Board, Cell, Change, Direction, Grid, Item, Look, SeatId, Steps, Tick, built_in_mode,
};
use snake_protocol::wire::{Kind, Player, Roster};

/// With 64 of these, a third of the board is snake, which is more than play reaches.
const LENGTH: u16 = 36;

fn crowd(look: Look) -> (View, Roster) {
    let mut rules = built_in_mode("crowd").expect("a built-in mode").clone();
    rules.look = look;
    let mut board = Board::new(Grid::plain(rules.width, rules.height, true), Tick(0)).expect("a legal size");
    let mut roster = Roster::default();
    let mut changes = Vec::new();
    for number in 0..64 {
        let seat = SeatId(number);
        let start = Cell::new(number % 4 * 25, number / 4 * 4);
        let zigzag = [Direction::Right, Direction::Down, Direction::Right, Direction::Up].repeat(10);
        changes.extend([
            Change::Spawn { seat, cells: vec![start], heading: Direction::Right, length: Some(LENGTH) },
            Change::Path { seat, steps: Steps(zigzag) },
            Change::Put { cell: Cell::new(start.x, start.y + 2), item: Item::Food, until: None },
        ]);
        let name = format!("Player {number}");
        roster.players.push(Player {
            seat,
            name,
            kind: Kind::Person,
            team: None,
            ready: false,
            away: false,
            owner: false,
            wins: 0,
        });
    }
    for change in &changes {
        board.apply(change).expect("the snakes fit");
    }
    let mut view = View::new("crowd".into(), rules, None, board);
    view.slide = 0.5;
    (view, roster)
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for look in [Look::Modern, Look::Terminal, Look::Oled, Look::Blocks] {
        let (view, roster) = crowd(look);
        let mut frames = FrameBench::default();
        assert!(frames.build(&view, &roster, (1920.0, 1080.0)) > 64 * usize::from(LENGTH));
        criterion.bench_function(&format!("frame/{look:?}").to_lowercase(), |bencher| {
            bencher.iter(|| frames.build(&view, &roster, (1920.0, 1080.0)));
        });
    }
    criterion.final_summary();
}
