//! What counts as one address.

use ipnet::IpNet;
use std::net::IpAddr;

/// The network that limits and bans go by: an IPv4 address alone, or the whole /64 that an IPv6 customer has.
pub(crate) fn network_of(address: IpAddr) -> IpNet {
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}
