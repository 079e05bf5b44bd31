//! The editor's buttons: a header above the map, and the tools beside or below it.

use super::command::Command;
use super::document::Document;
use super::picture::draw_start;
use crate::board::Viewport;
use crate::context::{Context, Device};
use crate::game_view::draw_button;
use crate::input::{Input, Motion};
use crate::lang::t;
use crate::paint::{Canvas, Color, Face, Rect, Theme, Vec2, inset, vec2};
use crate::sketch::{Brush, Mirror, Tool};
use snake_protocol::rules::{Cell, Direction, Grid};

const ACTIONS: [Command; 5] =
    [Command::NextMirror, Command::Undo, Command::Redo, Command::Zoom, Command::Try];
const BUTTON: Vec2 = vec2(80.0, 62.0);
const MARGIN: f32 = 6.0;

/// What the buttons show.
#[derive(Clone, Copy)]
pub(super) struct ToolbarState<'a> {
    pub document: &'a Document,
    pub brush: Brush,
    pub is_zoomed: bool,
}

#[derive(Default)]
pub(super) struct Toolbar {
    buttons: Vec<(Command, Rect)>,
    pressed: Option<Command>,
}

impl Toolbar {
    /// A button acts when it is let go of, since only then does a browser allow a download or a share sheet.
    pub(super) fn input(&mut self, input: &Input) -> Option<Command> {
        let Input::Pointer { motion, at, .. } = *input else { return None };
        let under = self.buttons.iter().find(|(_, place)| place.contains(at)).map(|&(command, _)| command);
        match motion {
            Motion::Down => self.pressed = under,
            Motion::Up => return self.pressed.take().filter(|&pressed| Some(pressed) == under),
            Motion::Move => {}
        }
        None
    }

    /// Draws the buttons, and returns the room that they leave.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, state: ToolbarState, cx: &Context) -> Rect {
        self.buttons.clear();
        let window = inset(canvas.area(), MARGIN);
        let header = Rect { h: canvas.least_target(), ..window };
        self.draw_header(canvas, header, state.document, cx);
        let mut room = Rect { y: header.bottom(), h: window.h - header.h, ..window };
        let is_wide = window.w > window.h;
        let count = ACTIONS.len() as f32;
        let size =
            BUTTON.min(if is_wide { vec2(BUTTON.x, room.h / count) } else { vec2(room.w / count, BUTTON.y) });
        let corner = if is_wide {
            vec2(room.x, room.center().y - size.y * count / 2.0)
        } else {
            vec2(room.center().x - size.x * count / 2.0, room.bottom() - 2.0 * size.y)
        };
        for (line, commands) in [Tool::ALL.map(Command::Use), ACTIONS].into_iter().enumerate() {
            for (number, command) in commands.into_iter().enumerate() {
                let (column, row) = if is_wide { (line, number) } else { (number, line) };
                let at = corner + size * vec2(column as f32, row as f32);
                self.draw_tool(canvas, command, Rect::new(at.x, at.y, size.x, size.y), state, cx);
            }
        }
        if is_wide {
            room.x += 2.0 * size.x + MARGIN;
            room.w -= 2.0 * size.x + MARGIN;
        } else {
            room.h -= 2.0 * size.y;
        }
        room
    }

    fn draw_header(&mut self, canvas: &mut Canvas, mut line: Rect, document: &Document, cx: &Context) {
        let theme = cx.theme();
        canvas.outline.title(document.name());
        let back = Rect { w: line.h, ..line };
        canvas.chevron(back.center(), -Vec2::X, 8.0, theme.accent);
        canvas.outline.button(&Command::Leave.label(cx), back);
        self.buttons.push((Command::Leave, back));
        for command in [Command::OpenMenu, Command::Save] {
            line.w -= BUTTON.x + 6.0;
            let place = Rect { x: line.right(), w: BUTTON.x + 6.0, ..line };
            let is_done = command == Command::Save && document.is_saved();
            let label = if is_done { t!(cx, "editor-is-saved") } else { command.label(cx) };
            draw_button(canvas, place, &label, &theme);
            let pen = if is_done { theme.dim_pen(15.0) } else { theme.pen(15.0) };
            canvas.unspoken(|canvas| {
                canvas.label(&label, inset(place, 6.0), pen.centred());
            });
            self.buttons.push((command, place));
        }
        let title = Rect { x: back.right(), w: line.w - back.w - 4.0, ..line };
        canvas.unspoken(|canvas| {
            canvas.label(document.name(), title, theme.pen(22.0));
        });
    }

    fn draw_tool(
        &mut self,
        canvas: &mut Canvas,
        command: Command,
        place: Rect,
        state: ToolbarState,
        cx: &Context,
    ) {
        let theme = cx.theme();
        let label = command.label(cx);
        let (is_on, is_idle) = match command {
            Command::Use(tool) => (tool == state.brush.tool, false),
            Command::NextMirror => (state.brush.mirror != Mirror::Off, false),
            Command::Zoom => (state.is_zoomed, false),
            Command::Undo => (false, !state.document.history.can_undo()),
            Command::Redo => (false, !state.document.history.can_redo()),
            _ => (false, false),
        };
        if is_on {
            canvas.rounded(place, theme.radius * 1.4 + 3.0, theme.accent);
        }
        draw_button(canvas, place, &label, &theme);
        let color = if is_idle { theme.dim.mix(theme.panel, 0.4) } else { theme.text };
        draw_icon(canvas, command, place.center() - vec2(0.0, 8.0), color, state.brush.mirror, &theme);
        let pen = theme.pen(if theme.face == Face::Pixel { 9.0 } else { 12.0 }).color(color).centred();
        canvas.text(&label, vec2(place.center().x, place.bottom() - 14.0), pen);
        if let (Some(key), Device::Keyboard) = (command.key(), cx.device) {
            canvas.text(key, place.point() + vec2(14.0, 15.0), pen.color(theme.dim));
        }
        self.buttons.push((command, place));
    }
}

fn draw_icon(
    canvas: &mut Canvas,
    command: Command,
    centre: Vec2,
    color: Color,
    mirror: Mirror,
    theme: &Theme,
) {
    let at = |x: f32, y: f32| centre + vec2(x, y);
    let cell = Cell::new(0, 0);
    let tile = Viewport::with_cell(canvas, &Grid::plain(1, 1, false), centre, 20.0, *theme, 0.0);
    match command {
        Command::Use(Tool::Wall) => canvas.rect(tile.area, theme.wall),
        Command::Use(Tool::Start) => draw_start(canvas, &tile, cell, Direction::Right),
        Command::Use(Tool::Portal) => tile.draw_portal(canvas, cell, 'A'),
        Command::Use(Tool::Hazard) => tile.draw_hazard(canvas, cell, 4),
        Command::Use(Tool::Eraser) => {
            for side in [-6.0, 6.0] {
                canvas.stroke(&[at(side, -6.0), at(-side, 6.0)], 1.5, color);
            }
        }
        Command::NextMirror => {
            canvas.frame(tile.area, 1.0, theme.dim);
            // A mark in one corner, and wherever the mirror repeats it.
            for image in mirror.cells(cell, &Grid::plain(2, 2, false)) {
                canvas.disc(at(f32::from(image.x) * 9.0 - 4.5, f32::from(image.y) * 9.0 - 4.5), 3.0, color);
            }
        }
        Command::Undo | Command::Redo => {
            let way = if command == Command::Undo { -1.0 } else { 1.0 };
            canvas.stroke(
                &[at(-8.0 * way, 7.0), at(-8.0 * way, 1.0), at(-4.0 * way, -3.0), at(6.0 * way, -3.0)],
                1.3,
                color,
            );
            canvas.chevron(at(5.0 * way, -3.0), Vec2::X * way, 5.0, color);
        }
        Command::Zoom => {
            canvas.ring(at(-2.0, -2.0), 6.5, 2.2, color);
            canvas.stroke(&[at(3.5, 3.5), at(8.0, 8.0)], 1.5, color);
        }
        _ => canvas.band([(at(-6.0, 0.0), 9.0, theme.accent), (at(9.0, 0.0), 0.3, theme.accent)]),
    }
}
