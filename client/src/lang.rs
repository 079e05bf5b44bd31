//! Everything that the game says, in the player's language. The texts are in `locales/`, which has a folder for
//! each language and in it a file for each area of the game.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use snake_protocol::wire::OWN_PREFIX;

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// Looks up a message in a context's language: `t!(cx, "score", points = 3)`.
macro_rules! t {
    ($cx:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $cx.lang.say($id, vec![$((stringify!($name), fluent_bundle::FluentValue::from($value))),*])
    };
}
pub(crate) use t;

/// A length of time as a clock shows it, such as `2:05`. That is the same in every language.
pub(crate) fn clock_text(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A language that the game speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "pt")]
    Portuguese,
    #[serde(rename = "es")]
    Spanish,
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::English, Self::Portuguese, Self::Spanish];

    /// The language for a locale such as `pt_BR.UTF-8` or `es-419`.
    pub(crate) fn of_locale(locale: &str) -> Self {
        let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        Self::ALL
            .into_iter()
            .find(|language| language.code().eq_ignore_ascii_case(code))
            .unwrap_or(Self::English)
    }

    fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Portuguese => "pt",
            Self::Spanish => "es",
        }
    }

    /// The text of every Fluent file in the language's folder.
    fn texts(self) -> impl Iterator<Item = &'static str> {
        let files = LOCALES.get_dir(self.code()).into_iter().flat_map(Dir::files);
        files
            .filter(|file| file.path().extension().is_some_and(|extension| extension == "ftl"))
            .filter_map(|file| file.contents_utf8())
    }
}

/// One language's messages.
pub(crate) struct Lang(FluentBundle<FluentResource>);

impl Lang {
    pub(crate) fn new(language: Language) -> Self {
        let mut bundle = FluentBundle::new(vec![language.code().parse().unwrap_or_default()]);
        // The marks that isolate right-to-left names are not in our fonts.
        bundle.set_use_isolating(false);
        for text in language.texts() {
            bundle.add_resource_overriding(
                FluentResource::try_new(text.into()).unwrap_or_else(|(partial, _)| partial),
            );
        }
        Self(bundle)
    }

    /// A message that every language has. Use [`t!`], which a test checks against the files.
    pub(crate) fn say(&self, id: &str, arguments: Vec<(&str, fluent_bundle::FluentValue)>) -> String {
        self.find(id, &arguments.into_iter().collect()).unwrap_or_else(|| id.to_owned())
    }

    /// The message `KIND-NAME`, which a mode, map or cause from elsewhere won't have.
    pub(crate) fn about(&self, kind: &str, name: &str) -> Option<String> {
        self.find(&format!("{kind}-{name}"), &FluentArgs::new())
    }

    /// What to call a mode, map or the like: its translation, or else its own name.
    pub(crate) fn name(&self, kind: &str, name: &str) -> String {
        if let Some(own) = name.strip_prefix(OWN_PREFIX) {
            return self.say("file-own", vec![("name", own.into())]);
        }
        self.about(kind, name).unwrap_or_else(|| name.to_owned())
    }

    pub(crate) fn find(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.0.get_message(id)?.value()?;
        Some(self.0.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use snake_protocol::rules::{Cause, Item, built_in_maps, built_in_modes, journey};
    use snake_protocol::wire::{Reason, Skill};
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    /// Each message's name and the variables in it.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        for text in language.texts() {
            assert!(FluentResource::try_new(text.into()).is_ok(), "{language:?} has a syntax error");
        }
        let (mut messages, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        let lines = language.texts().flat_map(str::lines);
        for line in lines.filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if !line.starts_with(' ') {
                id = line.split(' ').next().unwrap();
                assert!(!messages.contains_key(id), "{language:?} has two messages called {id}");
            }
            messages
                .entry(id)
                .or_default()
                .extend(line.split('$').skip(1).filter_map(|rest| rest.split(' ').next()));
        }
        messages
    }

    fn sources(folder: &Path) -> String {
        let read =
            |path: &Path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() };
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| !path.ends_with("lang.rs")).map(|path| read(&path)).collect()
    }

    #[test]
    fn every_language_has_the_same_messages_and_variables() {
        for language in Language::ALL {
            assert_eq!(messages(language), messages(Language::English), "{language:?}");
        }
    }

    #[test]
    fn every_message_that_the_code_asks_for_exists() {
        let source = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let calls =
            source.match_indices("t!(").filter(|&(at, _)| !source[..at].ends_with(char::is_alphabetic));
        let mut wanted: Vec<_> =
            calls.map(|(at, _)| source[at..].split('"').nth(1).unwrap().to_owned()).collect();
        assert!(wanted.len() > 100);
        wanted.extend(
            Cause::KNOWN
                .iter()
                .flat_map(|cause| ["death", "feed"].map(|kind| format!("{kind}-{}", cause.name()))),
        );
        wanted.extend(Item::KNOWN.iter().map(|item| format!("item-{}", item.name())));
        wanted.extend(
            Item::KNOWN
                .iter()
                .filter(|&&item| item != Item::Food)
                .map(|item| format!("legend-{}", item.name())),
        );
        wanted.extend(Skill::KNOWN.iter().map(|skill| format!("skill-{}", skill.name())));
        wanted.extend(Reason::KNOWN.iter().map(|reason| format!("refused-{}", reason.name())));
        let english = messages(Language::English);
        wanted.retain(|id| !english.contains_key(id.as_str()));
        assert_eq!(wanted, [""; 0]);
    }

    #[test]
    fn titles_and_descriptions_belong_to_a_built_in_mode_or_map() {
        let names =
            built_in_modes().iter().map(|(name, _)| name).chain(journey().iter().map(|stage| &stage.name));
        let modes = names.flat_map(|name| [format!("mode-{name}"), format!("about-{name}")]);
        let maps = built_in_maps().iter().map(|(name, _)| format!("map-{name}"));
        let known: Vec<_> = modes.chain(maps).chain(["about-custom".into()]).collect();
        let mut strays: Vec<_> = messages(Language::English).into_keys().collect();
        strays.retain(|id| {
            ["mode-", "about-", "map-"].iter().any(|kind| id.starts_with(kind))
                && !known.contains(&id.to_string())
        });
        assert_eq!(strays, [""; 0]);
    }

    #[test]
    fn the_locale_chooses_the_language() {
        use Language::{English, Portuguese, Spanish};
        let chosen = ["pt_BR.UTF-8", "es-419", "ES", "est", "C", ""].map(Language::of_locale);
        assert_eq!(chosen, [Portuguese, Spanish, Spanish, English, English, English]);
    }
}
