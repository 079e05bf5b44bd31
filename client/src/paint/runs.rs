//! Splitting a line into what the built-in fonts can draw and what needs the system's.

use super::atlas::is_built_in;

/// A stretch of a line that is drawn in one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Run<'a> {
    /// It is drawn letter by letter.
    BuiltIn(&'a str),
    /// It is shaped and drawn as a whole. So a name in Arabic reads from the right, and disturbs nothing around it.
    System(&'a str),
}

/// Emoji keep their own colours while letters take the pen's, so the two never share a run.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    BuiltIn,
    Letters,
    Emoji,
}

const JOINER: char = '\u{200d}';
const AS_EMOJI: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';

/// Whether a character only changes the one before it: a joiner, a variation selector, a skin tone or a flag's tag.
fn is_modifier(letter: char) -> bool {
    matches!(letter, '\u{200c}' | JOINER | KEYCAP | '\u{fe00}'..='\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
}

/// The class of a text's first character.
fn class_of(text: &str) -> Option<Class> {
    let mut letters = text.chars();
    Some(match (letters.next()?, letters.next()) {
        (_, Some(AS_EMOJI | KEYCAP)) | ('\u{1f000}'..='\u{1faff}', _) => Class::Emoji,
        (letter, _) if is_built_in(letter) => Class::BuiltIn,
        ('\u{2190}'..='\u{2bff}', _) => Class::Emoji,
        _ => Class::Letters,
    })
}

/// The places at which a text may be cut without taking an emoji apart. Its end is one, and its start is not.
pub(super) fn cuts(text: &str) -> impl Iterator<Item = usize> {
    let is_cut =
        |&(at, letter): &(usize, char)| at > 0 && !is_modifier(letter) && !text[..at].ends_with(JOINER);
    text.char_indices().filter(is_cut).map(|(at, _)| at).chain([text.len()])
}

/// The runs of a line, from left to right.
pub(super) fn runs(mut line: &str) -> impl Iterator<Item = Run<'_>> {
    std::iter::from_fn(move || {
        if line.is_ascii() {
            return Some(Run::BuiltIn(std::mem::take(&mut line))).filter(|run| *run != Run::BuiltIn(""));
        }
        let class = class_of(line)?;
        // A space between two words belongs to their run, which puts them in order.
        let goes_on = |rest: &str| match rest.strip_prefix(' ') {
            Some(after) if class == Class::Letters => class_of(after) == Some(class),
            _ => class_of(rest) == Some(class),
        };
        let end = cuts(line).find(|&at| !goes_on(&line[at..]))?;
        let (run, rest) = line.split_at(end);
        line = rest;
        Some(if class == Class::BuiltIn { Run::BuiltIn(run) } else { Run::System(run) })
    })
}

#[cfg(test)]
mod tests {
    use super::Run::{BuiltIn, System};
    use super::*;

    #[test]
    fn only_what_the_built_in_fonts_lack_goes_to_the_system() {
        let split = |line| runs(line).collect::<Vec<_>>();
        assert_eq!(split(""), []);
        assert_eq!(split("Zoë и Ζωή"), [BuiltIn("Zoë и Ζωή")]);
        assert_eq!(split("1. علي حسن 12"), [BuiltIn("1. "), System("علي حسن"), BuiltIn(" 12")]);
        assert_eq!(split("小蛇🐍x"), [System("小蛇"), System("🐍"), BuiltIn("x")]);
        assert_eq!(split("a1\u{fe0f}\u{20e3}"), [BuiltIn("a"), System("1\u{fe0f}\u{20e3}")]);
    }

    #[test]
    fn an_emoji_of_several_characters_is_never_cut() {
        let astronaut = "👩🏽\u{200d}🚀";
        assert_eq!(
            cuts(&format!("{astronaut}a")).collect::<Vec<_>>(),
            [astronaut.len(), astronaut.len() + 1]
        );
    }
}
