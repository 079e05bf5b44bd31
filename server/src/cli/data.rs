//! The subcommands that work on the data folder, with or without a running server.

use crate::config::Config;
use crate::offer::Contents;
use crate::store;
use anyhow::{Context, anyhow, bail, ensure};
use std::path::{Path, absolute};

pub(super) fn backup(config: &Config, file: &Path) -> anyhow::Result<String> {
    ensure!(!file.exists(), "{} already exists", file.display());
    let folder = absolute(&config.data)?;
    store::backup(&folder, file).with_context(|| {
        format!("cannot back up the database in {} to {}", folder.display(), file.display())
    })?;
    Ok(format!("copied the database in {} to {}", folder.display(), file.display()))
}

pub(super) fn restore(config: &Config, file: &Path) -> anyhow::Result<String> {
    ensure!(
        config.database.is_none(),
        "restore replaces snake.db, so leave out --database. To put a backup into PostgreSQL, import it into an empty database"
    );
    let folder = absolute(&config.data)?;
    let replaced = store::restore(&folder, file)
        .with_context(|| format!("cannot restore {} to {}", file.display(), folder.display()))?;
    let mut report = format!("restored {} to {}", file.display(), folder.display());
    if let Some(replaced) = replaced {
        report += &format!("\nthe database that was there is now {}", replaced.display());
    } else {
        report += "\nthere was no database there: if you meant to replace one, name its folder with --data";
    }
    Ok(report)
}

/// Checks the settings and reads the folder as a server would, and tries `names` against its word list.
pub(super) fn check(config: &Config, names: &[String]) -> anyhow::Result<String> {
    if let Some(fault) = config.fault() {
        bail!(fault);
    }
    ensure!(
        config.data.is_dir(),
        "the settings are sound, but there is no folder {} to read: name it with --data, or create it",
        absolute(&config.data)?.display()
    );
    let contents =
        Contents::read(config, None).map_err(|why| anyhow!("quick play cannot use that mode: {why}"))?;
    let mut report = if contents.faults.is_empty() { contents.summary() } else { contents.faults.join("\n") };
    for name in names {
        let verdict = if contents.limits.blocked_words.blocks(name) { "blocked" } else { "allowed" };
        report += &format!("\n{name:?} is {verdict}");
    }
    ensure!(contents.faults.is_empty(), "{report}");
    Ok(report)
}
