//! The menus of a room: the lobby, the pause menu, and a failed join.

use super::{Front, RoomScreen};
use crate::context::Context;
use crate::game_view::{GameFrame, badge};
use crate::lang::t;
use crate::menu::Row;
use crate::screens::Screen;
use crate::screens::setup_rows::Setting;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Kind, Phase, Player, Reason};
use snake_session::{Failure, LinkState};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Resume,
    Ready,
    Start,
    /// Begins a mode that has no lobby.
    StartMode,
    Restart,
    ToLobby,
    Copy,
    Setting(Setting),
    SwitchTeam(SeatId),
    Kick(SeatId),
    Why,
    Records,
    Settings,
    Password,
    Retry,
    Watch,
    Leave,
}

pub(super) type Rows = Vec<Row<Action>>;

impl RoomScreen {
    pub(super) fn rows(&self, cx: &Context) -> Rows {
        let (front, game) = (self.front(), Self::game(self.session()));
        let mut rows = match (front, self.session().state(), game) {
            (_, LinkState::Ended(failure), _) => self.failure_rows(failure, cx),
            (Front::Lobby, _, Some(game)) => self.lobby_rows(game, cx),
            (Front::Results, _, Some(game)) => self.result_rows(game, cx),
            (.., Some(_)) => self.menu_rows(cx),
            (.., None) => vec![Row::note(self.account.invite.server())],
        };
        let leave = match front {
            Front::Joining | Front::Failed => t!(cx, "back"),
            _ if self.hosted.is_some() => t!(cx, "stop-hosting"),
            _ => t!(cx, "leave"),
        };
        rows.push(Row::button(Action::Leave, leave));
        // These come last, as they would push the way out beyond the bottom of the menu.
        if let Some(game) = game.filter(|_| front == Front::Menu && !self.is_solo()) {
            rows.extend(self.room_rows(game, cx));
        }
        rows
    }

    pub(super) fn is_ready(&self) -> bool {
        let session = self.session();
        session
            .seats()
            .first()
            .and_then(|&seat| session.roster().player(seat))
            .is_some_and(|player| player.ready)
    }

    fn failure_rows(&self, failure: &Failure, cx: &Context) -> Rows {
        let reason = failure.reason();
        let server = self.account.invite.server();
        let place =
            if reason == Some(Reason::NoSuchRoom) { self.account.invite.to_string() } else { server.clone() };
        let mut rows: Rows = (!self.is_solo()).then(|| Row::note(place)).into_iter().collect();
        rows.push(Row::warning(cx.explain_at(failure, &self.account.invite)));
        if failure.wants_password() {
            rows.push(Row::password(
                Action::Password,
                t!(cx, "password"),
                cx.passwords.get(&server).map_or("", String::as_str),
            ));
        }
        if !matches!(reason, Some(Reason::Kicked | Reason::Banned | Reason::BadSetup)) {
            rows.push(Row::button(Action::Retry, t!(cx, "retry")));
        }
        rows.extend(
            (reason == Some(Reason::RoomFull) && !self.is_solo())
                .then(|| Row::button(Action::Watch, t!(cx, "watch"))),
        );
        rows
    }

    /// How long the room will wait for those who are not ready.
    pub(super) fn starts_in(&self, cx: &Context) -> Option<String> {
        Some(t!(cx, "starts-in", seconds = self.session().time_left()?.as_micros().div_ceil(1_000_000)))
    }

    /// The button to get ready, with how many are.
    pub(super) fn ready_row(&self, label: String, game: GameFrame, cx: &Context) -> Option<Row<Action>> {
        let people = || game.roster.players.iter().filter(|player| player.kind != Kind::Bot);
        let tally = t!(
            cx,
            "ready-count",
            ready = people().filter(|player| player.ready).count(),
            all = people().count()
        );
        let label = if self.is_ready() { t!(cx, "unready") } else { label };
        (!game.mine.is_empty()).then(|| Row::entry(Action::Ready, label, tally))
    }

    fn lobby_rows(&self, game: GameFrame, cx: &Context) -> Rows {
        let session = self.session();
        let mut rows: Rows = self.ready_row(t!(cx, "ready"), game, cx).into_iter().collect();
        if session.is_owner() && game.has_rivals() {
            rows.push(Row::button(Action::Start, t!(cx, "start-now")));
        }
        rows.extend((!game.has_rivals()).then(|| Row::note(t!(cx, "needs-rival"))));
        rows.extend(self.room_rows(game, cx));
        rows
    }

    /// The invite, the players and the settings.
    fn room_rows(&self, game: GameFrame, cx: &Context) -> Rows {
        let code = self.session().room().map(|code| code.to_string()).unwrap_or_default();
        let mut rows = vec![Row::entry(Action::Copy, t!(cx, "copy-invite"), code)];
        rows.extend(self.invites().iter().take(3).map(|invite| Row::note(invite.to_string())));
        rows.push(Row::heading(t!(
            cx,
            "players",
            count = game.roster.players.len(),
            watchers = game.roster.watchers
        )));
        let listed = game
            .roster
            .players
            .iter()
            .filter(|player| player.kind != Kind::Bot || game.roster.players.len() <= 8);
        rows.extend(listed.map(|player| self.player_row(player, game, cx)));
        rows.push(Row::heading(t!(cx, "room-settings")));
        let setup = self.asked.as_ref().unwrap_or(&game.roster.setup);
        for setting in Setting::all(setup) {
            rows.push(if self.session().is_owner() {
                setting.row(Action::Setting, setup, cx)
            } else {
                let (label, value) = setting.describe(setup, cx);
                Row::fact(label, value)
            });
            rows.extend(self.row_under(setting, game, cx));
        }
        if self.session().is_owner() {
            let others = game
                .roster
                .players
                .iter()
                .filter(|player| player.kind != Kind::Bot && !game.mine.contains(&player.seat));
            rows.extend(others.map(|player| {
                Row::button(Action::Kick(player.seat), t!(cx, "kick", name = player.name.as_str()))
            }));
        }
        rows
    }

    /// What the lobby adds to a setting that has not taken effect.
    fn row_under(&self, setting: Setting, game: GameFrame, cx: &Context) -> Option<Row<Action>> {
        match setting {
            Setting::Mode => {
                let mode = cx.lang.name("mode", self.unconfirmed_mode()?);
                Some(Row::button(Action::StartMode, t!(cx, "start-mode", mode = mode)))
            }
            Setting::Bots if self.phase() == Phase::Lobby => {
                let seated = game.roster.players.iter().filter(|player| player.kind == Kind::Bot).count();
                (seated < game.roster.setup.bots.into())
                    .then(|| Row::note(t!(cx, "bots-seated", count = seated)))
            }
            _ => None,
        }
    }

    fn player_row(&self, player: &Player, game: GameFrame, cx: &Context) -> Row<Action> {
        let (in_lobby, mine) = (self.phase() == Phase::Lobby, game.mine.contains(&player.seat));
        let switches = in_lobby && mine && player.team.is_some();
        let marks = [
            badge(player, cx),
            (player.owner && !switches).then(|| t!(cx, "badge-owner")),
            player.team.map(|team| t!(cx, "team", number = team.saturating_add(1))),
            (in_lobby && player.ready && player.kind != Kind::Bot).then(|| t!(cx, "badge-ready")),
            switches.then(|| t!(cx, "switch-team")),
        ];
        let detail = marks.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let name = player.name.clone();
        let row = if switches {
            Row::entry(Action::SwitchTeam(player.seat), name, detail)
        } else {
            Row::fact(name, detail)
        };
        row.with_skin(game.skin(player.seat, &cx.theme_for(self.look())))
    }

    fn menu_rows(&self, cx: &Context) -> Rows {
        let mut rows = vec![Row::primary(Action::Resume, t!(cx, "resume"))];
        rows.extend(self.is_solo().then(|| Row::button(Action::Restart, t!(cx, "restart"))));
        rows.extend(self.why_row(cx));
        rows.extend([
            Row::button(Action::Settings, t!(cx, "settings")),
            Row::button(Action::Records, t!(cx, "records")),
        ]);
        if *self.session().state() == LinkState::Reconnecting {
            rows.insert(0, Row::warning(t!(cx, "reconnecting")));
        } else if !self.is_solo() {
            rows.insert(0, Row::note(t!(cx, "still-running")));
        }
        rows
    }

    pub(super) fn why_row(&self, cx: &Context) -> Option<Row<Action>> {
        self.session().review(self.death?.0.seat).map(|_| Row::button(Action::Why, t!(cx, "why")))
    }
}
