//! The line of text in which a player tells others of their daily game.

use super::wording::date_text;
use crate::context::{Account, Context};
use crate::lang::t;
use snake_protocol::wire::Daily;

/// Hands the player's best of the day to the share sheet, or copies it. On a server it has their place and a link.
pub(super) fn share_daily(daily: &Daily, account: &Account, cx: &mut Context) {
    let Some(own) = &daily.yours else { return };
    let mut parts =
        vec![t!(cx, "share-daily", date = date_text(daily.day)), t!(cx, "points", count = own.entry.score)];
    let mut link = String::new();
    if !account.is_on_device() {
        parts.push(t!(cx, "share-place", place = own.place, count = daily.players));
        link = account.invite.to_room(None).to_string();
    }
    if daily.streak.days > 1 {
        parts.push(t!(cx, "share-streak", count = daily.streak.days));
    }
    let text = parts.join(" · ");
    if cx.platform.can_share() && !link.is_empty() {
        cx.platform.share(&text, &link);
    } else {
        let line = format!("{text} {link}");
        cx.platform.copy(line.trim_end());
        cx.notify(t!(cx, "line-copied", line = text));
    }
}
