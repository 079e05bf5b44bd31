//! Taking in maps, rules and links from elsewhere, and opening the screen for each.

use super::Go;
use super::editor::{Document, Editor};
use super::linked_replay::LinkedReplay;
use super::own_rules::OwnRules;
use crate::context::Context;
use crate::lang::t;
use crate::library::{Section, parse_rules, text_of};
use crate::link::{Link, server_of};
use crate::sketch::Sketch;
use snake_session::net::Invite;
use std::io;

/// Goes to the screen for a file, or tells the player what is wrong with it.
pub(super) fn go_or_explain(name: &str, next: io::Result<Go>, cx: &mut Context) -> Go {
    next.unwrap_or_else(|error| {
        let name: String = name.chars().take(60).collect();
        cx.notify(t!(cx, "file-unreadable", name = name, cause = error.to_string()));
        Go::Stay
    })
}

pub(super) fn edit(name: &str, cx: &Context) -> io::Result<Go> {
    Ok(Go::to(Editor::new(Document::open(name, &cx.library())?)))
}

/// Opens a map or rules from elsewhere. A map becomes a draft, which the player may save or delete.
fn take_in(name: &str, text: &str, cx: &Context) -> io::Result<Go> {
    let mut library = cx.library();
    let is_setting =
        |line: &str| line.contains('=') && !line.trim_start_matches(['\u{feff}', ' ', '\t']).starts_with(';');
    if text.lines().any(is_setting) {
        parse_rules(text).map_err(io::Error::other)?;
        return Ok(Go::to(OwnRules::open(&library.keep(Section::Rules, name, text)?, &library)?));
    }
    let text = Sketch::parse(text).map_err(io::Error::other)?.text();
    match library.name_of_text(Section::Maps, &text) {
        Some(known) if !library.has(Section::Drafts, &known) => edit(&known, cx),
        _ => edit(&library.keep(Section::Drafts, name, &text)?, cx),
    }
}

/// Opens what a link leads to. A replay is fetched from the link's server.
pub(super) fn open_link(link: Link, server: Option<Invite>, cx: &mut Context) -> Go {
    match (link, server) {
        (Link::Map { name, text }, _) => {
            // The map is now a draft, and a reload must not bring it back once it has been changed or deleted.
            cx.platform.show_room(None);
            go_or_explain(&name, take_in(&name, &text, cx), cx)
        }
        (Link::Replay { id, frame }, Some(server)) => Go::to(LinkedReplay::new(server, id, frame, cx)),
        (Link::Replay { .. }, None) => {
            cx.notify(t!(cx, "link-without-server"));
            Go::Stay
        }
    }
}

pub(super) fn open_pasted(text: &str, cx: &mut Context) -> Go {
    let next = match Link::parse(text) {
        Some(Ok(link)) => return open_link(link, server_of(text).parse().ok(), cx),
        Some(Err(cause)) => Err(io::Error::other(cause)),
        None => text_of(without_fence(text).into()).and_then(|text| take_in("", &text, cx)),
    };
    go_or_explain(&t!(cx, "files-clipboard"), next, cx)
}

/// A map stays in shape in a chat only between lines of backticks, which are easily copied with it.
fn without_fence(text: &str) -> &str {
    let fenced = || text.trim().strip_prefix("```")?.strip_suffix("```")?.split_once('\n');
    fenced().map_or(text, |(_language, inside)| inside)
}

pub(super) fn open_file(name: &str, bytes: &[u8], cx: &mut Context) -> Go {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    go_or_explain(name, text_of(bytes.to_vec()).and_then(|text| take_in(stem, &text, cx)), cx)
}
