//! What a step costs as snakes and boards grow, and what a hard bot's move costs.
//!
//! After criterion's own report come the ratios. A shared machine changes speed from second to second, so for
//! those the three steps take turns.

use criterion::Criterion;
use snake_protocol::rules::{Direction, Rules, SeatId, built_in_mode};
use snake_protocol::wire::Skill;
use snake_server::bots::{Bot, Style};
use snake_server::catalog::Mode;
use snake_server::game::Game;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Steps that are recorded, and then played again and again against the clock.
const STEPS: usize = 500;
const ROUNDS: usize = 201;

fn mode(preset: &str, settings: &str) -> Mode {
    let find = |name: &str| built_in_mode(name).cloned();
    let rules = Rules::parse(&format!("preset = '{preset}'\n{settings}"), find).unwrap();
    Mode::new(preset, rules, None).unwrap()
}

/// One step that the bots played.
struct Step {
    turns: Vec<Option<Direction>>,
    /// How long one bot took to choose, on average.
    thinking: Duration,
}

/// A game with a bot in every seat.
#[derive(Clone)]
struct Table<'a> {
    rules: &'a Rules,
    game: Game,
    bots: Vec<Bot>,
}

impl<'a> Table<'a> {
    /// Deals, and plays until the snakes have stretched out or grown.
    fn under_way(mode: &'a Mode, style: Style) -> Self {
        let players: Vec<_> = (0..mode.rules.seats).map(|seat| (SeatId(seat), None)).collect();
        let bots = (0..mode.rules.seats).map(|seat| Bot::new(style, seat.into())).collect();
        let mut table = Self { rules: &mode.rules, game: Game::deal(mode, &players, 1), bots };
        for _ in 0..STEPS {
            table.play();
        }
        table
    }

    fn play(&mut self) -> Step {
        let board = self.game.board();
        let start = Instant::now();
        let steer = |(seat, bot): (u8, &mut Bot)| Some(bot.steer(board, self.rules, SeatId(seat), &[]));
        let turns: Vec<_> = (0..).zip(&mut self.bots).map(steer).collect();
        let thinking = start.elapsed() / board.snakes().count().max(1) as u32;
        self.game.step(&turns);
        Step { turns, thinking }
    }
}

/// Benchmarks a run of `STEPS` that times itself, and returns the median nanoseconds of one step.
fn measure(criterion: &mut Criterion, name: &str, mut run: impl FnMut() -> Duration) -> Option<f64> {
    let mut samples = Vec::new();
    criterion.bench_function(&format!("{name}, {STEPS} times"), |bencher| {
        bencher.iter_custom(|runs| (0..runs).map(|_| run()).inspect(|&time| samples.push(time)).sum());
    });
    (!samples.is_empty()).then(|| median(samples.iter().map(|time| time.as_nanos() as f64)) / STEPS as f64)
}

/// Records a game of eight snakes in an arena, and returns what times the server's whole steps through it.
fn recorded_steps(length: u16, [width, height]: [u8; 2]) -> impl Fn() -> Duration {
    let mode = mode("arena", &format!("start_length = {length}\nwidth = {width}\nheight = {height}"));
    let mut table = Table::under_way(&mode, Style::Cautious);
    let start = table.game.clone();
    let turns: Vec<_> = (0..STEPS).map(|_| table.play().turns).collect();
    move || {
        let mut game = start.clone();
        let clock = Instant::now();
        for turns in &turns {
            black_box(game.step(turns));
        }
        clock.elapsed()
    }
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let games = [(10, [40, 30]), (10, [125, 96]), (100, [125, 96])].map(|(length, [width, height])| {
        let run = recorded_steps(length, [width, height]);
        measure(&mut criterion, &format!("step with length {length} on {width}x{height}"), &run);
        run
    });
    let bots = ["arena", "crowd"].map(|preset| {
        let mode = mode(preset, "");
        let start = Table::under_way(&mode, Style::Skill(Skill::Hard));
        let cost = measure(&mut criterion, &format!("hard bot's move in {preset}"), || {
            let mut table = start.clone();
            (0..STEPS).map(|_| table.play().thinking).sum()
        });
        (preset, cost.map(|ns| 100.0 * ns / (f64::from(mode.rules.step_us(0)) * 1e3)))
    });
    criterion.final_summary();

    let rounds: Vec<_> = (0..ROUNDS).map(|_| games.each_ref().map(|run| run().as_nanos() as f64)).collect();
    let figure = |of: fn(&[f64; 3]) -> f64| median(rounds.iter().map(of));
    println!("a step of eight snakes: {:.0} ns", figure(|[small, ..]| small / STEPS as f64));
    println!("ten times the area:     {:.2} times the cost", figure(|[small, large, _]| large / small));
    println!("ten times the length:   {:.2} times the cost", figure(|[_, large, long]| long / large));
    for (preset, percent) in bots {
        if let Some(percent) = percent {
            println!("a hard bot's move in {preset}: {percent:.3}% of a tick");
        }
    }
}
