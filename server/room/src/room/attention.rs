//! Whether anybody is at the other end of a connection: if it still speaks, and if its player still plays.

use snake_protocol::time::Moment;
use std::time::Duration;

/// The game's own client speaks at least once a second. The rest allows for a frame and for jitter.
const OVERDUE: Duration = Duration::from_millis(1250);
const UNTIL_WARNING: Duration = Duration::from_secs(45);
const AFTER_WARNING: Duration = Duration::from_secs(15);

/// When a connection last spoke.
#[derive(Clone, Copy, Default)]
pub(super) struct Pulse {
    /// `None` until its first probe, since a program that never probes has not promised to speak.
    last_heard: Option<Moment>,
}

impl Pulse {
    pub(super) fn hear(&mut self, is_probe: bool, now: Moment) {
        if is_probe || self.last_heard.is_some() {
            self.last_heard = self.last_heard.max(Some(now));
        }
    }

    pub(super) fn is_silent(&self, now: Moment) -> bool {
        self.last_heard.is_some_and(|heard| now.since(heard) > OVERDUE)
    }
}

/// What has to be done about an idle player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Idleness {
    /// Tell them that they are taken out at this moment.
    Warn(Moment),
    TakeOut,
}

/// What the game needs of a player just now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Need {
    #[default]
    Nothing,
    /// They have something to press, but nobody waits for them.
    Input,
    /// They have something to press, and are taken out if they don't.
    InputInTime,
}

/// For how long a player has left the game waiting.
///
/// Being dead is not being idle, unless they also sat out the life before. And they are only warned or taken
/// out while there is something to press.
#[derive(Clone, Copy, Default)]
pub(super) struct Attention {
    need: Need,
    /// Whether they have pressed anything since they were last needed.
    has_acted: bool,
    quiet_since: Option<Moment>,
    is_idle: bool,
    warned_until: Option<Moment>,
}

impl Attention {
    /// The player pressed something. Returns whether that ends a warning.
    pub(super) fn act(&mut self) -> bool {
        self.has_acted = true;
        self.quiet_since = None;
        self.is_idle = false;
        self.end_warning()
    }

    /// Takes back a warning, and returns whether there was one. If the player stays idle, they get a new one.
    pub(super) fn end_warning(&mut self) -> bool {
        self.warned_until.take().is_some()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.is_idle
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        let since = self.quiet_since.filter(|_| self.need == Need::InputInTime)?;
        Some(self.warned_until.unwrap_or(since + UNTIL_WARNING))
    }

    /// Notes what the game now needs from the player, and says what is due.
    pub(super) fn check(&mut self, need: Need, now: Moment) -> Option<Idleness> {
        if need != Need::Nothing {
            self.has_acted &= self.need != Need::Nothing;
            self.is_idle |= now >= *self.quiet_since.get_or_insert(now) + UNTIL_WARNING;
        } else if self.has_acted && !self.is_idle {
            self.quiet_since = None;
        }
        self.need = need;
        if self.deadline().is_none_or(|due| now < due) {
            return None;
        }
        if self.warned_until.is_some() {
            *self = Self { is_idle: true, ..Self::default() };
            return Some(Idleness::TakeOut);
        }
        Some(Idleness::Warn(*self.warned_until.insert(now + AFTER_WARNING)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: u64) -> Moment {
        Moment::START + Duration::from_secs(seconds)
    }

    #[test]
    fn waiting_after_a_life_that_was_played_is_not_idling() {
        let mut attention = Attention::default();
        attention.check(Need::InputInTime, at(0));
        attention.act();
        attention.check(Need::InputInTime, at(1));
        assert_eq!(attention.check(Need::Nothing, at(2)), None);
        assert_eq!(attention.check(Need::InputInTime, at(500)), None);
    }

    #[test]
    fn someone_who_sat_out_a_round_is_warned_in_the_next_and_still_has_time_to_answer() {
        let mut attention = Attention::default();
        attention.check(Need::InputInTime, at(0));
        assert_eq!(attention.check(Need::Nothing, at(2)), None);
        assert_eq!(attention.check(Need::Nothing, at(499)), None);
        assert_eq!(attention.check(Need::InputInTime, at(500)), Some(Idleness::Warn(at(515))));
        assert_eq!(attention.check(Need::InputInTime, at(514)), None);
        assert_eq!(attention.check(Need::InputInTime, at(515)), Some(Idleness::TakeOut));
    }
}
