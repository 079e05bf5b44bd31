//! Opening a port.

use super::error::StartError;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use tokio::net::{TcpListener, TcpSocket};

const LISTEN_BACKLOG: u32 = 4096;

pub(super) struct Listening {
    pub(super) listener: TcpListener,
    /// The address that was bound, with its real port.
    pub(super) address: SocketAddr,
}

pub(super) fn listen(address: SocketAddr) -> Result<Listening, StartError> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        if address.ip() == std::net::Ipv6Addr::UNSPECIFIED {
            // Linux takes IPv4 on `[::]` by default, but Windows does not.
            socket2::SockRef::from(&socket).set_only_v6(false)?;
        }
        // On Windows this would let a second server take the same port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = socket.listen(LISTEN_BACKLOG)?;
        Ok(Listening { address: listener.local_addr()?, listener })
    };
    bind().map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => StartError::PortInUse(address),
        _ => StartError::Listen(address, error),
    })
}
