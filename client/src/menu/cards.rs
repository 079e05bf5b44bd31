//! A page of cards with pictures, in a scrolling grid, for keyboard, mouse, touch and gamepad.

use super::page::draw_title;
use super::{DRAG, Did, MedalPicture, Use};
use crate::context::{Context, Device};
use crate::input::{Input, Motion, Nav, RowInput, way};
use crate::lang::t;
use crate::paint::{Canvas, Part, Rect, Role, Theme, Vec2, inset, vec2};
use crate::sound::Sound;
use snake_protocol::rules::{Direction, Medal};

const WIDEST: f32 = 1180.0;
const GAP: f32 = 10.0;
const HEADING: f32 = 30.0;
/// The height of the words under a card's picture, and of the caption under all cards.
const WORDS: f32 = 42.0;
const CAPTION: f32 = 46.0;

pub(crate) struct Card<A> {
    pub action: A,
    pub label: String,
    pub detail: String,
    pub medal: Option<Medal>,
}

/// Cards under a heading.
pub(crate) struct Group<A> {
    pub heading: String,
    pub cards: Vec<Card<A>>,
}

/// All that a page of cards shows, but for the pictures.
pub(crate) struct Deck<A> {
    pub title: String,
    pub groups: Vec<Group<A>>,
    /// About the card that has the focus.
    pub caption: String,
    /// The least width of a card, unless the window is too narrow for two.
    pub card_width: f32,
}

/// A pointer that is held down on the cards.
struct Grip {
    from: Vec2,
    /// The scroll when it went down.
    scroll: f32,
    dragged: bool,
}

/// The focus and scroll of a page of cards.
pub(crate) struct CardPage<A> {
    focus: A,
    scroll: f32,
    /// Whether to bring the focus into view at the next draw.
    reveal: bool,
    /// Where the cards were last drawn, in their order.
    places: Vec<(A, Rect)>,
    area: Rect,
    back: Rect,
    grip: Option<Grip>,
}

impl<A: Copy + PartialEq> CardPage<A> {
    pub(crate) fn new(focus: A) -> Self {
        let nowhere = Rect::default();
        Self {
            focus,
            scroll: 0.0,
            reveal: true,
            places: Vec::new(),
            area: nowhere,
            back: nowhere,
            grip: None,
        }
    }

    pub(crate) fn focus(&self) -> A {
        self.focus
    }

    pub(crate) fn focus_on(&mut self, card: A) {
        self.focus = card;
        self.reveal = true;
    }

    pub(crate) fn input(&mut self, input: &Input, cx: &mut Context) -> Did<A> {
        if input.nav() == Some(Nav::Back) || input.press().is_some_and(|at| self.back.contains(at)) {
            return Did::Back;
        }
        let mut is_chosen = false;
        match (input, input.nav()) {
            (&Input::Pointer { motion, at, .. }, _) => is_chosen = self.point(motion, at),
            (Input::Row(number, did), _) => {
                if let Some(&(card, _)) = self.places.get(*number) {
                    self.focus_on(card);
                    is_chosen = *did == RowInput::Press;
                }
            }
            (Input::Wheel(by), _) => self.scroll += by * 60.0,
            (_, Some(Nav::Accept)) => is_chosen = true,
            (_, Some(Nav::Move(direction))) => {
                let direction = if input.key() == Some("Tab") { Direction::Right } else { direction };
                if let Some(card) = self.neighbour(direction) {
                    self.focus_on(card);
                    cx.play(Sound::Move);
                }
            }
            _ => {}
        }
        if !is_chosen {
            return Did::Nothing;
        }
        cx.play(Sound::Accept);
        Did::Use(self.focus, Use::Press)
    }

    /// Left and right go through all cards in their order. Up and down go to the nearest card of the next row.
    fn neighbour(&self, direction: Direction) -> Option<A> {
        let position = self.places.iter().position(|&(card, _)| card == self.focus)?;
        if matches!(direction, Direction::Left | Direction::Right) {
            let next = position as isize + isize::from(direction.offset().0);
            return Some(self.places[next.rem_euclid(self.places.len() as isize) as usize].0);
        }
        let here = self.places[position].1.center();
        let beyond =
            self.places.iter().filter(|(_, place)| (place.center() - here).dot(way(direction)) > 1.0);
        let distance = |place: &Rect| {
            ((place.center().y - here.y).abs() as u32, (place.center().x - here.x).abs() as u32)
        };
        beyond.min_by_key(|(_, place)| distance(place)).map(|&(card, _)| card)
    }

    /// Follows the pointer, and says whether it has chosen the card that then has the focus.
    fn point(&mut self, motion: Motion, at: Vec2) -> bool {
        let under = self.places.iter().find(|(_, place)| place.contains(at) && self.area.contains(at));
        let under = under.map(|&(card, _)| card);
        match (motion, &mut self.grip) {
            (Motion::Down, _) => {
                self.grip =
                    self.area.contains(at).then_some(Grip { from: at, scroll: self.scroll, dragged: false });
            }
            (Motion::Move, Some(grip)) => {
                grip.dragged |= at.distance(grip.from) > DRAG;
                if grip.dragged {
                    self.scroll = grip.scroll + grip.from.y - at.y;
                }
            }
            (Motion::Move, None) => self.focus = under.unwrap_or(self.focus),
            (Motion::Up, _) => {
                if let (Some(Grip { dragged: false, .. }), Some(card)) = (self.grip.take(), under) {
                    self.focus = card;
                    return true;
                }
            }
        }
        false
    }

    /// Draws the page. `picture` is called for each card that is in sight, with the room for its picture.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        deck: &Deck<A>,
        cx: &Context,
        mut picture: impl FnMut(&mut Canvas, A, Rect),
    ) {
        let theme = cx.theme();
        let area = self.draw_frame(canvas, deck, cx);
        self.area = cx.notices.clear_part_of(area);
        let headings = self.lay_out(deck);
        canvas.clipped(self.area, |canvas| {
            let mut places = self.places.iter().enumerate();
            for (group, top) in deck.groups.iter().zip(headings) {
                let line = Rect { y: top, h: HEADING, ..area };
                canvas.outline.parts.push(Part::new(Role::Heading, &group.heading));
                canvas.unspoken(|canvas| {
                    canvas.label(&group.heading, line, theme.pen(16.0).color(theme.accent));
                });
                for (card, (number, &(_, place))) in group.cards.iter().zip(&mut places) {
                    let is_focused = card.action == self.focus;
                    canvas.outline.parts.push(Part {
                        value: card.detail.clone(),
                        place: place.intersect(self.area).unwrap_or_default(),
                        row: Some(number),
                        is_focused,
                        ..Part::new(Role::Button, &card.label)
                    });
                    if place.overlaps(&self.area) {
                        canvas.unspoken(|canvas| {
                            let room = draw_card(canvas, card, place, is_focused, &theme);
                            picture(canvas, card.action, room);
                        });
                    }
                }
            }
        });
    }

    /// Draws the title and the caption, and returns the room between them.
    fn draw_frame(&mut self, canvas: &mut Canvas, deck: &Deck<A>, cx: &Context) -> Rect {
        let theme = cx.theme();
        let window = canvas.area();
        let width = (window.w - 32.0).min(WIDEST);
        let title =
            Rect::new((window.w - width) / 2.0, ((window.h - 400.0) * 0.05).clamp(4.0, 20.0), width, 44.0);
        self.back = draw_title(canvas, &deck.title, title, &theme);
        canvas.outline.title(&deck.title);
        canvas.outline.button(&t!(cx, "back"), self.back);
        let mut area = Rect { y: title.bottom() + 2.0, h: window.h - title.bottom() - 6.0, ..title };
        // A finger has no focus to tell about.
        if cx.device != Device::Touch {
            area.h -= CAPTION;
            canvas.paragraph(
                &deck.caption,
                Rect { y: area.bottom() + 8.0, ..area },
                theme.dim_pen(14.0).centred(),
            );
        }
        area
    }

    /// Scrolls, places the cards, and returns where each heading's top is.
    fn lay_out(&mut self, deck: &Deck<A>) -> Vec<f32> {
        let area = self.area;
        let columns = ((area.w + GAP) / (deck.card_width + GAP)).floor().max(2.0);
        let width = (area.w + GAP) / columns - GAP;
        let size = vec2(width, (width * 0.62).floor() + WORDS);
        let mut headings = Vec::new();
        let mut bottom = 0.0;
        self.places.clear();
        for group in &deck.groups {
            headings.push(bottom);
            bottom += HEADING;
            for row in group.cards.chunks(columns as usize) {
                for (column, card) in row.iter().enumerate() {
                    self.places.push((
                        card.action,
                        Rect::new(column as f32 * (width + GAP), bottom, size.x, size.y),
                    ));
                }
                bottom += size.y + GAP;
            }
        }
        if std::mem::take(&mut self.reveal)
            && let Some((_, place)) = self.places.iter().find(|&&(card, _)| card == self.focus)
        {
            // Some of what follows shows too, as a sign that there is more.
            self.scroll = self.scroll.max(place.bottom() + 50.0 - area.h).min(place.y - HEADING);
        }
        self.scroll = self.scroll.clamp(0.0, (bottom - area.h).max(0.0));
        let corner = area.point() - vec2(0.0, self.scroll);
        for (_, place) in &mut self.places {
            *place = place.offset(corner);
        }
        headings.into_iter().map(|top| top + corner.y).collect()
    }
}

/// Draws a card without its picture, and returns the room for that.
fn draw_card<A>(canvas: &mut Canvas, card: &Card<A>, place: Rect, is_focused: bool, theme: &Theme) -> Rect {
    let edge = if is_focused { 3.0 } else { 1.0 };
    canvas.rounded(place, theme.radius, if is_focused { theme.accent } else { theme.line });
    canvas.rounded(inset(place, edge), theme.radius - edge, theme.panel);
    let mut line = Rect::new(place.x + 10.0, place.bottom() - WORDS - 2.0, place.w - 20.0, 22.0);
    canvas.label(&card.label, line, theme.pen(16.0));
    line = Rect { y: line.bottom() - 2.0, h: 18.0, ..line };
    if let Some(medal) = card.medal {
        MedalPicture::won(medal).draw(canvas, vec2(line.x + 8.0, line.center().y), 8.0, theme);
        line = Rect { x: line.x + 21.0, w: line.w - 21.0, ..line };
    }
    canvas.label(&card.detail, line, theme.dim_pen(12.0));
    inset(Rect { h: place.h - WORDS + 2.0, ..place }, 5.0)
}
