//! The subcommands that copy records into and out of PostgreSQL.

use crate::config::Config;
use crate::store::postgres::{self, Address, Copied};
use anyhow::{Context, ensure};
use std::path::Path;
use std::sync::Arc;

pub(super) fn import(config: &Config, file: &Path) -> anyhow::Result<String> {
    let address = address(config)?;
    let copied = run(postgres::import(file, address.clone()))
        .with_context(|| format!("cannot import {}", file.display()))?;
    Ok(format!("copied {} to {address}: {}", file.display(), list(&copied)))
}

pub(super) fn backup(config: &Config, file: &Path) -> anyhow::Result<String> {
    ensure!(!file.exists(), "{} already exists", file.display());
    let address = address(config)?;
    let copied = run(postgres::export(address.clone(), file))
        .with_context(|| format!("cannot back up the database to {}", file.display()))?;
    Ok(format!("copied {address} to {}: {}", file.display(), list(&copied)))
}

fn address(config: &Config) -> anyhow::Result<Arc<Address>> {
    let url = config.database.as_deref().context("give the --database to copy the file into")?;
    Ok(Arc::new(Address::parse(url)?))
}

fn run(work: impl Future<Output = anyhow::Result<Copied>>) -> anyhow::Result<Copied> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

fn list(copied: &Copied) -> String {
    let counts: Vec<_> =
        copied.iter().map(|(table, rows)| format!("{} {rows}", table.replace('_', " "))).collect();
    counts.join(", ")
}
