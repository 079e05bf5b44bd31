//! The simulator's account of every press, kept from what the room did and not from what a client believes.

use snake_protocol::rules::{Board, Cell, MAX_SEATS, SeatId, Tick};
use snake_protocol::wire::ClientMessage;
use std::collections::BTreeMap;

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
    /// Those that were never applied.
    pub lost: usize,
    /// Those that were applied after a later one.
    pub reordered: usize,
    /// How often a client's board differed from the server's.
    pub hash_mismatches: usize,
    /// The client clock's lead over the server's, less the link's mean one-way delay.
    pub margin_ms_p50: f64,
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

struct Press {
    sequence: u8,
    cell: Cell,
    /// The tick that it was meant for, and the server's when it came, once it has.
    arrived: Option<(Tick, Tick)>,
    fate: Fate,
    /// The death that overtook it or soon followed, if one did.
    death: Option<(usize, Tick)>,
}

#[derive(Default)]
pub(super) struct Ledger {
    presses: BTreeMap<usize, Vec<Press>>,
    /// Where each seat's head was before the latest tick.
    heads: Vec<Option<Cell>>,
    margins_us: Vec<i64>,
    applied: usize,
    reordered: usize,
    deaths: usize,
    latest_deaths: BTreeMap<usize, (usize, Tick)>,
    pub(super) mismatches: usize,
}

impl Ledger {
    pub(super) fn applied(&self) -> usize {
        self.applied
    }

    pub(super) fn before_tick(&mut self, board: &Board) {
        self.heads.clear();
        self.heads.extend((0..MAX_SEATS).map(|seat| board.snake(SeatId(seat)).map(|snake| snake.head())));
    }

    pub(super) fn pressed(&mut self, player: usize, sequence: u8, cell: Cell, margin_us: i64) {
        self.presses.entry(player).or_default().push(Press {
            sequence,
            cell,
            arrived: None,
            fate: Fate::Pending,
            death: None,
        });
        self.margins_us.push(margin_us);
    }

    pub(super) fn arrived(&mut self, player: usize, message: &ClientMessage, board: &Board) {
        let &ClientMessage::Turn { seat, sequence, tick, .. } = message else { return };
        let death = self.latest_deaths.get(&player).copied();
        let Some(press) = self.recent(player).find(|press| press.sequence == sequence) else { return };
        press.arrived = Some((tick, board.tick()));
        if board.snake(seat).is_none() {
            (press.fate, press.death) = (Fate::Moot, death);
        }
    }

    pub(super) fn turned(&mut self, player: usize, seat: SeatId, sequence: u8) {
        let (head, mut overtaken) = (self.heads[seat.index()], false);
        let found = self.recent(player).find(|press| {
            overtaken |= press.sequence != sequence && matches!(press.fate, Fate::Applied { .. });
            press.sequence == sequence
        });
        let Some(press) = found else { return };
        press.fate = Fate::Applied { on_time: head == Some(press.cell) };
        self.applied += 1;
        self.reordered += usize::from(overtaken);
    }

    pub(super) fn died(&mut self, player: usize, tick: Tick) {
        self.deaths += 1;
        let death = (self.deaths, tick);
        self.latest_deaths.insert(player, death);
        // Only a turn that could still have been waiting is excused: one that was dropped earlier is lost.
        for press in self.recent(player).filter(|press| {
            press.arrived.is_some_and(|(meant, came)| tick.since(meant.max(came)) <= BLAME_STEPS + 1)
        }) {
            press.death = press.death.or(Some(death));
            if press.fate == Fate::Pending {
                press.fate = Fate::Moot;
            }
        }
    }

    /// The connection or the round ended under whatever was on its way.
    pub(super) fn cut(&mut self, player: usize) {
        self.recent(player)
            .take_while(|press| !matches!(press.fate, Fate::Applied { .. }))
            .for_each(|press| press.fate = Fate::Moot);
    }

    pub(super) fn report(mut self) -> Report {
        let presses = || self.presses.values().flatten();
        let count = |is: fn(Fate) -> bool| presses().filter(|press| is(press.fate)).count();
        let turns = count(|fate| fate != Fate::Moot);
        let blamed = presses().filter_map(|press| {
            let ((meant, came), (number, died)) = press.arrived.zip(press.death)?;
            (came >= meant && meant <= died && died.since(meant) <= BLAME_STEPS).then_some(number)
        });
        let (late_deaths, lost) =
            (blamed.collect::<std::collections::BTreeSet<_>>().len(), count(|fate| fate == Fate::Pending));
        let on_time = count(|fate| matches!(fate, Fate::Applied { on_time: true }));
        self.margins_us.sort_unstable();
        Report {
            turns,
            on_time_share: on_time as f64 / turns as f64,
            lost,
            reordered: self.reordered,
            hash_mismatches: self.mismatches,
            margin_ms_p50: self
                .margins_us
                .get(self.margins_us.len() / 2)
                .map_or(0.0, |&us| (us / 100) as f64 / 10.0),
            deaths: self.deaths,
            late_deaths,
        }
    }

    /// A player's latest presses, newest first: fewer than a sequence number takes to come round.
    fn recent(&mut self, player: usize) -> impl Iterator<Item = &mut Press> {
        self.presses.entry(player).or_default().iter_mut().rev().take(24)
    }
}
