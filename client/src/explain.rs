//! Failures and refusals, in the player's language.

use crate::context::Context;
use crate::lang::t;
use snake_protocol::wire::Goodbye;
use snake_session::Failure;
use snake_session::net::Invite;

impl Context {
    /// Why there is no connection, in the player's language.
    pub(crate) fn explain(&self, failure: &Failure) -> String {
        match failure {
            Failure::NameNotFound => t!(self, "failed-name"),
            Failure::NothingListening => t!(self, "failed-listening"),
            Failure::NoAnswer => t!(self, "failed-answer"),
            Failure::NotSnake => t!(self, "failed-not-snake"),
            Failure::Proxy => t!(self, "failed-proxy"),
            Failure::OtherVersion(version) => t!(self, "failed-version", version = version.as_str()),
            Failure::Insecure(cause) => t!(self, "failed-insecure", cause = cause.as_str()),
            Failure::Garbled(cause) => t!(self, "failed-garbled", cause = cause.as_str()),
            Failure::Lost => t!(self, "failed-lost"),
            Failure::Refused(why) => self.explain_refusal(why),
            other => other.to_string(),
        }
    }

    /// The same, with the other way to read a bare domain if nothing was there.
    pub(crate) fn explain_at(&self, failure: &Failure, server: &Invite) -> String {
        let cause = self.explain(failure);
        let is_absent = matches!(failure, Failure::NothingListening | Failure::NoAnswer);
        match server.with_tls().filter(|_| is_absent) {
            Some(secure) => t!(self, "failed-try-tls", cause = cause, address = secure.server()),
            None => cause,
        }
    }

    /// A reason from a later version has no translation, but comes with its own words.
    pub(crate) fn explain_refusal(&self, why: &Goodbye) -> String {
        let detail: String = why.detail.chars().take(300).collect();
        let arguments = [("detail", detail.as_str())].into_iter().collect();
        self.lang
            .find(&format!("refused-{}", why.reason.name()), &arguments)
            .unwrap_or_else(|| detail.clone())
    }
}
