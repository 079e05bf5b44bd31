//! The passwords that the player has given, by server. They last for one sitting.

use snake_protocol::wire::Reason;
use snake_session::Failure;
use snake_session::net::Invite;
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Passwords(BTreeMap<String, String>);

impl Passwords {
    pub(crate) fn get(&self, server: &Invite) -> Option<String> {
        self.0.get(&server.server()).cloned()
    }

    pub(crate) fn set(&mut self, server: &Invite, password: String) {
        self.0.insert(server.server(), password);
    }

    /// A wrong password cannot be read behind its stars, so it is typed afresh.
    pub(crate) fn forget_if_wrong(&mut self, server: &Invite, failure: &Failure) {
        if failure.reason() == Some(Reason::WrongPassword) {
            self.0.remove(&server.server());
        }
    }
}
