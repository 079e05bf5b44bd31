//! A thread with a runtime of its own. Rooms share nothing, so none gains from work stealing.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use tokio::runtime::{Builder, Handle};
use tokio_util::sync::{CancellationToken, DropGuard};

/// Waking a thread costs more than a room's tick. So a thread with many rooms wakes at most this often, and
/// serves all that came due. A turn is then read up to this much later, which clients see as jitter and allow for.
pub(super) const BUSY_BEAT: Duration = Duration::from_millis(10);
const BUSY_TASKS: usize = 16;

pub(crate) struct RuntimeThread {
    pub(crate) handle: Handle,
    pub(crate) thread: JoinHandle<()>,
    _stop: DropGuard,
}

impl RuntimeThread {
    /// Starts a thread that runs until this is dropped. It keeps a beat when busy if it `runs_rooms`.
    pub(crate) fn start(name: String, runs_rooms: bool) -> std::io::Result<Self> {
        #[cfg(windows)]
        ask_for_fine_timers();
        let mut builder = Builder::new_current_thread();
        if runs_rooms {
            builder.on_thread_park(keep_beat);
        }
        let runtime = builder.enable_all().max_blocking_threads(4).build()?;
        let handle = runtime.handle().clone();
        let stop = CancellationToken::new();
        let stopped = stop.clone().cancelled_owned();
        let thread = std::thread::Builder::new().name(name).spawn(move || runtime.block_on(stopped))?;
        Ok(Self { handle, thread, _stop: stop.drop_guard() })
    }
}

/// Has a thread do some work, and blocks until it is done or `patience` is over.
pub(crate) fn wait_on<T: Send + 'static>(
    thread: &Handle,
    patience: Duration,
    work: impl Future<Output = T> + Send + 'static,
) -> Option<T> {
    let (done, finished) = std::sync::mpsc::channel();
    thread.spawn(async move { done.send(work.await) });
    finished.recv_timeout(patience).ok()
}

/// Windows ends a wait only every 15.6 ms, which would make ticks uneven, unless a process asks for better.
/// The request lasts until the process ends.
#[cfg(windows)]
#[allow(unsafe_code)]
fn ask_for_fine_timers() {
    // SAFETY: it takes a plain number of milliseconds, and may be called at any time.
    unsafe { windows_sys::Win32::Media::timeBeginPeriod(1) };
}

/// Whether the current thread has many rooms.
pub(super) fn is_busy() -> bool {
    Handle::current().metrics().num_alive_tasks() >= BUSY_TASKS
}

fn keep_beat() {
    thread_local!(static FIRST_BEAT: Instant = Instant::now());
    if is_busy() {
        // The beats lie on a fixed grid, so that a step of whole beats is always late by the same amount.
        let into_beat = FIRST_BEAT.with(Instant::elapsed).as_micros() % BUSY_BEAT.as_micros();
        std::thread::sleep(BUSY_BEAT - Duration::from_micros(into_beat as u64));
    }
}
