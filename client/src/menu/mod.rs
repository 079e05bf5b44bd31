//! The main widget: a scrolling column of rows for keyboard, mouse, touch and gamepad.
//!
//! A screen lists its rows afresh whenever it needs them. The menu keeps only the focus and the scroll.

mod cards;
mod cursor;
mod draw;
mod field;
mod medal;
mod page;
mod row;

pub(crate) use cards::{Card, CardPage, Deck, Group};
pub(crate) use medal::MedalPicture;
pub(crate) use page::{Did, Page, PageLayout};
pub(crate) use row::Row;

use crate::context::Context;
use crate::input::{Editing, Input, Motion, Nav, RowInput};
use crate::paint::{Canvas, Part, Rect, Theme, Vec2};
use crate::sound::Sound;
use cursor::Cursor;
use draw::{PADDING, draw_row, value_area};
use row::{Kind, ROW};
use snake_protocol::rules::Direction;
use snake_protocol::time::Moment;
use std::time::Duration;

const GAP: f32 = 4.0;
/// A pointer that moves this far while down is scrolling, not clicking.
const DRAG: f32 = 10.0;

/// Two clicks in one place within this time are a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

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
    /// Whether it is the mouse on a field, where dragging selects text.
    selects: bool,
}

struct Click<A> {
    action: A,
    at: Vec2,
    time: Moment,
}

/// The focus and scroll of a list of rows.
pub(crate) struct Menu<A> {
    focus: Option<A>,
    cursor: Cursor,
    scroll: f32,
    /// The scroll with which `places` were laid out.
    drawn_scroll: f32,
    /// Whether to bring the focus into view at the next draw.
    reveal: bool,
    /// Where the rows were last drawn, which is what a click is aimed at.
    places: Vec<(A, Rect)>,
    /// What each row of the last outline stood for.
    outlined: Vec<Option<A>>,
    area: Rect,
    grip: Option<Grip>,
    last_click: Option<Click<A>>,
}

impl<A> Default for Menu<A> {
    fn default() -> Self {
        Self {
            focus: None,
            cursor: Cursor::default(),
            scroll: 0.0,
            drawn_scroll: 0.0,
            reveal: true,
            places: Vec::new(),
            outlined: Vec::new(),
            area: Rect::default(),
            grip: None,
            last_click: None,
        }
    }
}

impl<A: Clone + PartialEq> Menu<A> {
    pub(crate) fn focus_on(&mut self, action: A) {
        self.focus = Some(action);
        self.cursor = Cursor::default();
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
            Input::Row(number, ref did) => self.use_row(rows, number, did)?,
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

    fn use_row<'a>(
        &mut self,
        rows: &'a [Row<A>],
        number: usize,
        did: &RowInput,
    ) -> Option<(&'a Row<A>, Use)> {
        let action = self.outlined.get(number)?.clone()?;
        let row = rows.iter().find(|row| row.action.as_ref() == Some(&action))?;
        match (did, &row.kind) {
            (RowInput::Press, Kind::Choice { .. }) => Some((row, Use::Step(1))),
            (RowInput::Press, _) => Some((row, Use::Press)),
            (RowInput::Edit(text), Kind::Field(field)) => Some((row, Use::Edit(field.fitted(text)))),
            _ => {
                self.focus_on(action);
                None
            }
        }
    }

    fn key<'a>(&mut self, rows: &'a [Row<A>], input: &Input, cx: &mut Context) -> Option<(&'a Row<A>, Use)> {
        let row = self.focused(rows)?;
        if let Kind::Field(field) = &row.kind {
            if let Input::Edit(Editing::Copy | Editing::Cut) = input
                && let Some(text) = field.selected(&self.cursor)
            {
                cx.platform.copy(&text);
            }
            if let Some(text) = field.edit(input, cx.shift, &mut self.cursor) {
                return (text != field.value).then_some((row, Use::Edit(text)));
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
        let typing = matches!(self.focused(rows)?.kind, Kind::Field(_));
        let row_under = under
            .as_ref()
            .and_then(|(action, _)| rows.iter().find(|row| row.action.as_ref() == Some(action)));
        match (motion, &mut self.grip) {
            (Motion::Down, _) => {
                let field = row_under.filter(|row| !touch && matches!(row.kind, Kind::Field(_)));
                let grip = Grip { from: at, scroll: self.scroll, dragged: false, selects: field.is_some() };
                self.grip = self.area.contains(at).then_some(grip);
                if let Some(field) = field {
                    if self.focused(rows)?.action != field.action {
                        self.cursor = Cursor::default();
                    }
                    self.focus.clone_from(&field.action);
                    self.cursor.press_at(at.x);
                }
            }
            (Motion::Move, Some(Grip { selects: true, .. })) => self.cursor.drag_to(at.x),
            (Motion::Move, Some(Grip { from, scroll, dragged, .. })) => {
                *dragged |= at.distance(*from) > DRAG;
                if *dragged {
                    self.scroll = *scroll + from.y - at.y;
                }
            }
            // A nudge of the mouse must not take the focus from someone who is typing.
            (Motion::Move, None) if typing => {}
            (Motion::Move, None) => {
                self.focus = Some(under?.0);
                self.cursor = Cursor::default();
            }
            (Motion::Up, _) => {
                let grip = self.grip.take()?;
                if grip.dragged || grip.selects {
                    return None;
                }
                let (action, place) = under?;
                let row = row_under?;
                // The first half of a double click may have moved the rows. The second is not meant for another one.
                if let Some(last) = self.last_click.take()
                    && last.action != action
                    && last.at.distance(at) < DRAG
                    && cx.now < last.time + DOUBLE_CLICK
                {
                    return None;
                }
                self.last_click = Some(Click { action: action.clone(), at, time: cx.now });
                self.focus = Some(action);
                self.cursor = Cursor::default();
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
                        Kind::Field(_) => return None,
                        _ => Use::Press,
                    },
                ));
            }
        }
        None
    }

    /// How far down the list a row was at the last draw, if it is to stay put when rows come and go above it.
    fn anchor_top(&self, row: &Row<A>) -> Option<f32> {
        let action = row.action.as_ref().filter(|action| self.is_on(action))?;
        let is_being_stepped = matches!(row.kind, Kind::Choice { .. })
            && self.last_click.as_ref().is_some_and(|click| click.action == *action);
        let (_, place) = self.places.iter().find(|(drawn, _)| drawn == action)?;
        // A list that nobody has moved down stays at its top, unless another click on the same spot is likely.
        (is_being_stepped || self.drawn_scroll > 0.0).then_some(place.y - self.area.y + self.drawn_scroll)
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
        let area = cx.notices.clear_part_of(area);
        let focus = self.focused(rows).and_then(|row| row.action.as_ref());
        if self.focus.is_some() && self.focus.as_ref() != focus {
            // The row that had the focus has gone.
            self.focus = None;
            self.reveal = true;
        }
        // A notice that has just come must not hide the row that has the focus.
        if area.h < self.area.h {
            let is_cut =
                |(action, place): &(A, Rect)| Some(action) == focus && place.bottom() > area.bottom();
            self.reveal |= self.places.iter().any(is_cut);
        }
        let mut bottom = 0.0;
        let mut spans = Vec::new();
        for row in rows {
            let top = bottom;
            let height = row.height(canvas, area.w, theme);
            bottom += height + GAP;
            spans.push((top, height));
            if let Some(before) = self.anchor_top(row) {
                self.scroll += top - before;
            }
            if self.reveal && focus.is_some() && row.action.as_ref() == focus {
                // Some of the next row shows too, as a sign that there is more.
                self.scroll = self.scroll.min(top - 2.0 * ROW).max(top + height + 0.7 * ROW - area.h);
            }
        }
        let hidden = (bottom - GAP - area.h).max(0.0);
        self.scroll = self.scroll.clamp(0.0, hidden);
        self.drawn_scroll = self.scroll;
        self.reveal = false;
        self.area = area;
        self.places.clear();
        self.outlined = rows.iter().map(|row| row.action.clone()).collect();
        canvas.clipped(area, |canvas| {
            for (number, (row, (top, height))) in rows.iter().zip(spans).enumerate() {
                let place = Rect::new(area.x, area.y + top - self.scroll, area.w, height);
                let is_focused = focus.is_some() && row.action.as_ref() == focus;
                let mut part = row.part();
                if let Some(action) = &row.action {
                    self.places.push((action.clone(), place));
                    let in_sight = place.intersect(area).unwrap_or_default();
                    part = Part { place: in_sight, row: Some(number), is_focused, ..part };
                }
                canvas.outline.parts.push(part);
                if place.overlaps(&area) {
                    let cursor = is_focused.then_some(&mut self.cursor);
                    canvas.unspoken(|canvas| draw_row(canvas, row, place, cursor, theme, cx));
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
