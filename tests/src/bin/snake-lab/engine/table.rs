//! A game among bots, who steer through turn queues as people do.

use anyhow::Result;
use snake_protocol::rules::{Format, Rules, SeatId, Turn, TurnQueue};
use snake_protocol::wire::Setup;
use snake_server::bots::{Bot, Style};
use snake_server::catalog::{Catalog, Mode};
use snake_server::game::Game;
use std::path::Path;

/// Longer than any game that is getting anywhere.
const MOST_STEPS: u32 = 2_000_000;

#[derive(clap::Args)]
pub(super) struct Choice {
    /// A mode that has an end: a built-in one, or a rules file
    #[arg(long, default_value = "survival")]
    mode: String,
    /// A map in place of the mode's own board: a built-in one, or a file
    #[arg(long)]
    map: Option<String>,
}

impl Choice {
    pub(super) fn resolve(&self) -> Result<Mode> {
        let mut catalog = Catalog::default();
        let mut setup = Setup { mode: self.mode.clone(), map: self.map.clone(), ..Setup::default() };
        let is_file = |name: &str| Path::new(name).extension().is_some();
        if let Some(file) = self.map.as_deref().filter(|name| is_file(name)) {
            setup.map = Some(catalog.add_map_file(file.as_ref())?);
        }
        if is_file(&self.mode) {
            setup.mode = catalog.add_rules_file(self.mode.as_ref())?;
        }
        let mode = catalog.resolve(&setup)?;
        anyhow::ensure!(
            mode.rules.format != Format::Respawn,
            "{} never ends, so it cannot be won",
            mode.name
        );
        Ok(mode)
    }
}

struct Seat {
    bot: Bot,
    queue: TurnQueue,
}

pub(super) struct Table<'a> {
    pub(super) game: Game,
    rules: &'a Rules,
    seats: Vec<Seat>,
}

impl<'a> Table<'a> {
    pub(super) fn deal(mode: &'a Mode, styles: &[Style], seed: u64) -> Result<Self> {
        anyhow::ensure!(styles.len() <= mode.rules.seats.into(), "{} has too few seats", mode.name);
        let players: Vec<_> = (0..styles.len() as u8).map(|seat| (SeatId(seat), None)).collect();
        let mut seats = Vec::new();
        for (number, &style) in (1_u64..).zip(styles) {
            seats.push(Seat { bot: Bot::new(style, seed ^ (number << 48)), queue: TurnQueue::default() });
        }
        Ok(Self { game: Game::deal(mode, &players, seed), rules: &mode.rules, seats })
    }

    /// Plays to the end and returns the winners. `watch` sees the game before each step.
    pub(super) fn finish(&mut self, mut watch: impl FnMut(&Game)) -> Result<Vec<SeatId>> {
        for _ in 0..MOST_STEPS {
            if let Some(winners) = self.game.winners() {
                return Ok(winners);
            }
            watch(&self.game);
            let board = self.game.board();
            let rules = self.rules;
            let mut turns = Vec::new();
            for (seat, Seat { bot, queue }) in (0..).map(SeatId).zip(&mut self.seats) {
                let direction = bot.steer(board, rules, seat, &[]);
                if let Some(tick) = queue.stamp(board, rules, seat, direction) {
                    queue.push(Turn { sequence: 0, tick, direction });
                }
                turns.push(queue.take(board, rules, seat).map(|turn| turn.direction));
            }
            self.game.step(&turns);
        }
        anyhow::bail!("the game had not ended after {MOST_STEPS} steps")
    }
}
