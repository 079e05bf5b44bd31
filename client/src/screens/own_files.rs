//! The list of the player's own maps and rules, and the ways to add to it.

use super::editor::{Document, Editor, draw_preview};
use super::importing::{edit, go_or_explain, open_file, open_pasted};
use super::own_rules::OwnRules;
use super::{Demo, Go, Screen};
use crate::context::{Context, Device};
use crate::input::Input;
use crate::lang::t;
use crate::library::Section;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle_or_none};
use crate::paint::Canvas;
use crate::sketch::Sketch;
use snake_protocol::rules::built_in_maps;
use snake_protocol::time::Moment;
use std::time::Duration;

/// The size of a new map, which a phone shows whole with cells that can be told apart.
const NEW_SIZE: (u8, u8) = (24, 18);
/// The folders are read again this often, since files may be put there by hand.
const REFRESH: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq)]
enum Action {
    New,
    Template,
    Pick,
    Paste,
    Map(String),
    Rules(String),
}

/// The library as it was last read.
#[derive(Default)]
struct Listing {
    /// Those that have never been saved come last.
    maps: Vec<String>,
    drafts: Vec<String>,
    rules: Vec<String>,
    place: Option<String>,
    /// The row whose map is on show, and that map if it can be read.
    preview: Option<(Action, Option<Document>)>,
    stale_at: Moment,
}

#[derive(Default)]
pub(super) struct OwnFiles {
    page: Page<Action>,
    /// The built-in map that a new one starts from.
    template: Option<&'static str>,
    listing: Listing,
}

impl Listing {
    fn read(cx: &Context) -> Self {
        let library = cx.library();
        let drafts = library.names(Section::Drafts);
        let mut maps = library.names(Section::Maps);
        maps.extend(drafts.iter().filter(|name| !library.has(Section::Maps, name)).cloned());
        Self {
            maps,
            drafts,
            rules: library.names(Section::Rules),
            place: library.place(),
            preview: None,
            stale_at: cx.now + REFRESH,
        }
    }
}

impl OwnFiles {
    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let listing = &self.listing;
        let template =
            self.template.map_or_else(|| t!(cx, "files-empty-board"), |name| cx.lang.name("map", name));
        let mut rows = vec![
            Row::primary(Action::New, t!(cx, "files-new")),
            Row::choice(Action::Template, t!(cx, "files-template"), template),
        ];
        if !listing.maps.is_empty() {
            rows.push(Row::heading(t!(cx, "files-maps")));
        }
        for name in &listing.maps {
            let detail = if listing.drafts.contains(name) { t!(cx, "files-unsaved") } else { String::new() };
            rows.push(Row::entry(Action::Map(name.clone()), name.clone(), detail));
        }
        if !listing.rules.is_empty() {
            rows.push(Row::heading(t!(cx, "files-rules")));
        }
        rows.extend(listing.rules.iter().map(|name| Row::button(Action::Rules(name.clone()), name.clone())));
        rows.push(Row::heading(t!(cx, "files-add")));
        if let Some(place) = &listing.place {
            rows.push(Row::button(Action::Paste, t!(cx, "files-paste")));
            rows.push(Row::note(t!(cx, "files-place", place = place.as_str())));
        } else {
            // A page may read the clipboard only when the player pastes.
            rows.push(Row::button(Action::Pick, t!(cx, "files-pick")));
            if cx.device == Device::Keyboard {
                rows.push(Row::note(t!(cx, "files-drop")));
            }
        }
        rows
    }

    fn new_document(&self, cx: &Context) -> Document {
        let template = built_in_maps().iter().find(|&&(name, _)| Some(name) == self.template);
        let sketch = template.and_then(|(_, map)| Sketch::parse(&map.text()).ok());
        let name = cx.library().free_name(Section::Maps, &t!(cx, "files-new-name"));
        Document::new(name, sketch.unwrap_or_else(|| Sketch::empty(NEW_SIZE.0, NEW_SIZE.1)))
    }

    fn follow_focus(&mut self, cx: &Context) {
        let mut maps = self.listing.maps.iter().cloned().map(Action::Map);
        let focus = maps.find(|action| self.page.menu.is_on(action)).unwrap_or(Action::New);
        if self.listing.preview.as_ref().is_none_or(|(shown, _)| *shown != focus) {
            let document = match &focus {
                Action::Map(name) => Document::open(name, &cx.library()).ok(),
                _ => Some(self.new_document(cx)),
            };
            self.listing.preview = Some((focus, document));
        }
    }
}

impl Screen for OwnFiles {
    fn state(&self) -> String {
        format!("own-files maps={} rules={}", self.listing.maps.len(), self.listing.rules.len())
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        let next = match (input, self.page.input(&self.rows(cx), input, cx)) {
            (Input::Pasted(text), _) => open_pasted(text, cx),
            (Input::File { name, bytes }, _) => open_file(name, bytes, cx),
            (_, Did::Use(Action::Paste, _)) => open_pasted(&cx.platform.paste().unwrap_or_default(), cx),
            (_, Did::Use(Action::Pick, _)) => {
                cx.platform.pick_file();
                Go::Stay
            }
            (_, Did::Use(Action::New, _)) => Go::to(Editor::new(self.new_document(cx))),
            (_, Did::Use(Action::Template, Use::Step(by))) => {
                let names: Vec<_> = built_in_maps().iter().map(|&(name, _)| name).collect();
                self.template = cycle_or_none(&names, &self.template, by);
                Go::Stay
            }
            (_, Did::Use(Action::Map(name), _)) => go_or_explain(&name, edit(&name, cx), cx),
            (_, Did::Use(Action::Rules(name), _)) => {
                go_or_explain(&name, OwnRules::open(&name, &cx.library()).map(Go::to), cx)
            }
            (_, Did::Back) => Go::Back,
            _ => return Go::Stay,
        };
        self.listing.stale_at = cx.now;
        next
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        if cx.now >= self.listing.stale_at {
            self.listing = Listing::read(cx);
        }
        self.follow_focus(cx);
        let layout = PageLayout::with_picture(canvas);
        if let Some((_, Some(document))) = &self.listing.preview {
            draw_preview(canvas, layout.picture, document, cx);
        }
        self.page.draw(canvas, &t!(cx, "files"), &self.rows(cx), &layout, &cx.theme(), cx);
    }

    fn is_game(&self) -> bool {
        true
    }
}
