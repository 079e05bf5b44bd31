//! `snake.v1` stays what it is: its bytes, its manual, and what old and new ends make of each other.

mod conversation;
mod golden;
mod json;
mod later;
mod manual;

use snake_server::Server;

fn start_server() -> (Server, tempfile::TempDir) {
    let data = tempfile::tempdir().unwrap();
    (Server::start(snake_tests::on_loopback(data.path())).unwrap(), data)
}
