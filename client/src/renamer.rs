//! Tells the servers that the player has played on when their name changes, so that their scores follow.

use crate::context::Context;
use snake_protocol::time::Moment;
use snake_protocol::wire::Question;
use std::time::Duration;

/// A name is passed on once it has stayed the same for this long, and not after every letter.
const TYPING_PAUSE: Duration = Duration::from_millis(1200);

/// Watches names as they are typed, and says when new ones have settled.
pub(crate) struct NameWatch {
    latest: Vec<String>,
    /// When they last changed, until they have been reported.
    changed_at: Option<Moment>,
}

impl NameWatch {
    pub(crate) fn new(names: Vec<String>) -> Self {
        Self { latest: names, changed_at: None }
    }

    /// Takes the names as they are now, and returns them once after each change.
    pub(crate) fn settled(&mut self, names: Vec<String>, now: Moment) -> Option<Vec<String>> {
        if names != self.latest {
            self.latest = names;
            self.changed_at = Some(now);
        }
        if now < self.changed_at? + TYPING_PAUSE {
            return None;
        }
        self.changed_at = None;
        Some(self.latest.clone())
    }
}

/// Keeps the leaderboards' names the same as the saved ones.
pub(crate) struct Renamer(NameWatch);

impl Renamer {
    pub(crate) fn new(cx: &Context) -> Self {
        Self(NameWatch::new(cx.settings.names.to_vec()))
    }

    pub(crate) fn update(&mut self, cx: &mut Context) {
        let Some(mut names) = self.0.settled(cx.settings.names.to_vec(), cx.now) else { return };
        for (player, name) in names.iter_mut().enumerate() {
            if name.trim().is_empty() {
                *name = cx.default_name(player);
            }
        }
        let mut accounts = cx.recent_accounts();
        if let Some(home) = cx.home()
            && !accounts.contains(&home)
        {
            accounts.push(home);
        }
        for account in accounts {
            let query = cx.ask(&account, Question::Rename(names.clone()));
            cx.errands.tell(query);
        }
    }
}
