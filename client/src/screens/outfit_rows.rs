//! The rows that choose the colour and the pattern of the player's snake.

use crate::board::Skin;
use crate::context::Context;
use crate::lang::t;
use crate::menu::{Row, cycle};
use crate::paint::{Theme, USUAL_LOOK};
use snake_protocol::wire::{COLOURS, Outfit, PATTERNS};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Garment {
    Colour,
    Pattern,
}

impl Garment {
    pub(super) const ALL: [Self; 2] = [Self::Colour, Self::Pattern];

    pub(super) fn row<A>(self, action: fn(Self) -> A, outfit: Outfit, cx: &Context) -> Row<A> {
        match self {
            Self::Colour => {
                let name = cx.lang.name("colour", &outfit.colour.to_string());
                let skin = Skin::new(outfit, false, &Theme::of(USUAL_LOOK));
                Row::choice(action(self), t!(cx, "colour"), name).with_skin(skin)
            }
            Self::Pattern => Row::choice(
                action(self),
                t!(cx, "pattern"),
                cx.lang.name("pattern", &outfit.pattern.to_string()),
            ),
        }
    }

    /// The outfit with its next or previous colour or pattern, passing over those that other people have `taken`.
    pub(super) fn step(self, outfit: Outfit, by: isize, taken: &[Outfit]) -> Outfit {
        let is_free = |candidate: &Outfit| {
            *candidate == outfit || taken.iter().all(|other| !other.clashes_with(*candidate))
        };
        let with_colour = |colour| {
            let patterns = (0..PATTERNS).map(|ahead| (outfit.pattern % PATTERNS + ahead) % PATTERNS);
            patterns.map(|pattern| Outfit { colour, pattern }).find(is_free)
        };
        let options: Vec<_> = match self {
            Self::Colour => (0..COLOURS).filter_map(with_colour).collect(),
            Self::Pattern => {
                (0..PATTERNS).map(|pattern| Outfit { pattern, ..outfit }).filter(is_free).collect()
            }
        };
        cycle(&options, &outfit, by)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_passes_over_what_could_be_taken_for_somebody_else() {
        let outfit = |colour, pattern| Outfit { colour, pattern };
        let taken = [outfit(1, 5), outfit(6, 0), outfit(4, 1)];
        assert_eq!(Garment::Colour.step(outfit(0, 0), 1, &taken), outfit(2, 1));
        assert_eq!(Garment::Pattern.step(outfit(0, 0), 1, &taken), outfit(0, 2));
    }
}
