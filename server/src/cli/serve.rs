//! Running the server in the foreground, until a signal stops it.

use crate::{Config, Server, reachable_addresses};
use anyhow::{Context, anyhow, bail, ensure};
use std::io::Write;

pub(super) fn run(config: Config) -> anyhow::Result<()> {
    let level: tracing::Level = config.log_level.parse().map_err(|_| {
        anyhow!("the log level must be error, warn, info or debug, not {:?}", config.log_level)
    })?;
    let log = tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(std::io::stderr);
    match config.log_format.to_ascii_lowercase().as_str() {
        "text" => log.init(),
        "json" => log.json().init(),
        _ => bail!("the log format must be text or json, not {:?}", config.log_format),
    }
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
    // Many systems start with 1,024 descriptors, and allow far more to those who ask.
    if let Err(error) = rlimit::increase_nofile_limit((config.max_connections as u64).saturating_add(256)) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }

    let signals = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _inside = signals.enter();
    let stop = stop_signal().context("cannot listen for signals")?;
    let server = Server::start(config)?;
    // Nobody may be reading.
    let _ = std::io::stdout().write_all(greeting(&server).as_bytes());
    signals.block_on(stop);
    tracing::info!("stopping");
    drop(server);
    Ok(())
}

fn greeting(server: &Server) -> String {
    let config = &server.state.config;
    let mut text = format!("Snake is listening on {}\n", server.address());
    if let Some(address) = server.admin_address() {
        text += &format!("Administration is on {address}\n");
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

/// Catches the signals from now on. In a container, process 1 ignores any that it does not catch.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
