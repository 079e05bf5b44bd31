//! The signals by which a host stops a server or has it reload.

use std::io;
#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows;

#[derive(PartialEq, Eq)]
pub(super) enum Request {
    Stop,
    Reload,
}

#[cfg(unix)]
pub(super) struct Signals {
    terminate: Signal,
    interrupt: Signal,
    hangup: Signal,
}

#[cfg(unix)]
impl Signals {
    /// Catches the signals from now on. In a container, process 1 ignores any that it does not catch.
    pub(super) fn catch() -> io::Result<Self> {
        Ok(Self {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
            hangup: signal(SignalKind::hangup())?,
        })
    }

    pub(super) async fn next(&mut self) -> Request {
        tokio::select! {
            _ = self.terminate.recv() => Request::Stop,
            _ = self.interrupt.recv() => Request::Stop,
            _ = self.hangup.recv() => Request::Reload,
        }
    }
}

#[cfg(windows)]
pub(super) struct Signals {
    interrupt: windows::CtrlC,
    close: windows::CtrlClose,
}

#[cfg(windows)]
impl Signals {
    pub(super) fn catch() -> io::Result<Self> {
        Ok(Self { interrupt: windows::ctrl_c()?, close: windows::ctrl_close()? })
    }

    /// Windows ends a program whose console is closed, but gives it a few seconds to save.
    pub(super) async fn next(&mut self) -> Request {
        tokio::select! {
            _ = self.interrupt.recv() => Request::Stop,
            _ = self.close.recv() => Request::Stop,
        }
    }
}
