//! The lobby's rows for rounds, items and a cup's vote, and the owner's changes to them until the server has them.

use super::stay::Stay;
use crate::context::Context;
use crate::lang::t;
use crate::menu::cycle;
use crate::screens::setup_rows::on_off;
use snake_protocol::rules::{Format, Leg, MAX_ROUNDS};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Options, Phase};
use snake_session::Event;
use std::time::Duration;

/// Options are sent once the owner stops changing them, since each change deals a new board.
const SETTLE: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RoomOption {
    Rounds,
    Items,
    Vote,
}

impl RoomOption {
    /// Those that mean something in the room's mode.
    pub(super) fn all(stay: &Stay) -> Vec<Self> {
        match stay.game().filter(|_| stay.is_offered("options")).map(|game| &game.view.rules) {
            Some(rules) if rules.is_cup() => vec![Self::Rounds, Self::Items, Self::Vote],
            Some(rules) if rules.format == Format::Rounds => vec![Self::Rounds, Self::Items],
            Some(_) => vec![Self::Items],
            None => Vec::new(),
        }
    }
}

#[derive(Default)]
pub(super) enum OptionsDraft {
    /// The screen shows the room's own options.
    #[default]
    None,
    Editing {
        options: Options,
        changed_at: Moment,
    },
    Sent(Options),
}

impl OptionsDraft {
    fn shown<'a>(&'a self, stay: &'a Stay) -> &'a Options {
        match self {
            Self::Editing { options, .. } | Self::Sent(options) => options,
            Self::None => &stay.session().party().options,
        }
    }

    fn rounds(&self, stay: &Stay) -> u8 {
        self.shown(stay).rounds.or(stay.game().map(|game| game.view.rules.rounds_to_win)).unwrap_or(1)
    }

    /// The list that a cup would play.
    pub(super) fn legs(&self, stay: &Stay) -> Vec<Leg> {
        match (&self.shown(stay).playlist[..], stay.game()) {
            ([], Some(game)) => game.view.rules.legs(),
            (legs, _) => legs.to_vec(),
        }
    }

    /// An option's name and its value.
    pub(super) fn describe(&self, option: RoomOption, stay: &Stay, cx: &Context) -> (String, String) {
        let options = self.shown(stay);
        let is_cup = stay.game().is_some_and(|game| game.view.rules.is_cup());
        match option {
            RoomOption::Rounds if is_cup && options.rounds.is_none() => {
                (t!(cx, "option-rounds"), t!(cx, "rounds-automatic"))
            }
            RoomOption::Rounds if is_cup => {
                (t!(cx, "option-rounds"), t!(cx, "rounds-about", count = self.rounds(stay)))
            }
            RoomOption::Rounds => {
                (t!(cx, "option-rounds"), t!(cx, "rounds-first-to", count = self.rounds(stay)))
            }
            RoomOption::Items => (
                t!(cx, "option-items"),
                options.items.map_or_else(|| t!(cx, "items-of-mode"), |on| on_off(on, cx)),
            ),
            RoomOption::Vote => (
                t!(cx, "option-order"),
                if options.vote { t!(cx, "order-vote") } else { t!(cx, "order-list") },
            ),
        }
    }

    pub(super) fn step(&mut self, option: RoomOption, by: isize, stay: &mut Stay, now: Moment) {
        let rounds = Some(self.rounds(stay));
        let mut counts: Vec<_> = (1..=MAX_ROUNDS).map(Some).collect();
        if stay.game().is_some_and(|game| game.view.rules.is_cup()) {
            counts.push(None);
        }
        self.change(stay, now, |options| match option {
            RoomOption::Rounds => options.rounds = cycle(&counts, &rounds, by),
            RoomOption::Items => options.items = cycle(&[None, Some(true), Some(false)], &options.items, by),
            RoomOption::Vote => options.vote = !options.vote,
        });
    }

    pub(super) fn change(&mut self, stay: &mut Stay, now: Moment, change: impl FnOnce(&mut Options)) {
        let mut options = self.shown(stay).clone();
        change(&mut options);
        *self = Self::Editing { options, changed_at: now };
        // The last friend to get ready must not start the options that the owner has moved on from.
        if stay.is_ready() {
            stay.request(ClientMessage::Ready(false));
        }
    }

    pub(super) fn see(&mut self, event: &Event) {
        if matches!((&*self, event), (Self::Sent(_), Event::Denied(_))) {
            *self = Self::None;
        }
    }

    /// Sends changes that have settled, and forgets those that have arrived or can no longer be made.
    pub(super) fn update(&mut self, stay: &mut Stay, now: Moment) {
        let session = stay.session();
        let has_arrived = *self.shown(stay) == session.party().options;
        match *self {
            _ if !session.is_owner() || stay.phase() != Phase::Lobby => *self = Self::None,
            Self::Sent(_) if has_arrived => *self = Self::None,
            Self::Editing { changed_at, .. } if now >= changed_at + SETTLE => self.send(stay),
            _ => {}
        }
    }

    /// Sends the owner's changes without further delay.
    pub(super) fn send(&mut self, stay: &mut Stay) {
        if let Self::Editing { options, .. } = self {
            let options = std::mem::take(options);
            stay.request(ClientMessage::Options(options.clone()));
            *self = Self::Sent(options);
        }
    }
}
