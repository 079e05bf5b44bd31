//! The functions of release 1 that take or give times as numbers of microseconds. Each calls its typed form.

use crate::net::Connection;
use crate::{Event, Failure, Playback, Session};
use snake_protocol::rules::Direction;
use snake_protocol::time::Moment;
use snake_protocol::wire::ServerMessage;
use std::time::Duration;

impl Session {
    /// [`Session::poll_dial_at`], with the time in microseconds.
    pub fn poll_dial(&mut self, now_us: u64) -> bool {
        self.poll_dial_at(Moment::from_micros(now_us))
    }

    /// [`Session::opened_at`], with the time in microseconds.
    pub fn opened(&mut self, now_us: u64) {
        self.opened_at(Moment::from_micros(now_us));
    }

    /// [`Session::closed_at`], with the time in microseconds.
    pub fn closed(&mut self, failure: Failure, now_us: u64) {
        self.closed_at(failure, Moment::from_micros(now_us));
    }

    /// [`Session::receive_at`], with the time in microseconds.
    pub fn receive(&mut self, message: ServerMessage, at_us: u64) {
        self.receive_at(message, Moment::from_micros(at_us));
    }

    /// [`Session::press_at`], with the time in microseconds.
    pub fn press(&mut self, player: usize, direction: Direction, now_us: u64) -> Option<u8> {
        self.press_at(player, direction, Moment::from_micros(now_us))
    }

    /// [`Session::update_at`], with the time in microseconds.
    pub fn update(&mut self, now_us: u64) {
        self.update_at(Moment::from_micros(now_us));
    }

    /// [`Session::lead_time`], in microseconds.
    pub fn lead_time_us(&self) -> u64 {
        self.lead_time().as_micros()
    }
}

impl Connection {
    /// [`Connection::press_at`], with the time in microseconds.
    pub fn press(&mut self, player: usize, direction: Direction, now_us: u64) -> Option<u8> {
        self.press_at(player, direction, Moment::from_micros(now_us))
    }

    /// [`Connection::update_at`], with the time in microseconds.
    pub fn update(&mut self, now_us: u64) {
        self.update_at(Moment::from_micros(now_us));
    }
}

impl Playback {
    /// [`Playback::advance_by`], with the time in microseconds.
    pub fn advance(&mut self, elapsed_us: u64) -> Vec<Event> {
        self.advance_by(Duration::from_micros(elapsed_us))
    }
}
