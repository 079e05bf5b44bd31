//! A simulated person: sees only the frames that the client would draw, and presses at a random moment of a step.

use super::ledger::Ledger;
use super::network::{Delivery, Packet, Pipe};
use super::reaction::Reaction;
use super::uplink::Uplink;
use super::{Dice, Scenario, random_span};
use rand::{Rng, RngExt};
use snake_protocol::rules::{Cell, Tick};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Skill};
use snake_server::bots::{Bot, Style};
use snake_session::{Failure, LinkState, Session};
use std::time::Duration;

const FRAME: Duration = Duration::from_micros(16_667);
/// Where there is boost, a player holds it for so many frames on average, and then lets go for twice as many.
const BOOST_FRAMES: u32 = 40;
/// No connection is cut before this, so that everyone has joined.
const SETTLING_TIME: Duration = Duration::from_secs(3);

/// The clock of a player's computer, which starts anywhere and runs a little fast or slow.
struct LocalClock {
    start_us: u64,
    drift_ppm: i64,
}

impl LocalClock {
    /// What it shows at a moment of the simulation.
    fn at(&self, now: Moment) -> Moment {
        let drift_us = now.as_micros() as i64 * self.drift_ppm / 1_000_000;
        Moment::from_micros((self.start_us + now.as_micros()).saturating_add_signed(drift_us))
    }
}

pub(super) struct Player {
    pub(super) session: Session,
    pub(super) up: Uplink,
    pub(super) down: Pipe,
    pub(super) reaction: Reaction,
    /// Whether the server's messages reach the client.
    pub(super) reachable: bool,
    pub(super) next_cut: Moment,
    /// Whether the connection is cut, even if neither end has noticed yet.
    is_cut: bool,
    /// Chooses the turns.
    bot: Bot,
    next_frame: Moment,
    /// The move on screen: its tick, and while the snake boosts, the cell that its head is sliding into.
    shown: (Tick, Option<Cell>),
    holds_boost: bool,
    next_press: Option<Moment>,
    clock: LocalClock,
}

impl Player {
    pub(super) fn new(scenario: &Scenario, dice: &mut Dice) -> Self {
        let session = Session::new(Hello { names: vec!["Sim".into()], ..Hello::default() }, None);
        Self {
            session: if scenario.prediction { session } else { session.without_prediction() },
            up: Uplink::new(scenario),
            down: Pipe::new(scenario.network),
            reaction: Reaction::default(),
            reachable: false,
            next_cut: Moment::START
                + SETTLING_TIME
                + random_span(scenario.drop_every.unwrap_or_default(), dice),
            is_cut: false,
            bot: Bot::new(Style::Skill(Skill::Normal), dice.next_u64()),
            next_frame: Moment::from_micros(dice.random_range(0..1_000_000)),
            shown: (Tick(0), None),
            holds_boost: false,
            next_press: None,
            clock: LocalClock {
                start_us: dice.random_range(0..1_000_000_000),
                drift_ppm: dice.random_range(-scenario.drift_ppm..=scenario.drift_ppm),
            },
        }
    }

    pub(super) fn next_frame(&self) -> Moment {
        self.next_frame
    }

    pub(super) fn cut(&mut self, now: Moment, dice: &mut Dice) {
        self.is_cut = true;
        self.reachable = false;
        self.up.cut(now, dice);
        self.down.cut(now, dice);
    }

    /// Runs one frame of the client, if one is due.
    pub(super) fn frame(
        &mut self,
        index: usize,
        now: Moment,
        pressing: bool,
        ledger: &mut Ledger,
        dice: &mut Dice,
    ) -> anyhow::Result<()> {
        if now < self.next_frame {
            return Ok(());
        }
        self.next_frame += FRAME;
        let local = self.clock.at(now);
        if let Some(pressed_at) = self.next_press.take_if(|at| *at <= now)
            && pressing
            && !self.is_cut
        {
            self.press(index, pressed_at, now, ledger);
        }
        if self.session.view().is_some_and(|view| view.rules.boost) {
            self.holds_boost ^=
                dice.random_ratio(1, if self.holds_boost { BOOST_FRAMES } else { 2 * BOOST_FRAMES });
            self.session.boost_at(0, self.holds_boost, local);
        }
        while let Some(Delivery { at, packet }) = self.down.take(now) {
            match packet {
                Packet::Bytes(bytes) => {
                    self.session.receive_at(Encoding::Binary.decode_server(&bytes)?, self.clock.at(at));
                }
                Packet::Closed => self.session.closed_at(Failure::Lost, local),
            }
        }
        self.session.update_at(local);
        if let LinkState::Ended(failure) = self.session.state() {
            anyhow::bail!("player {index} gave up: {failure}");
        }
        if self.session.poll_dial_at(local) {
            self.is_cut = false;
            self.reachable = false;
            self.down = Pipe::new(self.down.network);
            self.session.opened_at(local);
        }
        while self.session.poll_event().is_some() {}
        let gathering = self.session.status().phase.is_gathering();
        if gathering && self.session.view().is_some() && dice.random_ratio(1, 30) {
            self.session.request(ClientMessage::Ready(true));
        }
        while let Some(message) = self.session.poll_send() {
            if !self.is_cut {
                self.up.send(&message, now, dice);
            }
        }
        if !self.is_cut {
            self.up.update(&self.session, local, now, dice);
        }
        if let (Some(view), &[seat]) = (self.session.view(), self.session.seats()) {
            self.reaction.see(view, seat, now);
        }

        self.plan_press(now, dice);
        Ok(())
    }

    /// When a new move comes on screen, picks a moment in what is left of it.
    fn plan_press(&mut self, now: Moment, dice: &mut Dice) {
        let Some(view) = self.session.view() else { return };
        let boosting =
            self.session.seats().first().and_then(|&seat| {
                Some((seat, view.board.snake(seat).filter(|snake| snake.is_boosting)?.head()))
            });
        let shown = (view.board.tick(), boosting.map(|(_, head)| head));
        if shown != self.shown {
            self.shown = shown;
            let steps_left = boosting.map_or(1.0 - view.slide, |(seat, _)| (1.0 - view.slide_of(seat)) / 2.0);
            let rest = Duration::from_micros((steps_left * view.board.step_us() as f32) as u64);
            self.next_press = Some(now + random_span(rest, dice));
        }
    }

    fn press(&mut self, index: usize, pressed_at: Moment, now: Moment, ledger: &mut Ledger) {
        let (Some(view), &[seat]) = (self.session.view(), self.session.seats()) else { return };
        let Some(snake) = view.board.snake(seat) else { return };
        let is_turning = view.pose(seat).facing != snake.heading;
        if is_turning {
            return;
        }
        let (cell, is_boosted) = (snake.head(), snake.is_boosting);
        let direction = self.bot.steer(&view.board, &view.rules, seat, &[]);
        // The session's clock was last read a frame ago.
        let needed_lead = now - FRAME + self.down.network.one_way();
        let margin_us = self.session.lead_time().as_micros() as i64 - needed_lead.as_micros() as i64;
        if let Some(sequence) = self.session.press_at(0, direction, self.clock.at(now)) {
            ledger.pressed(index, sequence, cell, is_boosted, margin_us);
            self.reaction.pressed(direction, pressed_at);
        }
    }
}
