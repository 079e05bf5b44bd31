//! What a player wants for as long as they stay: their outfits, their name as a watcher, and a place in the queue.
//!
//! These may be asked for before there is a connection, and are said again to each new one that offers them.

use snake_protocol::wire::{ClientMessage, Outfit};

#[derive(Default)]
pub(crate) struct Wishes {
    outfits: Option<Vec<Outfit>>,
    watcher_name: Option<String>,
    queue: Option<Vec<String>>,
    /// The names under which a watcher last asked for seats, at once or by the queue.
    player_names: Vec<String>,
}

impl Wishes {
    /// Keeps a message, if it is a wish.
    pub(crate) fn note(&mut self, message: &ClientMessage) {
        match message {
            ClientMessage::Dress(outfits) => self.outfits = Some(outfits.clone()),
            ClientMessage::Watch(name) => self.watcher_name = Some(name.clone()),
            ClientMessage::Queue(names) => {
                self.queue = Some(names.clone());
                self.player_names = names.clone();
            }
            ClientMessage::Sit(names) => self.player_names = names.clone(),
            _ => {}
        }
    }

    /// Ends the wait for seats, and returns the names that waited.
    pub(crate) fn take_player_names(&mut self) -> Option<Vec<String>> {
        self.queue = None;
        Some(std::mem::take(&mut self.player_names)).filter(|names| !names.is_empty())
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = ClientMessage> + use<> {
        let dress = self.outfits.clone().map(ClientMessage::Dress);
        let watch = self.watcher_name.clone().map(ClientMessage::Watch);
        let queue = self.queue.clone().map(ClientMessage::Queue);
        [dress, watch, queue].into_iter().flatten()
    }
}
