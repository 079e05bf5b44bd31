//! The owner's own map and rules, from the moment that they are chosen until the room has taken or refused them.

use snake_protocol::wire::{ClientMessage, FileKind, Goodbye, Offers, Reason, Setup, SharedFile};

pub(crate) struct Upload {
    pub(crate) setup: Setup,
    pub(crate) files: Vec<SharedFile>,
}

impl Upload {
    /// The pieces of each file and then the setup that names them, or why a server that `offers` this would refuse.
    pub(crate) fn messages(&self, offers: &Offers) -> Result<Vec<ClientMessage>, Goodbye> {
        if !offers.has_request("upload") {
            return Err(Goodbye::new(
                Reason::BadSetup,
                "this server takes no maps or rules from its players",
            ));
        }
        let mut setup = self.setup.clone();
        let mut messages = Vec::new();
        for file in &self.files {
            if file.text.len() > file.kind.max_bytes() {
                return Err(Goodbye::new(Reason::BadSetup, file.kind.too_large().detail));
            }
            if file.kind == FileKind::Map {
                setup.map = Some(file.setup_name());
            } else {
                setup.mode = file.setup_name();
            }
            messages.extend(file.pieces().into_iter().map(ClientMessage::Upload));
        }
        messages.push(ClientMessage::Configure(setup));
        Ok(messages)
    }
}
