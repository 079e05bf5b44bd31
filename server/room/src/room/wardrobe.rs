//! Keeping the snakes' looks distinct.

use snake_protocol::wire::{COLOURS, Outfit, PATTERNS};

/// `wish`, or else the nearest outfit that cannot be taken for one of the `others`. A colour is kept before a pattern.
///
/// Once there are more snakes than colours, it is only sure to differ from them.
pub(super) fn nearest_free(wish: Outfit, others: &[Outfit]) -> Outfit {
    let shifted = |colour: u8, pattern: u8| Outfit {
        colour: (wish.colour % COLOURS + colour) % COLOURS,
        pattern: (wish.pattern % PATTERNS + pattern) % PATTERNS,
    };
    let nearest_first =
        || (0..COLOURS).flat_map(|colour| (0..PATTERNS).map(move |pattern| shifted(colour, pattern)));
    let has_spare_colours = others.len() < COLOURS.into();
    nearest_first()
        .find(|&outfit| has_spare_colours && others.iter().all(|other| !other.clashes_with(outfit)))
        .or_else(|| nearest_first().find(|outfit| !others.contains(outfit)))
        .unwrap_or(shifted(0, 0))
}
