//! The room's uploaded map and rules, of which the player may keep a copy.

use crate::context::Context;
use crate::lang::t;
use crate::library::Section;
use crate::menu::Row;
use snake_protocol::wire::{FileKind, SharedFile};
use snake_session::Session;

#[derive(Default)]
pub(super) struct Keepsakes {
    /// The room's files when the library was last searched for them.
    seen: Vec<SharedFile>,
    /// Those that it lacked.
    new: Vec<SharedFile>,
}

impl Keepsakes {
    pub(super) fn update(&mut self, session: &Session, cx: &Context) {
        if self.seen != session.party().files {
            self.seen.clone_from(&session.party().files);
            self.new.clone_from(&self.seen);
            self.new.retain(|file| cx.library().name_of_text(Section::of(file.kind), &file.text).is_none());
        }
    }

    /// A button for each new file that the room is playing.
    pub(super) fn rows(&self, session: &Session, cx: &Context) -> Vec<Row<FileKind>> {
        let played = self.new.iter().filter(|file| file.is_named_in(&session.roster().setup));
        let row = |file: &SharedFile| match file.kind {
            FileKind::Rules => Row::button(file.kind, t!(cx, "file-keep-rules")),
            _ => Row::button(file.kind, t!(cx, "file-keep-map")),
        };
        played.map(row).collect()
    }

    pub(super) fn keep(&mut self, kind: FileKind, cx: &mut Context) {
        let Some(file) = self.new.iter().find(|file| file.kind == kind) else { return };
        let kept = if kind == FileKind::Rules {
            cx.library().keep_rules(file, self.seen.iter().find(|other| other.kind == FileKind::Map))
        } else {
            cx.library().keep(Section::Maps, &file.name, &file.text)
        };
        match kept {
            Ok(name) => {
                self.new.retain(|file| file.kind != kind);
                cx.notify(t!(cx, "file-kept", name = name));
            }
            Err(error) => cx.notify(t!(cx, "file-not-saved", cause = error.to_string())),
        }
    }
}
