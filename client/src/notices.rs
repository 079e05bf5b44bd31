//! Lines that show for a while over any screen.

use crate::paint::{Canvas, Rect, Theme, inset};
use snake_protocol::time::Moment;
use std::time::Duration;

const MOST: usize = 3;

struct Notice {
    text: String,
    until: Moment,
}

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    /// Shows a line for about as long as it takes to read.
    pub(crate) fn push(&mut self, text: String, now: Moment) {
        self.0.retain(|notice| notice.until > now && notice.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST - 1));
        let reading_time = Duration::from_secs_f64((2.0 + text.len() as f64 / 18.0).min(12.0));
        self.0.push(Notice { until: now + reading_time, text });
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, theme: &Theme, now: Moment) {
        let window = canvas.area();
        let pen = theme.pen(15.0).centred();
        let mut bottom = window.h - 34.0;
        for notice in self.0.iter().rev().filter(|notice| notice.until > now) {
            let width = (canvas.measure(&notice.text, pen) + 2.0).min(window.w - 48.0).min(620.0);
            let height = canvas.wrap(&notice.text, width, pen).len() as f32 * pen.leading();
            let area = Rect::new((window.w - width) / 2.0, bottom - height - 10.0, width, height);
            theme.panel(canvas, inset(area, -10.0));
            canvas.paragraph(&notice.text, area, pen.color(theme.gold));
            bottom -= height + 26.0;
        }
    }
}
