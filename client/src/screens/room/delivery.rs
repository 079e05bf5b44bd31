//! Getting the player's own map and rules into a room.
//!
//! A greeting is too small to hold a file. So a new room opens on a stopgap, which nobody sees, and is then sent the
//! files with the settings that were wanted.

use crate::context::Context;
use crate::library::Library;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Goodbye, Hello, Reason, Setup, SharedFile};
use snake_session::net::{Connection, Invite};
use snake_session::{Event, Failure, Session};
use std::time::Duration;

/// It has seats for everyone at one computer, and waits in its lobby.
const STOPGAP: &str = "survival";
/// A server sends its offers right behind the board, unless it is of release 1.
const OFFERS_WAIT: Duration = Duration::from_secs(3);

/// Settings, with the files that they name.
struct Parcel {
    setup: Setup,
    files: Vec<SharedFile>,
}

enum Progress {
    /// The room has not answered the greeting yet.
    Opening(Parcel),
    Sent {
        at: Moment,
    },
    Refused(Failure),
    Done,
}

pub(super) struct Delivery {
    library: Library,
    /// A map from the editor, which takes the place of the saved one.
    unsaved_map: Option<SharedFile>,
    progress: Progress,
}

impl Delivery {
    pub(super) fn new(unsaved_map: Option<SharedFile>, cx: &Context) -> Self {
        Self { library: cx.library(), unsaved_map, progress: Progress::Done }
    }

    /// Starts a connection. If the greeting creates a room that needs files, it asks for the stopgap.
    pub(super) fn connect(&mut self, invite: &Invite, mut hello: Hello, cx: &Context) -> Connection {
        self.progress = Progress::Done;
        if let Some(wanted) = &mut hello.create {
            let files = self.files_for(wanted);
            if !files.is_empty() {
                let stopgap = Setup { mode: STOPGAP.into(), solo: wanted.solo, ..Setup::default() };
                self.progress =
                    Progress::Opening(Parcel { setup: std::mem::replace(wanted, stopgap), files });
            }
        }
        cx.connect(invite, hello)
    }

    fn files_for(&self, setup: &Setup) -> Vec<SharedFile> {
        let mut files = self.library.files_for(setup);
        if let Some(map) = self.unsaved_map.as_ref().filter(|map| map.is_named_in(setup)) {
            files.retain(|file| file.kind != map.kind);
            files.push(map.clone());
        }
        files
    }

    /// Whether the room has what was wanted, and so may be shown.
    pub(super) fn is_done(&self) -> bool {
        matches!(self.progress, Progress::Done)
    }

    pub(super) fn refusal(&self) -> Option<&Failure> {
        match &self.progress {
            Progress::Refused(failure) => Some(failure),
            _ => None,
        }
    }

    /// Call it after the connection's update, and before its events are taken.
    pub(super) fn update(&mut self, session: &mut Session, now: Moment) {
        if self.is_done() || session.view().is_none() || session.roster().players.is_empty() {
            return;
        }
        let setup = &session.roster().setup;
        // A player who comes back may find the room as they or a new owner left it.
        if setup.mode != STOPGAP || setup.map.is_some() || !session.is_owner() {
            self.progress = Progress::Done;
        } else if let Progress::Opening(Parcel { setup, files }) = &self.progress {
            session.play_own(setup.clone(), files.clone());
            self.progress = Progress::Sent { at: now };
        } else if matches!(self.progress, Progress::Sent { at } if now >= at + OFFERS_WAIT)
            && session.offers().is_none()
        {
            let why = Goodbye::new(
                Reason::BadSetup,
                "this server is too old to take maps or rules from its players",
            );
            self.progress = Progress::Refused(Failure::Refused(why));
        }
    }

    pub(super) fn see(&mut self, event: &Event) {
        if let (Progress::Sent { .. }, Event::Denied(why)) = (&self.progress, event) {
            self.progress = Progress::Refused(Failure::Refused(why.clone()));
        }
    }

    /// Changes the room's settings, and sends along any file that they newly name.
    pub(super) fn configure(&self, setup: Setup, connection: &mut Connection) {
        let current = &connection.session.roster().setup;
        let mut files = self.files_for(&setup);
        files.retain(|file| !file.is_named_in(current));
        if files.is_empty() {
            connection.request(ClientMessage::Configure(setup));
        } else {
            connection.play_own(setup, files);
        }
    }
}
