//! The rows about a shared room, in the lobby and in the menu: its invite, its players and its settings.

use super::cup::leg_name;
use super::draft::{Draft, Hold, Step};
use super::dressing::Dressing;
use super::invitation::send_label;
use super::keepsakes::Keepsakes;
use super::options::{OptionsDraft, RoomOption};
use super::stay::Stay;
use crate::context::Context;
use crate::game_view::{GameFrame, badge};
use crate::lang::t;
use crate::menu::{Row, Use};
use crate::paint::Theme;
use crate::screens::outfit_rows::Garment;
use crate::screens::setup_rows::{Setting, name_row};
use crate::screens::wording::team_name;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{ClientMessage, FileKind, Kind, MemberTag, Phase, Player};
use snake_session::Event;

/// With more players than this, the bots are left out of the list.
const MOST_LISTED_WITH_BOTS: usize = 8;
const MOST_INVITES: usize = 3;
const MOST_WATCHERS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PanelAction {
    SendInvite,
    Name,
    SwitchTeam(SeatId),
    Setting(Setting),
    /// Sends settings that wait for the owner's word.
    Confirm,
    Option(RoomOption),
    /// Opens the page for a cup's list.
    Playlist,
    Outfit(Garment),
    /// Copies the uploaded map or rules to the player's own.
    Keep(FileKind),
    Kick(SeatId),
    KickWatcher(MemberTag),
}

#[derive(Default)]
pub(super) struct RoomPanel {
    draft: Draft,
    pub options: OptionsDraft,
    dressing: Dressing,
    keepsakes: Keepsakes,
}

impl RoomPanel {
    pub(super) fn see(&mut self, event: &Event) {
        self.draft.see(event);
        self.options.see(event);
    }

    pub(super) fn update(&mut self, stay: &mut Stay, cx: &Context) {
        self.options.update(stay, cx.now);
        self.dressing.update(stay, cx);
        self.keepsakes.update(stay.session(), cx);
        self.draft.follow(stay.session());
        if let Some(setup) = self.draft.take_due(stay.session(), cx.now) {
            stay.request(ClientMessage::Configure(setup));
        }
    }

    /// The mode that the panel shows, which the room may not have yet.
    pub(super) fn mode<'a>(&'a self, stay: &'a Stay) -> &'a str {
        &self.draft.shown(stay.session()).mode
    }

    /// Whether settings wait for the owner to confirm them.
    pub(super) fn awaits_confirmation(&self, stay: &Stay) -> bool {
        self.draft.hold(stay.session()).is_some()
    }

    /// Sends the owner's changes without further delay.
    pub(super) fn send_settings(&mut self, stay: &mut Stay) {
        self.options.send(stay);
        if let Some(setup) = self.draft.take(stay.session()) {
            stay.request(ClientMessage::Configure(setup));
        }
    }

    /// Drops the changes that the owner walks away from without confirming them.
    pub(super) fn drop_unconfirmed(&mut self, stay: &Stay) {
        if self.awaits_confirmation(stay) {
            self.draft = Draft::None;
        }
    }

    pub(super) fn act(&mut self, action: PanelAction, used: Use, stay: &mut Stay, cx: &mut Context) {
        match (action, used) {
            (PanelAction::SendInvite, _) => stay.send_invite(cx),
            (PanelAction::SwitchTeam(seat), _) => stay.request(ClientMessage::SwitchTeam(seat)),
            (PanelAction::Kick(seat), _) => stay.request(ClientMessage::Kick(seat)),
            (PanelAction::Keep(kind), _) => self.keepsakes.keep(kind, cx),
            (PanelAction::Confirm, _) => self.send_settings(stay),
            (PanelAction::Setting(setting), Use::Step(by)) => {
                self.draft.step(Step { setting, by }, &stay.choices(cx), stay.session(), cx.now);
                // The last friend to get ready must not start the settings that the owner has moved on from.
                if stay.phase() == Phase::Lobby && stay.is_ready() {
                    stay.request(ClientMessage::Ready(false));
                }
            }
            (PanelAction::Name, Use::Edit(name)) => cx.set_name(0, name),
            (PanelAction::Option(option), Use::Step(by)) => self.options.step(option, by, stay, cx.now),
            (PanelAction::Outfit(garment), Use::Step(by)) => self.dressing.step(garment, by, stay, cx),
            (PanelAction::KickWatcher(member), _) => stay.request(ClientMessage::KickWatcher(member)),
            _ => {}
        }
    }

    pub(super) fn rows(&self, stay: &Stay, theme: &Theme, cx: &Context) -> Vec<Row<PanelAction>> {
        let Some(game) = stay.game() else { return Vec::new() };
        let players = &game.roster.players;
        let mut rows = vec![Row::entry(PanelAction::SendInvite, send_label(cx), stay.code())];
        for invite in stay.invites().iter().take(MOST_INVITES) {
            rows.push(Row::note(invite.to_string()));
        }
        if stay.venue.lacks_page() {
            rows.push(Row::warning(t!(cx, "hosting-without-page")));
        }
        rows.push(Row::heading(t!(cx, "players", count = players.len(), watchers = game.roster.watchers)));
        for player in players {
            if player.kind != Kind::Bot || players.len() <= MOST_LISTED_WITH_BOTS {
                rows.push(
                    player_row(player, game, stay.phase(), cx).with_skin(game.skin(player.seat, theme)),
                );
            }
        }
        let seats = game.view.rules.seats;
        if stay.people().count() >= seats.into() {
            rows.push(Row::note(t!(cx, "seats-taken", seats = seats)));
        }
        rows.extend(watcher_rows(stay, cx));
        rows.push(Row::heading(t!(cx, "room-settings")));
        rows.extend(self.setting_rows(stay, cx));
        rows.extend(
            self.keepsakes.rows(stay.session(), cx).into_iter().map(|row| row.map(PanelAction::Keep)),
        );
        rows.extend(self.option_rows(stay, cx));
        if stay.is_offered("dress") && !game.mine.is_empty() && !game.view.rules.teams {
            rows.push(Row::heading(t!(cx, "your-snake")));
            let outfit = self.dressing.shown(stay, cx);
            rows.extend(Garment::ALL.map(|garment| garment.row(PanelAction::Outfit, outfit, cx)));
        }
        if stay.session().is_owner() {
            rows.extend(removal_rows(stay, cx));
        }
        if stay.is_offered(if game.mine.is_empty() { "watch" } else { "rename" }) {
            rows.push(Row::heading(t!(cx, "you")));
            rows.push(name_row(PanelAction::Name, 0, cx));
        }
        rows
    }

    /// The options belong to the room's mode, so they are left out while another mode is on show.
    fn option_rows(&self, stay: &Stay, cx: &Context) -> Vec<Row<PanelAction>> {
        let mut rows = Vec::new();
        if self.mode(stay) != stay.session().roster().setup.mode {
            return rows;
        }
        let can_change = stay.session().is_owner() && stay.phase() == Phase::Lobby;
        for option in RoomOption::all(stay) {
            let (label, value) = self.options.describe(option, stay, cx);
            rows.push(if can_change {
                Row::choice(PanelAction::Option(option), label, value)
            } else {
                Row::fact(label, value)
            });
        }
        let legs: Vec<_> = self.options.legs(stay).iter().map(|leg| leg_name(leg, cx)).collect();
        if !legs.is_empty() {
            if can_change {
                rows.push(Row::button(PanelAction::Playlist, t!(cx, "playlist-change")));
            }
            rows.push(Row::note(legs.join(" · ")));
        }
        rows
    }

    fn setting_rows(&self, stay: &Stay, cx: &Context) -> Vec<Row<PanelAction>> {
        let session = stay.session();
        let setup = self.draft.shown(session);
        let seated = session.roster().players.len() - stay.people().count();
        let mut rows = Vec::new();
        for setting in Setting::all(setup) {
            if session.is_owner() {
                rows.push(setting.row(PanelAction::Setting, setup, cx));
            } else if setting == Setting::Bots && seated > setup.bots.into() {
                // Quick play is filled up with bots that nobody has asked for.
                rows.push(Row::fact(t!(cx, "setup-bots"), seated.to_string()));
            } else {
                let (label, value) = setting.describe(setup, cx);
                rows.push(Row::fact(label, value));
            }
            if setting == Setting::Mode
                && let Some(hold) = self.draft.hold(session)
            {
                let mode = cx.lang.name("mode", &setup.mode);
                let label = match hold {
                    Hold::WouldStart => t!(cx, "start-mode", mode = mode),
                    Hold::MightStart => t!(cx, "change-to-mode", mode = mode),
                    Hold::WouldRestart => t!(cx, "restart-with-settings"),
                };
                rows.push(Row::primary(PanelAction::Confirm, label));
            }
            let lacks_bots = stay.phase() == Phase::Lobby && seated < session.roster().setup.bots.into();
            if setting == Setting::Bots && lacks_bots {
                rows.push(Row::note(t!(cx, "bots-seated", count = seated)));
            }
        }
        rows
    }
}

/// The owner's buttons that remove people.
fn removal_rows(stay: &Stay, cx: &Context) -> Vec<Row<PanelAction>> {
    let button = |action, name: &str| Row::button(action, t!(cx, "kick", name = name));
    let mut rows = Vec::new();
    for player in stay.other_people() {
        rows.push(button(PanelAction::Kick(player.seat), &player.name));
    }
    let party = stay.session().party();
    for watcher in party.watchers().filter(|watcher| Some(watcher.id) != party.me).take(MOST_WATCHERS) {
        rows.push(button(PanelAction::KickWatcher(watcher.id), &watcher.name));
    }
    if !rows.is_empty() {
        rows.insert(0, Row::heading(t!(cx, "people")));
    }
    rows
}

/// The watchers by name, with those who queue for a seat first.
fn watcher_rows(stay: &Stay, cx: &Context) -> Vec<Row<PanelAction>> {
    let mut watchers: Vec<_> = stay.session().party().watchers().collect();
    tiny_sort::stable::sort_by_key(&mut watchers, |watcher| watcher.queued.unwrap_or(u16::MAX));
    let mut rows = Vec::new();
    for watcher in watchers.into_iter().take(MOST_WATCHERS) {
        let mark = match watcher.queued {
            Some(place) => t!(cx, "badge-queued", place = place),
            None => t!(cx, "badge-watching"),
        };
        rows.push(Row::fact(watcher.name.clone(), mark));
    }
    rows
}

fn player_row(player: &Player, game: GameFrame, phase: Phase, cx: &Context) -> Row<PanelAction> {
    let in_lobby = phase == Phase::Lobby;
    let can_switch = in_lobby && game.mine.contains(&player.seat) && player.team.is_some();
    let mut marks = Vec::new();
    if let Some(badge) = badge(player, cx) {
        marks.push(badge);
    }
    if player.owner && !can_switch {
        marks.push(t!(cx, "badge-owner"));
    }
    if let Some(team) = player.team {
        marks.push(team_name(team, cx));
    }
    if in_lobby && player.ready && player.kind != Kind::Bot {
        marks.push(t!(cx, "badge-ready"));
    }
    if can_switch {
        marks.push(t!(cx, "switch-team"));
        Row::entry(PanelAction::SwitchTeam(player.seat), player.name.clone(), marks.join(" · "))
    } else {
        Row::fact(player.name.clone(), marks.join(" · "))
    }
}
