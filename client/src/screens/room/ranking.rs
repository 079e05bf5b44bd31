//! Whether the local players' games rank, and if not, why.

use crate::context::Context;
use crate::lang::t;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Ranking, Unranked};
use std::collections::BTreeMap;

/// The seats that do not rank, with the server's reasons.
#[derive(Default)]
pub(super) struct Rankings {
    /// For the game under way, or else the next.
    ahead: BTreeMap<SeatId, Unranked>,
    /// For the game that ended last.
    verdicts: BTreeMap<SeatId, Unranked>,
}

impl Rankings {
    pub(super) fn see(&mut self, ranking: Ranking) {
        let reasons = if ranking.ended { &mut self.verdicts } else { &mut self.ahead };
        match ranking.unranked {
            Some(reason) => reasons.insert(ranking.seat, reason),
            None => reasons.remove(&ranking.seat),
        };
    }

    /// A seat's game has begun, so the verdict on its last one no longer applies.
    pub(super) fn forget_verdict(&mut self, seat: SeatId) {
        self.verdicts.remove(&seat);
    }

    /// Says why the game under way, or the next, will not rank.
    pub(super) fn warning(&self, seats: &[SeatId], cx: &Context) -> Option<String> {
        let reason = seats.iter().find_map(|seat| self.ahead.get(seat))?;
        Some(t!(cx, "will-not-rank", reason = explain(*reason, cx)))
    }

    /// Says why the game that ended last did not rank.
    pub(super) fn verdict(&self, seats: &[SeatId], cx: &Context) -> Option<String> {
        let reason = seats.iter().find_map(|seat| self.verdicts.get(seat))?;
        Some(t!(cx, "did-not-rank", reason = explain(*reason, cx)))
    }
}

fn explain(reason: Unranked, cx: &Context) -> String {
    match reason {
        Unranked::Changed => t!(cx, "unranked-changed"),
        Unranked::Assisted => t!(cx, "unranked-assisted"),
        Unranked::Company => t!(cx, "unranked-company"),
        Unranked::FewRivals => t!(cx, "unranked-few-rivals"),
        Unranked::Helped => t!(cx, "unranked-helped"),
        _ => t!(cx, "unranked-unknown"),
    }
}
