//! Requests that a dropped connection must not lose.

use snake_protocol::wire::{ClientMessage, Phase, Roster};

/// A player makes few requests in one outage. This bounds what a program can pile up.
const MOST_HELD: usize = 32;

/// What the player has asked for and the room is not known to have done.
///
/// A link can be dead for seconds before that shows. So the requests that do no harm if they arrive twice are
/// kept until the room confirms them. The others are kept only if they were made while there was no connection.
#[derive(Default)]
pub(crate) struct Requests {
    ready: Option<bool>,
    pause: Option<bool>,
    /// The latest new names. Nothing confirms them, since the room may alter them, so they are kept for
    /// as long as the seats are.
    names: Option<Vec<String>>,
    held: Vec<ClientMessage>,
}

impl Requests {
    /// Whether the player has asked to be ready, or not to be, and the room has yet to show it.
    pub(crate) fn ready(&self) -> Option<bool> {
        self.ready
    }

    /// Notes a request, which `is_sent` now or has to wait for a connection.
    pub(crate) fn note(&mut self, message: &ClientMessage, is_sent: bool, phase: Phase) {
        if matches!(message, ClientMessage::Sit(_) | ClientMessage::Queue(_)) {
            self.names = None;
        }
        match message {
            ClientMessage::Ready(ready) if phase.is_gathering() => self.ready = Some(*ready),
            ClientMessage::Pause(pause) => self.pause = Some(*pause),
            ClientMessage::Rename(names) => self.names = Some(names.clone()),
            ClientMessage::Configure(_)
            | ClientMessage::Options(_)
            | ClientMessage::KickWatcher(_)
            | ClientMessage::Start
            | ClientMessage::SwitchTeam(_)
            | ClientMessage::Kick(_)
            | ClientMessage::Sit(_)
                if !is_sent && self.held.len() < MOST_HELD =>
            {
                self.held.push(message.clone());
            }
            _ => {}
        }
    }

    /// A room forgets that a player who drops was ready, so that has to be said again.
    pub(crate) fn reconnected(&mut self, was_ready: bool) {
        if was_ready && self.ready.is_none() {
            self.ready = Some(true);
        }
    }

    /// Drops what a new roster confirms, and what names a seat that has changed hands since the `old` one.
    pub(crate) fn see_roster(&mut self, old: &Roster, new: &Roster, is_ready: bool) {
        if self.ready == Some(is_ready) {
            self.ready = None;
        }
        let name = |roster: &Roster, seat| roster.player(seat).map(|player| player.name.clone());
        self.held.retain(|message| match *message {
            ClientMessage::Kick(seat) | ClientMessage::SwitchTeam(seat) => name(old, seat) == name(new, seat),
            _ => true,
        });
    }

    /// Drops what a phase confirms or makes pointless.
    pub(crate) fn see_phase(&mut self, phase: Phase) {
        if !phase.is_gathering() {
            self.ready = None;
        }
        if self.pause == Some(false) && phase != Phase::Paused {
            self.pause = None;
        }
    }

    /// Everything that a new connection has to say.
    pub(crate) fn take_outstanding(&mut self) -> Vec<ClientMessage> {
        let mut messages = std::mem::take(&mut self.held);
        if let Some(names) = &self.names {
            messages.push(ClientMessage::Rename(names.clone()));
        }
        if let Some(pause) = self.pause {
            messages.push(ClientMessage::Pause(pause));
        }
        if let Some(ready) = self.ready {
            messages.push(ClientMessage::Ready(ready));
        }
        messages
    }
}
