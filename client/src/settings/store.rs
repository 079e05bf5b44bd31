//! Keeping the settings in step with their saved copy, which other windows or tabs change too.

use super::{Settings, hex};
use crate::platform::Platform;

pub(crate) struct SettingsStore {
    /// The settings when they last agreed with the saved copy. What differs from these was changed here.
    base: Settings,
    /// The settings at the last attempt to save them, so that a failure is reported once.
    attempted: Settings,
    /// Why the saved copy could not be read at the start. It is then left alone.
    fault: Option<String>,
}

impl SettingsStore {
    /// Returns the store and the settings to begin with, which are the defaults if none can be read.
    pub(crate) fn open(platform: &mut dyn Platform) -> (Self, Settings) {
        let (base, fault) = match read(platform) {
            Ok(saved) => (saved.unwrap_or_default(), None),
            Err(cause) => (Settings::default(), Some(cause)),
        };
        let mut settings = base.clone();
        if settings.secret.is_empty() {
            settings.secret = hex(&platform.random());
        }
        (Self { attempted: base.clone(), base, fault }, settings)
    }

    pub(crate) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub(crate) fn has_unsaved_change(&self, settings: &Settings) -> bool {
        self.fault.is_none() && *settings != self.attempted
    }

    /// Saves what has changed here, and takes in what has changed elsewhere. It fails only if a change is lost.
    pub(crate) fn sync(
        &mut self,
        settings: &mut Settings,
        platform: &mut dyn Platform,
    ) -> Result<(), String> {
        if self.fault.is_some() {
            return Ok(());
        }
        let is_new = self.has_unsaved_change(settings);
        let outcome = self.merge_and_save(settings, platform);
        self.attempted = settings.clone();
        if is_new { outcome } else { Ok(()) }
    }

    fn merge_and_save(&mut self, settings: &mut Settings, platform: &mut dyn Platform) -> Result<(), String> {
        let saved = read(platform)?;
        let merged = merge(&self.base, settings, saved.as_ref().unwrap_or(&self.base));
        if *settings != self.base && saved.as_ref() != Some(&merged) {
            platform.save_settings(&merged.to_text()).map_err(|error| error.to_string())?;
        }
        // This window does not follow another into full screen.
        *settings = Settings { fullscreen: settings.fullscreen, ..merged };
        self.base = settings.clone();
        Ok(())
    }
}

fn read(platform: &dyn Platform) -> Result<Option<Settings>, String> {
    let Some(text) = platform.load_settings().map_err(|error| error.to_string())? else { return Ok(None) };
    Settings::parse(&text).map(Some).map_err(|error| error.to_string())
}

/// Our value if we have changed it, and otherwise theirs.
fn newer<T: PartialEq + Clone>(base: &T, ours: &T, theirs: &T) -> T {
    if ours != base { ours.clone() } else { theirs.clone() }
}

/// Joins two versions of the settings that both began as `base`.
fn merge(base: &Settings, ours: &Settings, theirs: &Settings) -> Settings {
    let mut merged = Settings {
        version: ours.version,
        // Scores may already be kept under a saved secret, so it is never replaced.
        secret: if theirs.secret.is_empty() { ours.secret.clone() } else { theirs.secret.clone() },
        names: std::array::from_fn(|player| {
            newer(&base.names[player], &ours.names[player], &theirs.names[player])
        }),
        language: newer(&base.language, &ours.language, &theirs.language),
        look: newer(&base.look, &ours.look, &theirs.look),
        volume: newer(&base.volume, &ours.volume, &theirs.volume),
        muted: newer(&base.muted, &ours.muted, &theirs.muted),
        reduced_motion: newer(&base.reduced_motion, &ours.reduced_motion, &theirs.reduced_motion),
        fullscreen: newer(&base.fullscreen, &ours.fullscreen, &theirs.fullscreen),
        whole_board: newer(&base.whole_board, &ours.whole_board, &theirs.whole_board),
        touch: newer(&base.touch, &ours.touch, &theirs.touch),
        outfit: newer(&base.outfit, &ours.outfit, &theirs.outfit),
        keys: newer(&base.keys, &ours.keys, &theirs.keys),
        key_caps: newer(&base.key_caps, &ours.key_caps, &theirs.key_caps),
        recent: theirs.recent.clone(),
        solo: newer(&base.solo, &ours.solo, &theirs.solo),
        best_lengths: theirs.best_lengths.clone(),
        last_card: newer(&base.last_card, &ours.last_card, &theirs.last_card),
        journey: theirs.journey.clone(),
        taught: &ours.taught | &theirs.taught,
        linked: theirs.linked.clone(),
    };
    for server in base.linked.keys().chain(ours.linked.keys()) {
        match ours.linked.get(server) {
            key if key == base.linked.get(server) => None,
            Some(key) => merged.linked.insert(server.clone(), key.clone()),
            None => merged.linked.remove(server),
        };
    }
    merged.journey.absorb(&ours.journey.figures());
    if ours.recent != base.recent {
        for server in ours.recent.iter().rev() {
            if !base.recent.contains(server) || ours.recent.first() == Some(server) {
                merged.remember(server.clone());
            }
        }
    }
    for (mode, &length) in &ours.best_lengths {
        if base.best_lengths.get(mode) != Some(&length) {
            merged.note_length(mode, length);
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::headless::Headless;
    use snake_protocol::rules::Look;
    use std::rc::Rc;

    struct Window {
        platform: Headless,
        store: SettingsStore,
        settings: Settings,
    }

    impl Window {
        fn change(&mut self, change: impl FnOnce(&mut Settings)) {
            change(&mut self.settings);
            self.store.sync(&mut self.settings, &mut self.platform).unwrap();
        }
    }

    #[test]
    fn two_windows_keep_each_others_changes_and_agree_on_one_secret() {
        let disk = Rc::default();
        let [mut first, mut second] = [(); 2].map(|()| {
            let mut platform = Headless::new(Rc::clone(&disk));
            let (store, settings) = SettingsStore::open(&mut platform);
            Window { platform, store, settings }
        });
        first.change(|settings| {
            settings.names[0] = "Ana".into();
            settings.fullscreen = true;
            settings.remember("one".into());
            settings.linked.insert("one".into(), "a key".into());
            settings.note_length("endless", 30);
            settings.journey.note("journey-fenced-in", 9);
        });
        second.change(|settings| {
            settings.names[1] = "Ben".into();
            settings.look = Some(Look::Oled);
            settings.remember("two".into());
            settings.linked.insert("two".into(), "another".into());
            settings.note_length("endless", 20);
            settings.journey.absorb(&[("journey-fenced-in".into(), 4), ("journey-orchard".into(), 300)]);
        });
        second.change(|settings| settings.volume = 10);
        first.change(|_| {});

        let saved = read(&first.platform).unwrap().unwrap();
        assert_eq!(saved.names[..2], ["Ana", "Ben"]);
        assert_eq!((saved.look, saved.volume, saved.fullscreen), (Some(Look::Oled), 10, true));
        assert_eq!(Vec::from_iter(saved.linked.keys()), ["one", "two"]);
        assert_eq!(saved.recent, ["two", "one"]);
        assert_eq!(saved.best_length("endless"), 30);
        assert_eq!(
            ["journey-fenced-in", "journey-orchard"].map(|stage| saved.journey.best(stage)),
            [Some(9), Some(300)]
        );
        assert!(first.settings == saved);
        assert!(second.settings == Settings { fullscreen: false, ..saved });
    }
}
