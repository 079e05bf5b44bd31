//! Running the server in the foreground, until a signal or a drain stops it.

use super::signals::{Request, Signals};
use crate::admin::reload::reload;
use crate::log::{Format, Log};
use crate::state::ServerState;
use crate::{Config, Server, reachable_addresses};
use anyhow::{Context, anyhow, bail, ensure};
use std::io::Write;
use std::sync::Arc;

pub(super) fn run(config: Config) -> anyhow::Result<()> {
    let level: tracing::Level = config.log_level.parse().map_err(|_| {
        anyhow!("the log level must be error, warn, info or debug, not {:?}", config.log_level)
    })?;
    let format = match config.log_format.to_ascii_lowercase().as_str() {
        "text" => Format::Text,
        "json" => Format::Json,
        _ => bail!("the log format must be text or json, not {:?}", config.log_format),
    };
    let _log = Log::start(level, format).context("cannot start the log")?;
    if let Some(web) = &config.web {
        ensure!(
            web.join("index.html").is_file(),
            "there is no browser client in {}: index.html is missing",
            web.display()
        );
    }
    if config.admin_token.is_some() && config.admin_listen.is_none() {
        tracing::warn!("the admin token is of no use without --admin-listen");
    }
    if config.database.is_none() && (config.peer_listen.is_some() || config.peer_address.is_some()) {
        tracing::warn!("--peer-listen and --peer-address are of no use without --database");
    }
    // A connection that is passed to another server takes two descriptors.
    let descriptors =
        (config.max_connections as u64).saturating_mul(if config.database.is_some() { 2 } else { 1 });
    // Many systems start with 1,024 descriptors, and allow far more to those who ask.
    if let Err(error) = rlimit::increase_nofile_limit(descriptors.saturating_add(256)) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _inside = runtime.enter();
    let signals = Signals::catch().context("cannot listen for signals")?;
    let server = Server::start(config)?;
    // The output may be closed or full, and that must not keep this thread from the signals.
    let greeting = greeting(&server);
    std::thread::spawn(move || std::io::stdout().write_all(greeting.as_bytes()));
    runtime.block_on(server.state.stopping.run_until_cancelled(obey(signals, &server.state)));
    tracing::info!("stopping");
    drop(server);
    Ok(())
}

/// Returns when a signal asks for a stop.
async fn obey(mut signals: Signals, state: &Arc<ServerState>) {
    while signals.next().await == Request::Reload {
        let state = state.clone();
        tokio::spawn(async move {
            match reload(&state).await {
                Ok(report) => tracing::info!("{}", report.lines().next().unwrap_or_default()),
                Err(error) => tracing::error!("{error}"),
            }
        });
    }
}

fn greeting(server: &Server) -> String {
    let config = &server.state.config;
    let mut text = format!("Snake is listening on {}\n", server.address());
    if let Some(address) = server.admin_address() {
        text += &format!("Administration is on {address}\n");
        if config.admin_token.is_none() {
            text += "Without --admin-token, only /metrics works there.\n";
        }
    }
    if config.password.is_some() {
        text += "Players need the password.\n";
    }
    let urls = match &config.public_url {
        Some(url) if !url.is_empty() => vec![url.clone()],
        _ => {
            reachable_addresses(server.address()).iter().map(|address| format!("http://{address}/")).collect()
        }
    };
    if config.web.is_some() {
        text += "To join, open one of these in a browser, or give it to snake --connect:\n";
    } else {
        text += "To join:\n";
    }
    let command = if config.web.is_some() { "" } else { "snake --connect " };
    for url in urls {
        text += &format!("  {command}{url}\n");
    }
    text
}
