//! The settings of [`Rules`](super::Rules) that are a choice among names.

use serde::{Deserialize, Serialize};

macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum $name { $($(#[$doc])* $variant,)* }
    )*};
}

choices! {
    /// What lies beyond the board.
    Edges {
        /// The opposite edge.
        Wrap,
        /// Death.
        Walls,
    }
    /// What sets off a step.
    Clock {
        /// Time alone.
        Steady,
        /// Everyone having moved, or else the step's time running out.
        Moves,
    }
    /// How a game is decided.
    Format {
        /// One life each. It ends with a win or the last death, and the score decides.
        Game,
        /// No end. Players come, go and respawn.
        Respawn,
        /// The last one alive takes a round, and enough rounds the match.
        Rounds,
        /// Snakes respawn until the time is up, and the score decides.
        Timed,
    }
    /// Where snakes start, unless the map says.
    Start {
        /// Alone in the centre, or with others in a symmetric ring.
        Ring,
        /// On Battlesnake's spots, with its food.
        Battlesnake,
    }
    /// When snakes grow.
    Growth {
        /// On eating.
        Food,
        /// On every move: the tail never leaves.
        Always,
        /// As in Battlesnake's constrictor games.
        Constrictor,
    }
    /// Who survives when heads meet in one cell.
    HeadOn {
        /// The longest, if there is just one.
        Longer,
        /// Nobody.
        All,
    }
    /// What a food is worth.
    Scoring {
        /// One point.
        Foods,
        /// The n-th is worth n.
        Rising,
    }
    /// How the board closes in.
    Closing {
        /// It doesn't.
        Never,
        /// A ring of wall at a time, with warning.
        Walls,
        /// Hazards from one side at a time, as in Battlesnake's royale.
        Hazards,
    }
    /// What a player's medal goes by.
    Goal {
        /// Points: the more the better.
        Score,
        /// The steps that a win takes: the fewer the better.
        Fastest,
        /// The steps survived: the more the better.
        Survive,
    }
    /// How well the bots play that a mode brings with it.
    Rivals {
        /// As easy bots.
        Easy,
        /// As normal bots.
        Normal,
        /// As hard bots.
        Hard,
    }
    /// A way to draw the game.
    Look {
        /// Smooth and rounded.
        Modern,
        /// Characters, and a log.
        Terminal,
        /// One colour, and a pixel font.
        Oled,
        /// Flat squares.
        Blocks,
    }
    /// A figure for the status line.
    Stat {
        /// Points.
        Score,
        /// The snake's length.
        Length,
        /// The best length so far.
        Best,
        /// The level.
        Level,
        /// How often the pace has risen.
        Speed,
        /// Steps played.
        Moves,
        /// Foods eaten, of those needed.
        Food,
        /// The fewest moves that win.
        Par,
        /// The round.
        Round,
        /// Health.
        Health,
    }
}
