//! The map editor. Leaving it asks no question, since unsaved work is kept as a draft.

mod command;
mod document;
mod lens;
mod menu;
mod pen;
mod picture;
mod status;
mod toolbar;

pub(super) use document::Document;
pub(super) use picture::draw_preview;

use super::name_prompt::Destination;
use super::room::RoomScreen;
use super::setup_rows::usual_bots;
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::library::Section;
use crate::link::Link;
use crate::menu::cycle;
use crate::paint::{Canvas, Rect};
use crate::sketch::{Mirror, Tool};
use command::Command;
use lens::Lens;
use menu::{EditorMenu, Workbench, mirror_name};
use pen::Pen;
use snake_protocol::rules::built_in_mode;
use snake_protocol::wire::Setup;
use toolbar::{Toolbar, ToolbarState};

/// The height of the status line, which may wrap twice on a narrow screen.
const STATUS: f32 = 40.0;
const NARROW_STATUS: f32 = 60.0;
const MOST_TRIAL_BOTS: u8 = 3;
/// It waits in its lobby, where the owner can choose another.
const MODE_WITH_FRIENDS: &str = "survival";

pub(super) struct Editor {
    document: Document,
    pen: Pen,
    lens: Lens,
    toolbar: Toolbar,
    menu: Option<EditorMenu>,
    /// How much of the window's foot the status line and any buttons take.
    foot: f32,
    /// Whether the player has been told that leaving would lose work.
    has_warned: bool,
}

impl Editor {
    pub(super) fn new(document: Document) -> Self {
        Self {
            pen: Pen::new(document.sketch().grid()),
            document,
            lens: Lens::default(),
            toolbar: Toolbar::default(),
            menu: None,
            foot: 0.0,
            has_warned: false,
        }
    }

    fn carry_out(&mut self, command: Command, cx: &mut Context) -> Go {
        self.pen.lift(&mut self.document.history);
        self.lens.let_go();
        self.document.resurvey();
        self.close_menu(cx);
        let brush = &mut self.pen.brush;
        match command {
            Command::Use(tool) => brush.tool = tool,
            Command::NextTool => brush.tool = cycle(&Tool::ALL, &brush.tool, 1),
            Command::NextMirror => {
                brush.mirror = cycle(&Mirror::ALL, &brush.mirror, 1);
                cx.notices.clear();
                cx.notify(format!("{}: {}", t!(cx, "mirror"), mirror_name(brush.mirror, cx)));
            }
            Command::Undo => self.document.history.undo(),
            Command::Redo => self.document.history.redo(),
            Command::Revert => self.document.revert(),
            Command::Zoom => self.lens.toggle(self.pen.cursor(self.document.sketch().grid())),
            Command::Try | Command::Save | Command::SendLink | Command::OpenRoom | Command::Host
                if !self.document.survey().faults.is_empty() =>
            {
                self.point_out_fault(cx)
            }
            Command::Try | Command::OpenRoom | Command::Host
                if let Some(warning) = status::size_warning(&self.document, cx) =>
            {
                cx.notify(warning)
            }
            Command::OpenRoom | Command::Host => return self.play_with_friends(command == Command::Host, cx),
            Command::Try => return self.try_out(cx),
            Command::Save => match self.document.save(cx) {
                Ok(()) => cx.notify(t!(cx, "editor-saved")),
                Err(error) => cx.notify(t!(cx, "file-not-saved", cause = error.to_string())),
            },
            Command::SendLink => self.send_link(cx),
            Command::CopyText => {
                cx.platform.copy(&self.document.sketch().text());
                cx.notify(t!(cx, "editor-copied"));
            }
            Command::Export => {
                let file = Section::Maps.file_name(self.document.name());
                cx.hand_over(&file, self.document.sketch().text().as_bytes());
            }
            Command::Delete => match self.document.delete(cx) {
                Ok(()) => return Go::Back,
                Err(error) => cx.notify(t!(cx, "file-not-deleted", cause = error.to_string())),
            },
            Command::OpenMenu => self.menu = Some(EditorMenu::new(&self.document)),
            Command::CloseMenu => {}
            Command::Leave if !self.document.keep_draft(cx) && !self.has_warned => {
                self.has_warned = true;
                cx.notify(t!(cx, "draft-would-be-lost"));
            }
            Command::Leave => return Go::Back,
        }
        Go::Stay
    }

    fn close_menu(&mut self, cx: &mut Context) {
        if let Some(menu) = self.menu.take()
            && let Err(error) = self.document.rename(&menu.name, cx)
        {
            cx.notify(t!(cx, "file-not-saved", cause = error.to_string()));
        }
    }

    fn point_out_fault(&mut self, cx: &mut Context) {
        let (cell, fault) = self.document.survey().faults[0];
        self.pen.move_to(cell, &mut self.document.history);
        self.lens.reveal(cell);
        cx.notify(t!(cx, "editor-mend-first", fault = status::describe(fault, cx)));
    }

    fn try_out(&mut self, cx: &mut Context) -> Go {
        let mode = self.document.trial_mode();
        let bots = built_in_mode(mode).map_or(0, usual_bots).min(MOST_TRIAL_BOTS);
        let setup = Setup { mode: mode.into(), bots, ..Setup::default() };
        cx.notices.clear();
        Go::to_some(RoomScreen::trial(setup, self.document.file(), cx))
    }

    fn play_with_friends(&mut self, is_hosted: bool, cx: &mut Context) -> Go {
        if let Err(error) = self.document.save(cx) {
            cx.notify(t!(cx, "file-not-saved", cause = error.to_string()));
            return Go::Stay;
        }
        let map = Some(self.document.file().setup_name());
        let setup = Setup { mode: MODE_WITH_FRIENDS.into(), map, public: is_hosted, ..Setup::default() };
        match cx.usual_server() {
            Some(server) if !is_hosted => Destination::Create(server, setup).go(cx),
            _ => Destination::Host(setup).go(cx),
        }
    }

    fn send_link(&self, cx: &mut Context) {
        let link = Link::Map { name: self.document.name().into(), text: self.document.sketch().text() };
        match link.on_page(&cx.page_address()) {
            Some(link) => cx.send_link(&t!(cx, "editor-link-text", name = self.document.name()), &link),
            None => cx.notify(t!(cx, "editor-link-too-long")),
        }
    }
}

impl Screen for Editor {
    fn state(&self) -> String {
        let grid = self.document.sketch().grid();
        let saved = if self.document.is_saved() { "saved" } else { "unsaved" };
        let faults = self.document.survey().faults.len();
        let menu = if self.menu.is_some() { " menu" } else { "" };
        format!("editor {}x{} faults={faults} {saved}{menu}", grid.width, grid.height)
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        let command = if let Some(menu) = &mut self.menu {
            let bench = Workbench { document: &mut self.document, brush: &mut self.pen.brush };
            menu.input(input, bench, cx)
        } else {
            let command = self.toolbar.input(input).or_else(|| Command::of_shortcut(input, cx));
            if command.is_none() {
                self.pen.input(input, &mut self.document.history, &mut self.lens);
            }
            command
        };
        if *input == Input::FocusLost {
            self.document.keep_draft(cx);
        }
        command.map_or(Go::Stay, |command| self.carry_out(command, cx))
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        let faults = self.document.survey().faults.len();
        self.document.resurvey();
        if self.document.survey().faults.len() < faults {
            // One of them may ask for what has just been mended.
            cx.notices.cut_short();
        }
        self.document.update(cx);
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        if let Some(menu) = &mut self.menu {
            let bench = Workbench { document: &mut self.document, brush: &mut self.pen.brush };
            return menu.draw(canvas, bench, cx);
        }
        let document = &self.document;
        let state = ToolbarState { document, brush: self.pen.brush, is_zoomed: self.lens.is_zoomed() };
        let mut room = self.toolbar.draw(canvas, state, cx);
        let status_height = if room.w < 600.0 { NARROW_STATUS } else { STATUS };
        room.h -= status_height;
        self.foot = canvas.area().h - room.bottom() - status_height;
        let viewport = self.lens.lay_out(canvas, document.survey().board.grid(), room, cx);
        picture::draw_document(canvas, &viewport, document);
        self.pen.draw(canvas, &viewport, document.sketch());
        let cursor = self.pen.cursor(document.sketch().grid());
        let (text, color) = status::status(document, cursor, self.pen.brush.tool, cx);
        let line = Rect { y: room.bottom() + 2.0, h: status_height, ..room };
        canvas.paragraph(&text, line, cx.theme().pen(13.5).color(color).centred());
    }

    fn close(&mut self, cx: &mut Context) {
        self.document.keep_draft(cx);
    }

    fn quit(&mut self, cx: &mut Context) {
        self.close_menu(cx);
        self.document.keep_draft(cx);
    }

    fn is_game(&self) -> bool {
        true
    }

    fn notice_margin(&self) -> f32 {
        if self.menu.is_some() { crate::notices::USUAL_MARGIN } else { self.foot + 4.0 }
    }
}
