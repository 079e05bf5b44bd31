//! One frame of a game with the people in it: their names, skins and sounds.

use crate::board::{Figure, Skin};
use crate::context::Context;
use crate::paint::Theme;
use crate::sound::Sound;
use snake_protocol::rules::{Cause, Cell, Death, Item, SeatId, Snake};
use snake_protocol::wire::Roster;
use snake_session::{Event, View};
use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct GameFrame<'a> {
    pub view: &'a View,
    pub roster: &'a Roster,
    /// The seats that are steered from this computer.
    pub mine: &'a [SeatId],
}

impl<'a> GameFrame<'a> {
    pub(crate) fn theme(self, cx: &Context) -> Theme {
        cx.theme_for(self.view.rules.look)
    }

    pub(crate) fn has_rivals(self) -> bool {
        self.roster.players.len() > 1
    }

    /// Where each local player's head is, or is about to appear.
    pub(crate) fn own_cells(self) -> impl Iterator<Item = Cell> {
        let board = &self.view.board;
        self.mine.iter().filter_map(move |&seat| match board.snake(seat) {
            Some(snake) => Some(snake.head()),
            None => board.arrivals().find(|&(arriving, _)| arriving == seat).map(|(_, arrival)| arrival.cell),
        })
    }

    pub(crate) fn name(self, seat: SeatId) -> &'a str {
        self.roster.player(seat).map_or("?", |player| &player.name)
    }

    pub(crate) fn skin(self, seat: SeatId, theme: &Theme) -> Skin {
        // A lone snake needs no outline. In a plain look, though, it is the player's own that has no pattern.
        let mine = if self.has_rivals() { self.mine.contains(&seat) } else { theme.traits.plain };
        let team = self.roster.player(seat).and_then(|player| player.team);
        Skin::of(seat, self.view.outfit(seat), team, mine, theme)
    }

    pub(crate) fn figure(self, seat: SeatId, snake: &'a Snake, theme: &Theme) -> Figure<'a> {
        let pose = self.view.pose(seat);
        let tick = self.view.board.tick();
        // A ghost firms up over its last steps, as a warning.
        let faded = match snake.ghost_until.since(tick) {
            _ if !snake.is_ghost(tick) => 0.0,
            0..4 => 0.3,
            _ => 0.6,
        };
        let slide = self.view.slide_of(seat);
        let drift = pose.drift.into();
        let skin = self.skin(seat, theme);
        Figure {
            snake,
            skin,
            slide,
            drift,
            unconfirmed: pose.unconfirmed,
            facing: pose.facing,
            faded,
            dead: false,
        }
    }

    /// A death in words. `kind` is `death` for the one who died and `feed` for everybody.
    pub(crate) fn describe(self, kind: &str, death: Death, cx: &Context) -> String {
        let name = self.name(death.seat);
        let by = death.by.map_or("?", |seat| self.name(seat));
        let arguments = [("name", name), ("by", by)].into_iter().collect();
        let is_crash = matches!(death.cause, Cause::Wall | Cause::Itself | Cause::Closed | Cause::Trapped);
        let cause = if is_crash && death.killer().is_some() { "shut-in" } else { death.cause.name() };
        cx.lang.find(&format!("{kind}-{cause}"), &arguments).unwrap_or_default()
    }

    /// How long a phone vibrates for an event, if it does.
    pub(crate) fn vibration(self, event: &Event) -> Option<Duration> {
        let is_steered = |seat| self.mine.contains(seat) && !self.roster.setup.autopilot;
        match event {
            Event::Ate { seat, .. } if is_steered(seat) => Some(Duration::from_millis(15)),
            Event::Died { death, .. } if is_steered(&death.seat) => Some(Duration::from_millis(200)),
            _ => None,
        }
    }

    /// The sound of an event, if the player should hear one.
    pub(crate) fn sound(self, event: &Event) -> Option<Sound> {
        let near = |seat| self.mine.contains(seat) || !self.has_rivals();
        match event {
            Event::Ate { seat, item: Item::Food, .. } if near(seat) => Some(Sound::Eat),
            Event::Ate { seat, .. } if near(seat) => Some(Sound::Bonus),
            Event::Portal { seat, .. } if near(seat) => Some(Sound::Portal),
            Event::Died { death, .. } if near(&death.seat) => Some(Sound::Death),
            Event::Died { death, .. } if death.killer().as_ref().is_some_and(near) => Some(Sound::Kill),
            Event::Died { .. } if self.roster.players.len() <= 8 => Some(Sound::RivalDeath),
            _ => None,
        }
    }
}
