//! What the server offers from its data folder, which can change while it runs: modes, maps, the words that
//! names may not hold, and the rotation of quick play.

mod lists;

use crate::config::Config;
use parking_lot::Mutex;
use snake_protocol::wire::{Goodbye, RoomCode, Setup};
use snake_room::{BotPool, Limits, Origin, Room};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// The data folder, as it was read at one time.
pub(crate) struct Contents {
    pub(crate) limits: Limits,
    /// What quick play goes through. It is never empty.
    pub(crate) rotation: Vec<Setup>,
    /// What was left out, each with its file and cause.
    pub(crate) faults: Vec<String>,
}

impl Contents {
    /// Reads the data folder. It fails only if nothing is left that quick play could use.
    /// If the word list cannot be read, that of `earlier` stays, so that a slip lets no name through.
    pub(crate) fn read(config: &Config, earlier: Option<&Limits>) -> Result<Self, Goodbye> {
        let mut config = config.clone();
        let mut faults: Vec<_> =
            config.catalog.load_folder(&config.data).iter().map(ToString::to_string).collect();
        let mut limits = config.room_limits();
        let words = lists::blocked_words(&config.data, &mut faults);
        limits.blocked_words = words.or_else(|| Some(earlier?.blocked_words.clone())).unwrap_or_default();

        let playable = Arc::new(limits.clone());
        let try_out = |setup: &Setup| {
            let origin = Origin::QuickPlay(setup.clone());
            Room::new(RoomCode::from_number(0), origin, playable.clone(), BotPool::new(0), 0).map(drop)
        };
        let mut rotation = lists::rotation(&config.data, try_out, &mut faults);
        if rotation.is_empty() {
            try_out(&config.quick_setup())?;
            rotation.push(config.quick_setup());
        }
        Ok(Self { limits, rotation, faults })
    }

    /// One line that says how much of each kind there is.
    pub(crate) fn summary(&self) -> String {
        let rotation: Vec<_> = self.rotation.iter().map(title).collect();
        format!(
            "modes: {}; maps: {}; blocked words: {}; quick play: {}",
            self.limits.catalog.mode_names().len(),
            self.limits.catalog.map_names().len(),
            self.limits.blocked_words.count(),
            rotation.join(", ")
        )
    }

    pub(crate) fn log(&self) {
        for fault in &self.faults {
            tracing::warn!("skipping {fault}");
        }
        let catalog = &self.limits.catalog;
        tracing::info!(modes = ?catalog.mode_names(), maps = ?catalog.map_names(), "on offer");
    }
}

/// A mode and its map, in words.
pub(crate) fn title(setup: &Setup) -> String {
    match &setup.map {
        Some(map) => format!("{} on {map}", setup.mode),
        None => setup.mode.clone(),
    }
}

struct Current {
    limits: Arc<Limits>,
    rotation: Vec<Setup>,
    quick_play: Setup,
}

impl Current {
    fn new(mut limits: Limits, rotation: Vec<Setup>, turn: usize) -> Self {
        let quick_play = rotation[turn % rotation.len()].clone();
        limits.quick_play = Some(quick_play.clone());
        Self { limits: Arc::new(limits), rotation, quick_play }
    }
}

/// What is on offer now.
pub(crate) struct Offer {
    current: Mutex<Current>,
    /// How long each entry of the rotation lasts.
    period: Duration,
}

impl Offer {
    pub(crate) fn new(contents: Contents, period: Duration, now: SystemTime) -> Self {
        Self {
            current: Mutex::new(Current::new(contents.limits, contents.rotation, turn(now, period))),
            period,
        }
    }

    pub(crate) fn limits(&self) -> Arc<Limits> {
        self.current.lock().limits.clone()
    }

    /// What a new quick play room plays.
    pub(crate) fn quick_play(&self) -> Setup {
        self.current.lock().quick_play.clone()
    }

    pub(crate) fn replace(&self, contents: Contents, now: SystemTime) {
        *self.current.lock() = Current::new(contents.limits, contents.rotation, turn(now, self.period));
    }

    /// Moves on to the entry whose turn it is, and returns whether that changed anything.
    pub(crate) fn rotate(&self, now: SystemTime) -> bool {
        let turn = turn(now, self.period);
        let mut current = self.current.lock();
        if current.rotation[turn % current.rotation.len()] == current.quick_play {
            return false;
        }
        *current = Current::new(Limits::clone(&current.limits), current.rotation.clone(), turn);
        true
    }
}

/// Turns go by the time of day, so that a restart does not begin the rotation again.
fn turn(now: SystemTime, period: Duration) -> usize {
    let elapsed = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    (elapsed.as_secs() / period.as_secs()) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: &str, text: &[u8], earlier: Option<&Limits>) -> Contents {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(file), text).unwrap();
        Contents::read(&Config { data: folder.path().into(), ..Config::default() }, earlier).unwrap()
    }

    #[test]
    fn a_line_of_the_rotation_may_be_written_as_in_a_cups_list() {
        let contents = read("rotation.txt", b"survival / pillars", None);
        let offer = Offer::new(contents, Duration::from_secs(60), SystemTime::UNIX_EPOCH);
        assert_eq!(title(&offer.quick_play()), "survival on pillars");
    }

    #[test]
    fn the_rotation_goes_round_by_the_clock_and_leaves_out_what_cannot_be_played() {
        let text = "\u{feff}# Evenings\r\nArena\r\n\r\nchess\r\n\"survival\";\"pillars\" # tight\r\n";
        let contents = read("rotation.txt", text.as_bytes(), None);
        assert!(
            matches!(&contents.faults[..], [fault] if fault.contains("rotation.txt, line 4: there is no mode"))
        );

        let minute = Duration::from_secs(60);
        let offer = Offer::new(contents, minute, SystemTime::UNIX_EPOCH);
        assert!(!offer.rotate(SystemTime::UNIX_EPOCH + minute / 2));
        for (minutes, expected) in [(1, "survival on pillars"), (2, "arena")] {
            assert!(offer.rotate(SystemTime::UNIX_EPOCH + minutes * minute));
            assert_eq!(title(&offer.quick_play()), expected);
            assert_eq!(offer.limits().quick_play, Some(offer.quick_play()));
        }
    }

    #[test]
    fn a_word_list_may_be_written_in_lines_or_with_commas_and_outlives_a_file_that_cannot_be_read() {
        let first = read("blocked-words.txt", b"# rude\nidiot, \"=ass\"\rfool;;\n***\n", None);
        assert_eq!(first.limits.blocked_words.count(), 3);
        assert!(
            first.limits.blocked_words.blocks("Ass") && !first.limits.blocked_words.blocks("Cassie rude")
        );
        assert!(matches!(&first.faults[..], [fault] if fault.contains("line 4")));

        let second = read("blocked-words.txt", b"cabr\xe3o", Some(&first.limits));
        assert!(second.faults[0].contains("UTF-8") && second.limits.blocked_words.blocks("idiot"));
    }
}
