//! A platform with no window, files or sound, for tests and benchmarks.

use super::{Hosted, Platform};
use crate::net::{Dial, Invite};
use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

/// What the game has done to its surroundings, and how they behave.
#[derive(Default)]
pub(crate) struct Surroundings {
    /// The server for solo play and hosting.
    pub server: Option<Invite>,
    pub settings: Option<String>,
    pub disk_full: bool,
    pub locale: String,
    pub clipboard: String,
    pub files: Vec<Vec<u8>>,
    pub sounds: usize,
    pub traced: Vec<String>,
}

pub(crate) struct Headless {
    surroundings: Rc<RefCell<Surroundings>>,
    started: Instant,
}

impl Headless {
    pub(crate) fn new(surroundings: Rc<RefCell<Surroundings>>) -> Self {
        Self { surroundings, started: Instant::now() }
    }
}

impl Platform for Headless {
    fn now_us(&self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }

    fn dial(&self) -> Box<dyn Dial> {
        Box::new(crate::net::dial)
    }

    fn home(&mut self) -> io::Result<Invite> {
        self.surroundings.borrow().server.clone().ok_or(io::ErrorKind::Unsupported.into())
    }

    fn host(&mut self) -> io::Result<Hosted> {
        self.home().map(|own| Hosted { shared: vec![own.clone()], own, password: None })
    }

    fn is_browser(&self) -> bool {
        false
    }

    fn load_settings(&self) -> io::Result<Option<String>> {
        Ok(self.surroundings.borrow().settings.clone())
    }

    fn save_settings(&mut self, text: &str) -> io::Result<()> {
        let mut surroundings = self.surroundings.borrow_mut();
        if surroundings.disk_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        surroundings.settings = Some(text.to_owned());
        Ok(())
    }

    fn settings_place(&self) -> String {
        "memory".into()
    }

    fn play(&mut self, _samples: &Arc<[f32]>, _volume: f32) {
        self.surroundings.borrow_mut().sounds += 1;
    }

    fn locale(&self) -> String {
        self.surroundings.borrow().locale.clone()
    }

    fn random(&mut self) -> [u8; 32] {
        rand::random()
    }

    fn copy(&mut self, text: &str) {
        self.surroundings.borrow_mut().clipboard = text.to_owned();
    }

    fn save_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<String> {
        self.surroundings.borrow_mut().files.push(bytes.to_owned());
        Ok(name.to_owned())
    }

    fn trace(&mut self, line: &str) {
        self.surroundings.borrow_mut().traced.push(line.to_owned());
    }
}
