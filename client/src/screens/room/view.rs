//! What a room looks like in each of its phases.

use super::banner::clear_band;
use super::{Front, RoomScreen};
use crate::board::Viewport;
use crate::context::{Context, Device};
use crate::game_view::{GameFrame, draw_banner, hud};
use crate::lang::t;
use crate::menu::PageLayout;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use crate::screens::Screen;
use crate::screens::setup_rows::controls_hint;
use snake_protocol::wire::{Kind, Phase};
use snake_session::LinkState;

const FOOTER: f32 = 22.0;
const ROOM_BESIDE: f32 = 275.0;

impl RoomScreen {
    pub(super) fn render(&mut self, canvas: &mut Canvas, cx: &Context) {
        let (front, theme, window) = (self.front(), cx.theme_for(self.look()), canvas.area());
        canvas.background = theme.backdrop;
        let code = self.session().room().map(|code| code.to_string()).unwrap_or_default();
        let room_title = t!(cx, "room-title", code = code);
        let title = match Self::game(self.session()) {
            _ if front == Front::Failed && self.session().view().is_some() => t!(cx, "disconnected"),
            _ if front == Front::Failed => t!(cx, "cannot-join"),
            None => t!(cx, "connecting"),
            Some(game) if front == Front::Results => self.headline(game, cx),
            Some(_) if self.is_solo() => t!(cx, "paused"),
            // A row could be scrolled out of sight.
            Some(_) if front == Front::Lobby => self.starts_in(cx).unwrap_or(room_title),
            Some(_) => room_title,
        };
        // A dialog that showed for only a frame or two would be a flicker.
        let joining_quickly = front == Front::Joining && self.now < self.phase_began + 0.3;
        let mut viewport = None;
        if front == Front::Lobby {
            let layout = PageLayout::with_picture(canvas);
            self.draw_preview(canvas, layout.picture, &theme, cx);
            self.page.draw(canvas, &title, &self.rows(cx), &layout, &theme, cx);
        } else {
            viewport = self.draw_game(canvas, front, cx);
        }
        let viewport = viewport.filter(|_| self.goes_on_behind_review());
        if let Some(review) = &mut self.review {
            let area = match viewport {
                Some(viewport) => corner_for_review(&viewport, &self.connection.session, window),
                None => {
                    canvas.rect(window, theme.backdrop);
                    inset(window, window.size().min_element() * 0.03)
                }
            };
            review.draw(canvas, area, cx);
            self.why_button = area;
        } else if !(matches!(front, Front::Game | Front::Lobby) || joining_quickly) {
            self.page.draw_dialog(canvas, &title, &self.rows(cx), &theme, cx);
        }
        self.draw_link(canvas, &theme, cx);
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect, theme: &Theme, cx: &Context) {
        let Some(game) = Self::game(self.session()).filter(|_| area.h > 40.0) else { return };
        let tall = area.h > 400.0;
        let room = Rect { h: (area.h - if tall { 76.0 } else { 0.0 }).min(area.w * 0.78), ..area };
        let viewport = Viewport::fit(canvas, game.view.board.grid(), room, game.theme(cx), cx.pulse());
        self.game_view.draw(canvas, &viewport, game, cx);
        self.game_view.draw_names(canvas, &viewport, game, true, cx);
        if tall {
            let mode = self.unconfirmed_mode().unwrap_or(&game.view.mode);
            let mut text = cx.lang.about("about", mode).unwrap_or_default();
            if !game.mine.is_empty() {
                text = format!("{text}\n{}", controls_hint(game.mine.len(), cx));
            }
            canvas.paragraph(&text, Rect { y: room.bottom() + 10.0, ..room }, theme.dim_pen(15.0).centred());
        }
    }

    fn draw_game(&mut self, canvas: &mut Canvas, front: Front, cx: &Context) -> Option<Viewport> {
        let session = &self.connection.session;
        let (game, window) = (Self::game(session)?, canvas.area());
        let footer = if window.h < 440.0 { 0.0 } else { FOOTER };
        let layout = hud::draw(
            canvas,
            Rect { h: window.h - footer, ..window },
            &self.game_view,
            game,
            session.status().round,
            cx,
        );
        let (viewport, theme) = (layout.viewport, layout.viewport.theme);
        let waiting = matches!(self.phase(), Phase::Lobby | Phase::Countdown);
        self.game_view.draw_names(canvas, &viewport, game, waiting, cx);
        self.menu_button = self.draw_corner(canvas, layout.corner, &theme, cx);
        self.why_button = Rect::default();
        if front != Front::Game {
            return Some(viewport);
        }
        if footer > 0.0 {
            let line = Rect::new(10.0, window.h - FOOTER - 4.0, window.w - 20.0, FOOTER);
            canvas.label(&self.footer(game, window.w < 560.0, cx), line, theme.dim_pen(12.5).centred());
        }
        let lines = self.banner(game, cx);
        if !lines.is_empty() && (self.review.is_none() || waiting) {
            let beside =
                Rect { x: viewport.area.right(), w: window.w - viewport.area.right(), ..viewport.area };
            // The first move of a puzzle takes a look at the whole board.
            let (over, share) = match game.view.board.step_us() == 0 && beside.w >= ROOM_BESIDE {
                true => (beside, 0.64),
                false => (viewport.area, clear_band(game, self.death.map(|death| death.0.cell.y))),
            };
            let banner = draw_banner(canvas, &theme, over, share, &lines);
            if self.death.is_some() && !waiting && cx.device == Device::Touch {
                self.why_button = banner;
            }
        }
        Some(viewport)
    }

    /// Draws the menu button and, online, the ping. Returns where to press.
    fn draw_corner(&self, canvas: &mut Canvas, corner: Rect, theme: &Theme, cx: &Context) -> Rect {
        let button = Rect::new(corner.right() - 40.0, corner.center().y - 17.0, 40.0, 32.0);
        theme.panel(canvas, button);
        for y in [-6.0, 0.0, 6.0] {
            canvas.rect(Rect::new(button.x + 12.0, button.center().y + y - 1.0, 16.0, 2.0), theme.dim);
        }
        let (stats, session) = (self.session().stats(), self.session());
        let lines = match session.room().filter(|_| !self.is_solo()) {
            Some(code) if *session.state() != LinkState::Joined => [code.to_string(), String::new()],
            Some(code) => [code.to_string(), t!(cx, "ping", ms = stats.ping_ms)],
            None if session.roster().setup.autopilot => [String::new(), t!(cx, "setup-autopilot")],
            None => Default::default(),
        };
        let line = Rect::new(corner.x, button.y, corner.w - 48.0, 16.0);
        canvas.label(&lines[0], line, theme.pen(13.0).right());
        canvas.label(
            &lines[1],
            line.offset(vec2(0.0, 16.0)),
            theme.pen(12.0).color(if stats.poor { theme.danger } else { theme.dim }).right(),
        );
        inset(button, -6.0)
    }

    fn footer(&self, game: GameFrame, narrow: bool, cx: &Context) -> String {
        let people = game.roster.players.iter().filter(|player| player.kind != Kind::Bot).count();
        let hints = match cx.device {
            _ if game.mine.is_empty() => return t!(cx, "watching"),
            Device::Keyboard if self.is_solo() => vec![
                ("Space", t!(cx, "footer-pause")),
                ("R", t!(cx, "footer-restart")),
                ("M", t!(cx, "footer-mute")),
                ("Q", t!(cx, "footer-quit")),
            ],
            Device::Keyboard if people <= game.mine.len() && !narrow && self.is_shortcut("C", cx) => {
                return t!(cx, "footer-invite", invite = self.invites()[0].to_string());
            }
            Device::Keyboard => vec![
                ("Escape", t!(cx, "footer-menu")),
                ("C", t!(cx, "footer-copy")),
                ("F3", t!(cx, "footer-link")),
            ],
            _ => return controls_hint(1, cx),
        };
        let working = hints.into_iter().filter(|(key, _)| self.is_shortcut(key, cx));
        working.map(|(_, hint)| hint).collect::<Vec<_>>().join(" · ")
    }

    /// Warnings about the connection, and its figures if they were asked for.
    fn draw_link(&self, canvas: &mut Canvas, theme: &Theme, cx: &Context) {
        let (stats, window) = (self.session().stats(), canvas.area());
        let warning = match self.session().state() {
            // The menu has a row for it.
            _ if self.front() == Front::Menu => None,
            LinkState::Reconnecting => Some(t!(cx, "reconnecting")),
            LinkState::Joined if stats.poor => Some(t!(cx, "poor-link")),
            _ => None,
        };
        if let Some(text) = warning {
            let pen = theme.pen(15.0).color(theme.backdrop).centred();
            let width = (canvas.measure(&text, pen) + 28.0).min(window.w - 16.0);
            let area = Rect::new((window.w - width) / 2.0, 56.0, width, 30.0);
            canvas.rounded(area, theme.radius, theme.gold);
            canvas.label(&text, inset(area, 6.0), pen);
        }
        if self.shows_link {
            let (received, sent) = self.connection.bytes();
            let text = t!(
                cx,
                "link-figures",
                ping = stats.ping_ms,
                lead = stats.lead_ms,
                jitter = stats.jitter_ms,
                late = stats.late_turns,
                turns = stats.turns,
                resyncs = stats.resyncs,
                received = received,
                sent = sent,
            );
            let (pen, width) = (theme.pen(12.5), 184.0);
            let height = canvas.wrap(&text, width, pen).len() as f32 * pen.leading();
            let area = Rect::new(window.w - width - 16.0, window.h - height - 16.0 - FOOTER, width, height);
            theme.panel(canvas, inset(area, -10.0));
            canvas.paragraph(&text, area, pen);
        }
    }
}

/// While the game goes on, a review takes the half of the board that the player's snake is not in.
fn corner_for_review(viewport: &Viewport, session: &snake_session::Session, window: Rect) -> Rect {
    let own = session.view().zip(session.seats().first()).and_then(|(view, &seat)| {
        let arrival = view.board.arrivals().find(|arrival| arrival.0 == seat).map(|arrival| arrival.1.cell);
        view.board.snake(seat).map(|snake| snake.head()).or(arrival)
    });
    let at = own.map_or(viewport.area.point(), |cell| viewport.centre(cell));
    let size = vec2((window.w * 0.42).max(300.0), (window.h * 0.5).max(260.0)).min(window.size() - 16.0);
    let x = if at.x > window.w / 2.0 { 8.0 } else { window.w - size.x - 8.0 };
    let y = if at.y > window.h / 2.0 && window.w > window.h { 8.0 } else { window.h - size.y - 8.0 };
    Rect::new(x, y, size.x, size.y)
}
