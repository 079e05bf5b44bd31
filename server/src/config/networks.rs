//! Lists of addresses and networks, as a host writes them.

use ipnet::IpNet;
use std::net::IpAddr;

/// Addresses and networks, written with commas between.
#[derive(Clone, Debug, Default)]
pub struct Networks(pub(crate) Vec<IpNet>);

impl Networks {
    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }
}

impl std::str::FromStr for Networks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let network = |text: &str| {
            let network = text.parse::<IpNet>().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
            network
                .map(|network| network.trunc())
                .map_err(|_| format!("{text:?} is not an address or a network such as 10.0.0.0/8"))
        };
        text.split(',')
            .map(str::trim)
            .filter(|text| !text.is_empty())
            .map(network)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
