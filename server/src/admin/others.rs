//! What the other servers say to a host's command. A server that stands alone has none.

use super::{AdminError, Done};
use crate::cluster::peers::Reply;
use crate::state::ServerState;
use crate::store::directory::Member;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::time::Duration;

/// A little longer than a server waits for its own rooms.
const PATIENCE: Duration = Duration::from_millis(2500);

pub(super) struct Others<T> {
    pub(super) replies: Vec<Reply<T>>,
}

impl<T: DeserializeOwned> Others<T> {
    pub(super) async fn ask(route: &str, question: &(impl Serialize + Sync), state: &ServerState) -> Self {
        match &state.cluster {
            Some(cluster) => Self { replies: cluster.peers.ask_all(route, question, PATIENCE).await },
            None => Self { replies: Vec::new() },
        }
    }

    pub(super) fn answers(&self) -> impl Iterator<Item = (&Member, &T)> {
        self.replies.iter().filter_map(|reply| Some((&reply.from, reply.answer.as_ref()?)))
    }

    pub(super) fn into_answers(self) -> impl Iterator<Item = T> {
        self.replies.into_iter().filter_map(|reply| reply.answer)
    }

    /// A report of what was done, which is a failure if some server did not answer.
    pub(super) fn all_done(&self, report: String) -> Done {
        match self.silent() {
            None => Ok(report),
            Some(silent) => Err(AdminError::Incomplete(format!("{report}, but {silent}"))),
        }
    }

    /// Which servers did not answer, in words.
    pub(super) fn silent(&self) -> Option<String> {
        let silent = self.replies.iter().filter(|reply| reply.answer.is_none());
        let names: Vec<_> = silent.map(|reply| format!("server {}", reply.from.id.0)).collect();
        (!names.is_empty()).then(|| format!("{} did not answer", names.join(" and ")))
    }
}

impl Others<bool> {
    /// Fails, with the words `otherwise`, unless one of them said yes.
    pub(super) fn found(&self, otherwise: String) -> Result<(), AdminError> {
        if self.answers().any(|(_, &has_it)| has_it) {
            Ok(())
        } else {
            Err(AdminError::not_found(otherwise, self.silent()))
        }
    }
}
