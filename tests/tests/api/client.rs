//! `snake_client` in release 1.

use snake_client::session::View;
use snake_client::{FrameBench, main};
use snake_protocol::wire::Roster;
use std::process::ExitCode;

const _: fn() -> ExitCode = main;

implements! { FrameBench: Default }
const _: fn(&mut FrameBench, &View, &Roster, (f32, f32)) -> usize = FrameBench::build;
