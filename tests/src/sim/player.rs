//! A simulated person: sees only the frames that the client would draw, and presses at a random moment of a step.

use super::ledger::Ledger;
use super::link::{Packet, Pipe};
use super::{Dice, Scenario};
use rand::{Rng, RngExt};
use snake_client::session::{Failure, LinkState, Session};
use snake_protocol::rules::Tick;
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Skill};
use snake_server::bots::{Bot, Style};
use snake_server::room::LinkId;

const FRAME_US: u64 = 16_667;

pub(super) struct Player {
    pub(super) session: Session,
    pub(super) up: Pipe,
    pub(super) down: Pipe,
    /// The connection, as the server knows it.
    pub(super) link: Option<LinkId>,
    /// Whether that is the connection that the client now has, and is not cut.
    pub(super) reachable: bool,
    pub(super) cut_us: u64,
    /// Whether the connection is cut, whatever either end still believes.
    severed: bool,
    mind: Bot,
    frame_us: u64,
    shown: Tick,
    press_us: Option<u64>,
    clock_start_us: u64,
    drift_ppm: i64,
}

impl Player {
    pub(super) fn new(scenario: &Scenario, dice: &mut Dice) -> Self {
        let session = Session::new(Hello { names: vec!["Sim".into()], ..Hello::default() }, None);
        Self {
            session: if scenario.prediction { session } else { session.without_prediction() },
            up: Pipe::new(scenario.link),
            down: Pipe::new(scenario.link),
            link: None,
            reachable: false,
            cut_us: dice.random_range(0..=scenario.drop_every_us.unwrap_or(0)) + 3_000_000,
            severed: false,
            mind: Bot::new(Style::Skill(Skill::Normal), dice.next_u64()),
            frame_us: dice.random_range(0..1_000_000),
            shown: Tick(0),
            press_us: None,
            clock_start_us: dice.random_range(0..1_000_000_000),
            drift_ppm: dice.random_range(-scenario.drift_ppm..=scenario.drift_ppm),
        }
    }

    pub(super) fn wake_us(&self) -> u64 {
        self.frame_us.min(self.up.due_us().unwrap_or(u64::MAX))
    }

    pub(super) fn cut(&mut self, now_us: u64, dice: &mut Dice) {
        (self.severed, self.reachable) = (true, false);
        self.up.cut(now_us, dice);
        self.down.cut(now_us, dice);
    }

    /// Runs one frame of the client, if one is due.
    pub(super) fn frame(
        &mut self,
        index: usize,
        now_us: u64,
        pressing: bool,
        ledger: &mut Ledger,
        dice: &mut Dice,
    ) -> anyhow::Result<()> {
        if now_us < self.frame_us {
            return Ok(());
        }
        self.frame_us += FRAME_US;
        let local_us = self.local(now_us);
        if self.press_us.take_if(|&mut press_us| press_us <= now_us).is_some() && pressing && !self.severed {
            self.press(index, now_us, ledger);
        }
        while let Some((arrived_us, packet)) = self.down.take(now_us) {
            match packet {
                Packet::Bytes(bytes) => {
                    self.session.receive(Encoding::Binary.decode_server(&bytes)?, self.local(arrived_us))
                }
                Packet::Closed => self.session.closed(Failure::Lost, local_us),
            }
        }
        self.session.update(local_us);
        if let LinkState::Ended(failure) = self.session.state() {
            anyhow::bail!("player {index} gave up: {failure}");
        }
        if self.session.poll_dial(local_us) {
            (self.severed, self.reachable, self.down) = (false, false, Pipe::new(self.down.link));
            self.session.opened(local_us);
        }
        while self.session.poll_event().is_some() {}
        let gathering = self.session.status().phase.is_gathering();
        if gathering && self.session.view().is_some() && dice.random_ratio(1, 30) {
            self.session.request(ClientMessage::Ready(true));
        }
        while let Some(message) = self.session.poll_send() {
            if !self.severed {
                self.up.put(Packet::Bytes(Encoding::Binary.encode(&message)), now_us, dice);
            }
        }

        if let Some(view) = self.session.view().filter(|view| view.board.tick() != self.shown) {
            self.shown = view.board.tick();
            let left_us = (1.0 - view.slide) * view.board.step_us() as f32;
            self.press_us = Some(now_us + dice.random_range(0..=left_us as u64));
        }
        Ok(())
    }

    fn press(&mut self, index: usize, now_us: u64, ledger: &mut Ledger) {
        let (Some(view), &[seat]) = (self.session.view(), self.session.seats()) else { return };
        let Some(snake) = view.board.snake(seat).filter(|snake| view.pose(seat).facing == snake.heading)
        else {
            return;
        };
        let (cell, direction) = (snake.head(), self.mind.steer(&view.board, &view.rules, seat, &[]));
        // The session's clock was last read a frame ago.
        let margin_us =
            self.session.lead_time_us() as i64 - (now_us - FRAME_US + self.up.link.one_way_us()) as i64;
        if let Some(sequence) = self.session.press(0, direction, self.local(now_us)) {
            ledger.pressed(index, sequence, cell, margin_us);
        }
    }

    fn local(&self, now_us: u64) -> u64 {
        (self.clock_start_us + now_us).saturating_add_signed(now_us as i64 * self.drift_ppm / 1_000_000)
    }
}
