//! A player for the tests, who presses keys, clicks on words and reads the screen.

use crate::app::App;
use crate::input::{Input, Motion};
use crate::paint::{Canvas, Vec2};
use crate::platform::headless::{Headless, Surroundings};
use crate::screens::Opening;
use snake_protocol::wire::{ServerMessage, Setup};
use snake_server::{Config, Server};
use snake_session::net::Invite;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

/// A server on loopback, which stops when its last player has gone.
#[derive(Clone)]
pub(super) struct Table(Rc<(Server, tempfile::TempDir)>);

impl Table {
    pub(super) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(super) fn with(configure: impl FnOnce(&mut Config)) -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut config = Config::default();
        config.listen = ([127, 0, 0, 1], 0).into();
        config.data = data.path().into();
        configure(&mut config);
        Self(Rc::new((Server::start(config).unwrap(), data)))
    }

    pub(super) fn invite(&self) -> Invite {
        self.0.0.address().into()
    }

    pub(super) fn player(&self, opening: Opening) -> Player {
        Player::new(self.clone(), opening, |_| {})
    }
}

pub(super) fn solo(mode: &str) -> Opening {
    Opening::Solo(Setup { mode: mode.into(), ..Setup::default() })
}

pub(super) struct Player {
    pub app: App,
    pub surroundings: Rc<RefCell<Surroundings>>,
    pub canvas: Canvas,
    /// Width, height and display scale.
    pub window: (f32, f32, f32),
    /// How many traced lines have been waited past.
    read: usize,
    table: Table,
}

impl Player {
    pub(super) fn new(table: Table, opening: Opening, prepare: impl FnOnce(&mut Surroundings)) -> Self {
        let mut surroundings = Surroundings { server: Some(table.invite()), ..Surroundings::default() };
        prepare(&mut surroundings);
        let surroundings = Rc::new(RefCell::new(surroundings));
        let app = App::new(Box::new(Headless::new(surroundings.clone())), opening.into());
        Self { app, surroundings, canvas: Canvas::default(), window: (800.0, 600.0, 1.0), read: 0, table }
    }

    /// Quits the game and starts it again on the same computer.
    pub(super) fn restart(self, opening: Opening) -> Self {
        let Self { app, surroundings, table, .. } = self;
        drop(app);
        let old = surroundings.take();
        Self::new(table, opening, |new| *new = Surroundings { traced: Vec::new(), ..old })
    }

    /// Another computer that uses the same server.
    pub(super) fn neighbour(&self, opening: Opening, prepare: impl FnOnce(&mut Surroundings)) -> Self {
        Self::new(self.table.clone(), opening, prepare)
    }

    /// The invite to the room that the player was last in.
    pub(super) fn invite(&self) -> Invite {
        self.surroundings
            .borrow()
            .traced
            .iter()
            .rev()
            .find_map(|line| line.strip_prefix("invite ")?.parse().ok())
            .unwrap()
    }

    /// Lets time pass in the client, but not on the server.
    pub(super) fn skip(&mut self, time: Duration) {
        self.surroundings.borrow_mut().skipped += time;
        self.frame();
    }

    /// Hands the client a message that a real server would send only after a long wait, or in a rare game.
    pub(super) fn hear(&mut self, message: ServerMessage) {
        self.surroundings.borrow_mut().scripted.push_back(message);
        self.frame();
    }

    /// Whether the screen shows a text, which may be wrapped over several lines.
    pub(super) fn reads(&self, text: &str) -> bool {
        self.texts().join(" ").contains(text)
    }

    pub(super) fn wait_to_read(&mut self, text: &str) {
        self.wait(text, |player| player.reads(text));
    }

    /// Whether the screen shows a value right after its label.
    pub(super) fn shows_figure(&self, label: &str, value: &str) -> bool {
        self.texts().windows(2).any(|texts| texts == [label, value])
    }

    pub(super) fn wait_for_moves(&mut self, count: usize) {
        let count = count.to_string();
        self.wait(&count, |player| player.shows_figure("MOVES", &count));
    }

    pub(super) fn has_traced(&self, part: &str) -> bool {
        self.surroundings.borrow().traced.iter().any(|line| line.contains(part))
    }

    pub(super) fn draw(&mut self) {
        self.canvas.begin(self.window.0, self.window.1, self.window.2);
        self.app.draw(&mut self.canvas);
    }

    pub(super) fn frame(&mut self) {
        self.app.update();
        self.draw();
    }

    pub(super) fn input(&mut self, input: Input) {
        self.app.input(&input);
        self.frame();
    }

    pub(super) fn keys(&mut self, names: &str) {
        for name in names.split(' ') {
            self.input(Input::Key { name: name.into(), repeat: false });
        }
    }

    pub(super) fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.input(Input::Typed(letter));
        }
    }

    pub(super) fn texts(&self) -> Vec<&str> {
        self.canvas.texts.iter().map(|text| text.0.as_str()).collect()
    }

    pub(super) fn wait(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        self.frame();
        while !done(self) {
            assert!(
                began.elapsed() < PATIENCE,
                "no {what:?} in {:?} or {:?}",
                self.texts(),
                self.surroundings.borrow().traced
            );
            std::thread::sleep(Duration::from_millis(5));
            self.frame();
        }
    }

    /// Waits for a traced line, after the last one waited for, that contains `part`.
    pub(super) fn wait_for(&mut self, part: &str) {
        self.wait(part, |player| {
            let found = player.surroundings.borrow().traced[player.read..]
                .iter()
                .position(|line| line.contains(part));
            found.inspect(|at| player.read += at + 1).is_some()
        });
    }

    pub(super) fn wait_to_see(&mut self, text: &str) {
        self.wait(text, |player| player.texts().contains(&text));
    }

    pub(super) fn click(&mut self, text: &str) {
        self.wait_to_see(text);
        let at = self.canvas.texts.iter().rfind(|shown| shown.0 == text).unwrap().1.center();
        for motion in [Motion::Down, Motion::Up] {
            self.input(Input::Pointer { motion, at, touch: false });
        }
    }

    /// Sends what the window does for one finger.
    pub(super) fn touch(&mut self, id: u64, motion: Motion, at: Vec2) {
        self.app.input(&Input::Finger { id, motion, at });
        self.input(Input::Pointer { motion, at, touch: true });
    }

    pub(super) fn tap_at(&mut self, at: Vec2) {
        for motion in [Motion::Down, Motion::Up] {
            self.touch(0, motion, at);
        }
    }

    pub(super) fn tap(&mut self, text: &str) {
        self.wait_to_see(text);
        self.tap_at(self.canvas.texts.iter().rfind(|shown| shown.0 == text).unwrap().1.center());
    }

    /// Takes the name that is offered before a first game with others.
    pub(super) fn accept_name(&mut self) {
        self.wait_for("invited");
        self.keys("Enter");
    }

    /// Gets past a solo game's start message and countdown.
    pub(super) fn start(&mut self) {
        self.wait_for("lobby");
        self.keys("Space");
        self.wait_for("playing");
    }

    /// Walks from the centre into the top wall.
    pub(super) fn lose_the_puzzle(&mut self) {
        for moves in 1..=3 {
            self.keys("Up");
            self.wait_for_moves(moves);
        }
        self.keys("Up");
        // The notice that the result was saved, or that it was not.
        self.wait("the result", |player| {
            player.surroundings.borrow().traced.iter().any(|line| line.contains("saved"))
        });
        self.wait_to_see("Game over");
    }

    /// From the first list of the scores screen.
    pub(super) fn open_first_replay(&mut self) {
        self.keys("Right Right");
        self.wait_for("records replays=1");
        self.keys("Down Enter");
        self.wait_for("replay playing");
    }
}
