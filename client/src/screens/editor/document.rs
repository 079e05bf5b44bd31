//! The map that is open in the editor: its sketch, its file, and the draft that keeps unsaved work safe.

use crate::context::Context;
use crate::lang::t;
use crate::library::{Library, Section, safe_name};
use crate::sketch::{History, Sketch, Survey};
use snake_protocol::time::Moment;
use snake_protocol::wire::{FileKind, OWN_PREFIX, SharedFile};
use std::io;
use std::time::Duration;

/// A held key changes the sketch many times a second, and the draft is not written more often than this.
const DRAFT_INTERVAL: Duration = Duration::from_millis(250);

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
        }
    }

    /// Opens a map as it was last left, saved or not.
    pub(in crate::screens) fn open(name: &str, library: &Library) -> io::Result<Self> {
        let read = |section| Sketch::parse(&library.read(section, name)?).map_err(io::Error::other);
        let latest = if library.has(Section::Drafts, name) { Section::Drafts } else { Section::Maps };
        Ok(Self { saved: read(Section::Maps).ok(), ..Self::new(name.to_owned(), read(latest)?) })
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

    /// Stores any change at once, and tells the player if that fails.
    pub(super) fn keep_draft(&mut self, cx: &mut Context) {
        if self.stored == self.history.present {
            return;
        }
        self.stored = self.sketch().clone();
        self.next_draft = cx.now + DRAFT_INTERVAL;
        if let Err(error) = self.write_draft(&self.name, &mut cx.library()) {
            cx.notify(t!(cx, "draft-not-kept", cause = error.to_string()));
        }
    }

    fn write_draft(&self, name: &str, library: &mut Library) -> io::Result<()> {
        if self.is_saved() {
            library.remove(Section::Drafts, name)
        } else {
            library.write(Section::Drafts, name, &self.sketch().text())
        }
    }

    pub(super) fn save(&mut self, library: &mut Library) -> io::Result<()> {
        library.write(Section::Maps, &self.name, &self.sketch().text())?;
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
        let removed = self.delete(cx);
        self.name = name;
        removed
    }

    pub(super) fn delete(&mut self, cx: &mut Context) -> io::Result<()> {
        self.stored = self.sketch().clone();
        cx.settings.solo.map.take_if(|last| last.strip_prefix(OWN_PREFIX) == Some(&self.name));
        cx.library().remove(Section::Maps, &self.name)?;
        cx.library().remove(Section::Drafts, &self.name)
    }
}
