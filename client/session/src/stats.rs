//! How the link is doing.

/// Figures about the link, for showing to the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The round trip.
    pub ping_ms: u32,
    /// How much later than usual a slow message arrives.
    pub jitter_ms: u32,
    /// About how far this clock runs ahead of the server's.
    pub lead_ms: u32,
    /// Turns sent.
    pub turns: u32,
    /// Turns that missed their tick.
    pub late_turns: u32,
    /// Messages that were held up on their way to the server.
    pub stalls: u32,
    /// Times that the board had to be fetched again.
    pub resyncs: u32,
    /// Whether the player should be warned.
    pub poor: bool,
}
