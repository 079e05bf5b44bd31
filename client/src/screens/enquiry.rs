//! One question about the player's records, put to one of the places where records are kept.

use crate::asking::Asking;
use crate::context::{Account, Context};
use crate::in_place::InPlace;
use crate::lang::t;
use crate::menu::{Row, Use};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Question, Reason, ServerMessage};
use snake_session::Failure;
use std::time::Duration;

/// How long a server that the player did not choose may take, before this device stands in for it.
const PATIENCE: Duration = Duration::from_secs(3);
const REFRESH: Duration = Duration::from_secs(60);
/// The result of a game that has just been left takes a moment to be saved.
const SETTLE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum EnquiryAction {
    Source,
    Password,
}

pub(super) struct Enquiry {
    question: Question,
    /// The servers, the latest first, and at the end this device.
    sources: Vec<Account>,
    current: usize,
    /// Whether the player has chosen the source.
    has_chosen: bool,
    /// Why this device stands in for a server.
    excuse: Option<String>,
    /// When to ask next, or to give up waiting. There is no such time while another screen is in front.
    due: Option<Moment>,
    query: Asking,
    reply: Option<Result<ServerMessage, Failure>>,
}

impl Enquiry {
    /// Asks the page's server, or else the one that was last played on.
    pub(super) fn of_server(question: Question, cx: &mut Context) -> Option<Self> {
        let home = cx.home()?;
        let device = if cx.platform.is_browser() { cx.account(InPlace::address()) } else { home.clone() };
        let mut sources = if home == device { cx.recent_accounts() } else { vec![home] };
        sources.push(device);
        let due = Some(cx.now);
        Some(Self {
            question,
            sources,
            current: 0,
            has_chosen: false,
            excuse: None,
            due,
            query: Asking::default(),
            reply: None,
        })
    }

    /// Asks where solo games are played.
    pub(super) fn of_home(question: Question, cx: &mut Context) -> Option<Self> {
        let home = cx.home()?;
        let enquiry = Self::of_server(question, cx)?;
        Some(Self { current: enquiry.sources.iter().position(|source| *source == home)?, ..enquiry })
    }

    pub(super) fn account(&self) -> &Account {
        &self.sources[self.current]
    }

    pub(super) fn is_on_device(&self) -> bool {
        self.account().is_on_device()
    }

    /// The server that is being asked, or else the latest, if there is any.
    pub(super) fn server(&self) -> Option<&Account> {
        [self.account(), &self.sources[0]].into_iter().find(|source| !source.is_on_device())
    }

    pub(super) fn answer(&self) -> Option<&ServerMessage> {
        self.reply.as_ref()?.as_ref().ok()
    }

    /// The row that chooses the source, if there is a choice, and what there is to say while no answer has come.
    pub(super) fn rows(&self, cx: &Context) -> Vec<Row<EnquiryAction>> {
        let mut rows = Vec::new();
        if self.sources.len() > 1 {
            let name =
                if self.is_on_device() { t!(cx, "kept-on-device") } else { self.account().invite.server() };
            rows.push(Row::choice(EnquiryAction::Source, t!(cx, "kept"), name));
        }
        rows.extend(self.excuse.clone().map(Row::warning));
        match &self.reply {
            None => rows.push(Row::note(t!(cx, "loading"))),
            Some(Err(failure)) => rows.push(Row::warning(explain(failure, cx))),
            Some(Ok(_)) => {}
        }
        if self.wants_password() {
            rows.push(Row::password(EnquiryAction::Password, &self.account().invite, cx));
        }
        rows
    }

    fn wants_password(&self) -> bool {
        matches!(&self.reply, Some(Err(failure)) if failure.wants_password())
    }

    pub(super) fn act(&mut self, action: EnquiryAction, used: Use, cx: &mut Context) {
        match (action, used) {
            (EnquiryAction::Source, Use::Step(by)) => {
                self.switch_to(
                    (self.current as isize + by).rem_euclid(self.sources.len() as isize) as usize,
                    cx,
                );
                self.has_chosen = true;
                self.excuse = None;
            }
            (EnquiryAction::Password, Use::Edit(text)) => {
                cx.passwords.set(&self.account().invite, text);
            }
            _ => self.switch_to(self.current, cx),
        }
    }

    /// Asks nothing until [`Enquiry::wake`] is called.
    pub(super) fn rest(&mut self) {
        self.due = None;
        self.query = Asking::default();
    }

    /// Asks afresh, if it has been resting. The player's keys may have changed meanwhile.
    pub(super) fn wake(&mut self, cx: &Context) {
        if self.due.is_none() {
            self.due = Some(cx.now + SETTLE);
            self.reply.take_if(|reply| reply.is_err());
            for server in self.sources.iter_mut().filter(|source| !source.is_on_device()) {
                *server = cx.account(server.invite.clone());
            }
        }
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        let is_due = self.due.is_some_and(|due| cx.now >= due);
        let may_give_up = !self.has_chosen && !self.is_on_device() && self.reply.is_none();
        if !self.query.is_waiting() {
            // Asking again while a password is being typed would count as a guess.
            if is_due && !self.wants_password() {
                self.query = cx.ask(self.account(), self.question.clone());
                self.due = Some(cx.now + if may_give_up { PATIENCE } else { REFRESH });
            }
            return;
        }
        match self.query.poll(&mut cx.passwords).or(is_due.then_some(Err(Failure::NoAnswer))) {
            Some(Err(failure)) if may_give_up && !failure.wants_password() => {
                let server = self.account().invite.server();
                self.excuse =
                    Some(t!(cx, "device-stands-in", server = server, cause = explain(&failure, cx)));
                self.switch_to(self.sources.len() - 1, cx);
            }
            Some(reply) => {
                self.query = Asking::default();
                // A refresh that fails leaves the last answer on show.
                if reply.is_ok() || self.answer().is_none() {
                    self.reply = Some(reply);
                }
                self.due = Some(cx.now + REFRESH);
            }
            None => {}
        }
    }

    fn switch_to(&mut self, source: usize, cx: &Context) {
        self.current = source;
        self.query = Asking::default();
        self.reply = None;
        self.due = Some(cx.now + SETTLE);
    }
}

/// Why a question got no answer. A server of release 1 takes one that it does not know for malformed.
pub(super) fn explain(failure: &Failure, cx: &Context) -> String {
    if failure.reason() == Some(Reason::Malformed) { t!(cx, "server-too-old") } else { cx.explain(failure) }
}
