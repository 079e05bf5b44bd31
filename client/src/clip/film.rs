//! Draws a tape's shots one by one, so that the game can go on answering while it does.

use super::animation::Animation;
use super::raster::pixels_of;
use super::tape::{Shot, Tape};
use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::{GameFrame, GameView};
use crate::lang::t;
use crate::paint::{Canvas, Rect, Vec2, inset, vec2};
use gif::EncodingError;
use snake_protocol::rules::Grid;
use snake_protocol::time::Moment;
use snake_session::Event;
use std::time::Duration;

/// The most pixels for the board, which is about as large as chat programs show a picture.
const LARGEST_BOARD: Vec2 = vec2(620.0, 480.0);
const LARGEST_CELL: f32 = 40.0;
const NARROWEST: f32 = 320.0;
const MARGIN: f32 = 8.0;
const CAPTION: f32 = 30.0;
/// How long the last frame stays before the picture begins again.
const LAST_FRAME: Duration = Duration::from_millis(600);

pub(crate) struct Film {
    tape: Tape,
    /// How many shots are in the animation.
    done: usize,
    width: u16,
    height: u16,
    canvas: Canvas,
    view: GameView,
    animation: Animation,
}

/// The picture's width and height for a board.
fn size_for(grid: &Grid) -> Vec2 {
    let cells = vec2(grid.width.into(), grid.height.into());
    let cell = (LARGEST_BOARD / cells).min_element().floor().min(LARGEST_CELL);
    (cells * cell + 2.0 * MARGIN + vec2(0.0, CAPTION)).max(vec2(NARROWEST, 0.0))
}

impl Film {
    pub(crate) fn new(tape: Tape) -> Result<Self, EncodingError> {
        let size = tape.shots.back().map_or(Vec2::ONE, |shot| size_for(shot.view.board.grid()));
        let (width, height) = (size.x as u16, size.y as u16);
        let animation = Animation::new(width, height)?;
        Ok(Self {
            tape,
            done: 0,
            width,
            height,
            canvas: Canvas::default(),
            view: GameView::default(),
            animation,
        })
    }

    /// How much is done, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.done as f32 / self.tape.shots.len().max(1) as f32
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.done == self.tape.shots.len()
    }

    /// The shot that was drawn last.
    pub(crate) fn latest(&self) -> Option<GameFrame<'_>> {
        Some(frame_of(self.tape.shots.get(self.done.saturating_sub(1))?, &self.tape))
    }

    pub(crate) fn add_next_shot(&mut self, cx: &mut Context) -> Result<(), EncodingError> {
        let Some(at) = self.tape.shots.get(self.done).map(|shot| shot.at) else { return Ok(()) };
        // Effects run on the context's clock, so for this one drawing it shows the tape's time.
        let now = std::mem::replace(&mut cx.now, at);
        self.draw_next_shot(cx);
        cx.now = now;
        self.done += 1;
        let until = self.tape.shots.get(self.done).map_or(at + LAST_FRAME, |next| next.at);
        let hundredths = |time: Moment| time.since(Moment::START).as_millis() / 10;
        let pixels = pixels_of(&self.canvas, self.width.into(), self.height.into());
        self.animation.push(pixels, (hundredths(until) - hundredths(at)) as u16)
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.animation.finish()
    }

    fn draw_next_shot(&mut self, cx: &Context) {
        let shot = &self.tape.shots[self.done];
        let game = frame_of(shot, &self.tape);
        if self.done == 0 {
            self.view.see(&Event::Dealt, game, cx);
        }
        for event in &shot.events {
            self.view.see(event, game, cx);
        }
        let theme = game.theme(cx);
        let canvas = &mut self.canvas;
        canvas.begin_picture(self.width.into(), self.height.into());
        canvas.background = theme.backdrop;
        let area = canvas.area();
        let room = Rect { y: CAPTION, h: area.h - CAPTION, ..area };
        let viewport = Viewport::fit(canvas, game.view.board.grid(), room, theme, cx.pulse());
        self.view.draw(canvas, &viewport, game, cx);
        self.view.draw_names(canvas, &viewport, game, false, cx);
        let line = inset(Rect { h: CAPTION + 2.0 * MARGIN, y: -MARGIN + 2.0, ..area }, MARGIN);
        canvas.label(&caption(game, cx), line, theme.pen(15.0).centred());
    }
}

fn frame_of<'a>(shot: &'a Shot, tape: &'a Tape) -> GameFrame<'a> {
    GameFrame { view: &shot.view, roster: &tape.roster, mine: &tape.mine }
}

/// The mode, and the score of the player or else of the leader.
fn caption(game: GameFrame, cx: &Context) -> String {
    let mode = cx.lang.name("mode", &game.view.mode);
    let score = |seat| game.view.board.tally(seat).score;
    let leader = game.roster.players.iter().map(|player| player.seat).max_by_key(|&seat| score(seat));
    match game.mine.first().copied().or(leader) {
        Some(seat) => format!("{mode}  ·  {}  ·  {}", game.name(seat), t!(cx, "points", count = score(seat))),
        None => mode,
    }
}
