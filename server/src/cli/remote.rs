//! The subcommands that talk to a running server.

use crate::http::admin::Overview;
use crate::{Config, local_address};
use anyhow::{Context, ensure};
use std::net::SocketAddr;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(5);

pub(super) fn healthcheck(config: &Config) -> anyhow::Result<()> {
    print!("{}", call(config.listen, "healthz", None, None)?);
    Ok(())
}

pub(super) fn list(config: &Config) -> anyhow::Result<()> {
    let Overview { connections, bans } = serde_json::from_str(&admin(config, "list", None)?)?;
    println!("{:>10}  {:5}  {:15}  NAMES", "CONNECTION", "ROOM", "ADDRESS");
    for info in connections {
        println!("{:>10}  {:5}  {:15}  {}", info.id.0, info.room, info.address, info.names.join(", "));
    }
    for network in bans {
        println!("banned: {network}");
    }
    Ok(())
}

pub(super) fn order(config: &Config, verb: &str, target: &str) -> anyhow::Result<()> {
    println!("{}", admin(config, verb, Some(target))?);
    Ok(())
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
    let text = response.body_mut().read_to_string()?;
    ensure!(
        response.status().is_success(),
        "{address} answers {}: {}",
        response.status().as_u16(),
        text.trim()
    );
    Ok(text)
}
