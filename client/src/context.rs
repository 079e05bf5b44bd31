//! What every screen shares: the platform, the settings, the language, the time and the notices.

use crate::asking::Asking;
use crate::errands::Errands;
use crate::in_place::InPlace;
use crate::lang::{Lang, Language, t};
use crate::notices::Notices;
use crate::paint::{Theme, USUAL_LOOK};
use crate::passwords::Passwords;
use crate::platform::Platform;
use crate::settings::{Settings, SettingsStore};
use crate::sound::Sound;
use crate::tickets::Tickets;
use snake_protocol::rules::Look;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Ask, Hello, Question};
use snake_session::net::{Connection, Invite};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// Solo scores never leave the computer, so they need no secret and outlive the settings.
const SOLO_KEY: &str = "the player at this computer";

/// A server, and what the player needs to be known there.
#[derive(Clone, PartialEq)]
pub(crate) struct Account {
    pub invite: Invite,
    pub key: String,
}

impl Account {
    /// Whether its records are kept on this device, where nobody else sees them.
    pub(crate) fn is_on_device(&self) -> bool {
        self.key == SOLO_KEY || self.invite == InPlace::address()
    }
}

/// The device that was used last, which hints are worded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Touch,
    Pad,
}

struct LoadedSound {
    samples: Arc<[f32]>,
    /// When it may next start.
    free_at: Moment,
}

pub(crate) struct Context {
    pub platform: Box<dyn Platform>,
    pub settings: Settings,
    pub lang: Lang,
    /// The time of this frame or input.
    pub now: Moment,
    /// Whether nothing has happened for so long that what only decorates stands still.
    pub is_resting: bool,
    pub device: Device,
    /// Whether Shift was held with the latest key.
    pub shift: bool,
    /// How many people share this computer.
    pub players: usize,
    /// Names from the command line, which are not saved.
    pub given_names: Vec<String>,
    pub passwords: Passwords,
    pub notices: Notices,
    store: SettingsStore,
    pub tickets: Tickets,
    pub errands: Errands,
    sounds: BTreeMap<Sound, LoadedSound>,
}

impl Context {
    pub(crate) fn new(mut platform: Box<dyn Platform>) -> Self {
        let (store, settings) = SettingsStore::open(&mut *platform);
        let mut cx = Self {
            now: platform.now(),
            device: if platform.is_touch() { Device::Touch } else { Device::Keyboard },
            passwords: Passwords::load(platform.folders()),
            platform,
            settings,
            is_resting: false,
            shift: false,
            lang: Lang::new(Language::English),
            players: 1,
            given_names: Vec::new(),
            notices: Notices::default(),
            store,
            tickets: Tickets::default(),
            errands: Errands::default(),
            sounds: BTreeMap::new(),
        };
        cx.load_language();
        if let Some(fault) = cx.settings_fault() {
            cx.notify(fault);
        }
        cx.save_settings();
        cx
    }

    pub(crate) fn load_language(&mut self) {
        self.lang =
            Lang::new(self.settings.language.unwrap_or_else(|| Language::of_locale(&self.platform.locale())));
    }

    /// Why the saved settings could not be read. While there is a reason, they are left alone.
    pub(crate) fn settings_fault(&self) -> Option<String> {
        let cause = self.store.fault()?;
        Some(t!(self, "settings-damaged", place = self.platform.settings_place(), cause = cause))
    }

    /// Saves the settings if they have changed. The app does this in every frame.
    pub(crate) fn save_settings(&mut self) {
        if self.store.has_unsaved_change(&self.settings) {
            self.sync_settings();
        }
    }

    /// Merges the settings with what other windows have saved, and tells the player if a change is lost.
    pub(crate) fn sync_settings(&mut self) {
        let language = self.settings.language;
        if let Err(cause) = self.store.sync(&mut self.settings, &mut *self.platform) {
            self.notify(t!(self, "settings-not-saved", cause = cause));
        }
        if self.settings.language != language {
            self.load_language();
        }
    }

    /// The time for things that pulse, kept small enough for an `f32`.
    pub(crate) fn pulse(&self) -> f32 {
        if self.settings.reduced_motion || self.is_resting {
            0.0
        } else {
            (self.now.since(Moment::START).as_secs_f64() % 3600.0) as f32
        }
    }

    /// The look of menus.
    pub(crate) fn theme(&self) -> Theme {
        self.theme_for(USUAL_LOOK)
    }

    /// A mode's look, unless the player has chosen one for everything.
    pub(crate) fn theme_for(&self, look: Look) -> Theme {
        Theme::of(self.settings.look.unwrap_or(look))
    }

    pub(crate) fn play(&mut self, sound: Sound) {
        if self.settings.muted {
            return;
        }
        let LoadedSound { samples, free_at } = self
            .sounds
            .entry(sound)
            .or_insert_with(|| LoadedSound { samples: sound.samples(), free_at: Moment::START });
        // Copies that start together only add up to a louder one.
        if self.now >= *free_at {
            *free_at = self.now + Duration::from_millis(30);
            self.platform.play(samples, (f32::from(self.settings.volume.min(100)) / 100.0).powi(2));
        }
    }

    pub(crate) fn vibrate(&mut self, length: Duration) {
        if self.settings.touch.vibrates && self.device == Device::Touch {
            self.platform.vibrate(length);
        }
    }

    pub(crate) fn notify(&mut self, text: String) {
        self.platform.trace(&format!("notice {text:?}"));
        self.platform.announce(&text);
        self.notices.push(text, self.now);
    }

    /// The name that local player number `player` has been given, which may be empty.
    pub(crate) fn typed_name(&self, player: usize) -> &str {
        self.given_names.get(player).unwrap_or(&self.settings.names[player])
    }

    pub(crate) fn set_name(&mut self, player: usize, name: String) {
        if let Some(given) = self.given_names.get_mut(player) {
            given.clone_from(&name);
        }
        self.settings.names[player] = name;
    }

    /// What local player number `player` is called until they have a name.
    pub(crate) fn default_name(&self, player: usize) -> String {
        t!(self, "player-number", number = player + 1)
    }

    /// A name for each person at this computer.
    pub(crate) fn names(&self) -> Vec<String> {
        let name = |player| match self.typed_name(player).trim() {
            "" => self.default_name(player),
            name => name.to_owned(),
        };
        (0..self.players).map(name).collect()
    }

    pub(crate) fn account(&self, invite: Invite) -> Account {
        Account { key: self.settings.key_for(&invite.server()), invite }
    }

    /// The player's accounts on the servers that they have played on, the latest first.
    pub(crate) fn recent_accounts(&self) -> Vec<Account> {
        let servers = self.settings.recent.iter().filter_map(|server| server.parse().ok());
        servers.map(|server| self.account(server)).collect()
    }

    /// The player's key on a server that they host. Its port may differ each time, so the address plays no part.
    pub(crate) fn hosting_key(&self) -> String {
        self.settings.key_for("hosted here")
    }

    /// Where solo games are played, and the player's own records kept. If there is nowhere, the player is told.
    pub(crate) fn home(&mut self) -> Option<Account> {
        if let Err(error) = self.platform.gather_hosted_records(&self.hosting_key(), SOLO_KEY) {
            self.notify(t!(self, "hosted-records-unread", cause = error.to_string()));
        }
        match self.platform.home() {
            Ok(invite) if self.platform.is_browser() => Some(self.account(invite.to_room(None))),
            Ok(invite) => Some(Account { invite, key: SOLO_KEY.into() }),
            Err(error) => {
                self.notify(t!(self, "server-failed", cause = error.to_string()));
                None
            }
        }
    }

    pub(crate) fn connect(&self, invite: &Invite, hello: Hello) -> Connection {
        let password = self.passwords.get(invite);
        Connection::new(self.platform.dial(), invite, Hello { password, ..hello })
    }

    pub(crate) fn ask(&self, account: &Account, question: Question) -> Asking {
        let key = Some(account.key.clone());
        let password = self.passwords.get(&account.invite);
        Asking::new(self.platform.dial(), &account.invite, Ask { question, key, password })
    }
}
