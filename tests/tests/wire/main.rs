//! `snake.v1` stays what it is: its bytes, its manual, and what old and new ends make of each other.

mod conversation;
mod golden;
mod json;
mod later;
mod manual;

use snake_server::{Config, Server};

fn start_server() -> (Server, tempfile::TempDir) {
    let data = tempfile::tempdir().unwrap();
    let config =
        Config { listen: "127.0.0.1:0".parse().unwrap(), data: data.path().into(), ..Config::default() };
    (Server::start(config).unwrap(), data)
}
