//! The signatures that version 1.0 made public, as a thin layer over today's types. The server does not use them.

/// The room core, made from a server's [`Config`](crate::Config) and with times in microseconds.
/// New programs should use [`snake_room`] instead.
pub mod room {
    pub use snake_room::{Joiner, LinkId, Note, Output};

    use crate::config::Config;
    use snake_protocol::rules::Board;
    use snake_protocol::time::Moment;
    use snake_protocol::wire::{ClientMessage, Goodbye, RoomCode, Setup};
    use snake_room::{BotPool, Origin};
    use std::sync::Arc;

    /// One room. Times are microseconds since it was made.
    pub struct Room(snake_room::Room);

    impl Room {
        /// A room with the given settings, or with `None` a public one for quick play. It has all of
        /// `max_bots` to itself.
        pub fn new(
            code: RoomCode,
            setup: Option<Setup>,
            config: Arc<Config>,
            seed: u64,
        ) -> Result<Self, Goodbye> {
            let origin = setup.map_or_else(|| Origin::QuickPlay(config.quick_setup()), Origin::Player);
            let bots = BotPool::new(config.max_bots);
            snake_room::Room::new(code, origin, Arc::new(config.room_limits()), bots, seed).map(Self)
        }

        /// Lets a connection in, or says why not.
        pub fn join(&mut self, joiner: Joiner, now_us: u64) -> Result<(), Goodbye> {
            self.0.join(joiner, Moment::from_micros(now_us))
        }

        /// Takes a message that has just arrived on `link`.
        pub fn handle(&mut self, link: LinkId, message: ClientMessage, now_us: u64) {
            self.0.handle(link, message, Moment::from_micros(now_us));
        }

        /// A connection dropped. Its seats are held for a while, and a bot steers them.
        pub fn dropped(&mut self, link: LinkId, now_us: u64) {
            self.0.dropped(link, Moment::from_micros(now_us));
        }

        /// The board as last published.
        pub fn board(&self) -> &Board {
            self.0.board()
        }

        /// When [`Room::handle_timeout`] next has work to do.
        pub fn deadline_us(&self) -> Option<u64> {
            self.0.deadline().map(Moment::as_micros)
        }

        /// Does whatever is due.
        pub fn handle_timeout(&mut self, now_us: u64) {
            self.0.handle_timeout(Moment::from_micros(now_us));
        }

        /// The next thing for the shell to do.
        pub fn poll_output(&mut self) -> Option<Output> {
            self.0.poll_output()
        }
    }
}
