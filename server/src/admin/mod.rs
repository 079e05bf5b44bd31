//! What a host can see of a running server and do to it, whether by command or on the status page.

pub(crate) mod drain;
mod others;
pub(crate) mod people;
pub(crate) mod reload;
pub(crate) mod rooms;
pub(crate) mod scores;
pub(crate) mod status;

use crate::store::Unavailable;

/// Why an action was not carried out.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AdminError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotFound(String),
    /// It was done, but will not outlast a restart.
    #[error("{0}, but only until a restart: it could not be saved")]
    NotSaved(String),
    /// It was done on the servers that answered.
    #[error("{0}")]
    Incomplete(String),
    #[error(transparent)]
    Unavailable(#[from] Unavailable),
}

impl AdminError {
    /// The error for something that no server has. If some are `silent`, one of those may have it.
    fn not_found(what: String, silent: Option<String>) -> Self {
        match silent {
            None => Self::NotFound(what),
            Some(silent) => Self::Incomplete(format!("{what} on the servers that answered, and {silent}")),
        }
    }
}

/// What all servers have of something.
pub(crate) struct Gathered<T> {
    pub(crate) found: T,
    /// Which servers did not answer, in words.
    pub(crate) missing: Option<String>,
}

/// What was done, in words for the host.
pub(crate) type Done = Result<String, AdminError>;

/// A count with its noun, such as `1 room` or `2 rooms`.
fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
