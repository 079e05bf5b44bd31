//! Emotes and chat: what has been said, and how it shows over the game.

mod faces;
mod page;

pub(super) use page::TalkPage;

use super::stay::Stay;
use crate::board::Viewport;
use crate::context::{Context, Device};
use crate::game_view::draw_button;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use crate::sound::Sound;
use faces::draw_face;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Emote, Goodbye, Reason, Speaker};
use snake_session::Event;
use std::collections::VecDeque;
use std::time::Duration;

const KEPT: usize = 30;
/// How many of the latest remarks show over the game, and for how long.
const SHOWN: usize = 3;
const LINE_TIME: Duration = Duration::from_secs(7);
const EMOTE_TIME: Duration = Duration::from_millis(2500);
const WIDEST_LINE: f32 = 340.0;

enum Words {
    Emote(Emote),
    Line(String),
}

struct Remark {
    speaker: Speaker,
    words: Words,
    at: Moment,
}

impl Remark {
    fn text(&self, cx: &Context) -> String {
        let words = match &self.words {
            Words::Emote(emote) => cx.lang.name("emote", emote.name()),
            Words::Line(line) => line.clone(),
        };
        t!(cx, "remark", name = self.speaker.name.as_str(), words = words)
    }

    fn is_fresh(&self, now: Moment) -> bool {
        now < self.at + if matches!(self.words, Words::Emote(_)) { EMOTE_TIME } else { LINE_TIME }
    }
}

#[derive(Default)]
pub(super) struct Talk {
    /// The oldest first.
    remarks: VecDeque<Remark>,
    /// The line that is being typed. It is kept when a round begins and closes the page.
    draft: String,
    /// The line that was sent last, until the room has passed it on.
    unanswered: Option<String>,
    /// Why the room refused that line, until the player changes it or sends it again.
    refusal: Option<String>,
}

impl Talk {
    /// Whether there can be any talk in this room.
    pub(super) fn is_possible(stay: &Stay) -> bool {
        stay.allows().company && stay.is_offered("emote")
    }

    /// Whether menus need a row that leads to the page. A gamepad can reach neither its button nor its key.
    pub(super) fn needs_row(stay: &Stay, cx: &Context) -> bool {
        Self::is_possible(stay) && cx.device == Device::Pad
    }

    /// Takes a refusal if it is that of the player's last line, and returns it in words.
    pub(super) fn take_refusal(&mut self, why: &Goodbye, stay: &Stay, cx: &Context) -> Option<String> {
        if !matches!(why.reason, Reason::Blocked | Reason::TooFast | Reason::TooLarge) {
            return None;
        }
        let line = self.unanswered.take()?;
        // The line comes back, to be changed or sent again.
        if self.draft.is_empty() {
            self.draft = line;
        }
        // A room that has chat blocks a line only for a word in it.
        let is_for_word = why.reason == Reason::Blocked && stay.session().party().has_chat;
        self.refusal =
            Some(if is_for_word { t!(cx, "line-has-blocked-word") } else { cx.explain_refusal(why) });
        self.refusal.clone()
    }

    pub(super) fn see(&mut self, event: &Event, stay: &Stay, cx: &mut Context) {
        let (speaker, words) = match event {
            Event::Emoted { speaker, emote } => (speaker, Words::Emote(*emote)),
            Event::Said { speaker, text } => {
                if Some(speaker.id) == stay.session().party().me {
                    self.unanswered = None;
                }
                (speaker, Words::Line(text.clone()))
            }
            _ => return,
        };
        let remark = Remark { speaker: speaker.clone(), words, at: cx.now };
        let text = remark.text(cx);
        cx.platform.trace(&format!("heard {text:?}"));
        cx.platform.announce(&text);
        cx.play(Sound::Remark);
        if self.remarks.len() == KEPT {
            self.remarks.pop_front();
        }
        self.remarks.push_back(remark);
    }

    /// What those who are not muted have said, the newest first.
    fn heard<'a>(&'a self, stay: &'a Stay) -> impl Iterator<Item = &'a Remark> {
        self.remarks.iter().rev().filter(|remark| !stay.session().is_muted(remark.speaker.id))
    }

    /// Draws the latest remarks upwards from the bottom left of `area`. An emote goes beside its snake, if that is in sight.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        viewport: Option<&Viewport>,
        stay: &Stay,
        theme: &Theme,
        cx: &Context,
    ) {
        let head_of = |speaker: &Speaker| {
            let (game, viewport, seat) = (stay.game()?, viewport?, speaker.seat?);
            let head = viewport.head(&game.figure(seat, game.view.board.snake(seat)?, theme));
            viewport.shows(head, 0.0).then_some(head)
        };
        let mut bottom = area.bottom();
        let mut lines = 0;
        let mut bubbled = Vec::new();
        for remark in self.heard(stay).filter(|remark| remark.is_fresh(cx.now)) {
            if let (&Words::Emote(emote), Some(head)) = (&remark.words, head_of(&remark.speaker)) {
                if !bubbled.contains(&remark.speaker.id) {
                    bubbled.push(remark.speaker.id);
                    draw_face(canvas, emote, head + vec2(20.0, -20.0), 13.0, theme);
                }
            } else if lines < SHOWN {
                lines += 1;
                bottom -= draw_remark(canvas, remark, Rect { h: bottom - area.y, ..area }, theme, cx) + 3.0;
            }
        }
    }
}

/// Draws a remark at the bottom left of `area`, and returns its height.
fn draw_remark(canvas: &mut Canvas, remark: &Remark, area: Rect, theme: &Theme, cx: &Context) -> f32 {
    let text = remark.text(cx);
    let pen = theme.pen(14.0);
    let indent = if matches!(remark.words, Words::Emote(_)) { 32.0 } else { 8.0 };
    let width = (canvas.measure(&text, pen) + 2.0).min(area.w.min(WIDEST_LINE) - indent - 8.0);
    let height = canvas.wrap(&text, width, pen).len() as f32 * pen.leading() + 8.0;
    let place = Rect::new(area.x, area.bottom() - height, indent + width + 8.0, height);
    canvas.rounded(place, theme.radius, theme.line.mix(theme.backdrop, 0.4).faded(0.8));
    if let Words::Emote(emote) = remark.words {
        draw_face(canvas, emote, vec2(place.x + 16.0, place.center().y), 10.0, theme);
    }
    canvas.paragraph(&text, Rect { x: place.x + indent, w: width, ..inset(place, 4.0) }, pen);
    height
}

/// Draws the button that opens the page: a speech bubble.
pub(super) fn draw_talk_button(canvas: &mut Canvas, place: Rect, theme: &Theme, cx: &Context) {
    draw_button(canvas, place, &t!(cx, "talk"), theme);
    let centre = place.center() - vec2(0.0, 1.5);
    canvas.rounded(Rect::new(centre.x - 10.0, centre.y - 7.0, 20.0, 14.0), theme.radius * 0.5, theme.dim);
    canvas.band([(centre + vec2(-3.0, 4.0), 3.5, theme.dim), (centre + vec2(-6.0, 11.5), 0.4, theme.dim)]);
    for x in [-5.0, 0.0, 5.0] {
        canvas.disc(centre + vec2(x, 0.0), 1.5, theme.panel);
    }
}
