//! A log and a greeting that cannot be written, or that nobody reads.
#![cfg(target_os = "linux")]

use crate::client::*;
use crate::faults::plays_and_is_saved;
use snake_tests::{ServerProcess, binary};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

fn logging_to(log: &Path, folder: &Path) -> ServerProcess {
    let mut shell = Command::new("sh");
    shell.args(["-c", "exec \"$0\" \"$@\" 2>\"$LOG\""]).env("LOG", log).arg(binary("snake-server"));
    ServerProcess::start_with(shell, folder, &["--admin-token", "token"]).unwrap()
}

/// A server whose log is a pipe, and the pipe's other end.
fn logging_to_a_pipe(folder: &Path) -> (ServerProcess, File) {
    let path = folder.join("pipe");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    // Opened for writing too, it does not wait for the server.
    let pipe = File::options().read(true).write(true).open(&path).unwrap();
    (logging_to(&path, folder), pipe)
}

/// Has the server log until it has dropped lines, and checks that it plays and saves all the same.
fn carries_on_dropping_lines(server: &ServerProcess) {
    let _honest = Bystander::new(server.address);
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    wait_until("dropped lines", || {
        for _ in 0..200 {
            let request = agent.post(format!("http://{}/announce", server.admin));
            let mut response = request.header("authorization", "Bearer token").send("Hello").unwrap();
            response.body_mut().read_to_vec().unwrap();
        }
        server.metric("snake_dropped_log_lines_total").unwrap() > 0.0
    });
    assert!(plays_and_is_saved(server));
}

#[test]
fn a_log_on_a_full_disk_costs_only_its_lines() {
    let folder = folder_with_mode(SHORT_GAME);
    let mut server = logging_to(Path::new("/dev/full"), folder.path());
    carries_on_dropping_lines(&server);
    assert!(server.stop("TERM").unwrap().success());
}

#[test]
fn a_closed_log_and_a_hangup_as_from_a_closed_terminal_cost_only_its_lines() {
    let folder = folder_with_mode(SHORT_GAME);
    let (mut server, pipe) = logging_to_a_pipe(folder.path());
    drop(pipe);
    server.signal("HUP").unwrap();
    carries_on_dropping_lines(&server);
    assert!(server.stop("TERM").unwrap().success());
}

#[test]
fn a_stalled_log_holds_up_neither_play_nor_the_stop() {
    let folder = folder_with_mode(SHORT_GAME);
    let (mut server, _unread) = logging_to_a_pipe(folder.path());
    carries_on_dropping_lines(&server);
    server.signal("TERM").unwrap();
    assert!(wait_for("the exit", || server.exit_status()).success());
}

#[test]
fn a_reader_that_comes_back_is_told_that_lines_were_dropped() {
    let folder = folder_with_mode(SHORT_GAME);
    let (server, pipe) = logging_to_a_pipe(folder.path());
    carries_on_dropping_lines(&server);
    let reader = std::thread::spawn(move || {
        BufReader::new(pipe).lines().any(|line| line.unwrap().contains("could not take some lines"))
    });
    wait_until("the warning", || reader.is_finished());
    assert!(reader.join().unwrap());
}

#[test]
fn a_greeting_that_nobody_reads_holds_up_neither_play_nor_the_stop() {
    let folder = tempfile::tempdir().unwrap();
    // A socket can be filled to the brim without waiting, as a pipe cannot.
    let (_unread, mut full) = std::os::unix::net::UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0]).is_ok() {}
    full.set_nonblocking(false).unwrap();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut server = Command::new(binary("snake-server"))
        .args(["--listen", &address.to_string(), "--log-level", "error", "--data"])
        .arg(folder.path())
        .stdout(std::os::fd::OwnedFd::from(full))
        .spawn()
        .unwrap();

    wait_for("a seat", || Client::try_join(address, None, hello("Ada")).ok()).ticks(2);
    Command::new("kill").arg(server.id().to_string()).status().unwrap();
    assert!(wait_for("the exit", || server.try_wait().unwrap()).success());
    server.wait().unwrap();
}
