//! The replay viewer: pause, step, seek and speed.

use super::replay_sharing::ReplaySharing;
use super::{Demo, Go, Screen};
use crate::context::{Account, Context, Device};
use crate::game_view::{
    BannerLine, CameraCommand, GameFrame, GameView, KeepClear, draw_banner, draw_button, draw_camera_buttons,
    hud,
};
use crate::input::{Input, Motion, Nav, PadButton, PadPress};
use crate::lang::t;
use crate::menu::cycle;
use crate::paint::{Canvas, Rect, Theme, Vec2, inset, vec2};
use snake_protocol::rules::{Direction, Look};
use snake_protocol::time::Moment;
use snake_protocol::wire::ReplayId;
use snake_session::net::Invite;
use snake_session::{Event, Playback};
use std::time::Duration;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// How many frames Left and Right jump while it plays.
const JUMP: isize = 50;
const CONTROLS: f32 = 108.0;

#[derive(Clone, Copy)]
enum Control {
    Camera(CameraCommand),
    Back,
    Step(isize),
    Pause,
    Speed(isize),
    Save,
    Share,
}

/// A replay as a server sent it.
pub(super) struct ReplayFile {
    pub id: ReplayId,
    pub bytes: Vec<u8>,
}

impl ReplayFile {
    /// Hands it to the player, named after its mode.
    pub(super) fn save(&self, playback: &Playback, cx: &mut Context) {
        let mode: String =
            playback.view().mode.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        cx.hand_over(&format!("{mode}-{}.snakereplay", self.id.0), &self.bytes);
    }
}

pub(super) struct ReplayViewer {
    playback: Playback,
    /// The file, if it came from a server and so can be saved.
    file: Option<ReplayFile>,
    /// The server that keeps it, if others can come to that.
    server: Option<Invite>,
    /// Whether a page's address is the link to it.
    is_linked: bool,
    sharing: Option<ReplaySharing>,
    game_view: GameView,
    updated_at: Option<Moment>,
    buttons: Vec<(Control, Rect)>,
    timeline: Rect,
    scrubbing: bool,
}

impl ReplayViewer {
    pub(super) fn new(playback: Playback, file: Option<ReplayFile>) -> Self {
        Self {
            playback,
            file,
            server: None,
            is_linked: false,
            sharing: None,
            game_view: GameView::default(),
            updated_at: None,
            buttons: Vec::new(),
            timeline: Rect::default(),
            scrubbing: false,
        }
    }

    /// Says where the replay came from, so that a link can lead to it.
    pub(super) fn kept_by(self, account: &Account, cx: &Context) -> Self {
        Self { server: cx.is_reachable(account).then(|| account.invite.clone()), ..self }
    }

    pub(super) fn opened_by_link(mut self, cx: &Context) -> Self {
        // The moment may be a crash, whose snake is no longer on the board.
        self.seek(self.playback.position().0, cx);
        Self { is_linked: true, ..self }
    }

    fn game(playback: &Playback) -> GameFrame<'_> {
        GameFrame { view: playback.view(), roster: playback.roster(), mine: &[] }
    }

    fn has_ended(&self) -> bool {
        let (at, last) = self.playback.position();
        at == last
    }

    fn seek(&mut self, frame: usize, cx: &Context) {
        let deaths = self.playback.seek_with_deaths(frame);
        for event in [Event::Dealt].iter().chain(&deaths) {
            self.game_view.see(event, Self::game(&self.playback), cx);
        }
        self.game_view.log.clear();
    }

    fn operate(&mut self, control: Control, cx: &mut Context) -> Go {
        match control {
            Control::Back => return Go::Back,
            Control::Camera(command) => {
                command.carry_out(&mut self.game_view.camera, Self::game(&self.playback), cx)
            }
            Control::Step(by) => {
                self.playback.paused = true;
                self.seek(self.playback.position().0.saturating_add_signed(by), cx);
            }
            Control::Pause if self.has_ended() => {
                self.playback.paused = false;
                self.seek(0, cx);
            }
            Control::Pause => self.playback.paused ^= true,
            Control::Speed(by) => self.playback.speed = cycle(&SPEEDS, &self.playback.speed, by),
            Control::Save => {
                if let Some(file) = &self.file {
                    file.save(&self.playback, cx);
                }
            }
            Control::Share => {
                self.playback.paused = true;
                let id = self.file.as_ref().map(|file| file.id);
                self.sharing = Some(ReplaySharing::new(id, self.server.clone(), cx));
            }
        }
        Go::Stay
    }

    /// What a screen reader calls a button.
    fn label(&self, control: Control, cx: &Context) -> String {
        match control {
            Control::Step(..0) => t!(cx, "replay-step-back"),
            Control::Step(_) => t!(cx, "replay-step-on"),
            Control::Pause if self.playback.paused || self.has_ended() => t!(cx, "resume"),
            Control::Pause => t!(cx, "replay-pause"),
            Control::Speed(_) => t!(cx, "setup-speed"),
            Control::Save => t!(cx, "save"),
            Control::Share => t!(cx, "share"),
            Control::Back | Control::Camera(_) => t!(cx, "back"),
        }
    }

    fn draw_controls(&mut self, canvas: &mut Canvas, area: Rect, theme: &Theme, cx: &Context) {
        let (at, last) = self.playback.position();
        self.timeline = Rect { y: area.y - 4.0, h: 44.0, ..area };
        let track = Rect { y: area.y + 16.0, h: 4.0, ..area };
        let played = Rect { w: track.w * at as f32 / last.max(1) as f32, ..track };
        canvas.rounded(track, theme.radius, theme.backdrop.mix(theme.text, 0.25));
        canvas.rounded(played, theme.radius, theme.accent);
        canvas.disc(vec2(played.right(), track.center().y), 7.0, theme.accent);

        let controls =
            [Control::Step(-1), Control::Pause, Control::Step(1), Control::Speed(1), Control::Share];
        let width = (area.w / controls.len() as f32).min(88.0);
        let left = area.center().x - width * controls.len() as f32 / 2.0;
        for (number, control) in controls.into_iter().enumerate() {
            let place = Rect::new(left + width * number as f32, area.y + 40.0, width, canvas.least_target());
            draw_button(canvas, place, &self.label(control, cx), theme);
            let centre = place.center();
            let pen = theme.pen(15.0).centred();
            match control {
                Control::Step(by) => {
                    canvas.chevron(centre - Vec2::X * 3.0 * by as f32, Vec2::X * by as f32, 6.0, theme.text);
                    canvas.rect(
                        Rect::new(centre.x + 5.0 * by as f32 - 1.0, centre.y - 7.0, 2.0, 14.0),
                        theme.text,
                    );
                }
                Control::Pause if self.playback.paused || self.has_ended() => {
                    canvas.band([
                        (centre - Vec2::X * 6.0, 8.0, theme.accent),
                        (centre + Vec2::X * 8.0, 0.3, theme.accent),
                    ]);
                }
                Control::Pause => {
                    for x in [-6.0, 2.0] {
                        canvas.rect(Rect::new(centre.x + x, centre.y - 7.0, 4.0, 14.0), theme.accent);
                    }
                }
                Control::Speed(_) => {
                    canvas.label(&format!("{}×", self.playback.speed), place, pen);
                }
                _ => {
                    // Three joined dots, the usual sign for sharing.
                    let dots = [vec2(6.0, -6.0), vec2(-6.0, 0.0), vec2(6.0, 6.0)].map(|dot| centre + dot);
                    canvas.stroke(&dots, 0.9, theme.text);
                    for dot in dots {
                        canvas.disc(dot, 3.2, theme.text);
                    }
                }
            }
            self.buttons.push((control, place));
        }
        if cx.device == Device::Keyboard && area.w > 500.0 {
            canvas.label(
                &t!(cx, "replay-hint"),
                Rect { y: area.y + 86.0, h: 20.0, ..area },
                theme.dim_pen(12.0).centred(),
            );
        }
    }
}

impl Screen for ReplayViewer {
    fn state(&self) -> String {
        match (self.has_ended(), self.playback.paused) {
            _ if self.sharing.is_some() => "replay sharing".into(),
            (true, _) => "replay ended".into(),
            (_, true) => format!("replay paused frame={}", self.playback.position().0),
            _ => "replay playing".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        if let Some(sharing) = &mut self.sharing {
            let go = sharing.input(input, &mut self.playback, self.file.as_ref(), cx);
            self.sharing.take_if(|sharing| !sharing.is_open);
            return go;
        }
        let (at, last) = self.playback.position();
        if let Input::Pointer { motion, at, .. } = *input {
            self.scrubbing = if motion == Motion::Down {
                self.timeline.contains(at)
            } else {
                self.scrubbing && motion == Motion::Move
            };
            let frame =
                (((at.x - self.timeline.x) / self.timeline.w * last as f32).round() as usize).min(last);
            if self.scrubbing && frame != self.playback.position().0 {
                self.seek(frame, cx);
            }
        }
        let clicked = input.press().and_then(|at| self.buttons.iter().find(|button| button.1.contains(at)));
        let control = match (input.nav(), input.key()) {
            (Some(Nav::Back), _) => Control::Back,
            (Some(Nav::Accept), _) => Control::Pause,
            (Some(Nav::Move(way @ (Direction::Up | Direction::Down))), _) => {
                Control::Speed((-way.offset().1).into())
            }
            (Some(Nav::Move(way)), _) if self.playback.paused => Control::Step(way.offset().0.into()),
            (Some(Nav::Move(way)), _) => {
                self.seek(at.saturating_add_signed(JUMP * isize::from(way.offset().0)), cx);
                return Go::Stay;
            }
            (_, Some("S")) => Control::Save,
            (_, Some("G")) => Control::Share,
            _ if matches!(input, Input::Pad(PadPress { button: PadButton::Why, .. })) => Control::Share,
            _ => match (clicked, CameraCommand::of(input)) {
                (Some(&(control, _)), _) => control,
                (None, Some(command)) => Control::Camera(command),
                (None, None) => return Go::Stay,
            },
        };
        self.operate(control, cx)
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(sharing) = &mut self.sharing {
            sharing.update(cx);
        }
        let elapsed = cx.now.since(self.updated_at.unwrap_or(cx.now));
        self.updated_at = Some(cx.now);
        for event in self.playback.advance_by(if self.scrubbing { Duration::ZERO } else { elapsed }) {
            let game = Self::game(&self.playback);
            self.game_view.see(&event, game, cx);
            if let Some(sound) = game.sound(&event) {
                cx.play(sound);
            }
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let window = canvas.area();
        let game = Self::game(&self.playback);
        let theme = game.theme(cx);
        let cup = self.playback.party().cup.as_ref();
        let extras =
            hud::Extras { round: self.playback.status().round, cup, buttons: 1, ..hud::Extras::default() };
        let area = Rect { h: window.h - CONTROLS, ..window };
        let layout = hud::draw(canvas, area, &mut self.game_view, game, extras, cx);
        let hud::HudLayout { viewport, mut corner, .. } = layout;
        self.game_view.draw_names(canvas, &viewport, game, false, cx);
        if self.has_ended() {
            let text = if self.playback.is_whole() { t!(cx, "replay-end") } else { t!(cx, "replay-cut") };
            draw_banner(
                canvas,
                &theme,
                Rect { h: viewport.area.h * 0.3, ..viewport.area },
                &KeepClear::default(),
                &[BannerLine::new(text, 18.0)],
            );
        }
        let back = Rect::new(corner.right() - 96.0, corner.y, 96.0, canvas.least_target());
        corner.w -= back.w;
        draw_button(canvas, back, &t!(cx, "back"), &theme);
        canvas.label(&t!(cx, "back"), inset(back, 6.0), theme.pen(15.0).centred());
        self.buttons = vec![(Control::Back, back)];
        for (command, place) in
            draw_camera_buttons(canvas, &layout, &mut corner, &self.game_view.camera, game, cx)
        {
            self.buttons.push((Control::Camera(command), place));
        }
        let width = (window.w - 40.0).min(760.0);
        self.draw_controls(
            canvas,
            Rect::new((window.w - width) / 2.0, window.h - CONTROLS, width, CONTROLS),
            &theme,
            cx,
        );
        if let Some(sharing) = &mut self.sharing {
            sharing.draw(canvas, self.file.is_some(), &theme, cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if self.is_linked {
            cx.platform.show_room(None);
        }
    }

    fn is_game(&self) -> bool {
        true
    }

    fn is_moving(&self) -> bool {
        !self.playback.paused && !self.has_ended()
    }

    fn notice_margin(&self) -> f32 {
        CONTROLS + 4.0
    }

    fn look(&self) -> Look {
        self.playback.view().rules.look
    }
}
