//! The subcommands that talk to a running server. Each returns what to print.

use crate::admin::people::Overview;
use crate::config::{Config, local_address};
use crate::http::admin::INCOMPLETE_HEADER;
use crate::offer::title;
use crate::register::info::{ConnectionInfo, PlayerInfo, RoomInfo};
use crate::store::RankedEntry;
use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;
use snake_protocol::wire::{Kind, RoomCode};
use std::io::Write;
use std::net::SocketAddr;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(15);
/// The list of a full server's rooms is a few megabytes.
const LONGEST_REPLY: u64 = 256 << 20;

pub(super) fn healthcheck(config: &Config) -> anyhow::Result<String> {
    call(config.listen, "healthz", None, None)
}

pub(super) fn list(config: &Config) -> anyhow::Result<String> {
    let Overview { connections, bans } = fetch(config, "list")?;
    let mut text = connection_table(&connections);
    for network in bans {
        text += &format!("banned: {network}\n");
    }
    Ok(text)
}

pub(super) fn rooms(config: &Config) -> anyhow::Result<String> {
    Ok(room_table(&fetch::<Vec<RoomInfo>>(config, "rooms")?))
}

pub(super) fn room(config: &Config, code: RoomCode) -> anyhow::Result<String> {
    let room: RoomInfo = fetch(config, &format!("rooms/{code}"))?;
    let mut text = room_table(std::slice::from_ref(&room));
    text += "\nSEAT    SCORE  KIND     NAME\n";
    for PlayerInfo { player, score } in &room.players {
        let owner = if player.owner { " (owner)" } else { "" };
        let away = if player.away { " (away)" } else { "" };
        let kind = player.kind.name();
        text += &format!("{:>4}  {score:>7}  {kind:7}  {}{owner}{away}\n", player.seat.0, player.name);
    }
    Ok(text + "\n" + &connection_table(&room.connections))
}

pub(super) fn entries(config: &Config, mode: &str) -> anyhow::Result<String> {
    let mode = mode.trim();
    ensure!(mode.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'), "{mode:?} has no leaderboard");
    let mut text = format!("{:>6}  {:18}  {:>7}  {:15}  NAME\n", "PLAYER", "LIST", "SCORE", "ADDRESS");
    for entry in fetch::<Vec<RankedEntry>>(config, &format!("entries/{mode}"))? {
        let who = if entry.program { "programs" } else { "people" };
        let list = format!("{who}, {}", if entry.weekly { "week" } else { "all time" });
        let address = entry.address.map_or("unknown".into(), |address| address.to_string());
        text +=
            &format!("{:>6}  {list:18}  {:>7}  {address:15}  {}\n", entry.player.0, entry.score, entry.name);
    }
    Ok(text)
}

/// Asks for an action, and returns the server's words about it.
pub(super) fn order(config: &Config, path: &str, argument: &str) -> anyhow::Result<String> {
    admin(config, path, Some(argument))
}

fn connection_table(connections: &[ConnectionInfo]) -> String {
    let mut text = format!("{:>10}  {:5}  {:15}  NAMES\n", "CONNECTION", "ROOM", "ADDRESS");
    for info in connections {
        text +=
            &format!("{:>10}  {:5}  {:15}  {}\n", info.id.0, info.room, info.address, info.names.join(", "));
    }
    text
}

fn room_table(rooms: &[RoomInfo]) -> String {
    let mut text = format!("ROOM   ACCESS   {:24}  {:10}  PLAYERS  BOTS  NAME\n", "GAME", "PHASE");
    for RoomInfo { code, setup, phase, players, .. } in rooms {
        let access = if setup.solo {
            "solo"
        } else if setup.public {
            "public"
        } else {
            "private"
        };
        let bots = players.iter().filter(|info| info.player.kind == Kind::Bot).count();
        let people = players.len() - bots;
        let game = title(setup);
        let phase = serde_json::json!(phase);
        let phase = phase.as_str().unwrap_or_default();
        text +=
            &format!("{code:5}  {access:7}  {game:24}  {phase:10}  {people:>7}  {bots:>4}  {}\n", setup.name);
    }
    text
}

fn fetch<T: DeserializeOwned>(config: &Config, path: &str) -> anyhow::Result<T> {
    Ok(serde_json::from_str(&admin(config, path, None)?)?)
}

fn admin(config: &Config, path: &str, body: Option<&str>) -> anyhow::Result<String> {
    let address = config.admin_listen.context("give the server's --admin-listen and --admin-token")?;
    call(address, path, config.admin_token.as_deref(), body)
}

fn call(listen: SocketAddr, path: &str, token: Option<&str>, body: Option<&str>) -> anyhow::Result<String> {
    let address = local_address(listen);
    let agent = ureq::Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(PATIENCE))
        .build()
        .new_agent();
    let url = format!("http://{address}/{path}");
    let authorization = format!("Bearer {}", token.unwrap_or("").trim());
    let response = match body {
        Some(body) => agent.post(url).header("authorization", authorization).send(body),
        None => agent.get(url).header("authorization", authorization).call(),
    };
    let mut response = response.with_context(|| format!("no server answers on {address}"))?;
    if let Some(silent) = response.headers().get(INCOMPLETE_HEADER).and_then(|value| value.to_str().ok()) {
        let _ = writeln!(std::io::stderr(), "snake-server: this list is not complete: {silent}");
    }
    let text = response.body_mut().with_config().limit(LONGEST_REPLY).read_to_string()?;
    ensure!(
        response.status().is_success(),
        "{address} answers {}: {}",
        response.status().as_u16(),
        text.trim()
    );
    Ok(text)
}
