//! The page on which to send an emote or a line, read what was said, and mute people.

use super::Talk;
use super::faces::draw_face;
use crate::context::{Context, Device};
use crate::game_view::{cover_window, draw_button};
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::{Canvas, Rect, Theme, inset};
use crate::screens::room::command::Command;
use crate::screens::room::stay::Stay;
use snake_protocol::rules::Direction;
use snake_protocol::wire::{ClientMessage, Emote, MAX_LINE, MemberTag};

const STRIP: f32 = 56.0;
const MOST_LISTED: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Line,
    Send,
    Emote,
    Mute(MemberTag),
}

pub(in crate::screens::room) struct TalkPage {
    page: Page<Action>,
    /// The emote that keys or a gamepad have picked.
    picked: Emote,
    faces: Vec<(Emote, Rect)>,
    /// Whether the key that opened the page has yet to type its letter.
    awaits_letter: bool,
}

impl TalkPage {
    pub(in crate::screens::room) fn new(cx: &Context) -> Self {
        let mut page = Page::default();
        if cx.device == Device::Pad {
            page.menu.focus_on(Action::Emote);
        }
        Self { page, picked: Emote::Hello, faces: Vec::new(), awaits_letter: true }
    }

    pub(in crate::screens::room) fn input(
        &mut self,
        input: &Input,
        talk: &mut Talk,
        stay: &mut Stay,
        cx: &mut Context,
    ) -> Option<Command> {
        if std::mem::take(&mut self.awaits_letter) && matches!(input, Input::Typed('t' | 'T')) {
            return None;
        }
        if let Some(&(emote, _)) =
            self.faces.iter().find(|(_, place)| input.press().is_some_and(|at| place.contains(at)))
        {
            return Some(Command::Emote(emote));
        }
        if let Some(Nav::Move(way @ (Direction::Left | Direction::Right))) = input.nav()
            && self.is_on_emotes(stay)
        {
            self.picked = cycle(Emote::KNOWN, &self.picked, way.offset().0.into());
            return None;
        }
        match self.page.input(&self.rows(talk, stay, cx), input, cx) {
            Did::Back => return Some(Command::CloseMenu),
            Did::Use(Action::Emote, _) => return Some(Command::Emote(self.picked)),
            Did::Use(Action::Line, Use::Edit(text)) => {
                talk.draft = text;
                talk.refusal = None;
            }
            Did::Use(Action::Line | Action::Send, _) => {
                talk.refusal = None;
                let line = std::mem::take(&mut talk.draft);
                let is_empty = line.trim().is_empty();
                if !is_empty {
                    stay.request(ClientMessage::Say(line.clone()));
                    talk.unanswered = Some(line);
                }
                return (is_empty || !stay.phase().is_gathering()).then_some(Command::CloseMenu);
            }
            Did::Use(Action::Mute(member), _) => {
                let session = &mut stay.connection.session;
                session.set_muted(member, !session.is_muted(member));
            }
            Did::Nothing => {}
        }
        None
    }

    /// Without chat, the emotes' row is the first, and has the focus before any key is pressed.
    fn is_on_emotes(&self, stay: &Stay) -> bool {
        self.page.menu.is_on(&Action::Emote) || !stay.session().party().has_chat
    }

    fn rows(&self, talk: &Talk, stay: &Stay, cx: &Context) -> Vec<Row<Action>> {
        let session = stay.session();
        let party = session.party();
        let mut rows = Vec::new();
        if party.has_chat {
            rows.push(Row::field(Action::Line, t!(cx, "say"), &talk.draft, String::new(), MAX_LINE));
            if cx.device == Device::Touch {
                rows.push(Row::button(Action::Send, t!(cx, "send-line")));
            }
            rows.extend(talk.refusal.clone().map(Row::warning));
        }
        if cx.device != Device::Touch {
            let emote = cx.lang.name("emote", self.picked.name());
            rows.push(Row::entry(Action::Emote, t!(cx, "send-emote"), emote));
        }
        if !party.has_chat {
            let why = if stay.is_quick_play() { t!(cx, "no-chat-in-quick-play") } else { t!(cx, "no-chat") };
            rows.push(Row::note(why));
        }
        rows.extend(talk.heard(stay).take(MOST_LISTED).map(|remark| Row::note(remark.text(cx))));
        let others: Vec<_> = party.people.iter().filter(|person| Some(person.id) != party.me).collect();
        if !others.is_empty() {
            rows.push(Row::heading(t!(cx, "people")));
        }
        for person in others {
            let action = if session.is_muted(person.id) { t!(cx, "unmute") } else { t!(cx, "mute") };
            rows.push(Row::entry(Action::Mute(person.id), person.name.clone(), action));
        }
        rows
    }

    pub(in crate::screens::room) fn draw(
        &mut self,
        canvas: &mut Canvas,
        talk: &Talk,
        stay: &Stay,
        theme: &Theme,
        cx: &Context,
    ) {
        cover_window(canvas, theme);
        let mut layout = PageLayout::plain(canvas);
        let strip = Rect { h: STRIP, ..layout.rows };
        layout.rows = Rect { y: strip.bottom() + 4.0, h: layout.rows.h - STRIP - 4.0, ..layout.rows };
        self.page.draw(canvas, &t!(cx, "talk"), &self.rows(talk, stay, cx), &layout, theme, cx);
        self.faces.clear();
        let width = strip.w / Emote::KNOWN.len() as f32;
        for (index, &emote) in Emote::KNOWN.iter().enumerate() {
            let place = Rect { x: strip.x + index as f32 * width, w: width, ..strip };
            draw_button(canvas, place, &cx.lang.name("emote", emote.name()), theme);
            if emote == self.picked && cx.device != Device::Touch && self.is_on_emotes(stay) {
                canvas.frame(inset(place, 3.0), 2.0, theme.accent);
            }
            draw_face(canvas, emote, place.center(), 17.0, theme);
            if cx.device == Device::Keyboard {
                canvas.text(
                    &(index + 1).to_string(),
                    inset(place, 10.0).point(),
                    theme.dim_pen(10.0).centred(),
                );
            }
            self.faces.push((emote, place));
        }
    }
}
