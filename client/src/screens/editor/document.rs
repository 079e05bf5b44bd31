//! The map that is open in the editor: its sketch, its file, and the draft that keeps unsaved work safe.

use crate::context::Context;
use crate::lang::t;
use crate::library::{Library, Section, safe_name};
use crate::settings::hex;
use crate::sketch::{History, Sketch, Survey, Tile};
use sha2::{Digest, Sha256};
use snake_protocol::time::Moment;
use snake_protocol::wire::{FileKind, OWN_PREFIX, SharedFile};
use std::io;
use std::time::Duration;

/// A held key changes the sketch many times a second, and the draft is not written more often than this.
const DRAFT_INTERVAL: Duration = Duration::from_millis(250);
const RETRY_INTERVAL: Duration = Duration::from_secs(3);
/// A draft of a saved map begins with this comment, and the SHA-256 of the file as it was when the work began.
const ORIGIN_MARK: &str = "; draft of ";

pub(in crate::screens) struct Document {
    name: String,
    pub(super) history: History,
    /// The survey, with the sketch that it is of.
    surveyed: (Sketch, Survey),
    /// What the map's file holds, if there is one.
    saved: Option<Sketch>,
    /// What would be opened after a crash.
    stored: Sketch,
    next_draft: Moment,
    /// Whether the latest draft could not be written.
    is_failing: bool,
    /// The [`origin_line`] of the file that this work began from.
    origin: Option<String>,
    /// The mode in which to try the map, if the player has chosen one.
    pub(super) chosen_mode: Option<&'static str>,
}

fn origin_line(file: &str) -> String {
    format!("{ORIGIN_MARK}{}", hex(&Sha256::digest(file)))
}

impl Document {
    /// A map that is stored nowhere until it is changed or saved.
    pub(in crate::screens) fn new(name: String, sketch: Sketch) -> Self {
        Self {
            name,
            surveyed: (sketch.clone(), Survey::of(&sketch)),
            saved: None,
            stored: sketch.clone(),
            history: History::new(sketch),
            next_draft: Moment::START,
            is_failing: false,
            origin: None,
            chosen_mode: None,
        }
    }

    /// Opens a map as it was last left, saved or not.
    pub(in crate::screens) fn open(name: &str, library: &Library) -> io::Result<Self> {
        let parse = |text: &str| Sketch::parse(text).map_err(io::Error::other);
        let file = library.read(Section::Maps, name);
        let saved = file.as_ref().ok().and_then(|text| parse(text).ok());
        let (origin, sketch) = if library.has(Section::Drafts, name) {
            let draft = library.read(Section::Drafts, name)?;
            match draft.split_once('\n').filter(|(first, _)| first.starts_with(ORIGIN_MARK)) {
                Some((origin, drawing)) => (Some(origin.trim().to_owned()), parse(drawing)?),
                None => (None, parse(&draft)?),
            }
        } else {
            let text = file?;
            (Some(origin_line(&text)), parse(&text)?)
        };
        Ok(Self { saved, origin, ..Self::new(name.to_owned(), sketch) })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn sketch(&self) -> &Sketch {
        &self.history.present
    }

    pub(super) fn survey(&self) -> &Survey {
        &self.surveyed.1
    }

    /// The mode in which the map is tried. Only a mode without respawning uses the starts, and it needs two of them.
    pub(super) fn trial_mode(&self) -> &'static str {
        let starts = self.sketch().tiles().filter(|(_, tile)| matches!(tile, Tile::Start(_))).count();
        self.chosen_mode.unwrap_or(if starts < 2 { "arena" } else { "survival" })
    }

    pub(super) fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(self.sketch())
    }

    pub(super) fn can_revert(&self) -> bool {
        self.saved.is_some() && !self.is_saved()
    }

    pub(super) fn file(&self) -> SharedFile {
        SharedFile { kind: FileKind::Map, name: self.name.clone(), text: self.sketch().text() }
    }

    /// Brings the survey up to date with the sketch.
    pub(super) fn resurvey(&mut self) {
        if self.surveyed.0 != self.history.present {
            self.surveyed = (self.sketch().clone(), Survey::of(self.sketch()));
        }
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        if cx.now >= self.next_draft {
            self.keep_draft(cx);
        }
    }

    /// Stores any change at once, and says whether all is safe. The player is told when that begins to fail.
    pub(super) fn keep_draft(&mut self, cx: &mut Context) -> bool {
        if self.stored == self.history.present {
            return true;
        }
        let written = self.write_draft(&self.name, &mut cx.library());
        match &written {
            Ok(()) => self.stored = self.sketch().clone(),
            Err(_) if self.is_failing => {}
            Err(error) => cx.notify(t!(cx, "draft-not-kept", cause = error.to_string())),
        }
        self.is_failing = written.is_err();
        self.next_draft = cx.now + if self.is_failing { RETRY_INTERVAL } else { DRAFT_INTERVAL };
        !self.is_failing
    }

    fn write_draft(&self, name: &str, library: &mut Library) -> io::Result<()> {
        match &self.origin {
            _ if self.is_saved() => library.remove(Section::Drafts, name),
            Some(origin) => {
                library.write(Section::Drafts, name, &format!("{origin}\n{}", self.sketch().text()))
            }
            None => library.write(Section::Drafts, name, &self.sketch().text()),
        }
    }

    /// Writes the map's file. If another window or a text editor has changed that, their version is kept beside it.
    pub(super) fn save(&mut self, cx: &mut Context) -> io::Result<()> {
        let mut library = cx.library();
        let text = self.sketch().text();
        if library.has(Section::Maps, &self.name) {
            let theirs = library.read(Section::Maps, &self.name)?;
            if theirs != text && self.origin != Some(origin_line(&theirs)) {
                let name = library.free_name(Section::Maps, &self.name);
                library.write(Section::Maps, &name, &theirs)?;
                cx.notify(t!(cx, "file-set-aside", name = name));
            }
        }
        library.write(Section::Maps, &self.name, &text)?;
        self.origin = Some(origin_line(&text));
        self.saved = Some(self.sketch().clone());
        self.stored = self.sketch().clone();
        library.remove(Section::Drafts, &self.name)
    }

    /// Goes back to what was saved. That can be undone.
    pub(super) fn revert(&mut self) {
        if let Some(saved) = &self.saved {
            self.history.present = saved.clone();
            self.history.settle();
        }
    }

    /// Takes the name that was typed, or one like it that is free. The old files go only once the new ones are there.
    pub(super) fn rename(&mut self, typed: &str, cx: &mut Context) -> io::Result<()> {
        if typed == self.name || safe_name(typed).is_none_or(|name| name == self.name) {
            return Ok(());
        }
        let mut library = cx.library();
        let name = library.free_name(Section::Maps, typed);
        if library.has(Section::Maps, &self.name) {
            library.write(Section::Maps, &name, &library.read(Section::Maps, &self.name)?)?;
        }
        self.write_draft(&name, &mut library)?;
        if self.is_in_custom_game(cx) {
            cx.settings.solo.map = Some(format!("{OWN_PREFIX}{name}"));
        }
        let removed = self.delete(cx);
        self.name = name;
        removed
    }

    fn is_in_custom_game(&self, cx: &Context) -> bool {
        self.file().is_named_in(&cx.settings.solo)
    }

    pub(super) fn delete(&mut self, cx: &mut Context) -> io::Result<()> {
        self.stored = self.sketch().clone();
        if self.is_in_custom_game(cx) {
            cx.settings.solo.map = None;
        }
        cx.library().remove(Section::Maps, &self.name)?;
        cx.library().remove(Section::Drafts, &self.name)
    }
}
