//! Linking a second device to the player's records on a server. One device shows a code, and the other takes it.

use crate::asking::Asking;
use crate::context::Context;
use crate::input::Input;
use crate::lang::{clock_text, t};
use crate::menu::{Did, Page, PageLayout, Row, Use};
use crate::paint::{Canvas, Content};
use crate::screens::enquiry::explain;
use crate::screens::qr_code::QrCode;
use crate::screens::setup_rows::LONGEST_NAME;
use crate::screens::{Demo, Go, Screen};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Belongings, Handover, Question, Reason, ServerMessage};
use snake_session::net::Invite;
use std::time::Duration;

const LONGEST_CODE: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Show,
    Code,
    Password,
    Redeem,
    Unlink,
}

/// A code that this device shows.
struct Shown {
    code: String,
    until: Moment,
}

pub(in crate::screens) struct LinkDevice {
    page: Page<Action>,
    server: Invite,
    shown: Option<Shown>,
    qr_code: QrCode,
    typed: String,
    query: Asking,
    /// What came of the last thing that the player did.
    outcome: Option<String>,
    wants_password: bool,
}

impl LinkDevice {
    /// A code that came in a link is only filled in. Anyone can send a link, so the player has to confirm it.
    pub(in crate::screens) fn new(server: Invite, code: String) -> Self {
        let mut page = Page::default();
        if !code.is_empty() {
            page.menu.focus_on(Action::Redeem);
        }
        let typed = code.chars().take(LONGEST_CODE).collect();
        Self {
            page,
            server,
            shown: None,
            qr_code: QrCode::default(),
            typed,
            query: Asking::default(),
            outcome: None,
            wants_password: false,
        }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let server = self.server.server();
        let mut rows = Vec::from_iter(self.outcome.clone().map(Row::warning));
        if self.wants_password {
            rows.push(Row::password(Action::Password, &self.server, cx));
        }
        rows.push(Row::heading(t!(cx, "link-first")));
        match &self.shown {
            Some(Shown { code, until }) => {
                let seconds = until.since(cx.now).as_secs();
                rows.push(Row::entry(Action::Show, code.clone(), clock_text(seconds)));
                rows.push(Row::note(t!(cx, "link-shown", server = server.as_str())));
            }
            None => rows.push(Row::button(Action::Show, t!(cx, "link-show"))),
        }
        rows.push(Row::heading(t!(cx, "link-second")));
        let field =
            Row::field(Action::Code, t!(cx, "link-code"), &self.typed, "BCDFG-HJKLM".into(), LONGEST_CODE);
        rows.push(field.holding(Content::Code));
        rows.push(Row::button(Action::Redeem, t!(cx, "link-redeem")));
        if cx.settings.linked.contains_key(&server) {
            rows.push(Row::button(Action::Unlink, t!(cx, "unlink")));
        }
        rows.push(Row::note(t!(cx, "link-note", server = server)));
        rows
    }

    /// A second press does not ask again, since a code works only once.
    fn ask(&mut self, question: Question, cx: &Context) {
        if !self.query.is_waiting() {
            self.query = cx.ask(&cx.account(self.server.clone()), question);
        }
    }

    fn adopt(&mut self, Handover { key, belongings }: Handover, cx: &mut Context) {
        cx.settings.linked.insert(self.server.server(), key);
        cx.settings.journey.absorb(&belongings.journey);
        if cx.typed_name(0).trim().is_empty() {
            cx.set_name(0, belongings.name.chars().take(LONGEST_NAME).collect());
        }
        self.typed.clear();
        self.outcome = Some(t!(cx, "linked"));
    }
}

impl Screen for LinkDevice {
    fn state(&self) -> String {
        if self.shown.is_some() { "link-device shown".into() } else { "link-device".into() }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Back => return Go::Back,
            Did::Use(Action::Show, _) => match &self.shown {
                Some(shown) => {
                    cx.platform.copy(&shown.code);
                    cx.notify(t!(cx, "line-copied", line = shown.code.as_str()));
                }
                None => {
                    let belongings = Belongings {
                        name: cx.typed_name(0).to_owned(),
                        journey: cx.settings.journey.figures(),
                    };
                    self.ask(Question::Pair(belongings), cx);
                }
            },
            Did::Use(Action::Code, Use::Edit(text)) => self.typed = text.to_uppercase(),
            Did::Use(Action::Password, Use::Edit(text)) => {
                cx.passwords.set(&self.server, text);
            }
            Did::Use(Action::Code | Action::Redeem | Action::Password, _) if self.typed.trim().is_empty() => {
                self.page.menu.focus_on(Action::Code);
            }
            Did::Use(Action::Code | Action::Redeem | Action::Password, _) => {
                self.ask(Question::Redeem(self.typed.clone()), cx)
            }
            Did::Use(Action::Unlink, _) => {
                cx.settings.linked.remove(&self.server.server());
                self.outcome = Some(t!(cx, "unlinked"));
            }
            Did::Nothing => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.shown.take_if(|shown| cx.now >= shown.until);
        let Some(reply) = self.query.poll(&mut cx.passwords) else { return Go::Stay };
        self.outcome = None;
        self.wants_password = reply.as_ref().is_err_and(|failure| failure.wants_password());
        match reply {
            Ok(ServerMessage::PairingCode { code, seconds }) => {
                self.shown = Some(Shown { code, until: cx.now + Duration::from_secs(seconds.into()) });
            }
            Ok(ServerMessage::Paired(handover)) => self.adopt(*handover, cx),
            Ok(_) => {}
            Err(failure) if failure.reason() == Some(Reason::NotFound) => {
                self.outcome = Some(t!(cx, "link-wrong"))
            }
            Err(failure) => self.outcome = Some(explain(&failure, cx)),
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let layout =
            if self.shown.is_some() { PageLayout::with_picture(canvas) } else { PageLayout::plain(canvas) };
        self.page.draw(canvas, &t!(cx, "link-device"), &self.rows(cx), &layout, &cx.theme(), cx);
        if let Some(shown) = self.shown.as_ref().filter(|_| layout.picture.h > 0.0) {
            self.qr_code.draw(
                canvas,
                layout.picture,
                &format!("{}?link={}", self.server.to_room(None), shown.code),
            );
        }
    }
}
