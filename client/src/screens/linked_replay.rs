//! Fetches the replay that a link names, and opens it at the link's moment.

use super::replay::{ReplayFile, ReplayViewer};
use super::{Demo, Go, Screen};
use crate::asking::Asking;
use crate::context::{Account, Context};
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row, Use};
use crate::paint::Canvas;
use snake_protocol::wire::{Question, Reason, ReplayId, ServerMessage};
use snake_session::net::Invite;
use snake_session::{Failure, Playback};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Password,
    Retry,
    Back,
}

enum Download {
    Running(Asking),
    Failed { cause: String, wants_password: bool },
}

pub(super) struct LinkedReplay {
    account: Account,
    id: ReplayId,
    frame: usize,
    download: Download,
    page: Page<Action>,
}

impl LinkedReplay {
    pub(super) fn new(server: Invite, id: ReplayId, frame: usize, cx: &Context) -> Self {
        let account = cx.account(server);
        let download = Download::Running(cx.ask(&account, Question::Replay(id)));
        Self { account, id, frame, download, page: Page::default() }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = vec![Row::note(self.account.invite.server())];
        match &self.download {
            Download::Running(_) => rows.push(Row::note(t!(cx, "loading"))),
            Download::Failed { cause, wants_password } => {
                rows.push(Row::warning(cause.clone()));
                if *wants_password {
                    rows.push(Row::password(Action::Password, &self.account.invite, cx));
                }
                rows.push(Row::button(Action::Retry, t!(cx, "retry")));
            }
        }
        rows.push(Row::button(Action::Back, t!(cx, "back")));
        rows
    }

    /// The viewer for the server's reply, or else why there is none.
    fn viewer(&self, reply: Result<ServerMessage, Failure>, cx: &Context) -> Result<ReplayViewer, String> {
        let bytes = match reply {
            Ok(ServerMessage::Replay(bytes)) => bytes,
            Err(failure) if failure.reason() != Some(Reason::NotFound) => return Err(cx.explain(&failure)),
            _ => return Err(t!(cx, "link-replay-gone")),
        };
        let mut playback =
            Playback::open(&bytes).map_err(|fault| t!(cx, "replay-unreadable", cause = fault.to_string()))?;
        playback.seek(self.frame);
        // The moment is the point of the link, so it waits to be looked at.
        playback.paused = self.frame > 0;
        Ok(ReplayViewer::new(playback, Some(ReplayFile { id: self.id, bytes })).kept_by(&self.account, cx))
    }
}

impl Screen for LinkedReplay {
    fn state(&self) -> String {
        match self.download {
            Download::Running(_) => "linked replay".into(),
            Download::Failed { .. } => "linked replay failed".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Use(Action::Password, Use::Edit(password)) => {
                cx.passwords.set(&self.account.invite, password);
            }
            Did::Use(Action::Password | Action::Retry, _) => {
                self.download = Download::Running(cx.ask(&self.account, Question::Replay(self.id)));
            }
            Did::Use(Action::Back, _) | Did::Back => {
                cx.platform.show_room(None);
                return Go::Back;
            }
            Did::Nothing => {}
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        let Download::Running(query) = &mut self.download else { return Go::Stay };
        let Some(reply) = query.poll(&mut cx.passwords) else { return Go::Stay };
        let wants_password = reply.as_ref().is_err_and(Failure::wants_password);
        match self.viewer(reply, cx) {
            Ok(viewer) => Go::to(viewer.opened_by_link(cx)).instead(),
            Err(cause) => {
                self.download = Download::Failed { cause, wants_password };
                Go::Stay
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.0);
        self.page.draw_dialog(canvas, &t!(cx, "link-replay-title"), &self.rows(cx), &cx.theme(), cx);
    }
}
