//! The games on the local network.

use crate::context::Context;
use crate::lang::t;
use crate::menu::Row;
use crate::platform::{Lookout, NearbyGame};

pub(super) struct Nearby {
    lookout: Option<Box<dyn Lookout>>,
    games: Vec<NearbyGame>,
    /// The server that was picked, whose room is joined as soon as it is listed.
    pub picked: Option<String>,
}

impl Nearby {
    pub(super) fn new(cx: &Context) -> Self {
        Self { lookout: cx.platform.look_nearby(), games: Vec::new(), picked: None }
    }

    pub(super) fn update(&mut self) {
        if let Some(lookout) = &mut self.lookout {
            self.games = lookout.games();
        }
    }

    /// A row's action is its game's server.
    pub(super) fn rows(&self, cx: &Context) -> Vec<Row<String>> {
        let mut rows = Vec::new();
        for NearbyGame { name, server } in &self.games {
            rows.push(Row::entry(server.server(), name.clone(), server.server()));
        }
        if !rows.is_empty() {
            rows.insert(0, Row::heading(t!(cx, "nearby-games")));
        }
        rows
    }
}
