//! Lines that show for a while at the bottom of any screen. Menus keep their rows clear of them.

use crate::paint::{Canvas, Pen, Rect, Theme, Vec2, inset};
use snake_protocol::time::Moment;
use std::time::Duration;

const MOST: usize = 3;
/// Long enough to see what a notice is about.
const GLANCE: Duration = Duration::from_secs(3);
const PADDING: f32 = 10.0;
const GAP: f32 = 6.0;
/// The room below the notices, unless a screen needs more.
pub(crate) const USUAL_MARGIN: f32 = 34.0;

struct Notice {
    text: String,
    since: Moment,
    until: Moment,
    /// Its panel, once it has been laid out.
    place: Option<Rect>,
}

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

fn pen(theme: &Theme) -> Pen {
    theme.pen(15.0).centred().color(theme.gold)
}

impl Notices {
    /// Shows a line for about as long as it takes to read.
    pub(crate) fn push(&mut self, text: String, now: Moment) {
        self.0.retain(|notice| notice.until > now && notice.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST - 1));
        let reading_time = Duration::from_secs_f64((2.0 + text.len() as f64 / 18.0).min(12.0));
        self.0.push(Notice { since: now, until: now + reading_time, text, place: None });
    }

    /// Ends each notice as soon as it has had a glance, since it is in the way or out of date.
    pub(crate) fn cut_short(&mut self) {
        for notice in &mut self.0 {
            notice.until = notice.until.min(notice.since + GLANCE);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes away the notice at a point, and says whether there was one.
    pub(crate) fn dismiss_at(&mut self, point: Vec2) -> bool {
        let before = self.0.len();
        self.0.retain(|notice| !notice.place.is_some_and(|place| place.contains(point)));
        self.0.len() < before
    }

    /// Stacks the notices of this frame, the newest lowest and `margin` above the window's bottom.
    pub(crate) fn lay_out(&mut self, canvas: &Canvas, theme: &Theme, margin: f32, now: Moment) {
        self.0.retain(|notice| notice.until > now);
        let window = canvas.area();
        let pen = pen(theme);
        let mut bottom = window.h - margin;
        for notice in self.0.iter_mut().rev() {
            let width = (canvas.measure(&notice.text, pen) + 2.0).min(window.w - 48.0).min(620.0);
            let height = canvas.wrap(&notice.text, width, pen).len() as f32 * pen.leading();
            let text = Rect::new((window.w - width) / 2.0, bottom - PADDING - height, width, height);
            let place = inset(text, -PADDING);
            bottom = place.y - GAP;
            notice.place = Some(place);
        }
    }

    /// The part of `area` that lies above any notices in it.
    pub(crate) fn clear_part_of(&self, mut area: Rect) -> Rect {
        for place in self.0.iter().filter_map(|notice| notice.place) {
            if place.overlaps(&area) {
                area.h = (place.y - GAP - area.y).max(0.0);
            }
        }
        area
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, theme: &Theme) {
        for notice in &self.0 {
            if let Some(place) = notice.place {
                theme.panel(canvas, place);
                canvas.paragraph(&notice.text, inset(place, PADDING), pen(theme));
            }
        }
    }
}
