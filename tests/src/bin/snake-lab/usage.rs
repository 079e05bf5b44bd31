//! What Linux says that a process and the machine are using.

use anyhow::Context;
use std::process::Command;

fn field(path: &str, after: &str, index: usize) -> anyhow::Result<f64> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    Ok(text
        .split_once(after)
        .and_then(|(_, rest)| rest.split_whitespace().nth(index))
        .context("unexpected format")?
        .parse()?)
}

/// User and system time over all threads, which the kernel reports in hundredths of a second.
pub(crate) fn cpu_us(pid: u32) -> anyhow::Result<f64> {
    let path = format!("/proc/{pid}/stat");
    Ok((field(&path, ") ", 11)? + field(&path, ") ", 12)?) * 1e4)
}

/// The same for a process and its children, with those that have ended.
pub(crate) fn family_cpu_us(pid: u32) -> anyhow::Result<f64> {
    let stat = format!("/proc/{pid}/stat");
    let mut total = cpu_us(pid)? + (field(&stat, ") ", 13)? + field(&stat, ") ", 14)?) * 1e4;
    let children =
        Command::new("pgrep").args(["-P", &pid.to_string()]).output().context("cannot run pgrep")?;
    for child in String::from_utf8(children.stdout)?.split_whitespace() {
        total += cpu_us(child.parse()?).unwrap_or(0.0);
    }
    Ok(total)
}

pub(crate) fn rss_kb(pid: u32) -> anyhow::Result<f64> {
    field(&format!("/proc/{pid}/status"), "VmRSS:", 0)
}

pub(crate) fn load_average() -> anyhow::Result<f64> {
    field("/proc/loadavg", "", 0)
}
