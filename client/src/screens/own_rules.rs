//! One of the player's rules files: what it says, and playing, passing on or deleting it.

use super::room::RoomScreen;
use super::setup_rows::usual_bots;
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::library::{Library, Section, parse_rules};
use crate::menu::{Did, Page, PageLayout, Row};
use crate::paint::Canvas;
use snake_protocol::wire::{OWN_PREFIX, Setup};
use std::io;

/// So much of the file is shown.
const SHOWN_LETTERS: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Export,
    Delete,
}

pub(super) struct OwnRules {
    name: String,
    text: String,
    page: Page<Action>,
    /// Whether Delete was the last thing pressed, so that the next press of it is meant.
    is_deleting: bool,
}

impl OwnRules {
    pub(super) fn open(name: &str, library: &Library) -> io::Result<Self> {
        let text = library.read(Section::Rules, name)?;
        Ok(Self { name: name.to_owned(), text, page: Page::default(), is_deleting: false })
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let delete = if self.is_deleting { t!(cx, "file-delete-again") } else { t!(cx, "file-delete") };
        vec![
            Row::primary(Action::Play, t!(cx, "play")),
            Row::button(Action::Export, t!(cx, "file-export")),
            Row::button(Action::Delete, delete),
            Row::note(self.text.trim_start_matches('\u{feff}').chars().take(SHOWN_LETTERS).collect()),
        ]
    }
}

impl Screen for OwnRules {
    fn state(&self) -> String {
        "own-rules".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        let action = match self.page.input(&self.rows(cx), input, cx) {
            Did::Use(action, _) => action,
            Did::Back => return Go::Back,
            Did::Nothing => return Go::Stay,
        };
        let mode = format!("{OWN_PREFIX}{}", self.name);
        let was_deleting = std::mem::take(&mut self.is_deleting);
        match action {
            Action::Play => {
                let bots = parse_rules(&self.text).as_ref().map_or(0, usual_bots);
                return Go::to_some(RoomScreen::solo(Setup { mode, bots, ..Setup::default() }, cx));
            }
            Action::Export => cx.hand_over(&Section::Rules.file_name(&self.name), self.text.as_bytes()),
            Action::Delete if !was_deleting => self.is_deleting = true,
            Action::Delete => match cx.library().remove(Section::Rules, &self.name) {
                Ok(()) => return Go::Back,
                Err(error) => cx.notify(t!(cx, "file-not-deleted", cause = error.to_string())),
            },
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        self.page.draw(canvas, &self.name, &self.rows(cx), &PageLayout::plain(canvas), &cx.theme(), cx);
    }
}
