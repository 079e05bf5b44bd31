//! The simulator's account of every press, kept from what the room did and not from what a client believes.

use super::reaction::{Reaction, Spread};
use snake_protocol::rules::{Board, Cell, MAX_SEATS, SeatId, Tick};
use snake_protocol::wire::ClientMessage;
use std::collections::{BTreeMap, BTreeSet};

/// A death this soon after a late turn's own tick is put down to it.
const BLAME_STEPS: u32 = 2;

/// The outcome of a run.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Presses, less those that a death, the end of a round or a cut connection made moot.
    pub turns: usize,
    /// The share of those that were applied in the cell shown at the press.
    pub on_time_share: f64,
    /// Those of the turns that were pressed while the snake was shown boosting.
    pub boosted_turns: usize,
    /// The share of those that were on time, if there were any.
    pub boosted_on_time_share: Option<f64>,
    /// Turns that were never applied.
    pub lost: usize,
    /// Those that were applied after a later one.
    pub reordered: usize,
    /// How often a client's board differed from the server's.
    pub hash_mismatches: usize,
    /// The client clock's lead over the server's, less the link's mean one-way delay.
    pub margin_ms_p50: f64,
    /// From a key to the first frame in which the head looks that way.
    pub key_to_facing_ms: Spread,
    /// From a key to the first frame in which the head slides that way, having reached the cell of the turn.
    pub key_to_moving_ms: Spread,
    /// How many spare connections were opened.
    pub spares: usize,
    /// Deaths in all.
    pub deaths: usize,
    /// Deaths within two steps of the tick that a late turn was meant for.
    pub late_deaths: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Pending,
    Moot,
    Applied { on_time: bool },
}

/// How a turn reached the server.
#[derive(Clone, Copy)]
struct Arrival {
    meant_for: Tick,
    /// The server's latest tick at that moment.
    server_tick: Tick,
}

#[derive(Clone, Copy)]
struct Death {
    /// Its place among all the deaths of the run.
    number: usize,
    tick: Tick,
}

struct Press {
    sequence: u8,
    /// Where the screen showed the head.
    cell: Cell,
    is_boosted: bool,
    arrival: Option<Arrival>,
    fate: Fate,
    /// The death that came before it was applied or soon after, if one did.
    death: Option<Death>,
}

impl Press {
    /// The death that followed because this turn came late, if one did.
    fn late_death(&self) -> Option<Death> {
        let Arrival { meant_for, server_tick } = self.arrival?;
        let death = self.death?;
        let was_late = server_tick >= meant_for;
        let died_soon = meant_for <= death.tick && death.tick.since(meant_for) <= BLAME_STEPS;
        (was_late && died_soon).then_some(death)
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    presses: BTreeMap<usize, Vec<Press>>,
    /// Where each seat's head was before the move that is being played.
    heads: Vec<Option<Cell>>,
    margins_us: Vec<i64>,
    applied: usize,
    reordered: usize,
    deaths: usize,
    latest_deaths: BTreeMap<usize, Death>,
    is_round_over: bool,
    pub(super) mismatches: usize,
    pub(super) spares: usize,
}

impl Ledger {
    pub(super) fn applied(&self) -> usize {
        self.applied
    }

    pub(super) fn before_tick(&mut self, board: &Board) {
        self.heads.clear();
        self.heads.extend((0..MAX_SEATS).map(|seat| board.snake(SeatId(seat)).map(|snake| snake.head())));
    }

    pub(super) fn pressed(
        &mut self,
        player: usize,
        sequence: u8,
        cell: Cell,
        is_boosted: bool,
        margin_us: i64,
    ) {
        self.presses.entry(player).or_default().push(Press {
            sequence,
            cell,
            is_boosted,
            arrival: None,
            fate: Fate::Pending,
            death: None,
        });
        self.margins_us.push(margin_us);
    }

    pub(super) fn arrived(&mut self, player: usize, message: &ClientMessage, board: &Board) {
        let (ClientMessage::Turn { seat, sequence, tick, .. }
        | ClientMessage::DashTurn { seat, sequence, tick, .. }) = *message
        else {
            return;
        };
        let death = self.latest_deaths.get(&player).copied();
        // The winner can still press a key after the round has ended, until the news gets there.
        let is_moot = self.is_round_over || board.snake(seat).is_none();
        let Some(press) = self.recent(player).find(|press| press.sequence == sequence) else { return };
        // Only the first copy counts.
        if press.arrival.is_some() {
            return;
        }
        press.arrival = Some(Arrival { meant_for: tick, server_tick: board.tick() });
        if is_moot {
            press.fate = Fate::Moot;
            press.death = death;
        }
    }

    pub(super) fn dashed(&mut self, seat: SeatId, cell: Cell) {
        self.heads[seat.index()] = Some(cell);
    }

    pub(super) fn turned(&mut self, player: usize, seat: SeatId, sequence: u8) {
        let head = self.heads[seat.index()];
        let Some(press) = self.recent(player).find(|press| press.sequence == sequence) else { return };
        press.fate = Fate::Applied { on_time: head == Some(press.cell) };
        self.applied += 1;
        let overtaken = self
            .recent(player)
            .take_while(|later| later.sequence != sequence)
            .any(|later| matches!(later.fate, Fate::Applied { .. }));
        self.reordered += usize::from(overtaken);
    }

    pub(super) fn died(&mut self, player: usize, tick: Tick) {
        self.deaths += 1;
        let death = Death { number: self.deaths, tick };
        self.latest_deaths.insert(player, death);
        // Only a turn that could still have been waiting is excused: one that was dropped earlier is lost.
        for press in self.recent(player) {
            let Some(Arrival { meant_for, server_tick }) = press.arrival else { continue };
            if tick.since(meant_for.max(server_tick)) > BLAME_STEPS + 1 {
                continue;
            }
            press.death = press.death.or(Some(death));
            if press.fate == Fate::Pending {
                press.fate = Fate::Moot;
            }
        }
    }

    pub(super) fn set_round_over(&mut self, is_over: bool) {
        self.is_round_over = is_over;
        if is_over {
            for player in self.presses.keys().copied().collect::<Vec<_>>() {
                self.cut(player);
            }
        }
    }

    /// Excuses the presses that were still on their way when a connection was cut or a round ended.
    pub(super) fn cut(&mut self, player: usize) {
        for press in self.recent(player) {
            if matches!(press.fate, Fate::Applied { .. }) {
                break;
            }
            press.fate = Fate::Moot;
        }
    }

    pub(super) fn report(mut self, reactions: &[Reaction]) -> Report {
        let presses = || self.presses.values().flatten();
        let count = |is: fn(Fate) -> bool| presses().filter(|press| is(press.fate)).count();
        let turns = count(|fate| fate != Fate::Moot);
        let blamed: BTreeSet<_> = presses().filter_map(Press::late_death).map(|death| death.number).collect();
        let lost = count(|fate| fate == Fate::Pending);
        let on_time = count(|fate| matches!(fate, Fate::Applied { on_time: true }));
        let boosted = || presses().filter(|press| press.is_boosted && press.fate != Fate::Moot);
        let boosted_turns = boosted().count();
        let boosted_on_time = boosted().filter(|press| press.fate == Fate::Applied { on_time: true }).count();
        self.margins_us.sort_unstable();
        Report {
            turns,
            on_time_share: on_time as f64 / turns as f64,
            boosted_turns,
            boosted_on_time_share: (boosted_turns > 0).then(|| boosted_on_time as f64 / boosted_turns as f64),
            lost,
            reordered: self.reordered,
            hash_mismatches: self.mismatches,
            margin_ms_p50: self
                .margins_us
                .get(self.margins_us.len() / 2)
                .map_or(0.0, |&us| (us / 100) as f64 / 10.0),
            key_to_facing_ms: Spread::of(reactions.iter().flat_map(|it| it.to_facing.clone()).collect()),
            key_to_moving_ms: Spread::of(reactions.iter().flat_map(|it| it.to_moving.clone()).collect()),
            spares: self.spares,
            deaths: self.deaths,
            late_deaths: blamed.len(),
        }
    }

    /// A player's latest presses, newest first. They are too few for two to share a sequence number.
    fn recent(&mut self, player: usize) -> impl Iterator<Item = &mut Press> {
        self.presses.entry(player).or_default().iter_mut().rev().take(24)
    }
}
