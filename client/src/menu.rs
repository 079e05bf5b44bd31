//! The one widget: a scrolling column of rows for keyboard, mouse, touch and gamepad.
//!
//! A screen lists its rows afresh whenever it needs them. The menu keeps only the focus and the scroll.

use crate::context::Context;
use crate::input::{Input, Motion, Nav};
use crate::paint::{Canvas, Rect, Theme, Vec2, inset, vec2};
use crate::scene::Skin;
use crate::sound::Sound;
use snake_protocol::rules::{Direction, Look};

const ROW: f32 = 40.0;
const GAP: f32 = 5.0;
const PADDING: f32 = 14.0;
/// A pointer that moves this far while down is scrolling, not clicking.
const DRAG: f32 = 10.0;
/// The share of a row's width that its value takes.
const VALUE_SHARE: f32 = 0.6;

enum Kind {
    Button { detail: String },
    Primary,
    Choice { value: String },
    Field { value: String, placeholder: String, longest: usize, secret: bool },
    Heading,
    Note { warning: bool },
}

/// One line of a menu. `A` says which, when it is used.
pub(crate) struct Row<A> {
    label: String,
    kind: Kind,
    action: Option<A>,
    skin: Option<Skin>,
}

/// What was done to a row.
#[derive(Debug, PartialEq)]
pub(crate) enum Use {
    Press,
    /// A choice was moved by 1 or -1.
    Step(isize),
    /// A field has this new text.
    Edit(String),
}

impl<A> Row<A> {
    fn new(label: String, kind: Kind, action: Option<A>) -> Self {
        Self { label, kind, action, skin: None }
    }

    pub(crate) fn button(action: A, label: String) -> Self {
        Self::entry(action, label, String::new())
    }

    /// A button with more text on its right.
    pub(crate) fn entry(action: A, label: String, detail: String) -> Self {
        Self::new(label, Kind::Button { detail }, Some(action))
    }

    /// The button that has the focus at first.
    pub(crate) fn primary(action: A, label: String) -> Self {
        Self::new(label, Kind::Primary, Some(action))
    }

    pub(crate) fn choice(action: A, label: String, value: String) -> Self {
        Self::new(label, Kind::Choice { value }, Some(action))
    }

    pub(crate) fn field(action: A, label: String, value: &str, placeholder: String, longest: usize) -> Self {
        Self::new(
            label,
            Kind::Field { value: value.into(), placeholder, longest, secret: false },
            Some(action),
        )
    }

    pub(crate) fn password(action: A, label: String, value: &str) -> Self {
        let kind =
            Kind::Field { value: value.into(), placeholder: String::new(), longest: 128, secret: true };
        Self::new(label, kind, Some(action))
    }

    pub(crate) fn heading(label: String) -> Self {
        Self::new(label, Kind::Heading, None)
    }

    pub(crate) fn note(text: String) -> Self {
        Self::new(text, Kind::Note { warning: false }, None)
    }

    pub(crate) fn warning(text: String) -> Self {
        Self::new(text, Kind::Note { warning: true }, None)
    }

    /// A line that only informs.
    pub(crate) fn fact(label: String, detail: String) -> Self {
        Self::new(label, Kind::Button { detail }, None)
    }

    /// Shows a snake before the label.
    pub(crate) fn with_skin(self, skin: Skin) -> Self {
        Self { skin: Some(skin), ..self }
    }

    fn height(&self, canvas: &Canvas, width: f32, theme: &Theme) -> f32 {
        match self.kind {
            Kind::Note { .. } => {
                let pen = theme.pen(15.0);
                canvas.wrap(&self.label, width - 8.0, pen).len() as f32 * pen.leading() + 6.0
            }
            Kind::Heading => 30.0,
            _ if self.action.is_none() => 26.0,
            _ => ROW,
        }
    }
}

/// The option `by` places from `current`, going round.
pub(crate) fn cycle<T: PartialEq + Clone>(options: &[T], current: &T, by: isize) -> T {
    let position = options.iter().position(|option| option == current).map_or(0, |at| at as isize + by);
    options.get(position.rem_euclid(options.len().max(1) as isize) as usize).unwrap_or(current).clone()
}

/// The focus and scroll of a list of rows.
pub(crate) struct Menu<A> {
    focus: Option<A>,
    scroll: f32,
    /// Whether to bring the focus into view at the next draw.
    reveal: bool,
    /// Where the rows were last drawn, which is what a click is aimed at.
    places: Vec<(A, Rect)>,
    area: Rect,
    /// Where a pointer went down, the scroll at the time, and whether it has dragged since.
    grip: Option<(Vec2, f32, bool)>,
}

impl<A> Default for Menu<A> {
    fn default() -> Self {
        Self { focus: None, scroll: 0.0, reveal: true, places: Vec::new(), area: Rect::default(), grip: None }
    }
}

impl<A: Clone + PartialEq> Menu<A> {
    pub(crate) fn focus_on(&mut self, action: A) {
        (self.focus, self.reveal) = (Some(action), true);
    }

    pub(crate) fn is_on(&self, action: &A) -> bool {
        self.focus.as_ref() == Some(action)
    }

    fn focused<'a>(&self, rows: &'a [Row<A>]) -> Option<&'a Row<A>> {
        let usable = || rows.iter().filter(|row| row.action.is_some());
        let chosen = usable().find(|row| row.action == self.focus);
        chosen.or_else(|| usable().find(|row| matches!(row.kind, Kind::Primary))).or_else(|| usable().next())
    }

    /// Takes an input, and says what it did to which row.
    pub(crate) fn input(&mut self, rows: &[Row<A>], input: &Input, cx: &mut Context) -> Option<(A, Use)> {
        let (row, used) = match *input {
            Input::Pointer { motion, at, touch } => self.point(rows, motion, at, touch, cx)?,
            Input::Wheel(by) => {
                self.scroll += by * ROW;
                return None;
            }
            _ => self.key(rows, input, cx)?,
        };
        match used {
            Use::Press => cx.play(Sound::Accept),
            Use::Step(_) => cx.play(Sound::Move),
            Use::Edit(_) => {}
        }
        self.focus.clone_from(&row.action);
        Some((row.action.clone()?, used))
    }

    fn key<'a>(&mut self, rows: &'a [Row<A>], input: &Input, cx: &mut Context) -> Option<(&'a Row<A>, Use)> {
        let row = self.focused(rows)?;
        if let Kind::Field { value, longest, .. } = &row.kind {
            let edited = match input {
                Input::Typed(letter) => Some(format!("{value}{letter}")),
                Input::Pasted(text) => Some(text.trim().to_owned()),
                Input::Key { name, .. } => match name.as_str() {
                    "Backspace" => {
                        Some(value[..value.char_indices().last().map_or(0, |last| last.0)].to_owned())
                    }
                    "Delete" => Some(String::new()),
                    "Space" => return None,
                    _ => None,
                },
                _ => None,
            };
            if let Some(text) = edited {
                return Some((row, edit(&text, *longest)));
            }
        }
        match (input.nav()?, &row.kind) {
            (Nav::Move(direction @ (Direction::Up | Direction::Down)), _) => {
                let actions: Vec<_> = rows.iter().filter_map(|row| row.action.clone()).collect();
                self.focus_on(cycle(&actions, row.action.as_ref()?, direction.offset().1.into()));
                cx.play(Sound::Move);
                None
            }
            (Nav::Move(direction), Kind::Choice { .. }) => {
                Some((row, Use::Step(direction.offset().0.into())))
            }
            (Nav::Accept, Kind::Choice { .. }) => Some((row, Use::Step(1))),
            (Nav::Accept, _) => Some((row, Use::Press)),
            _ => None,
        }
    }

    fn point<'a>(
        &mut self,
        rows: &'a [Row<A>],
        motion: Motion,
        at: Vec2,
        touch: bool,
        cx: &mut Context,
    ) -> Option<(&'a Row<A>, Use)> {
        let under =
            self.places.iter().find(|(_, place)| place.contains(at) && self.area.contains(at)).cloned();
        let typing = matches!(self.focused(rows)?.kind, Kind::Field { .. });
        match (motion, &mut self.grip) {
            (Motion::Down, _) => self.grip = self.area.contains(at).then_some((at, self.scroll, false)),
            (Motion::Move, Some((from, scroll, dragged))) => {
                *dragged |= at.distance(*from) > DRAG;
                self.scroll = if *dragged { *scroll + from.y - at.y } else { self.scroll };
            }
            // A nudge of the mouse must not take the focus from someone who is typing.
            (Motion::Move, None) if typing => {}
            (Motion::Move, None) => self.focus = Some(under?.0),
            (Motion::Up, _) => {
                self.grip.take().filter(|&(.., dragged)| !dragged)?;
                let (action, place) = under?;
                let row = rows.iter().find(|row| row.action.as_ref() == Some(&action))?;
                self.focus = Some(action);
                let value = value_area(place);
                return Some((
                    row,
                    match &row.kind {
                        Kind::Choice { .. }
                            if (value.x - PADDING..value.x + value.w / 3.0).contains(&at.x) =>
                        {
                            Use::Step(-1)
                        }
                        Kind::Choice { .. } => Use::Step(1),
                        Kind::Field { value, longest, .. } if touch => {
                            edit(&cx.platform.prompt(&row.label, value)?, *longest)
                        }
                        Kind::Field { .. } => return None,
                        _ => Use::Press,
                    },
                ));
            }
        }
        None
    }

    /// How tall the rows are, unscrolled.
    pub(crate) fn height(canvas: &Canvas, rows: &[Row<A>], width: f32, theme: &Theme) -> f32 {
        (rows.iter().map(|row| row.height(canvas, width, theme) + GAP).sum::<f32>() - GAP).max(0.0)
    }

    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        rows: &[Row<A>],
        area: Rect,
        theme: &Theme,
        cx: &Context,
    ) {
        let focus = self.focused(rows).and_then(|row| row.action.as_ref());
        let mut bottom = 0.0;
        let mut spans = Vec::new();
        for row in rows {
            let (top, height) = (bottom, row.height(canvas, area.w, theme));
            bottom += height + GAP;
            spans.push((top, height));
            if self.reveal && focus.is_some() && row.action.as_ref() == focus {
                // Some of the next row shows too, as a sign that there is more.
                self.scroll = self.scroll.min(top - 2.0 * ROW).max(top + height + 0.7 * ROW - area.h);
            }
        }
        let hidden = (bottom - GAP - area.h).max(0.0);
        (self.scroll, self.reveal, self.area) = (self.scroll.clamp(0.0, hidden), false, area);
        self.places.clear();
        canvas.clipped(area, |canvas| {
            for (row, (top, height)) in rows.iter().zip(spans) {
                let place = Rect::new(area.x, area.y + top - self.scroll, area.w, height);
                self.places.extend(row.action.clone().map(|action| (action, place)));
                if place.overlaps(&area) {
                    draw_row(canvas, row, place, focus.is_some() && row.action.as_ref() == focus, theme, cx);
                }
            }
        });
        if hidden > 0.5 {
            let length = area.h * area.h / (area.h + hidden);
            let top = area.y + (area.h - length) * self.scroll / hidden;
            canvas.rounded(Rect::new(area.right() + 4.0, top, 4.0, length), theme.radius, theme.dim);
        }
    }
}

fn edit(text: &str, longest: usize) -> Use {
    Use::Edit(text.chars().filter(|letter| !letter.is_control()).take(longest).collect())
}

fn value_area(place: Rect) -> Rect {
    let width = (place.w - 2.0 * PADDING) * VALUE_SHARE;
    Rect { x: place.right() - PADDING - width, w: width, ..place }
}

fn draw_row<A>(canvas: &mut Canvas, row: &Row<A>, place: Rect, focused: bool, theme: &Theme, cx: &Context) {
    let filled = focused && matches!(row.kind, Kind::Primary | Kind::Button { .. });
    let (ink, dim) = if filled { (theme.backdrop, theme.backdrop) } else { (theme.text, theme.dim) };
    let mut inner = Rect { x: place.x + 4.0, w: place.w - 8.0, ..place };
    if row.action.is_some() {
        let surface = if theme.look == Look::Oled { theme.panel } else { theme.panel.mix(theme.line, 0.45) };
        canvas.rounded(place, theme.radius, if focused { theme.accent } else { surface });
        if focused && !filled {
            canvas.rounded(inset(place, 2.0), theme.radius - 2.0, surface);
        }
        inner = Rect { x: place.x + PADDING, w: place.w - 2.0 * PADDING, ..place };
    }
    if let Some(skin) = row.skin {
        let sample = Rect::new(inner.x, inner.center().y - 8.0, 48.0, 16.0);
        if filled {
            canvas.rounded(inset(sample, -4.0), theme.radius, theme.floor);
        }
        skin.draw_sample(canvas, sample, *theme);
        inner = Rect { x: inner.x + 58.0, w: inner.w - 58.0, ..inner };
    }
    let (pen, value) =
        (theme.pen(if row.action.is_some() { 18.0 } else { 16.0 }).color(ink), value_area(place));
    let caption = Rect { w: value.x - inner.x - 6.0, ..inner };
    match &row.kind {
        Kind::Heading => {
            canvas.label(&row.label, inner.offset(vec2(0.0, 5.0)), theme.pen(14.0).color(theme.accent));
        }
        Kind::Note { warning } => {
            let pen = theme.pen(15.0).color(if *warning { theme.gold } else { theme.dim });
            canvas.paragraph(&row.label, inner.offset(vec2(0.0, 3.0)), pen);
        }
        Kind::Primary => {
            canvas.label(&row.label, inner, if filled { pen } else { pen.color(theme.accent) });
        }
        Kind::Button { detail } => {
            let room = (inner.w - canvas.measure(&row.label, pen) - 10.0).max(inner.w * 0.55);
            let area = Rect { x: inner.right() - room, w: room, ..inner };
            let taken = canvas.label(detail, area, theme.pen(15.0).color(dim).right());
            canvas.label(&row.label, Rect { w: inner.w - taken - 8.0, ..inner }, pen);
        }
        Kind::Choice { value: text } => {
            canvas.label(&row.label, caption, theme.dim_pen(16.0));
            canvas.label(
                text,
                Rect { x: value.x + 16.0, w: value.w - 32.0, ..value },
                theme.pen(17.0).centred(),
            );
            for (x, way) in [(value.x + 5.0, -Vec2::X), (value.right() - 5.0, Vec2::X)] {
                canvas.chevron(
                    vec2(x, value.center().y),
                    way,
                    5.0,
                    if focused { theme.accent } else { theme.dim },
                );
            }
        }
        Kind::Field { value: text, placeholder, secret, .. } => {
            canvas.label(&row.label, caption, theme.dim_pen(16.0));
            let well = Rect::new(value.x - 2.0, value.y + 6.0, value.w + 10.0, value.h - 12.0);
            canvas.rounded(well, theme.radius * 0.6, theme.backdrop);
            let (line, pen) = (Rect { x: well.x + 8.0, w: well.w - 16.0, ..well }, theme.pen(16.0));
            let shown = if *secret { "*".repeat(text.chars().count()) } else { text.clone() };
            // Long text scrolls, so that its end stays in view.
            let end = line.x + canvas.measure(&shown, pen).min(line.w);
            canvas.clipped(line, |canvas| canvas.text(&shown, vec2(end, line.center().y), pen.right()));
            if text.is_empty() {
                canvas.label(
                    placeholder,
                    line.offset(vec2(4.0, 0.0)),
                    theme.pen(15.0).color(theme.dim.faded(0.7)),
                );
            }
            if focused && cx.pulse().fract() < 0.6 {
                canvas.rect(Rect::new(end + 1.0, line.y + 5.0, 2.0, line.h - 10.0), theme.accent);
            }
        }
    }
}
