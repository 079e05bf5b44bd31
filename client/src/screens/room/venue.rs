//! What differs between solo, hosted and online play. Nothing else in the room screen asks which of them it is in.

use crate::context::Context;
use crate::lang::t;
use crate::tickets::TicketKind;
use snake_session::net::Invite;

/// Where a room runs, and for whom.
pub(super) enum Venue {
    /// A room that nobody else can join.
    Solo,
    /// The same on somebody's server, for the sake of its leaderboards.
    SoloAway,
    /// A room on a server in this process.
    Hosted {
        /// How others reach that server, the likeliest address first.
        addresses: Vec<Invite>,
        /// Whether it has no browser client to serve.
        lacks_page: bool,
    },
    /// A room on somebody's server.
    Online,
}

/// What a venue lets the player do.
#[derive(Clone, Copy)]
pub(super) struct Allows {
    /// The game stops for a menu, a review, or a window that loses the focus.
    pub pause: bool,
    /// The player may begin again or quit with one key, without asking anyone.
    pub restart: bool,
    /// Others can come, so there is an invite, a lobby and a list of players.
    pub company: bool,
}

impl Venue {
    pub(super) fn allows(&self) -> Allows {
        match self {
            Self::Solo | Self::SoloAway => Allows { pause: true, restart: true, company: false },
            Self::Hosted { .. } | Self::Online => Allows { pause: false, restart: false, company: true },
        }
    }

    /// The links that bring a friend to the room that this client reaches by `own`. There is at least one.
    pub(super) fn invites(&self, own: Invite) -> Vec<Invite> {
        match self {
            Self::Hosted { addresses, .. } if !addresses.is_empty() => {
                addresses.iter().map(|server| server.to_room(own.room)).collect()
            }
            _ => vec![own],
        }
    }

    /// The kind of ticket that leads back here after a restart. A hosted room ends with the program, so it has none,
    /// and a solo ticket leads only home.
    pub(super) fn ticket_kind(&self) -> Option<TicketKind> {
        match self {
            Self::Solo => Some(TicketKind::Solo),
            Self::Hosted { .. } | Self::SoloAway => None,
            Self::Online => Some(TicketKind::Online),
        }
    }

    /// Whether the room ends for everyone when this player leaves.
    pub(super) fn ends_with_player(&self) -> bool {
        matches!(self, Self::Hosted { .. })
    }

    /// Whether the invite leads to no browser client, so that its QR code would be of no use.
    pub(super) fn lacks_page(&self) -> bool {
        matches!(self, Self::Hosted { lacks_page: true, .. })
    }

    /// The words on the button that leaves.
    pub(super) fn leave_label(&self, cx: &Context) -> String {
        match self {
            Self::Hosted { .. } => t!(cx, "stop-hosting"),
            Self::Solo | Self::SoloAway | Self::Online => t!(cx, "leave"),
        }
    }

    /// Does what is due on getting into a room.
    pub(super) fn arrive(&self, invite: &Invite, cx: &mut Context) {
        if self.allows().company {
            cx.platform.trace(&format!("invite {invite}"));
            cx.platform.show_room(Some(invite));
        }
        if let Self::Online = self {
            cx.settings.remember(invite.server());
        }
    }

    /// Does what is due once the player has left.
    pub(super) fn depart(&self, cx: &mut Context) {
        cx.platform.show_room(None);
        if let Self::Hosted { .. } = self {
            cx.platform.stop_hosting();
        }
    }
}
