//! The main widget: a scrolling column of rows for keyboard, mouse, touch and gamepad.
//!
//! A screen lists its rows afresh whenever it needs them. The menu keeps only the focus and the scroll.

mod cards;
mod cursor;
mod draw;
mod field;
mod medal;
mod page;
mod placement;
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
use placement::{Aim, Placement, Stack};
use row::{Kind, ROW};
use snake_protocol::rules::Direction;
use snake_protocol::time::Moment;
use std::time::Duration;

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

/// The same, where having none of them is an option too, which comes first.
pub(crate) fn cycle_or_none<T: PartialEq + Clone>(
    options: &[T],
    current: &Option<T>,
    by: isize,
) -> Option<T> {
    let options: Vec<_> = [None].into_iter().chain(options.iter().cloned().map(Some)).collect();
    cycle(&options, current, by)
}

/// A pointer that is held down on the rows.
struct Grip<A> {
    from: Vec2,
    /// The row that it was aimed at.
    row: Option<A>,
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
    placement: Placement<A>,
    grip: Option<Grip<A>>,
    last_click: Option<Click<A>>,
}

impl<A> Default for Menu<A> {
    fn default() -> Self {
        Self {
            focus: None,
            cursor: Cursor::default(),
            placement: Placement::default(),
            grip: None,
            last_click: None,
        }
    }
}

impl<A: Clone + PartialEq> Menu<A> {
    pub(crate) fn focus_on(&mut self, action: A) {
        self.focus = Some(action);
        self.cursor = Cursor::default();
        self.placement.reveal = true;
        self.placement.aim = None;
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
            Input::Pointer { motion, at, touch } => self.point(rows, motion, at, touch, cx.now)?,
            Input::Row(number, ref did) => self.use_row(rows, number, did)?,
            Input::Wheel(by) => {
                self.placement.scroll += by * ROW;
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
        let action = self.placement.action(number)?.clone();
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
        now: Moment,
    ) -> Option<(&'a Row<A>, Use)> {
        let focused = self.focused(rows)?;
        let action_under = self.placement.row_at(at).map(|(action, _)| action.clone());
        let under = rows.iter().find(|row| row.action.is_some() && row.action == action_under);
        let has_stayed = self.placement.aim.is_some_and(|aim| aim.at.distance(at) < DRAG);
        let is_on_last_click =
            self.last_click.as_ref().is_some_and(|click| Some(&click.action) == action_under.as_ref());
        let is_stepping =
            is_on_last_click && under.is_some_and(|row| matches!(row.kind, Kind::Choice { .. }));
        self.placement.aim = Some(Aim { at, since: now, lasts: is_stepping });
        match (motion, &mut self.grip) {
            (Motion::Down, _) => {
                let selects = !touch && under.is_some_and(Row::is_field);
                if selects {
                    if focused.action != action_under {
                        self.cursor = Cursor::default();
                    }
                    self.focus.clone_from(&action_under);
                    self.cursor.press_at(at.x);
                }
                // No row is held for a finger that has yet to land, or for a mouse that has been at rest.
                let is_misaimed = (touch || has_stayed) && self.placement.has_just_changed_at(at, now);
                let row = if is_misaimed { None } else { action_under };
                let grip = Grip { from: at, row, scroll: self.placement.scroll, dragged: false, selects };
                self.grip = self.placement.area().contains(at).then_some(grip);
            }
            (Motion::Move, Some(Grip { selects: true, .. })) => self.cursor.drag_to(at.x),
            (Motion::Move, Some(Grip { from, scroll, dragged, .. })) => {
                *dragged |= at.distance(*from) > DRAG;
                if *dragged {
                    self.placement.scroll = *scroll + from.y - at.y;
                }
            }
            // A nudge of the mouse must not take the focus from someone who is typing.
            (Motion::Move, None) if focused.is_field() => {}
            (Motion::Move, None) => {
                self.focus = Some(action_under?);
                self.cursor = Cursor::default();
            }
            (Motion::Up, _) => {
                let used = self.release(under, at, now);
                if let Some(Use::Step(_)) = used {
                    self.placement.aim = Some(Aim { at, since: now, lasts: true });
                } else if touch {
                    self.placement.aim = None;
                }
                return under.zip(used);
            }
        }
        None
    }

    /// Ends the grip, and says what that does to the row under the pointer.
    fn release(&mut self, under: Option<&Row<A>>, at: Vec2, now: Moment) -> Option<Use> {
        let grip = self.grip.take()?;
        let row = under?;
        if grip.dragged || grip.selects || grip.row != row.action {
            return None;
        }
        let action = grip.row?;
        // The first half of a double click may have moved the rows. The second is not meant for another one.
        if let Some(last) = self.last_click.take()
            && last.action != action
            && last.at.distance(at) < DRAG
            && now < last.time + DOUBLE_CLICK
        {
            return None;
        }
        self.last_click = Some(Click { action: action.clone(), at, time: now });
        self.focus = Some(action);
        self.cursor = Cursor::default();
        let value = value_area(self.placement.row_at(at)?.1);
        let is_on_left_arrow = (value.x - PADDING..value.x + value.w / 3.0).contains(&at.x);
        match row.kind {
            Kind::Choice { .. } => Some(Use::Step(if is_on_left_arrow { -1 } else { 1 })),
            Kind::Field(_) => None,
            _ => Some(Use::Press),
        }
    }

    /// How tall the rows are, unscrolled.
    pub(crate) fn height(canvas: &Canvas, rows: &[Row<A>], width: f32, theme: &Theme) -> f32 {
        Stack::of(canvas, rows, width, theme).height()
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
            self.placement.reveal |= !self.placement.is_aimed_at(cx.now);
        }
        self.placement.lay_out(Stack::of(canvas, rows, area.w, theme), area, focus, canvas.area(), cx.now);
        canvas.clipped(area, |canvas| {
            for (number, row) in rows.iter().enumerate() {
                let place = self.placement.place(number);
                let is_focused = focus.is_some() && row.action.as_ref() == focus;
                let mut part = row.part();
                if row.action.is_some() {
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
        self.placement.draw_bar(canvas, theme);
    }
}

#[cfg(test)]
mod tests;
