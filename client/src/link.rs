//! Links that open the game at something other than a room: at a map, or at a moment of a replay.

use snake_protocol::rules::Map;
use snake_protocol::wire::ReplayId;

/// No link of ours is nearly this long.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Link {
    /// A map file, and what its maker calls it. That is a stranger's text, and may be empty.
    Map { name: String, text: String },
    /// A replay on the server whose page this is, and the frame at which to begin.
    Replay { id: ReplayId, frame: usize },
}

impl Link {
    /// What a link leads to, or why it is damaged. An address that names no map and no replay is `None`.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, String>> {
        let text = unwrapped(text);
        if text.len() > LONGEST || text.contains('\n') {
            return None;
        }
        let value = |key| query_value(text, key);
        if let Some(code) = value("map") {
            let name = value("name").unwrap_or_default();
            return Some(
                Map::text_of_code(&code).map(|text| Self::Map { name, text }).map_err(|error| error.cause),
            );
        }
        let id = value("replay")?.parse().map(ReplayId);
        Some(match (id, value("at").map_or(Ok(0), |frame| frame.parse())) {
            (Ok(id), Ok(frame)) => Ok(Self::Replay { id, frame }),
            _ => Err("the replay in that link is damaged".into()),
        })
    }

    /// The link from a page's address, unless the map is at fault or too detailed to fit in one.
    pub(crate) fn on_page(&self, page: &str) -> Option<String> {
        let mut query = form_urlencoded::Serializer::new(String::new());
        match self {
            // The code comes last, since a link that is cut short then says so.
            Self::Map { name, text } => {
                query.append_pair("name", name).append_pair("map", &Map::parse(text).ok()?.code()?)
            }
            Self::Replay { id, frame } => {
                query.append_pair("replay", &id.0.to_string()).append_pair("at", &frame.to_string())
            }
        };
        Some(format!("{page}?{}", query.finish()))
    }
}

/// What an address's query says for a key.
pub(crate) fn query_value(address: &str, wanted: &str) -> Option<String> {
    let query = address.split_once('?')?.1.split('#').next()?;
    let mut pairs = form_urlencoded::parse(query.as_bytes());
    pairs.find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.into_owned())
}

/// The part of a link that names a server.
pub(crate) fn server_of(text: &str) -> &str {
    unwrapped(text).split('?').next().unwrap_or_default()
}

/// Chat programs and sentences wrap links in brackets, quotes and full stops.
fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "<>()\"'.,\u{feff}\u{200b}".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    const MAP: &str = "https://example.org/?name=p%C3%A1tio+%26+co&map=5X3XW5FaFRFHDFaF";
    const REPLAY: &str = "https://example.org/?replay=9007199254740991&at=120";

    #[test]
    fn links_keep_their_form_and_read_as_people_paste_them() {
        let map = Link::Map { name: "pátio & co".into(), text: "#....\n.a.>.\n~v.a.\n".into() };
        let replay = Link::Replay { id: ReplayId((1 << 53) - 1), frame: 120 };
        for (text, link) in [(MAP, map), (REPLAY, replay)] {
            assert_eq!(link.on_page("https://example.org/").unwrap(), text);
            for pasted in [text.into(), format!(" <{text}>.\r\n"), format!("{text}&from=chat#top")] {
                assert_eq!(server_of(&pasted), "https://example.org/");
                assert_eq!(Link::parse(&pasted), Some(Ok(link.clone())), "{pasted}");
            }
        }
        assert_eq!(Link::parse("https://example.org/?room=KXMPT"), None);
        assert!(Link::parse(&MAP[..MAP.len() - 1]).unwrap().unwrap_err().contains("cut short"));
        assert!(Link::parse("?replay=12&at=soon").unwrap().is_err());
    }

    #[test]
    fn a_link_with_letters_changed_is_refused_or_holds_a_sound_map() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(19);
        let letters: Vec<char> = "0129XFWHURDLabv%&=?#+ é\0".chars().collect();
        let mut verdicts = [0, 0];
        for round in 0..20_000 {
            let mut text: Vec<char> = [MAP, REPLAY][round % 2].chars().collect();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(20..text.len());
                let new = letters[rng.random_range(0..letters.len())];
                text.splice(at..at + rng.random_range(0..2), [new]);
            }
            match Link::parse(&String::from_iter(text)) {
                Some(Ok(link)) => {
                    assert!(Link::parse(&link.on_page("").unwrap()).unwrap().is_ok(), "{link:?}");
                    verdicts[0] += 1;
                }
                Some(Err(_)) => verdicts[1] += 1,
                None => {}
            }
        }
        assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
    }
}
