//! Where a server listens, and where it can then be reached.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Reads an address to listen on. A port alone is refused, since it would not say who may connect.
pub fn parse_listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text.trim().to_ascii_lowercase().replace("localhost:", "127.0.0.1:");
    numeric.parse().map_err(
        |_| "expected an IP address and a port: 0.0.0.0:7625 for anyone, or 127.0.0.1:7625 for this machine",
    )
}

/// Where a server that listens on `listen` can be reached, likeliest first and loopback last. Never empty.
pub fn reachable_addresses(listen: SocketAddr) -> Vec<SocketAddr> {
    if !listen.ip().is_unspecified() {
        return vec![listen];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| {
        !interface.is_loopback()
            && !interface.is_link_local()
            && (listen.is_ipv6() || interface.ip().is_ipv4())
    });
    // Home networks are mostly 192.168/16 and 10/8. 172.16/12 is more often a container bridge.
    interfaces.sort_by_key(|interface| match interface.ip() {
        IpAddr::V4(address) => (
            !interface.is_oper_up(),
            [192, 10].iter().position(|&first| first == address.octets()[0]).unwrap_or(2),
        ),
        IpAddr::V6(_) => (!interface.is_oper_up(), 3),
    });
    let addresses = interfaces.iter().map(if_addrs::Interface::ip).chain([Ipv4Addr::LOCALHOST.into()]);
    addresses.map(|address| SocketAddr::new(address, listen.port())).collect()
}

/// Where its own machine reaches a server that listens on `listen`.
pub fn local_address(listen: SocketAddr) -> SocketAddr {
    match listen.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, listen.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, listen.port()).into(),
        _ => listen,
    }
}
