//! The game without its window: a stack of screens that take input and draw.

mod pace;

use crate::context::{Context, Device};
use crate::input::{Editing, Input, Motion};
use crate::lang::t;
use crate::paint::Canvas;
use crate::platform::Platform;
use crate::renamer::Renamer;
use crate::screens::{self, Demo, Go, Opening, Screen};
use crate::settings::Settings;
use pace::Pace;
use snake_protocol::wire::MAX_LOCAL_PLAYERS;

/// What the game opens with.
#[derive(Default)]
pub(crate) struct Launch {
    /// The first screen.
    pub opening: Opening,
    /// Names for this sitting, in place of the saved ones.
    pub names: Vec<String>,
    /// How many people share the computer, if more than there are names.
    pub players: usize,
    /// The password of the server in `opening`.
    pub password: Option<String>,
    /// What was wrong with files of the player's data folder.
    pub left_out: Vec<String>,
    /// The window's width and height.
    pub size: Option<(u16, u16)>,
}

impl From<Opening> for Launch {
    fn from(opening: Opening) -> Self {
        Self { opening, ..Self::default() }
    }
}

/// The whole game.
pub(crate) struct App {
    cx: Context,
    screens: Vec<Box<dyn Screen>>,
    demo: Demo,
    renamer: Renamer,
    pace: Pace,
    traced: String,
    /// Whether a field had the focus in the last frame.
    is_typing: bool,
}

impl App {
    pub(crate) fn new(platform: Box<dyn Platform>, launch: Launch) -> Self {
        let mut cx = Context::new(platform);
        cx.players = launch.players.max(launch.names.len()).clamp(1, MAX_LOCAL_PLAYERS);
        cx.given_names = launch.names;
        if let (Opening::Join(invite) | Opening::Watch(invite), Some(password)) =
            (&launch.opening, launch.password)
        {
            cx.passwords.lend(invite, password);
        }
        for cause in launch.left_out {
            cx.notify(t!(cx, "file-left-out", cause = cause));
        }
        let screens = screens::open(launch.opening, &mut cx);
        Self {
            renamer: Renamer::new(&cx),
            cx,
            screens,
            demo: Demo::default(),
            pace: Pace::default(),
            traced: String::new(),
            is_typing: false,
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub(crate) fn settings_mut(&mut self) -> &mut Settings {
        &mut self.cx.settings
    }

    pub(crate) fn input(&mut self, input: &Input) {
        let cx = &mut self.cx;
        cx.now = cx.platform.now();
        self.pace.note_activity(cx.now);
        cx.device = match *input {
            Input::Pad(_) => Device::Pad,
            Input::Pointer { touch: true, .. } | Input::Finger { .. } => Device::Touch,
            // A phone's own keyboard sends keys too, and is gone once the text has been entered.
            Input::Key { .. } if self.is_typing && cx.device == Device::Touch => Device::Touch,
            Input::Key { .. } | Input::Pointer { motion: Motion::Down, .. } => Device::Keyboard,
            _ => cx.device,
        };
        let Some(screen) = self.screens.last_mut() else { return };
        // A press on a notice only takes it away, except that a swipe may begin anywhere over a running game.
        if input.press().is_some_and(|at| cx.notices.dismiss_at(at)) && !screen.is_moving() {
            return;
        }
        match input {
            Input::Shift(held) => cx.shift = *held,
            Input::Edit(Editing::Paste) => {
                if let Some(text) = cx.platform.paste() {
                    self.input(&Input::Pasted(text));
                }
            }
            _ if input.key() == Some("F11") => cx.settings.fullscreen = !cx.settings.fullscreen,
            _ => {
                let go = screen.input(input, cx);
                self.go(go);
            }
        }
    }

    /// Brings everything to the present. Call it after the frame's input.
    pub(crate) fn update(&mut self) {
        while let Some(input) = self.cx.platform.poll_input() {
            self.input(&input);
        }
        while self.cx.platform.poll_back() {
            self.input(&Input::Back);
        }
        self.cx.now = self.cx.platform.now();
        self.renamer.update(&mut self.cx);
        self.cx.errands.update(self.cx.now, &mut self.cx.passwords);
        // A room that another screen covers still has to answer its server.
        // Only the top screen decides where to go.
        let mut go = Go::Stay;
        for screen in &mut self.screens {
            go = screen.update(&mut self.cx);
        }
        self.go(go);
        self.cx.settings.fullscreen = self.cx.platform.follow_fullscreen(self.cx.settings.fullscreen);
        self.cx.save_settings();
        self.cx.platform.claim_back(self.screens.len() > 1);
        let Some(screen) = self.screens.last() else { return };
        self.cx.platform.keep_awake(screen.is_moving());
        let state = screen.state();
        if screen.is_moving() || state != self.traced {
            self.pace.note_activity(self.cx.now);
        }
        self.cx.is_resting = self.pace.is_resting(self.cx.now);
        let wanted = self.screens.iter().all(|screen| !screen.is_game()).then(|| screen.preview());
        self.demo.update(wanted, &mut self.cx);
        if state != self.traced {
            self.cx.platform.trace(&state);
            self.traced = state;
        }
    }

    fn go(&mut self, go: Go) {
        match go {
            Go::Stay => return,
            Go::To(screen) => self.screens.push(screen),
            Go::Instead(screen) => {
                self.go(Go::Back);
                self.screens.push(screen);
            }
            Go::Back => {
                if let Some(mut screen) = self.screens.pop() {
                    screen.close(&mut self.cx);
                }
            }
        }
        self.cx.sync_settings();
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas) {
        let Some(screen) = self.screens.last_mut() else { return };
        canvas.background = self.cx.theme().backdrop;
        let theme = self.cx.theme_for(screen.look());
        self.cx.notices.lay_out(canvas, &theme, screen.notice_margin(), self.cx.now);
        screen.draw(canvas, &self.cx, &self.demo);
        self.cx.notices.draw(canvas, &theme);
        self.is_typing = canvas.outline.has_focus_in_field();
        self.cx.platform.show_outline(&canvas.outline);
        self.pace.see(canvas, self.cx.now);
    }

    /// Waits out the rest of the frame.
    pub(crate) fn pace(&mut self) {
        let is_moving = self.screens.last().is_some_and(|screen| screen.is_moving());
        self.cx.platform.pace(self.pace.frame(is_moving, self.cx.device, self.cx.now));
    }
}

impl Drop for App {
    fn drop(&mut self) {
        for screen in &mut self.screens {
            screen.quit(&mut self.cx);
        }
        self.cx.save_settings();
        // Connections close before the servers in this process stop.
        self.screens.clear();
    }
}

#[cfg(test)]
mod tests;
