//! Where a menu's rows are on the screen. As rows come and go, the one that the player is aiming at stays put.

use super::row::{ROW, Row};
use crate::paint::{Canvas, Rect, Theme, Vec2};
use snake_protocol::time::Moment;
use std::time::Duration;

const GAP: f32 = 4.0;
/// A pointer that has been still for this long is not about to be used, and need not keep the first rows out of sight.
const REST: Duration = Duration::from_secs(3);
/// A press that comes this soon after the rows have moved was aimed at them as they were before.
const REACTION: Duration = Duration::from_millis(250);

/// The rows one under another, before any scrolling.
pub(super) struct Stack<A> {
    /// For every row, its action if it can be used, and its place from the list's top left corner.
    rows: Vec<(Option<A>, Rect)>,
}

impl<A: Clone + PartialEq> Stack<A> {
    pub(super) fn of(canvas: &Canvas, rows: &[Row<A>], width: f32, theme: &Theme) -> Self {
        let mut stack = Self { rows: Vec::new() };
        let mut top = 0.0;
        for row in rows {
            let place = Rect::new(0.0, top, width, row.height(canvas, width, theme));
            top = place.bottom() + GAP;
            stack.rows.push((row.action.clone(), place));
        }
        stack
    }

    pub(super) fn height(&self) -> f32 {
        self.rows.last().map_or(0.0, |(_, place)| place.bottom())
    }

    /// How much of it does not fit in an area.
    fn beyond(&self, area: Rect) -> f32 {
        (self.height() - area.h).max(0.0)
    }

    fn place_of(&self, action: &A) -> Option<Rect> {
        self.rows.iter().find(|(other, _)| other.as_ref() == Some(action)).map(|&(_, place)| place)
    }
}

/// The rows as they were drawn in one frame.
struct Drawn<A> {
    stack: Stack<A>,
    area: Rect,
    scroll: f32,
}

impl<A> Default for Drawn<A> {
    fn default() -> Self {
        Self { stack: Stack { rows: Vec::new() }, area: Rect::default(), scroll: 0.0 }
    }
}

impl<A> Drawn<A> {
    fn on_screen(&self, place: Rect) -> Rect {
        Rect { x: self.area.x, y: self.area.y + place.y - self.scroll, ..place }
    }

    fn row_at(&self, at: Vec2) -> Option<(&A, Rect)> {
        let (action, place) =
            self.stack.rows.iter().find(|&&(_, place)| self.on_screen(place).contains(at))?;
        self.area.contains(at).then_some((action.as_ref()?, self.on_screen(*place)))
    }
}

/// Where the player is aiming.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub at: Vec2,
    pub since: Moment,
    /// Whether another press there is likely however long it takes, as when a choice is being stepped through.
    pub lasts: bool,
}

pub(super) struct Placement<A> {
    /// The scroll that the next frame starts from.
    pub scroll: f32,
    /// Whether to bring the focus into view in the next frame.
    pub reveal: bool,
    /// That of the mouse, or of a finger that is down or is likely to tap there again.
    pub aim: Option<Aim>,
    /// Whether the list would be at its top, if it were not holding a row under the pointer.
    is_at_top: bool,
    /// The last frame, which is what a click is aimed at.
    drawn: Drawn<A>,
    /// The last frame before the rows moved by themselves, and when they did.
    earlier: Drawn<A>,
    changed_at: Moment,
    window: Rect,
}

impl<A> Default for Placement<A> {
    fn default() -> Self {
        Self {
            scroll: 0.0,
            reveal: true,
            aim: None,
            is_at_top: true,
            drawn: Drawn::default(),
            earlier: Drawn::default(),
            changed_at: Moment::START,
            window: Rect::default(),
        }
    }
}

impl<A: Clone + PartialEq> Placement<A> {
    /// The part of the window in which the rows show.
    pub(super) fn area(&self) -> Rect {
        self.drawn.area
    }

    /// What the n-th row stands for, if it can be used.
    pub(super) fn action(&self, number: usize) -> Option<&A> {
        self.drawn.stack.rows.get(number)?.0.as_ref()
    }

    pub(super) fn place(&self, number: usize) -> Rect {
        self.drawn.on_screen(self.drawn.stack.rows[number].1)
    }

    /// The row that can be used at a point, and its place.
    pub(super) fn row_at(&self, at: Vec2) -> Option<(&A, Rect)> {
        self.drawn.row_at(at)
    }

    /// Whether another row was at a point until a moment ago.
    pub(super) fn has_just_changed_at(&self, at: Vec2, now: Moment) -> bool {
        let present = self.row_at(at).map(|(action, _)| action);
        now < self.changed_at + REACTION
            && self.earlier.row_at(at).is_some_and(|(old, _)| Some(old) != present)
    }

    /// Whether a pointer that is in use is over the list.
    pub(super) fn is_aimed_at(&self, now: Moment) -> bool {
        self.aim.is_some_and(|aim| self.drawn.area.contains(aim.at) && (aim.lasts || now < aim.since + REST))
    }

    /// How much further down the list a row is in `stack` than it was.
    fn shift_of(&self, action: &A, stack: &Stack<A>) -> Option<f32> {
        Some(stack.place_of(action)?.y - self.drawn.stack.place_of(action)?.y)
    }

    fn shift_under_pointer(&self, stack: &Stack<A>) -> Option<f32> {
        self.shift_of(self.row_at(self.aim?.at)?.0, stack)
    }

    /// For a list that is free to move: where its top has to be, so that the row under the pointer or else the first
    /// row stays put. In a new or resized window there is no such place.
    pub(super) fn steady_top(&self, stack: &Stack<A>, window: Rect) -> Option<f32> {
        let Drawn { area, scroll, .. } = self.drawn;
        match self.shift_under_pointer(stack) {
            _ if window != self.window => None,
            Some(shift) if stack.rows != self.drawn.stack.rows => Some(area.y - scroll - shift),
            _ => Some(area.y),
        }
    }

    /// Scrolls, and places the rows of this frame within `area`.
    pub(super) fn lay_out(
        &mut self,
        stack: Stack<A>,
        area: Rect,
        focus: Option<&A>,
        window: Rect,
        now: Moment,
    ) {
        if std::mem::replace(&mut self.window, window) != window {
            self.aim = None;
        }
        // A notice that has just come must not hide the row that has the focus.
        if area.h < self.drawn.area.h
            && let Some(place) = focus.and_then(|focus| self.drawn.stack.place_of(focus))
        {
            self.reveal |= self.drawn.on_screen(place).bottom() > area.bottom();
        }
        let is_scrolling = self.reveal || self.scroll != self.drawn.scroll;
        let scroll = if self.is_aimed_at(now) && !is_scrolling {
            self.holding_scroll(&stack, area)
        } else if self.is_at_top && !is_scrolling {
            0.0
        } else {
            let scroll = self.following_scroll(&stack, area, focus);
            self.is_at_top = scroll == 0.0;
            scroll
        };
        let previous = std::mem::replace(&mut self.drawn, Drawn { stack, area, scroll });
        if previous.stack.rows != self.drawn.stack.rows || (previous.scroll != scroll && !is_scrolling) {
            self.earlier = previous;
            self.changed_at = now;
        }
        self.scroll = scroll;
        self.reveal = false;
    }

    /// The scroll that keeps the row under the pointer there, even if that is beyond the list's ends.
    fn holding_scroll(&self, stack: &Stack<A>, area: Rect) -> f32 {
        if let Some(shift) = self.shift_under_pointer(stack) {
            return self.scroll + shift + (area.y - self.drawn.area.y);
        }
        let overscroll = self.scroll - self.scroll.clamp(0.0, self.drawn.stack.beyond(self.drawn.area));
        self.scroll.clamp(overscroll.min(0.0), stack.beyond(area) + overscroll.max(0.0))
    }

    /// The scroll that the player has asked for, by wheel, drag or keys. The row with the focus stays put.
    fn following_scroll(&self, stack: &Stack<A>, area: Rect, focus: Option<&A>) -> f32 {
        let mut scroll = self.scroll;
        if !self.is_at_top {
            scroll += focus.and_then(|focus| self.shift_of(focus, stack)).unwrap_or(0.0);
        }
        if self.reveal
            && let Some(place) = focus.and_then(|focus| stack.place_of(focus))
        {
            // Some of the next row shows too, as a sign that there is more.
            scroll = scroll.min(place.y - 2.0 * ROW).max(place.bottom() + 0.7 * ROW - area.h);
        }
        scroll.clamp(0.0, stack.beyond(area))
    }

    /// Draws the scroll bar, if some of the list is out of sight.
    pub(super) fn draw_bar(&self, canvas: &mut Canvas, theme: &Theme) {
        let Drawn { area, scroll, .. } = self.drawn;
        let above = scroll.max(0.0);
        let hidden = above + (self.drawn.stack.height() - scroll - area.h).max(0.0);
        if hidden > 0.5 {
            let length = area.h * area.h / (area.h + hidden);
            let top = area.y + (area.h - length) * above / hidden;
            canvas.rounded(Rect::new(area.right() + 4.0, top, 4.0, length), theme.radius, theme.dim);
        }
    }
}
