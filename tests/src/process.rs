//! The real `snake-server` as a process of its own, on loopback.

use crate::binary;
use anyhow::{Context, ensure};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

/// A running server, killed when dropped.
pub struct ServerProcess {
    child: Child,
    log: PathBuf,
    /// Where players connect.
    pub address: SocketAddr,
    /// Where metrics and administration are served.
    pub admin: SocketAddr,
}

impl ServerProcess {
    /// Starts a server on free ports, with its data and its log in `folder`.
    pub fn start(folder: &Path, flags: &[&str]) -> anyhow::Result<Self> {
        Self::start_with(Command::new(binary("snake-server")), folder, flags)
    }

    /// The same through `command`, which must end by running the server with the arguments added to it.
    pub fn start_with(command: Command, folder: &Path, flags: &[&str]) -> anyhow::Result<Self> {
        Self::spawn(command, ([127, 0, 0, 1], 0).into(), folder, flags)
    }

    /// Starts a server on the port that an earlier one had, so that its players find it.
    pub fn start_on(address: SocketAddr, folder: &Path, flags: &[&str]) -> anyhow::Result<Self> {
        Self::spawn(Command::new(binary("snake-server")), address, folder, flags)
    }

    fn spawn(
        mut command: Command,
        listen: SocketAddr,
        folder: &Path,
        flags: &[&str],
    ) -> anyhow::Result<Self> {
        let log = folder.join("log");
        command
            .args(["--listen", &listen.to_string(), "--admin-listen", "127.0.0.1:0", "--data"])
            .arg(folder.join("data"))
            .args(flags);
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(&log)?)
            .spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut next_address = || lines.next()?.ok()?.rsplit(' ').next()?.parse().ok();
        let addresses = next_address().zip(next_address());
        let (address, admin) = addresses
            .with_context(|| format!("no server: {}", std::fs::read_to_string(&log).unwrap_or_default()))?;
        Ok(Self { child, log, address, admin })
    }

    /// Its process number.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// What it has logged so far.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// One figure of `/metrics`. It is an error if there is none of that name.
    pub fn metric(&self, name: &str) -> anyhow::Result<f64> {
        let text = self.metrics()?;
        let figure = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(figure.with_context(|| format!("there is no metric {name}"))?.parse()?)
    }

    /// All of `/metrics`.
    pub fn metrics(&self) -> anyhow::Result<String> {
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        Ok(agent.get(format!("http://{}/metrics", self.admin)).call()?.body_mut().read_to_string()?)
    }

    /// Sends a signal such as `HUP`.
    pub fn signal(&self, signal: &str) -> anyhow::Result<()> {
        send_signal(self.pid(), signal)
    }

    /// Sends a signal such as `TERM`, and waits for the exit.
    pub fn stop(&mut self, signal: &str) -> anyhow::Result<ExitStatus> {
        self.signal(signal)?;
        Ok(self.child.wait()?)
    }

    /// How it exited, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(crate) fn send_signal(pid: u32, signal: &str) -> anyhow::Result<()> {
    let kill = Command::new("sh").args(["-c", "kill -s \"$0\" \"$1\"", signal, &pid.to_string()]).output()?;
    ensure!(kill.status.success(), "{}", String::from_utf8_lossy(&kill.stderr));
    Ok(())
}
