//! The player's own files, and passing links and files on to other people.

use crate::asking::Asking;
use crate::context::{Account, Context};
use crate::in_place::InPlace;
use crate::lang::t;
use crate::library::Library;
use snake_protocol::wire::{Ask, Question};
use snake_session::net::Invite;

/// Takes the place of a page's address where none is known. Such a link works when it is pasted into the game.
const NO_PAGE: &str = "snake:";

impl Context {
    pub(crate) fn library(&self) -> Library {
        Library::of(&*self.platform)
    }

    /// Where a friend's browser finds the game: at this page, or else on the server that was last played on.
    pub(crate) fn page_address(&self) -> String {
        let on_server = || Some(self.usual_server()?.to_string());
        self.platform.page_address().or_else(on_server).unwrap_or_else(|| NO_PAGE.into())
    }

    /// The server whose page this is, or else the one that was last played on.
    pub(crate) fn usual_server(&self) -> Option<Invite> {
        self.platform.page_server().or_else(|| self.settings.recent.first()?.parse().ok())
    }

    /// Whether other people can come to an account's server, which is so unless it runs inside this game.
    pub(crate) fn is_reachable(&self, account: &Account) -> bool {
        account.invite != InPlace::address() && account.key == self.settings.key_for(&account.invite.server())
    }

    /// Asks without the player's key, and so is told only what anyone would be.
    pub(crate) fn ask_as_stranger(&self, server: &Invite, question: Question) -> Asking {
        let password = self.passwords.get(server);
        Asking::new(self.platform.dial(), server, Ask { question, key: None, password })
    }

    /// The words on a button for [`Context::send_link`].
    pub(crate) fn send_link_label(&self) -> String {
        if self.platform.can_share() { t!(self, "link-send") } else { t!(self, "link-copy") }
    }

    /// Hands a link to the system's share sheet, or copies it where there is none.
    pub(crate) fn send_link(&mut self, text: &str, link: &str) {
        if self.platform.can_share() {
            self.platform.share(text, link);
        } else {
            self.platform.copy(link);
            self.notify(t!(self, "link-copied"));
        }
    }

    /// Gives the player a file, and says where it went.
    pub(crate) fn hand_over(&mut self, name: &str, bytes: &[u8]) {
        match self.platform.save_file(name, bytes) {
            Ok(place) => self.notify(t!(self, "file-saved", place = place)),
            Err(error) => self.notify(t!(self, "file-not-saved", cause = error.to_string())),
        }
    }
}
