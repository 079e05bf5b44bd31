//! The ways to pass a replay on: a stretch as an animated picture, a link to this moment, or the whole file.

use super::Go;
use super::replay::ReplayFile;
use super::saving_clip::SavingClip;
use crate::asking::Asking;
use crate::clip::Tape;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::link::Link;
use crate::menu::{Did, Page, Row, Use, cycle};
use crate::paint::{Canvas, Theme};
use snake_protocol::wire::{Question, Reason, ReplayId};
use snake_session::Playback;
use snake_session::net::Invite;
use std::time::Duration;

/// Which seconds around the frame on show go into a picture.
#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    Before(u64),
    After(u64),
}

const STRETCHES: [Stretch; 4] =
    [Stretch::Before(10), Stretch::Before(5), Stretch::After(5), Stretch::After(10)];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Picture,
    Stretch,
    Link,
    File,
    Close,
}

/// Whether a link would open for somebody else.
enum Reach {
    /// The replay is on no server that they could come to.
    Nowhere,
    /// The server is being asked for it as a stranger would ask.
    Asking {
        query: Asking,
        server: Invite,
        id: ReplayId,
    },
    Public {
        server: Invite,
        id: ReplayId,
    },
    /// It is not to be had, for this reason.
    Withheld(String),
}

pub(super) struct ReplaySharing {
    page: Page<Action>,
    stretch: Stretch,
    reach: Reach,
    pub is_open: bool,
}

impl ReplaySharing {
    pub(super) fn new(id: Option<ReplayId>, server: Option<Invite>, cx: &Context) -> Self {
        let reach = match id.zip(server) {
            Some((id, server)) => {
                Reach::Asking { query: cx.ask_as_stranger(&server, Question::Replay(id)), server, id }
            }
            None => Reach::Nowhere,
        };
        Self { page: Page::default(), stretch: Stretch::Before(5), reach, is_open: true }
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        let Reach::Asking { query, server, id } = &mut self.reach else { return };
        self.reach = match query.poll(&mut cx.passwords) {
            None => return,
            Some(Ok(_)) => Reach::Public { server: server.clone(), id: *id },
            Some(Err(failure)) if failure.reason() == Some(Reason::NotFound) => {
                Reach::Withheld(t!(cx, "share-private"))
            }
            Some(Err(failure)) => Reach::Withheld(cx.explain(&failure)),
        };
    }

    pub(super) fn input(
        &mut self,
        input: &Input,
        playback: &mut Playback,
        file: Option<&ReplayFile>,
        cx: &mut Context,
    ) -> Go {
        let action = match self.page.input(&self.rows(file.is_some(), cx), input, cx) {
            Did::Nothing => return Go::Stay,
            Did::Use(Action::Stretch, Use::Step(by)) => {
                self.stretch = cycle(&STRETCHES, &self.stretch, by);
                return Go::Stay;
            }
            Did::Use(action, _) => action,
            Did::Back => Action::Close,
        };
        self.is_open = false;
        match (action, &self.reach, file) {
            (Action::Picture, ..) => {
                let tape = match self.stretch {
                    Stretch::Before(seconds) => Tape::before(playback, Duration::from_secs(seconds)),
                    Stretch::After(seconds) => Tape::after(playback, Duration::from_secs(seconds)),
                };
                return SavingClip::go(tape, cx);
            }
            (Action::Link, Reach::Public { server, id }, _) => {
                let link = Link::Replay { id: *id, frame: playback.position().0 };
                if let Some(link) = link.on_page(&server.to_room(None).to_string()) {
                    cx.send_link(&t!(cx, "share-replay-text"), &link);
                }
            }
            (Action::File, _, Some(file)) => file.save(playback, cx),
            _ => {}
        }
        Go::Stay
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, has_file: bool, theme: &Theme, cx: &Context) {
        self.page.draw_dialog(canvas, &t!(cx, "share-moment"), &self.rows(has_file, cx), theme, cx);
    }

    fn rows(&self, has_file: bool, cx: &Context) -> Vec<Row<Action>> {
        let stretch = match self.stretch {
            Stretch::Before(seconds) => t!(cx, "clip-before", seconds = seconds),
            Stretch::After(seconds) => t!(cx, "clip-after", seconds = seconds),
        };
        let mut rows = vec![
            Row::primary(Action::Picture, t!(cx, "clip-save")),
            Row::choice(Action::Stretch, t!(cx, "clip-stretch"), stretch),
        ];
        match &self.reach {
            Reach::Nowhere => {}
            Reach::Asking { .. } => rows.push(Row::note(t!(cx, "loading"))),
            Reach::Public { .. } => rows.push(Row::button(Action::Link, cx.send_link_label())),
            Reach::Withheld(why) => rows.push(Row::note(why.clone())),
        }
        if has_file {
            rows.push(Row::button(Action::File, t!(cx, "share-replay-file")));
        }
        rows.push(Row::button(Action::Close, t!(cx, "back")));
        rows
    }
}
