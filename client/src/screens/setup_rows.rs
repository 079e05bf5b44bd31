//! The rows that change a room's settings, wherever they appear.

use super::choices::Choices;
use super::wording::map_name;
use crate::context::{Context, Device};
use crate::controls::Scheme;
use crate::lang::t;
use crate::menu::{Row, cycle, cycle_or_none};
use snake_protocol::rules::{Format, MAX_SEATS, Rules, built_in_mode};
use snake_protocol::wire::{Setup, Skill};

const SPEEDS: [u16; 6] = [50, 75, 100, 125, 150, 200];
const BOTS: [u8; 15] = [0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 31, 47, 63];
/// The longest name of a player that a server keeps.
pub(super) const LONGEST_NAME: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Mode,
    Map,
    Speed,
    Bots,
    Skill,
    Public,
    Autopilot,
}

/// Enough bots for one person to have a game: none in a classic, and some where the point is rivals.
pub(crate) fn usual_bots(rules: &Rules) -> u8 {
    match rules.format {
        Format::Game => 0,
        Format::Respawn => rules.seats - rules.seats / 4 - 1,
        _ if rules.is_cup() || rules.format == Format::Timed => 5.min(rules.seats - 1),
        _ => 3.min(rules.seats - 1),
    }
}

pub(super) fn on_off(on: bool, cx: &Context) -> String {
    if on { t!(cx, "on") } else { t!(cx, "off") }
}

impl Setting {
    /// The settings that make sense for a room.
    pub(super) fn all(setup: &Setup) -> Vec<Self> {
        let mut all = vec![Self::Mode, Self::Map, Self::Speed, Self::Bots];
        if setup.bots > 0 {
            all.push(Self::Skill);
        }
        all.push(if setup.solo { Self::Autopilot } else { Self::Public });
        all
    }

    /// Its name and its value.
    pub(super) fn describe(self, setup: &Setup, cx: &Context) -> (String, String) {
        match self {
            Self::Mode => (t!(cx, "setup-mode"), cx.lang.name("mode", &setup.mode)),
            Self::Map => (t!(cx, "setup-map"), map_name(setup.map.as_deref(), cx)),
            Self::Speed => (t!(cx, "setup-speed"), format!("{}%", setup.speed)),
            Self::Bots => (t!(cx, "setup-bots"), setup.bots.to_string()),
            Self::Skill => (t!(cx, "setup-skill"), cx.lang.name("skill", setup.skill.name())),
            Self::Public => (
                t!(cx, "setup-listed"),
                if setup.public { t!(cx, "room-public") } else { t!(cx, "room-private") },
            ),
            Self::Autopilot => (t!(cx, "setup-autopilot"), on_off(setup.autopilot, cx)),
        }
    }

    pub(super) fn row<A>(self, action: fn(Self) -> A, setup: &Setup, cx: &Context) -> Row<A> {
        let (label, value) = self.describe(setup, cx);
        Row::choice(action(self), label, value)
    }

    /// Moves it to its next or previous value, among those that the server offers.
    pub(super) fn step(self, setup: &mut Setup, by: isize, choices: &Choices) {
        let seats = |setup: &Setup| built_in_mode(&setup.mode).map_or(MAX_SEATS, |rules| rules.seats);
        match self {
            Self::Mode => {
                setup.mode = cycle(&choices.modes, &setup.mode, by);
                setup.bots = match built_in_mode(&setup.mode).filter(|_| setup.solo) {
                    Some(rules) => usual_bots(rules),
                    None => setup.bots.min(seats(setup) - 1),
                };
            }
            Self::Map => setup.map = cycle_or_none(&choices.maps, &setup.map, by),
            Self::Speed => setup.speed = cycle(&SPEEDS, &setup.speed, by),
            Self::Bots => {
                let counts: Vec<_> = BOTS.into_iter().filter(|&count| count < seats(setup)).collect();
                setup.bots = cycle(&counts, &setup.bots, by);
            }
            Self::Skill => setup.skill = cycle(Skill::KNOWN, &setup.skill, by),
            Self::Public => setup.public ^= true,
            Self::Autopilot => setup.autopilot ^= true,
        }
    }
}

/// The row for how many people share this computer.
pub(super) fn players_row<A>(action: A, cx: &Context) -> Row<A> {
    Row::choice(action, t!(cx, "setup-players"), cx.players.to_string())
}

pub(super) fn step_players(cx: &mut Context, by: isize) {
    cx.players = cycle(&[1, 2, 3, 4], &cx.players, by);
}

/// The row for the name of local player number `player`.
pub(super) fn name_row<A>(action: A, player: usize, cx: &Context) -> Row<A> {
    let placeholder = cx.default_name(player);
    Row::field(action, t!(cx, "name"), cx.typed_name(player), placeholder, LONGEST_NAME)
}

pub(super) fn touch_hint(scheme: Scheme, cx: &Context) -> String {
    match scheme {
        Scheme::Swipe => t!(cx, "steer-touch"),
        Scheme::Pad => t!(cx, "steer-touch-pad"),
        Scheme::Thumbs => t!(cx, "steer-touch-thumbs"),
    }
}

/// Who steers with what.
pub(super) fn controls_hint(players: usize, cx: &Context) -> String {
    let keys = |player| cx.settings.keys.summary(player, &cx.lang).unwrap_or_else(|| t!(cx, "arrows"));
    match (players, cx.device) {
        (1, Device::Touch) => touch_hint(cx.settings.touch.steering, cx),
        (_, Device::Touch) => t!(cx, "steer-touch-shared"),
        (1, Device::Pad) => t!(cx, "steer-pad"),
        (1, _) => t!(cx, "steer-keys", first = keys(0), second = keys(1)),
        _ => {
            let each =
                cx.names().into_iter().enumerate().map(|(player, name)| format!("{name}: {}", keys(player)));
            each.collect::<Vec<_>>().join("  ·  ")
        }
    }
}
