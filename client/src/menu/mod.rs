//! The one widget: a scrolling column of rows for keyboard, mouse, touch and gamepad.
//!
//! A screen lists its rows afresh whenever it needs them. The menu keeps only the focus and the scroll.

mod draw;
mod field;
mod page;
mod row;

pub(crate) use page::{Did, Page, PageLayout};
pub(crate) use row::Row;

use crate::context::Context;
use crate::input::{Input, Motion, Nav};
use crate::paint::{Canvas, Rect, Theme, Vec2};
use crate::sound::Sound;
use draw::{PADDING, draw_row, value_area};
use field::Caret;
use row::{Kind, ROW};
use snake_protocol::rules::Direction;

const GAP: f32 = 5.0;
/// A pointer that moves this far while down is scrolling, not clicking.
const DRAG: f32 = 10.0;

/// What was done to a row.
#[derive(Debug, PartialEq)]
pub(crate) enum Use {
    Press,
    /// A choice was moved by 1 or -1.
    Step(isize),
    /// A field has this new text.
    Edit(String),
}

/// The option `by` places from `current`, going round.
pub(crate) fn cycle<T: PartialEq + Clone>(options: &[T], current: &T, by: isize) -> T {
    let position = options.iter().position(|option| option == current).map_or(0, |at| at as isize + by);
    options.get(position.rem_euclid(options.len().max(1) as isize) as usize).unwrap_or(current).clone()
}

/// A pointer that is held down on the rows.
struct Grip {
    from: Vec2,
    /// The scroll when it went down.
    scroll: f32,
    dragged: bool,
}

/// The focus and scroll of a list of rows.
pub(crate) struct Menu<A> {
    focus: Option<A>,
    caret: Caret,
    scroll: f32,
    /// Whether to bring the focus into view at the next draw.
    reveal: bool,
    /// Where the rows were last drawn, which is what a click is aimed at.
    places: Vec<(A, Rect)>,
    area: Rect,
    grip: Option<Grip>,
}

impl<A> Default for Menu<A> {
    fn default() -> Self {
        Self {
            focus: None,
            caret: Caret::default(),
            scroll: 0.0,
            reveal: true,
            places: Vec::new(),
            area: Rect::default(),
            grip: None,
        }
    }
}

impl<A: Clone + PartialEq> Menu<A> {
    pub(crate) fn focus_on(&mut self, action: A) {
        self.focus = Some(action);
        self.caret = Caret::default();
        self.reveal = true;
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
        if let Kind::Field(field) = &row.kind
            && let Some(text) = field.edit(input, &mut self.caret)
        {
            return (text != field.value).then_some((row, Use::Edit(text)));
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
        let typing = matches!(self.focused(rows)?.kind, Kind::Field(_));
        match (motion, &mut self.grip) {
            (Motion::Down, _) => {
                self.grip =
                    self.area.contains(at).then_some(Grip { from: at, scroll: self.scroll, dragged: false })
            }
            (Motion::Move, Some(Grip { from, scroll, dragged })) => {
                *dragged |= at.distance(*from) > DRAG;
                if *dragged {
                    self.scroll = *scroll + from.y - at.y;
                }
            }
            // A nudge of the mouse must not take the focus from someone who is typing.
            (Motion::Move, None) if typing => {}
            (Motion::Move, None) => self.focus = Some(under?.0),
            (Motion::Up, _) => {
                if self.grip.take()?.dragged {
                    return None;
                }
                let (action, place) = under?;
                let row = rows.iter().find(|row| row.action.as_ref() == Some(&action))?;
                self.focus = Some(action);
                self.caret = Caret::default();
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
                        Kind::Field(field) if touch => {
                            Use::Edit(field.fitted(&cx.platform.prompt(&row.label, &field.value)?))
                        }
                        Kind::Field(_) => return None,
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
        if self.focus.is_some() && self.focus.as_ref() != focus {
            // The row that had the focus has gone.
            self.focus = None;
            self.reveal = true;
        }
        let mut bottom = 0.0;
        let mut spans = Vec::new();
        for row in rows {
            let top = bottom;
            let height = row.height(canvas, area.w, theme);
            bottom += height + GAP;
            spans.push((top, height));
            if self.reveal && focus.is_some() && row.action.as_ref() == focus {
                // Some of the next row shows too, as a sign that there is more.
                self.scroll = self.scroll.min(top - 2.0 * ROW).max(top + height + 0.7 * ROW - area.h);
            }
        }
        let hidden = (bottom - GAP - area.h).max(0.0);
        self.scroll = self.scroll.clamp(0.0, hidden);
        self.reveal = false;
        self.area = area;
        self.places.clear();
        canvas.clipped(area, |canvas| {
            for (row, (top, height)) in rows.iter().zip(spans) {
                let place = Rect::new(area.x, area.y + top - self.scroll, area.w, height);
                if let Some(action) = &row.action {
                    self.places.push((action.clone(), place));
                }
                if place.overlaps(&area) {
                    let focused = focus.is_some() && row.action.as_ref() == focus;
                    draw_row(canvas, row, place, focused.then_some(self.caret), theme, cx);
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
