//! `snake_server::bots` in release 1.

use snake_protocol::rules::{Board, Direction, Rules, SeatId};
use snake_protocol::wire::Skill;
use snake_server::bots::{Bot, Style};
use std::fmt::Debug;

implements! { Bot: Clone + Debug + Send + Sync }
const _: fn(Style, u64) -> Bot = Bot::new;
const _: fn(&mut Bot, &Board, &Rules, SeatId, &[SeatId]) -> Direction = Bot::steer;

variants! { Style { Skill(Skill), Cautious, Autopilot, .. } }
implements! { Style: Clone + Copy + Debug + Eq + PartialEq + Send + Sync }
