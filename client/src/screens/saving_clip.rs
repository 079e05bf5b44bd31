//! The wait while a clip is drawn. It ends by handing the player the file.

use super::{Demo, Go, Screen};
use crate::board::Viewport;
use crate::clip::{Film, Tape};
use crate::context::Context;
use crate::game_view::GameView;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row};
use crate::paint::Canvas;
use gif::EncodingError;
use std::time::Duration;

/// How long each frame works on the clip.
const SLICE: Duration = Duration::from_millis(100);

pub(super) struct SavingClip {
    /// It is taken when it is finished.
    film: Option<Film>,
    page: Page<()>,
}

impl SavingClip {
    pub(super) fn go(tape: Tape, cx: &mut Context) -> Go {
        match Film::new(tape) {
            Ok(film) => Go::to(Self { film: Some(film), page: Page::default() }),
            Err(error) => {
                cx.notify(t!(cx, "file-not-saved", cause = error.to_string()));
                Go::Stay
            }
        }
    }

    fn work(&mut self, cx: &mut Context) -> Result<(), EncodingError> {
        let Some(mut film) = self.film.take() else { return Ok(()) };
        while !film.is_complete() {
            film.add_next_shot(cx)?;
            if cx.platform.now() >= cx.now + SLICE {
                self.film = Some(film);
                return Ok(());
            }
        }
        cx.hand_over(&format!("snake-{}.gif", cx.platform.date()), &film.finish()?);
        Ok(())
    }

    fn rows(&self, cx: &Context) -> Vec<Row<()>> {
        let percent = self.film.as_ref().map_or(100.0, |film| film.progress() * 100.0) as u32;
        // Half of a double click must not cancel it, so the only way out is the page's own.
        vec![Row::fact(t!(cx, "clip-drawing"), format!("{percent}%"))]
    }
}

impl Screen for SavingClip {
    fn state(&self) -> String {
        "saving clip".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Back => Go::Back,
            Did::Use(..) | Did::Nothing => Go::Stay,
        }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Err(error) = self.work(cx) {
            cx.notify(t!(cx, "file-not-saved", cause = error.to_string()));
        }
        if self.film.is_some() { Go::Stay } else { Go::Back }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let layout = PageLayout::with_picture(canvas);
        if let Some(game) = self.film.as_ref().and_then(Film::latest).filter(|_| layout.picture.h > 40.0) {
            let viewport = Viewport::fit(canvas, game.view.board.grid(), layout.picture, game.theme(cx), 0.0);
            canvas.unspoken(|canvas| GameView::default().draw(canvas, &viewport, game, cx));
        }
        self.page.draw(canvas, &t!(cx, "clip-title"), &self.rows(cx), &layout, &cx.theme(), cx);
    }

    fn is_game(&self) -> bool {
        true
    }

    fn is_moving(&self) -> bool {
        true
    }
}
