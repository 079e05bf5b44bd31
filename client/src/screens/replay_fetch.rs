//! Fetching a replay from a server, and going on to watch it.

use super::Go;
use super::replay::{ReplayFile, ReplayViewer};
use crate::asking::Asking;
use crate::context::{Account, Context};
use crate::lang::t;
use snake_protocol::rules::Tick;
use snake_protocol::wire::{Question, ReplayId, ServerMessage};
use snake_session::Playback;

/// A replay, and the tick at which to begin watching it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bookmark {
    pub id: ReplayId,
    pub from: Tick,
}

struct Download {
    query: Asking,
    account: Account,
    bookmark: Bookmark,
}

#[derive(Default)]
pub(super) struct ReplayFetch(Option<Download>);

impl ReplayFetch {
    pub(super) fn start(&mut self, account: &Account, bookmark: Bookmark, cx: &Context) {
        let query = cx.ask(account, Question::Replay(bookmark.id));
        self.0 = Some(Download { query, account: account.clone(), bookmark });
    }

    pub(super) fn is_fetching(&self, bookmark: Option<Bookmark>) -> bool {
        self.0.as_ref().is_some_and(|download| Some(download.bookmark) == bookmark)
    }

    /// Goes to the replay once it has come. If it does not, the player is told why.
    pub(super) fn update(&mut self, cx: &mut Context) -> Go {
        let Some(download) = &mut self.0 else { return Go::Stay };
        let Some(reply) = download.query.poll(&mut cx.passwords) else { return Go::Stay };
        let Some(Download { bookmark: Bookmark { id, from }, account, .. }) = self.0.take() else {
            return Go::Stay;
        };
        match reply {
            Ok(ServerMessage::Replay(bytes)) => match Playback::open(&bytes) {
                Ok(mut playback) => {
                    playback.seek(playback.frame_of(from));
                    let viewer = ReplayViewer::new(playback, Some(ReplayFile { id, bytes }));
                    return Go::to(viewer.kept_by(&account, cx));
                }
                Err(fault) => cx.notify(t!(cx, "replay-unreadable", cause = fault.to_string())),
            },
            Ok(_) => cx.notify(t!(cx, "no-replay-kept")),
            Err(failure) => cx.notify(cx.explain(&failure)),
        }
        Go::Stay
    }
}
