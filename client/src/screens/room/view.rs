//! What a room looks like in each of its phases.

use super::{Front, Room};
use crate::context::{Context, Device};
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use crate::scene::Stage;
use crate::screens::page::Layout;
use crate::screens::setup_rows::controls_hint;
use crate::screens::show::Cast;
use crate::screens::{Screen, hud};
use crate::session::LinkState;
use snake_protocol::rules::{Clock, Format};
use snake_protocol::wire::{Kind, Phase};

const FOOTER: f32 = 22.0;
/// How long a death notice stays while the game goes on.
const NOTICE_SECONDS: f64 = 4.0;

impl Room {
    pub(super) fn render(&mut self, canvas: &mut Canvas, cx: &Context) {
        let (front, theme, window) = (self.front(), cx.theme_for(self.look()), canvas.area());
        canvas.background = theme.backdrop;
        let code = self.session().room().map(|code| code.to_string()).unwrap_or_default();
        let room_title = t!(cx, "room-title", code = code);
        let title = match Self::cast(self.session()) {
            _ if front == Front::Failed && self.session().view().is_some() => t!(cx, "disconnected"),
            _ if front == Front::Failed => t!(cx, "cannot-join"),
            None => t!(cx, "connecting"),
            Some(cast) if front == Front::Results => self.headline(cast, cx),
            Some(_) if self.is_solo() => t!(cx, "paused"),
            Some(_) => room_title,
        };
        // A dialog that showed for only a frame or two would be a flicker.
        let joining_quickly = front == Front::Joining && self.now < self.phase_began + 0.3;
        let mut stage = None;
        if front == Front::Lobby {
            let layout = Layout::with_picture(canvas);
            self.draw_preview(canvas, layout.picture, &theme, cx);
            self.page.draw(canvas, &title, &self.rows(cx), &layout, &theme, cx);
        } else {
            stage = self.draw_game(canvas, front, cx);
        }
        let stage = stage.filter(|_| self.goes_on_behind_review());
        if let Some(inquest) = &mut self.inquest {
            let area = match stage {
                Some(stage) => corner_for_review(&stage, &self.connection.session, window),
                None => {
                    canvas.rect(window, theme.backdrop);
                    inset(window, window.size().min_element() * 0.03)
                }
            };
            inquest.draw(canvas, area, cx);
            self.why_button = area;
        } else if !(matches!(front, Front::Game | Front::Lobby) || joining_quickly) {
            self.page.draw_dialog(canvas, &title, &self.rows(cx), &theme, cx);
        }
        self.draw_link(canvas, &theme, cx);
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect, theme: &Theme, cx: &Context) {
        let Some(cast) = Self::cast(self.session()).filter(|_| area.h > 40.0) else { return };
        let tall = area.h > 400.0;
        let room = Rect { h: (area.h - if tall { 76.0 } else { 0.0 }).min(area.w * 0.78), ..area };
        let stage = Stage::fit(canvas, cast.view.board.grid(), room, cast.theme(cx), cx.pulse());
        self.show.draw(canvas, &stage, cast, cx);
        self.show.draw_names(canvas, &stage, cast, true, cx);
        if tall {
            let mut text = cx.lang.about("about", &cast.view.mode).unwrap_or_default();
            if !cast.mine.is_empty() {
                text = format!("{text}\n{}", controls_hint(cast.mine.len(), cx));
            }
            canvas.paragraph(&text, Rect { y: room.bottom() + 10.0, ..room }, theme.dim_pen(15.0).centred());
        }
    }

    fn draw_game(&mut self, canvas: &mut Canvas, front: Front, cx: &Context) -> Option<Stage> {
        let session = &self.connection.session;
        let (cast, window) = (Self::cast(session)?, canvas.area());
        let footer = if window.h < 440.0 { 0.0 } else { FOOTER };
        let layout = hud::draw(
            canvas,
            Rect { h: window.h - footer, ..window },
            &self.show,
            cast,
            session.status().round,
            cx,
        );
        let (stage, theme) = (layout.stage, layout.stage.theme);
        let waiting = matches!(self.phase(), Phase::Lobby | Phase::Countdown);
        self.show.draw_names(canvas, &stage, cast, waiting, cx);
        self.menu_button = self.draw_corner(canvas, layout.corner, &theme, cx);
        self.why_button = Rect::default();
        if front != Front::Game {
            return Some(stage);
        }
        if footer > 0.0 {
            let line = Rect::new(10.0, window.h - FOOTER - 4.0, window.w - 20.0, FOOTER);
            canvas.label(&self.footer(cast, window.w < 560.0, cx), line, theme.dim_pen(12.5).centred());
        }
        let lines = self.banner(cast, cx);
        if !lines.is_empty() && self.inquest.is_none() {
            let banner = hud::draw_banner(
                canvas,
                &stage,
                clear_band(cast, self.death.map(|death| death.0.cell.y)),
                &lines,
            );
            if self.death.is_some() && !waiting && cx.device == Device::Touch {
                self.why_button = banner;
            }
        }
        Some(stage)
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

    fn footer(&self, cast: Cast, narrow: bool, cx: &Context) -> String {
        let people = cast.roster.players.iter().filter(|player| player.kind != Kind::Bot).count();
        match cx.device {
            _ if cast.mine.is_empty() => t!(cx, "watching"),
            Device::Keyboard if self.is_solo() => t!(cx, "footer-solo"),
            Device::Keyboard if people <= cast.mine.len() && !narrow => {
                t!(cx, "footer-invite", invite = self.invites()[0].to_string())
            }
            Device::Keyboard => t!(cx, "footer-online"),
            _ => controls_hint(1, cx),
        }
    }

    /// The message over the board, if there is one: its lines and their sizes.
    fn banner(&self, cast: Cast, cx: &Context) -> Vec<(String, f32)> {
        let (board, rules, status) = (&cast.view.board, &cast.view.rules, self.session().status());
        let steering = (!cast.mine.is_empty() && !cast.roster.setup.autopilot)
            .then(|| (controls_hint(cast.mine.len(), cx), 14.0));
        let death =
            self.death.filter(|&(_, at)| self.now < at + NOTICE_SECONDS && !cast.roster.setup.autopilot);
        let best = self.saved.iter().any(|saved| saved.1).then(|| (t!(cx, "new-best"), 14.0));
        let why =
            death.map(|_| (by_device(cx, [t!(cx, "why-key"), t!(cx, "why-touch"), t!(cx, "why-pad")]), 13.0));
        let obituary = death
            .map(|(death, _)| cast.describe(if cast.mine.len() > 1 { "feed" } else { "death" }, death, cx));
        let lines = match self.phase() {
            Phase::Lobby if self.eager => vec![],
            Phase::Lobby => vec![
                Some((cx.lang.name("mode", &cast.view.mode), 28.0)),
                cx.lang.about("about", &cast.view.mode).map(|about| (about, 15.0)),
                steering,
                Some((
                    by_device(cx, [t!(cx, "start-key"), t!(cx, "start-touch"), t!(cx, "start-pad")]),
                    18.0,
                )),
            ],
            Phase::Countdown => vec![
                Some((self.count.max(1).to_string(), 40.0)),
                (rules.format == Format::Rounds)
                    .then(|| (t!(cx, "round", number = status.round.max(1)), 16.0)),
                steering.filter(|_| status.round <= 1 && board.tick().0 == 0 && self.death.is_none()),
            ],
            Phase::RoundOver => {
                vec![Some((self.headline(cast, cx), 24.0)), obituary.map(|text| (text, 15.0)), why]
            }
            Phase::GameOver if rules.restarts => {
                vec![Some((obituary.unwrap_or_else(|| self.headline(cast, cx)), 18.0)), best, why]
            }
            Phase::Playing if death.is_some_and(|(death, _)| board.snake(death.seat).is_none()) => {
                vec![obituary.map(|text| (text, 18.0)), best, why]
            }
            Phase::Playing if rules.clock == Clock::Moves && rules.step.0 == 0 && board.tick().0 == 0 => {
                vec![Some((t!(cx, "your-move"), 16.0))]
            }
            Phase::Playing
                if rules.format != Format::Respawn && self.death.is_none() && !cast.mine.is_empty() =>
            {
                let benched =
                    cast.mine.iter().all(|&seat| board.snake(seat).is_none()) && !cast.roster.setup.autopilot;
                vec![benched.then(|| (t!(cx, "next-round"), 16.0))]
            }
            _ => vec![],
        };
        lines.into_iter().flatten().collect()
    }

    /// Warnings about the connection, and its figures if they were asked for.
    fn draw_link(&self, canvas: &mut Canvas, theme: &Theme, cx: &Context) {
        let (stats, window) = (self.session().stats(), canvas.area());
        let warning = match self.session().state() {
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

/// One of the wordings for keyboard, touch and gamepad.
fn by_device(cx: &Context, wordings: [String; 3]) -> String {
    wordings[cx.device as usize].clone()
}

/// How far down the board a message goes, to be out of the way of the local snakes or of the crash.
fn clear_band(cast: Cast, crash_row: Option<u8>) -> f32 {
    let board = &cast.view.board;
    let heads = cast.mine.iter().filter_map(|&seat| board.snake(seat)).map(|snake| snake.head().y);
    let arrivals =
        board.arrivals().filter(|(seat, _)| cast.mine.contains(seat)).map(|(_, arrival)| arrival.cell.y);
    // Before the first step, a rival that would be behind the message counts too.
    let width = board.grid().width;
    let starting = board.snakes().filter(|_| board.tick().0 == 0).flat_map(|(_, snake)| &snake.cells);
    let behind = starting.filter(|cell| cell.x.abs_diff(width / 2) <= width / 6).map(|cell| cell.y);
    let rows: Vec<_> = heads.chain(arrivals).chain(behind).collect();
    let rows = if rows.is_empty() { crash_row.into_iter().collect() } else { rows };
    let distance = |share: f32| {
        rows.iter()
            .map(|&y| (f32::from(y) / f32::from(board.grid().height) - share).abs())
            .fold(0.3, f32::min)
    };
    [0.82, 0.18, 0.5].into_iter().max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0.5)
}

/// While the game goes on, a review takes the half of the board that the player's snake is not in.
fn corner_for_review(stage: &Stage, session: &crate::session::Session, window: Rect) -> Rect {
    let own = session.view().zip(session.seats().first()).and_then(|(view, &seat)| {
        let arrival = view.board.arrivals().find(|arrival| arrival.0 == seat).map(|arrival| arrival.1.cell);
        view.board.snake(seat).map(|snake| snake.head()).or(arrival)
    });
    let at = own.map_or(stage.area.point(), |cell| stage.centre(cell));
    let size = vec2((window.w * 0.42).max(300.0), (window.h * 0.5).max(260.0)).min(window.size() - 16.0);
    let x = if at.x > window.w / 2.0 { 8.0 } else { window.w - size.x - 8.0 };
    let y = if at.y > window.h / 2.0 && window.w > window.h { 8.0 } else { window.h - size.y - 8.0 };
    Rect::new(x, y, size.x, size.y)
}
