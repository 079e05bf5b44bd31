//! Real servers, PostgreSQL and HAProxy, as `tests/cluster/up` starts them.

use crate::binary;
use crate::process::send_signal;
use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

/// How the proxy chooses a server.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Routing {
    /// By the first letter of the room's code.
    ByRoom,
    /// Each in turn.
    RoundRobin,
}

/// One of the servers.
#[derive(Deserialize)]
pub struct Node {
    /// Its process number.
    pub pid: u32,
    port: u16,
    admin_port: u16,
    log: PathBuf,
    command: Vec<String>,
}

/// What `up` has started.
#[derive(Deserialize)]
pub struct Parts {
    port: u16,
    /// The servers.
    pub servers: Vec<Node>,
    /// The process number of HAProxy.
    pub proxy_pid: u32,
    /// The value of `--database`.
    pub database: String,
    /// The servers' admin token.
    pub admin_token: String,
    /// The servers' working folder.
    pub folder: PathBuf,
}

/// A running cluster, stopped when dropped.
pub struct Cluster {
    /// What it is made of.
    pub parts: Parts,
    up: Child,
    /// The servers that were started again from here.
    successors: Vec<Child>,
}

fn script(name: &str) -> Command {
    Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("cluster").join(name))
}

fn loopback(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
    config.timeout_global(Some(Duration::from_secs(10))).build().new_agent()
}

fn wait_until(what: &str, mut condition: impl FnMut() -> bool) -> anyhow::Result<()> {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        ensure!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

impl Node {
    /// Where players reach it without the proxy.
    pub fn address(&self) -> SocketAddr {
        loopback(self.port)
    }

    /// Where it is administered.
    pub fn admin(&self) -> SocketAddr {
        loopback(self.admin_port)
    }

    /// What it has logged so far.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// Sends a signal such as `STOP`.
    pub fn signal(&self, signal: &str) -> anyhow::Result<()> {
        send_signal(self.pid, signal)
    }

    /// Whether it answers, and can save.
    pub fn is_saving(&self) -> bool {
        let answer = agent().get(format!("http://{}/healthz/saving", self.address())).call();
        answer.is_ok_and(|response| response.status().is_success())
    }
}

impl Cluster {
    /// Starts so many servers, of the same build as the running program, and waits until they know each other.
    pub fn start(servers: usize, routing: Routing) -> anyhow::Result<Self> {
        let port = TcpListener::bind(loopback(0))?.local_addr()?.port();
        let mut command = script("up");
        command.args(["--port", &port.to_string(), "--servers", &servers.to_string()]);
        if routing == Routing::RoundRobin {
            command.arg("--round-robin");
        }
        let mut up = command.env("SNAKE_SERVER", binary("snake-server")).stdout(Stdio::piped()).spawn()?;
        let Some(line) = BufReader::new(up.stdout.take().context("no output")?).lines().next() else {
            bail!("tests/cluster/up ended with {}", up.wait()?);
        };
        let cluster = Self { parts: serde_json::from_str(&line?)?, up, successors: Vec::new() };
        cluster.wait_until_whole()?;
        Ok(cluster)
    }

    /// Where players connect.
    pub fn address(&self) -> SocketAddr {
        loopback(self.parts.port)
    }

    /// A `GET` on a server's admin port.
    pub fn fetch(&self, server: usize, path: &str) -> anyhow::Result<serde_json::Value> {
        let request = agent().get(format!("http://{}/{path}", self.parts.servers[server].admin()));
        Ok(request
            .header("authorization", format!("Bearer {}", self.parts.admin_token))
            .call()?
            .body_mut()
            .read_json()?)
    }

    /// Runs a host's command at one server, and returns what it prints.
    pub fn command(&self, server: usize, words: &[&str]) -> anyhow::Result<String> {
        let output = Command::new(binary("snake-server"))
            .args(["--admin-listen", &self.parts.servers[server].admin().to_string()])
            .args(["--admin-token", &self.parts.admin_token])
            .args(words)
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Sends a server a signal such as `TERM`, and waits until it has ended.
    pub fn stop(&mut self, server: usize, signal: &str) -> anyhow::Result<()> {
        let node = &self.parts.servers[server];
        node.signal(signal)?;
        match self.successors.iter_mut().find(|child| child.id() == node.pid) {
            Some(child) => Ok(child.wait().map(drop)?),
            None => wait_until("a server to end", || send_signal(node.pid, "0").is_err()),
        }
    }

    /// Starts a server that has ended, as it was started before, and waits until all know each other again.
    pub fn start_again(&mut self, server: usize) -> anyhow::Result<()> {
        let node = &mut self.parts.servers[server];
        let log = File::options().append(true).open(&node.log)?;
        let mut command = Command::new(&node.command[0]);
        command.args(&node.command[1..]).current_dir(&self.parts.folder);
        let child = command.stdout(log.try_clone()?).stderr(log).spawn()?;
        node.pid = child.id();
        self.successors.push(child);
        self.wait_until_whole()
    }

    /// Waits until every server can save, and lists just the others, all of which answer.
    pub fn wait_until_whole(&self) -> anyhow::Result<()> {
        let count = self.parts.servers.len();
        let sees_all = |server: usize| {
            let Ok(status) = self.fetch(server, "status") else { return false };
            let listed = status["servers"].as_array().map_or(&[][..], Vec::as_slice);
            listed.len() == count && listed.iter().all(|line| !line["summary"].is_null())
        };
        wait_until("the servers", || {
            self.parts.servers.iter().all(Node::is_saving) && (0..count).all(sees_all)
        })
    }

    /// Has PostgreSQL `stop` or `start`, and waits for that.
    pub fn postgres(&self, order: &str) -> anyhow::Result<()> {
        let status = script("postgres")
            .arg(order)
            .arg(self.parts.folder.join("postgres"))
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.success(), "PostgreSQL did not {order}");
        Ok(())
    }

    /// The number of PostgreSQL's first process, whose children are all the others.
    pub fn postgres_pid(&self) -> anyhow::Result<u32> {
        let file = std::fs::read_to_string(self.parts.folder.join("postgres/data/postmaster.pid"))?;
        Ok(file.lines().next().unwrap_or_default().parse()?)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for child in &mut self.successors {
            let _ = child.kill();
            let _ = child.wait();
        }
        let _ = send_signal(self.up.id(), "TERM");
        let _ = self.up.wait();
    }
}
