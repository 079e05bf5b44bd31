//! A server's address and perhaps a room, as people type and paste them.

use http::Uri;
use snake_protocol::wire::{BadRoomCode, DEFAULT_PORT, RoomCode};
use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

const LONGEST: usize = 300;

/// Text that is not an address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadInvite {
    #[error("the address is empty")]
    Empty,
    #[error("this is not an address: try host, host:port or an invite link")]
    Unreadable,
    #[error("an address cannot begin with {0}://; use ws, wss, http or https")]
    Scheme(String),
    #[error("the port must be a number from 1 to 65535")]
    Port,
    #[error(transparent)]
    Room(#[from] BadRoomCode),
}

/// Where to play. It is written as a link that a browser can open too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    secure: bool,
    host: String,
    port: u16,
    /// The folder under which a proxy offers the server: empty, or beginning with a slash.
    prefix: String,
    /// The room, or `None` for any public arena.
    pub room: Option<RoomCode>,
}

impl Invite {
    /// The same server, and another room or none.
    pub fn to_room(&self, room: Option<RoomCode>) -> Self {
        Self { room, ..self.clone() }
    }

    /// The server alone, in the shortest form that reads back the same.
    pub fn server(&self) -> String {
        match (self.secure, self.port, self.prefix.is_empty()) {
            (false, DEFAULT_PORT, true) => self.host.clone(),
            (false, port, true) => format!("{}:{port}", self.host),
            _ => self.url("http", "", None),
        }
    }

    /// The same over TLS, if this is a bare domain, which may have been meant that way.
    pub fn with_tls(&self) -> Option<Self> {
        let is_domain =
            self.host.contains('.') && self.host.parse::<Ipv4Addr>().is_err() && !self.host.starts_with('[');
        (is_domain && !self.secure && self.port == DEFAULT_PORT).then(|| Self {
            secure: true,
            port: 443,
            ..self.clone()
        })
    }

    /// The URL of its WebSocket.
    pub fn socket_url(&self) -> String {
        self.url("ws", "/ws", self.room)
    }

    fn url(&self, scheme: &str, path: &str, room: Option<RoomCode>) -> String {
        let (s, usual_port) = if self.secure { ("s", 443) } else { ("", 80) };
        let port = if self.port == usual_port { String::new() } else { format!(":{}", self.port) };
        let query = room.map(|room| format!("?room={room}")).unwrap_or_default();
        format!("{scheme}{s}://{}{port}{}{path}{query}", self.host, self.prefix)
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.url("http", "/", self.room))
    }
}

impl From<SocketAddr> for Invite {
    fn from(address: SocketAddr) -> Self {
        let host = if address.is_ipv6() { format!("[{}]", address.ip()) } else { address.ip().to_string() };
        Self { secure: false, host, port: address.port(), prefix: String::new(), room: None }
    }
}

impl std::str::FromStr for Invite {
    type Err = BadInvite;

    fn from_str(text: &str) -> Result<Self, BadInvite> {
        if text.len() > LONGEST {
            return Err(BadInvite::Unreadable);
        }
        // Chat programs and sentences wrap links in brackets, quotes and full stops.
        let text = text.trim_matches(|c: char| c.is_whitespace() || "<>\"'.,\u{feff}\u{200b}".contains(c));
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (secure, usual_port) = match scheme.trim().to_ascii_lowercase().as_str() {
            "" => (false, DEFAULT_PORT),
            "ws" | "http" => (false, 80),
            "wss" | "https" => (true, 443),
            other => return Err(BadInvite::Scheme(other.into())),
        };
        let rest = rest.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        let rest = match rest.parse::<Ipv6Addr>() {
            _ if rest.is_empty() => return Err(BadInvite::Empty),
            Ok(address) => format!("[{address}]"),
            Err(_) => rest,
        };
        let uri: Uri = format!("ws://{rest}").parse().map_err(|_| BadInvite::Unreadable)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(BadInvite::Unreadable)?;
        let port = match uri.authority().and_then(|authority| authority.as_str().strip_prefix(host)) {
            None => return Err(BadInvite::Unreadable),
            Some("") => usual_port,
            Some(_) => uri.port_u16().filter(|&port| port > 0).ok_or(BadInvite::Port)?,
        };
        let mut query = form_urlencoded::parse(uri.query().unwrap_or("").as_bytes());
        let room = query.find(|(key, _)| key.eq_ignore_ascii_case("room"));
        Ok(Self {
            secure,
            host: host.to_ascii_lowercase(),
            port,
            prefix: uri
                .path()
                .trim_end_matches('/')
                .trim_end_matches("/ws")
                .trim_end_matches("/index.html")
                .into(),
            room: room.map(|(_, code)| code.parse()).transpose()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_works_as_people_type_it() {
        for (typed, url) in [
            ("example.org", "ws://example.org:7625/ws"),
            ("  Example.org : 9000 \n", "ws://example.org:9000/ws"),
            ("[::1]:7625", "ws://[::1]:7625/ws"),
            ("::1", "ws://[::1]:7625/ws"),
            ("ws://example.org:7625/ws", "ws://example.org:7625/ws"),
            ("WSS://example.org", "wss://example.org/ws"),
            ("http://example.org", "ws://example.org/ws"),
            ("http://example.org/?room=KXMPT%20", "ws://example.org/ws?room=KXMPT"),
            ("<https://example.org/snake/?from=chat&ROOM=kxmpt>.", "wss://example.org/snake/ws?room=KXMPT"),
        ] {
            let invite: Invite = typed.parse().unwrap();
            assert_eq!(invite.socket_url(), url);
            assert_eq!(invite.to_string().parse(), Ok(invite.clone()));
            assert_eq!(invite.server().parse(), Ok(invite.to_room(None)));
        }
    }

    #[test]
    fn only_a_bare_domain_may_have_meant_tls() {
        let with_tls = |typed: &str| typed.parse::<Invite>().unwrap().with_tls().map(|it| it.to_string());
        assert_eq!(with_tls("example.org/?room=KXMPT").unwrap(), "https://example.org/?room=KXMPT");
        for typed in ["example.org:9000", "http://example.org", "192.0.2.1", "::ffff:192.0.2.1", "localhost"]
        {
            assert_eq!(with_tls(typed), None, "{typed}");
        }
    }

    #[test]
    fn a_bad_address_says_what_is_wrong() {
        for (typed, error) in [
            (" ", BadInvite::Empty),
            ("two words", BadInvite::Unreadable),
            ("me@example.org", BadInvite::Unreadable),
            ("ftp://example.org", BadInvite::Scheme("ftp".into())),
            ("example.org:99999", BadInvite::Port),
            ("example.org:port", BadInvite::Port),
            ("example.org/?room=1", BadInvite::Room(BadRoomCode)),
        ] {
            assert_eq!(typed.parse::<Invite>(), Err(error), "{typed}");
        }
    }
}
