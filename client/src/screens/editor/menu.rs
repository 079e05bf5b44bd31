//! The editor's page of everything that has no button: the map's name and size, and ways to pass it on.

use super::command::Command;
use super::document::Document;
use super::picture::draw_preview;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::library::LONGEST_FILE_NAME;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::Canvas;
use crate::sketch::{Brush, Mirror};
use snake_protocol::rules::{Clock, MAX_SIDE, built_in_modes};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Do(Command),
    Name,
    Width,
    Height,
    Mirror,
    Mode,
}

/// What the page shows and changes.
pub(super) struct Workbench<'a> {
    pub document: &'a mut Document,
    pub brush: &'a mut Brush,
}

pub(super) struct EditorMenu {
    page: Page<Action>,
    /// The name as it has been typed so far.
    pub name: String,
    /// Whether Delete was the last thing pressed, so that the next press of it is meant.
    is_deleting: bool,
}

pub(super) fn mirror_name(mirror: Mirror, cx: &Context) -> String {
    match mirror {
        Mirror::Off => t!(cx, "off"),
        Mirror::LeftRight => t!(cx, "mirror-left-right"),
        Mirror::TopBottom => t!(cx, "mirror-top-bottom"),
        Mirror::FourWays => t!(cx, "mirror-four-ways"),
        Mirror::HalfTurn => t!(cx, "mirror-half-turn"),
    }
}

impl EditorMenu {
    pub(super) fn new(document: &Document) -> Self {
        Self { page: Page::default(), name: document.name().to_owned(), is_deleting: false }
    }

    pub(super) fn input(&mut self, input: &Input, bench: Workbench, cx: &mut Context) -> Option<Command> {
        let (action, used) = match self.page.input(&self.rows(&bench, cx), input, cx) {
            Did::Use(action, used) => (action, used),
            Did::Back => return Some(Command::CloseMenu),
            Did::Nothing => return None,
        };
        let was_deleting = std::mem::take(&mut self.is_deleting);
        match (action, used) {
            (Action::Do(Command::Delete), _) if !was_deleting => self.is_deleting = true,
            (Action::Do(command), _) => return Some(command),
            (Action::Name, Use::Edit(name)) => self.name = name,
            (Action::Name, _) => return Some(Command::CloseMenu),
            (Action::Width, Use::Step(by)) => resize(bench.document, by, 0),
            (Action::Height, Use::Step(by)) => resize(bench.document, 0, by),
            (Action::Mirror, Use::Step(by)) => {
                bench.brush.mirror = cycle(&Mirror::ALL, &bench.brush.mirror, by)
            }
            (Action::Mode, Use::Step(by)) => {
                let timed = built_in_modes().iter().filter(|(_, rules)| rules.clock == Clock::Steady);
                let names: Vec<_> = timed.map(|&(name, _)| name).collect();
                bench.document.chosen_mode = Some(cycle(&names, &bench.document.trial_mode(), by));
            }
            _ => {}
        }
        None
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, bench: Workbench, cx: &Context) {
        let layout = PageLayout::with_picture(canvas);
        draw_preview(canvas, layout.picture, bench.document, cx);
        self.page.draw(canvas, bench.document.name(), &self.rows(&bench, cx), &layout, &cx.theme(), cx);
    }

    fn rows(&self, bench: &Workbench, cx: &Context) -> Vec<Row<Action>> {
        let button = |command: Command| Row::button(Action::Do(command), command.label(cx));
        let grid = bench.document.sketch().grid();
        let mut rows = vec![
            Row::primary(Action::Do(Command::CloseMenu), Command::CloseMenu.label(cx)),
            button(Command::Save),
            Row::field(
                Action::Name,
                t!(cx, "name"),
                &self.name,
                bench.document.name().into(),
                LONGEST_FILE_NAME,
            ),
            Row::choice(Action::Width, t!(cx, "editor-width"), grid.width.to_string()),
            Row::choice(Action::Height, t!(cx, "editor-height"), grid.height.to_string()),
            Row::choice(Action::Mirror, t!(cx, "mirror"), mirror_name(bench.brush.mirror, cx)),
            Row::choice(
                Action::Mode,
                t!(cx, "editor-try-in"),
                cx.lang.name("mode", bench.document.trial_mode()),
            ),
        ];
        if cx.usual_server().is_some() {
            rows.push(button(Command::OpenRoom));
        }
        if !cx.platform.is_browser() {
            rows.push(button(Command::Host));
        }
        rows.extend([Command::SendLink, Command::CopyText, Command::Export, Command::Zoom].map(button));
        if bench.document.history.can_redo() {
            rows.push(button(Command::Redo));
        }
        if bench.document.can_revert() {
            rows.push(button(Command::Revert));
        }
        let delete = if self.is_deleting { t!(cx, "file-delete-again") } else { Command::Delete.label(cx) };
        rows.push(Row::button(Action::Do(Command::Delete), delete));
        rows
    }
}

/// Each size is cut from the sketch as it was when the page opened, so a step too far loses nothing.
fn resize(document: &mut Document, wider: isize, higher: isize) {
    let grid = document.sketch().grid();
    let side = |side: u8, by: isize| side.saturating_add_signed(by as i8).clamp(3, MAX_SIDE);
    document.history.present =
        document.history.settled().resized(side(grid.width, wider), side(grid.height, higher));
}
