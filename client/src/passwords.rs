//! The passwords of servers. One that the player has typed is kept on the device from when it works until it is refused.
//!
//! They have a file of their own, because an earlier release refuses settings with a key that it does not know.

use crate::platform::Folders;
use snake_protocol::wire::Reason;
use snake_session::Failure;
use snake_session::net::Invite;
use std::collections::{BTreeMap, BTreeSet};

const FOLDER: &str = "servers";
/// Each line has a server's address, a space and its password.
const FILE: &str = "passwords.txt";

pub(crate) struct Passwords {
    /// What to send to each server, which may be half typed.
    current: BTreeMap<String, String>,
    /// The servers whose password is only for this sitting.
    lent: BTreeSet<String>,
    folders: Box<dyn Folders>,
}

impl Passwords {
    pub(crate) fn load(folders: Box<dyn Folders>) -> Self {
        Self { current: read(&*folders), lent: BTreeSet::new(), folders }
    }

    pub(crate) fn get(&self, server: &Invite) -> Option<String> {
        self.current.get(&server.server()).cloned()
    }

    /// Takes what the player has typed.
    pub(crate) fn set(&mut self, server: &Invite, password: String) {
        self.lent.remove(&server.server());
        self.current.insert(server.server(), password);
    }

    /// Takes a password from the command line, which is never stored.
    pub(crate) fn lend(&mut self, server: &Invite, password: String) {
        self.set(server, password);
        self.lent.insert(server.server());
    }

    /// The server has let the player in.
    pub(crate) fn accepted(&mut self, server: &Invite) {
        if let Some(password) = self.get(server) {
            self.store(server, Some(password));
        }
    }

    /// The server has turned the player away, perhaps for the password.
    pub(crate) fn refused(&mut self, server: &Invite, failure: &Failure) {
        if failure.wants_password() && self.get(server).is_some() {
            self.store(server, None);
        }
        // A wrong password cannot be read behind its stars, so it is typed afresh.
        if failure.reason() == Some(Reason::WrongPassword) {
            self.current.remove(&server.server());
        }
    }

    /// Changes one server's line, and keeps what other windows have stored.
    fn store(&mut self, server: &Invite, password: Option<String>) {
        let server = server.server();
        let mut stored = read(&*self.folders);
        if self.lent.contains(&server) || stored.get(&server) == password.as_ref() {
            return;
        }
        match password {
            Some(password) => stored.insert(server, password),
            None => stored.remove(&server),
        };
        let text: String = stored.iter().map(|(server, password)| format!("{server} {password}\n")).collect();
        // A failure is not reported, since it costs only typing the password again.
        let _ = self.folders.write(FOLDER, FILE, text.as_bytes());
    }
}

fn read(folders: &dyn Folders) -> BTreeMap<String, String> {
    let bytes = folders.read(FOLDER, FILE).unwrap_or_default();
    let mut stored = BTreeMap::new();
    for line in String::from_utf8_lossy(&bytes).lines() {
        if let Some((server, password)) = line.split_once(' ') {
            stored.insert(server.to_owned(), password.to_owned());
        }
    }
    stored
}
