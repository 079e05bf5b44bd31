//! `floor PLAYERS SECONDS` measures a server that has no game and no WebSocket, only the system calls
//! that every server needs: one small write for each player and tick, and a read for each turn. Linux only.

mod players;
mod server;

use anyhow::{Context, Result, bail, ensure};
use players::Players;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

const TICK: Duration = Duration::from_millis(100);
const UPDATE: [u8; 16] = [0; 16];
const WARM_UP: Duration = Duration::from_secs(2);

/// The server, as a process of its own so that its costs are counted apart.
struct ServerProcess(Child);

impl ServerProcess {
    /// The number that follows `label` in one of the process's files under /proc.
    fn figure(&self, file: &str, label: &str) -> Result<f64> {
        let text = fs::read_to_string(format!("/proc/{}/{file}", self.0.id()))?;
        let figure = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(figure.with_context(|| format!("{file} has no figure"))?.parse()?)
    }

    /// User and system time. The server has one thread.
    fn cpu_us(&self) -> Result<f64> {
        Ok(self.figure("schedstat", "")? / 1e3)
    }

    fn resident_kb(&self) -> Result<f64> {
        self.figure("status", "VmRSS:")
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn measure(count: u32, seconds: u32) -> Result<()> {
    ensure!(count > 0 && seconds > 0, "PLAYERS and SECONDS must be above 0");
    let mut server =
        ServerProcess(Command::new(env::current_exe()?).arg("serve").stdout(Stdio::piped()).spawn()?);
    let address = server.0.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    let address = address.context("the server did not start")??.parse()?;
    let idle_kb = server.resident_kb()?;

    let mut players = Players::new()?;
    for _ in 0..count {
        players.join(address)?;
        // The server accepts once a tick, and its backlog must not overflow meanwhile.
        players.play(Duration::from_millis(1))?;
    }
    players.play(WARM_UP)?;

    let cpu_before = server.cpu_us()?;
    let updates = players.play(Duration::from_secs(seconds.into()))?;
    let cpu = (server.cpu_us()? - cpu_before) / updates as f64;
    let memory = (server.resident_kb()? - idle_kb) / f64::from(count);
    let expected = u128::from(count) * u128::from(seconds) * 1000 / TICK.as_millis();
    println!(
        "{{\"players\":{count},\"seconds\":{seconds},\"updates\":{updates},\"updates_expected\":{expected},\
         \"cpu_us_per_player_tick\":{cpu:.2},\"rss_kb_per_player\":{memory:.2},\
         \"payload_bytes_per_player_tick\":{}}}",
        UPDATE.len()
    );
    Ok(())
}

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [role] if role == "serve" => Ok(server::serve()?),
        [players, seconds] => {
            measure(players.parse().context("PLAYERS")?, seconds.parse().context("SECONDS")?)
        }
        _ => bail!("usage: floor PLAYERS SECONDS"),
    }
}
