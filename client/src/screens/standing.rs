//! How a player stands in the daily game: as rows of a menu, and as a line of text to tell others.

use super::wording::date_text;
use crate::context::{Account, Context};
use crate::lang::t;
use crate::menu::Row;
use snake_protocol::wire::Daily;

/// The player's best of the day, their place if it is on a server, and their streak.
pub(super) fn standing_rows<A>(daily: &Daily, account: &Account, cx: &Context) -> Vec<Row<A>> {
    let mut rows = Vec::new();
    if let Some(own) = &daily.yours {
        rows.push(Row::fact(t!(cx, "daily-best"), t!(cx, "points", count = own.entry.score)));
        if !account.is_on_device() {
            rows.push(Row::fact(
                t!(cx, "daily-place"),
                t!(cx, "place-of", place = own.place, count = daily.players),
            ));
        }
    }
    rows.push(Row::fact(t!(cx, "streak"), t!(cx, "days", count = daily.streak.days)));
    rows
}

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
