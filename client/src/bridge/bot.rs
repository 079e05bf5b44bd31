//! The bot's side of the bridge: its address, the HTTP calls, and what can be wrong with a reply.

use super::request::Looks;
use http::{StatusCode, Uri};
use serde::Deserialize;
use serde_json::Value;
use snake_protocol::rules::Direction;
use std::fmt;
use std::time::Duration;
use ureq::config::IpFamily;
use ureq::{Agent, Body};

/// A bot may be slow to wake, and no game is waiting yet.
const GREETING: Duration = Duration::from_secs(10);
const LONGEST_REPLY: u64 = 64 << 10;
const LONGEST_SHOUT: usize = 256;
const LONGEST_QUOTE: usize = 80;

/// A bot's base URL.
#[derive(Clone, Debug)]
pub(super) struct BotUrl {
    /// Without a slash at its end.
    base: String,
    /// Empty, or beginning with `?`.
    query: String,
}

/// Text that is not a bot's address.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BadBotUrl {
    #[error("expected an address such as http://localhost:8000")]
    Unreadable,
    #[error("the bridge speaks plain http://, so run it beside the bot")]
    Scheme,
}

impl std::str::FromStr for BotUrl {
    type Err = BadBotUrl;

    fn from_str(text: &str) -> Result<Self, BadBotUrl> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
        if !scheme.eq_ignore_ascii_case("http") {
            return Err(BadBotUrl::Scheme);
        }
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| BadBotUrl::Unreadable)?;
        let authority = uri.authority().ok_or(BadBotUrl::Unreadable)?;
        // `Uri` takes a port that is not a number for no port at all.
        if authority.host().is_empty()
            || (authority.port().is_none() && !authority.as_str().ends_with(authority.host()))
        {
            return Err(BadBotUrl::Unreadable);
        }
        Ok(Self {
            base: format!("http://{authority}{}", uri.path().trim_end_matches('/')),
            query: uri.query().map(|query| format!("?{query}")).unwrap_or_default(),
        })
    }
}

impl BotUrl {
    fn route(&self, route: &str) -> String {
        format!("{}/{route}{}", self.base, self.query)
    }
}

/// Leaves out the query, which may hold a token.
impl fmt::Display for BotUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.base)
    }
}

/// What was wrong with a reply.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("no reply within {} ms", .0.as_millis())]
    Late(Duration),
    #[error("the request failed ({0})")]
    Failed(ureq::Error),
    #[error("the status is {0}, not 200")]
    Status(StatusCode),
    #[error("the reply is not the JSON expected ({0}): {1:.LONGEST_QUOTE$}")]
    Json(serde_json::Error, String),
    #[error("the move is {0:.LONGEST_QUOTE$}, not \"up\", \"down\", \"left\" or \"right\"")]
    Move(String),
    #[error("its apiversion is {0:.LONGEST_QUOTE$}, not \"1\"")]
    Version(String),
}

/// The reply to `GET /`.
#[derive(Default, Deserialize)]
struct About {
    apiversion: Option<Value>,
    author: Option<String>,
    #[serde(flatten)]
    looks: Looks,
}

pub(super) struct Bot {
    url: BotUrl,
    agent: Agent,
    about: About,
}

impl Bot {
    /// Asks the bot who it is, and keeps to the kind of address on which it answers.
    ///
    /// `localhost` is both `::1` and `127.0.0.1`, and most bots listen on only one. Windows takes two seconds to
    /// refuse the other, so trying both for every move would use up most of its time.
    pub(super) fn greet(url: BotUrl) -> Result<Self, Fault> {
        match Self::greet_over(IpFamily::Ipv4Only, url.clone()) {
            Err(Fault::Failed(over_ipv4)) => match Self::greet_over(IpFamily::Ipv6Only, url) {
                Err(Fault::Failed(_)) if !matches!(over_ipv4, ureq::Error::HostNotFound) => {
                    Err(Fault::Failed(over_ipv4))
                }
                over_ipv6 => over_ipv6,
            },
            over_ipv4 => over_ipv4,
        }
    }

    fn greet_over(family: IpFamily, url: BotUrl) -> Result<Self, Fault> {
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = Agent::from(config.ip_family(family).timeout_global(Some(GREETING)).build());
        let about: About = parse(&read(agent.get(url.route("")).call(), GREETING)?)?;
        // Battlesnake's own runner plays bots that leave it out.
        match about.apiversion.as_ref().filter(|&version| version != "1" && version != 1) {
            Some(version) => Err(Fault::Version(version.to_string())),
            None => Ok(Self { url, agent, about }),
        }
    }

    pub(super) fn author(&self) -> Option<String> {
        self.about.author.clone().filter(|author| !author.trim().is_empty())
    }

    pub(super) fn looks(&self) -> &Looks {
        &self.about.looks
    }

    /// Posts to a route whose reply means nothing.
    pub(super) fn notify(&self, route: &str, request: &Value, timeout: Duration) -> Result<(), Fault> {
        match self.post(route, request, timeout) {
            Err(Fault::Status(status)) if status.is_success() => Ok(()),
            reply => reply.map(drop),
        }
    }

    /// The bot's move and shout.
    pub(super) fn ask_move(&self, request: &Value, timeout: Duration) -> Result<(Direction, String), Fault> {
        let reply: Value = parse(&self.post("move", request, timeout)?)?;
        let way = &reply["move"];
        let direction = way.as_str().and_then(|_| Direction::deserialize(way).ok());
        let shout = reply["shout"].as_str().unwrap_or("").chars().take(LONGEST_SHOUT).collect();
        Ok((direction.ok_or_else(|| Fault::Move(way.to_string()))?, shout))
    }

    fn post(&self, route: &str, request: &Value, timeout: Duration) -> Result<Vec<u8>, Fault> {
        let post = self.agent.post(self.url.route(route)).config().timeout_global(Some(timeout)).build();
        read(post.content_type("application/json").send(request.to_string()), timeout)
    }
}

fn read(response: Result<http::Response<Body>, ureq::Error>, timeout: Duration) -> Result<Vec<u8>, Fault> {
    let fault = |error| match error {
        ureq::Error::Timeout(_) => Fault::Late(timeout),
        error => Fault::Failed(error),
    };
    let mut response = response.map_err(fault)?;
    if response.status() != StatusCode::OK {
        return Err(Fault::Status(response.status()));
    }
    response.body_mut().with_config().limit(LONGEST_REPLY).read_to_vec().map_err(fault)
}

fn parse<T: serde::de::DeserializeOwned>(body: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(body)
        .map_err(|error| Fault::Json(error, format!("{:?}", String::from_utf8_lossy(body))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn routes_go_after_the_path_and_before_the_query() {
        for (typed, route) in [
            (" localhost:8000\n", "http://localhost:8000/move"),
            ("HTTP://127.0.0.1:8000/", "http://127.0.0.1:8000/move"),
            ("http://[::1]/bots/one/?token=a", "http://[::1]/bots/one/move?token=a"),
        ] {
            assert_eq!(typed.parse::<BotUrl>().unwrap().route("move"), route);
        }
    }

    #[test]
    fn the_bridge_keeps_to_the_kind_of_address_that_answers() {
        use std::io::{BufRead, BufReader, Write};
        for (listen, host, family) in
            [("127.0.0.1:0", "localhost", IpFamily::Ipv4Only), ("[::1]:0", "[::1]", IpFamily::Ipv6Only)]
        {
            // Not every machine has IPv6.
            let Ok(listener) = std::net::TcpListener::bind(listen) else { continue };
            let url = format!("{host}:{}", listener.local_addr().unwrap().port()).parse().unwrap();
            std::thread::spawn(move || {
                let (mut stream, _) = listener.accept().unwrap();
                BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
                stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n{}").unwrap();
            });
            assert_eq!(Bot::greet(url).unwrap().agent.config().ip_family(), family);
        }
    }

    #[test]
    fn a_bad_address_says_what_is_wrong() {
        assert_eq!("https://localhost".parse::<BotUrl>().unwrap_err(), BadBotUrl::Scheme);
        for typed in ["", "two words", ":8000", "localhost:port", "localhost:99999"] {
            assert_eq!(typed.parse::<BotUrl>().unwrap_err(), BadBotUrl::Unreadable, "{typed}");
        }
    }
}
