//! The log of the `snake-server` command. A thread of its own writes it, so that a closed pipe, a full disk
//! or a stalled reader costs lines and nothing else.

use prometheus_client::metrics::counter::Counter;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

const WAITING_LINES: usize = 4096;
const FLUSH_PATIENCE: Duration = Duration::from_secs(1);

/// Lines that found the queue full, or that could not be written. A process has one log, and so one count.
pub(crate) static DROPPED_LINES: LazyLock<Counter> = LazyLock::new(Counter::default);

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Text,
    Json,
}

enum Job {
    Line(Vec<u8>),
    /// Asks for a reply once all earlier lines are written.
    Flush(SyncSender<()>),
}

/// The way to the log's thread. Writing to it neither waits nor fails.
struct Queue(SyncSender<Job>);

impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.0.try_send(Job::Line(line.to_vec())).is_err() {
            DROPPED_LINES.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The running log. Dropping it gives the last lines a moment to be written.
pub(crate) struct Log(Arc<Queue>);

impl Log {
    /// Sends this process's events and panics to standard error.
    pub(crate) fn start(level: tracing::Level, format: Format) -> io::Result<Self> {
        let (sender, jobs) = sync_channel(WAITING_LINES);
        std::thread::Builder::new().name("log".into()).spawn(move || write_lines(jobs))?;
        let queue = Arc::new(Queue(sender));
        let subscriber = tracing_subscriber::fmt()
            .with_max_level(level)
            .with_target(false)
            .log_internal_errors(false)
            .with_writer(queue.clone());
        match format {
            Format::Text => subscriber.init(),
            Format::Json => subscriber.json().init(),
        }
        // The usual hook writes to standard error itself, and would stall the thread that panicked.
        std::panic::set_hook(Box::new(|panic| {
            let backtrace = std::backtrace::Backtrace::capture();
            tracing::error!(panic = panic.to_string(), %backtrace, "a thread panicked");
        }));
        Ok(Self(queue))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let deadline = Instant::now() + FLUSH_PATIENCE;
        let (reply, flushed) = sync_channel(1);
        while self.0.0.try_send(Job::Flush(reply.clone())).is_err() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = flushed.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}

fn write_lines(jobs: Receiver<Job>) {
    let mut reported = 0;
    for job in jobs {
        match job {
            Job::Line(line) => {
                if io::stderr().write_all(&line).is_err() {
                    DROPPED_LINES.inc();
                    continue;
                }
                let dropped = DROPPED_LINES.get();
                if dropped > reported {
                    tracing::warn!(lines = dropped - reported, "the log could not take some lines");
                    // If the queue is still full, that warning was dropped too, and the next one covers it.
                    if DROPPED_LINES.get() == dropped {
                        reported = dropped;
                    }
                }
            }
            Job::Flush(reply) => {
                let _ = reply.send(());
            }
        }
    }
}
