//! What Linux says that a process and the machine are using.

use anyhow::Context;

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

pub(crate) fn rss_kb(pid: u32) -> anyhow::Result<f64> {
    field(&format!("/proc/{pid}/status"), "VmRSS:", 0)
}

pub(crate) fn load_average() -> anyhow::Result<f64> {
    field("/proc/loadavg", "", 0)
}
