//! Which results may go on a leaderboard: only those won under the same conditions as everyone's.

use super::members::Member;
use super::outbox::Outbox;
use super::reports::Reports;
use super::seats::Seat;
use crate::records::LinkId;
use snake_protocol::rules::{Format, SeatId};
use snake_protocol::wire::{Ranking, ServerMessage, Skill, Unranked};

/// A seat whose connection has been told that it does not rank.
#[derive(Clone, Copy)]
struct Told {
    link: LinkId,
    seat: SeatId,
    cause: Unranked,
}

/// Keeps the players told of whether they are playing for a leaderboard.
#[derive(Default)]
pub(super) struct RankingNotices {
    told: Vec<Told>,
}

impl RankingNotices {
    /// Sends what has changed since the last call.
    pub(super) fn update(&mut self, room: Reports, outbox: &mut Outbox) {
        let earlier = std::mem::take(&mut self.told);
        for member in room.members.iter().filter(|member| member.key().is_some()) {
            let Some(link) = member.link() else { continue };
            for &seat in member.seats() {
                let unranked = room.contest.unranked(seat).or_else(|| obstacle(room, seat));
                let known = earlier.iter().find(|told| told.link == link && told.seat == seat);
                if unranked != known.map(|told| told.cause) {
                    outbox.send(link, ServerMessage::Ranking(Ranking { seat, unranked, ended: false }));
                }
                if let Some(cause) = unranked {
                    self.told.push(Told { link, seat, cause });
                }
            }
        }
    }
}

/// Why a seat's life or match could not rank as the room now stands, if there is a reason.
pub(super) fn obstacle(room: Reports, id: SeatId) -> Option<Unranked> {
    let mode = &room.settings.mode;
    if !mode.is_preset {
        return Some(Unranked::Changed);
    }
    if room.settings.policy.has_autopilot {
        return Some(Unranked::Assisted);
    }
    if room.contest.provenance().is_helped() {
        return Some(Unranked::Helped);
    }
    let rivals_needed = match mode.rules.format {
        // Someone who arrives during a classic has no snake until the next game.
        Format::Game if room.contest.is_in_play(id) => return None,
        Format::Game => return (room.seats.taken() > 1).then_some(Unranked::Company),
        Format::Respawn if !room.settings.policy.chooses_rivals => usize::from(mode.rules.seats / 2),
        _ => 1,
    };
    let player = room.member_in(id)?;
    let team = room.seats.get(id)?.team(&mode.rules);
    let is_opponent = |seat: &Seat| team.is_none() || seat.team(&mode.rules) != team;
    let rivals =
        room.seats.iter().filter(|&(other, seat)| is_opponent(seat) && is_rival(room, player, other));
    (rivals.take(rivals_needed).count() < rivals_needed).then_some(Unranked::FewRivals)
}

/// Easy bots, idle players and the player's own other seats and windows are no rivals.
fn is_rival(room: Reports, player: &Member, seat: SeatId) -> bool {
    match room.member_in(seat) {
        Some(other) => other.key() != player.key() && !other.is_idle(),
        None => room.settings.setup.skill != Skill::Easy,
    }
}
