//! Why a join failed or a connection ended.

use snake_protocol::wire::{Goodbye, Reason};

/// Why there is no connection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Failure {
    #[error("that name was not found")]
    NameNotFound,
    #[error("nothing is listening at that address")]
    NothingListening,
    #[error("that address did not answer")]
    NoAnswer,
    #[error("something answered, but it is not a Snake server")]
    NotSnake,
    #[error("a proxy in front of the server does not pass WebSockets")]
    Proxy,
    #[error("the server speaks another protocol version ({0})")]
    OtherVersion(String),
    #[error("no secure connection could be made: {0}")]
    Insecure(String),
    #[error("the server sent something unreadable: {0}")]
    Garbled(String),
    #[error("the connection was lost")]
    Lost,
    #[error("{0}")]
    Refused(Goodbye),
}

impl Failure {
    /// The reason that the server gave, if it refused.
    pub fn reason(&self) -> Option<Reason> {
        if let Self::Refused(why) = self { Some(why.reason) } else { None }
    }

    /// Whether the server asks for a password, or for another one.
    pub fn wants_password(&self) -> bool {
        matches!(self.reason(), Some(Reason::Password | Reason::WrongPassword))
    }
}
