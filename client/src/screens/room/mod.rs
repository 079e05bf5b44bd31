//! A stay in a room, from joining to leaving.
//!
//! The screen is made of parts that own their state. One [`Stage`] is in front, perhaps under a [`Cover`] or a review.
//! [`RoomScreen`] only hands them input, events and the canvas, and carries out the [`Command`]s that they return.

mod command;
mod corner;
mod cup;
mod delivery;
mod draft;
mod dressing;
mod failed;
mod fallback;
mod game;
mod gathering;
mod invitation;
mod joining;
mod keepsakes;
mod link_status;
mod lobby;
mod menu;
mod open;
mod options;
mod outcome;
mod own_results;
mod panel;
mod pause;
mod place;
mod podium;
mod presence;
mod question;
mod ranking;
mod results;
mod review;
mod seating;
mod solo;
mod stage;
mod stay;
mod talk;
mod venue;

pub(super) use place::give_up;
pub(super) use solo::has_ghosts;

use super::preferences::Preferences;
use super::records::Records;
use super::saving_clip::SavingClip;
use super::{Demo, Go, Screen};
use crate::board::Viewport;
use crate::clip::Recorder;
use crate::context::Context;
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::notices::USUAL_MARGIN;
use crate::paint::{Canvas, Rect, Theme, USUAL_LOOK, inset};
use crate::renamer::NameWatch;
use command::{Command, Ending};
use corner::Corner;
use cup::PlaylistPage;
use fallback::Fallback;
use game::Game;
use invitation::Invitation;
use joining::Joining;
use link_status::LinkStatus;
use menu::GameMenu;
use own_results::OwnResults;
use panel::RoomPanel;
use pause::Pause;
use presence::Presence;
use question::Question;
use review::ReviewOverlay;
use snake_protocol::rules::Look;
use snake_protocol::wire::{ClientMessage, Help, Kind, Phase, Reason, Setup};
use snake_session::{Event, Failure, LinkState};
use solo::{DealPrompt, Solo};
use stage::{Cover, Stage};
use stay::Stay;
use talk::{Talk, TalkPage};

pub(super) struct RoomScreen {
    stay: Stay,
    stage: Stage,
    cover: Option<Cover>,
    review: Option<ReviewOverlay>,
    game: Game,
    panel: RoomPanel,
    own: OwnResults,
    recorder: Recorder,
    pause: Pause,
    link: LinkStatus,
    presence: Presence,
    fallback: Fallback,
    names: NameWatch,
    talk: Talk,
    solo: Solo,
    corner: Corner,
}

impl RoomScreen {
    fn new(stay: Stay, cx: &Context) -> Self {
        Self {
            stay,
            stage: Stage::Joining(Joining::new(cx)),
            cover: None,
            review: None,
            game: Game::default(),
            panel: RoomPanel::default(),
            own: OwnResults::default(),
            recorder: Recorder::default(),
            pause: Pause::default(),
            link: LinkStatus::default(),
            presence: Presence::default(),
            fallback: Fallback::default(),
            names: NameWatch::new(cx.names()),
            talk: Talk::default(),
            solo: Solo::default(),
            corner: Corner::default(),
        }
    }

    fn is_game_in_front(&self) -> bool {
        self.stage.is_game() && self.cover.is_none()
    }

    /// Whether a review may take the whole window. It may not while a game goes on behind it.
    fn review_fills_window(&self) -> bool {
        !self.is_game_in_front() || self.stay.allows().pause
    }

    /// Hands an input to the part in front.
    fn route(&mut self, input: &Input, cx: &mut Context) -> Option<Command> {
        if *input == Input::FocusLost {
            return self.pauses_without_focus().then_some(Command::OpenMenu);
        }
        if self.presence.input(input, self.is_game_in_front(), &mut self.stay, cx) {
            return None;
        }
        if let Some(review) = &self.review {
            if review.is_closed_by(input, self.review_fills_window()) {
                return Some(Command::Review);
            }
            if self.review_fills_window() {
                return None;
            }
        }
        let takes_shortcuts = match (&self.cover, &self.stage) {
            (Some(Cover::Question(_) | Cover::Talk(_) | Cover::Playlist(_) | Cover::Deal(_)), _) => false,
            (Some(Cover::Invitation(_)), _) => true,
            (Some(Cover::Menu(menu)), _) => !menu.is_typing(),
            (None, Stage::Lobby(lobby)) => !lobby.is_typing(),
            (None, stage) => stage.is_inside(),
        };
        if takes_shortcuts && let Some(command) = Command::of_shortcut(input, &self.stay, cx) {
            return Some(command);
        }
        if let Some(command) = self.corner.input(input) {
            return Some(command);
        }
        let stay = &mut self.stay;
        match (&mut self.cover, &mut self.stage) {
            (Some(Cover::Menu(menu)), _) => {
                menu.input(input, stay, &mut self.panel, &self.own, &self.solo, cx)
            }
            (Some(Cover::Deal(prompt)), _) => prompt.input(input, cx),
            (Some(Cover::Question(question)), _) => question.input(input, cx),
            (Some(Cover::Invitation(invitation)), _) => invitation.input(input, stay, cx),
            (Some(Cover::Talk(page)), _) => page.input(input, &mut self.talk, stay, cx),
            (Some(Cover::Playlist(page)), _) => page.input(input, &mut self.panel.options, stay, cx),
            (None, Stage::Interval(interval)) => interval.input(input, stay, cx),
            (None, Stage::Joining(joining)) => {
                if input.nav() == Some(Nav::Accept) && !stay.allows().company {
                    self.game.skip_start_message();
                }
                joining.input(input, stay, cx)
            }
            (None, Stage::Failed(failed)) => failed.input(input, stay, cx),
            (None, Stage::Lobby(lobby)) => lobby.input(input, stay, &mut self.panel, &self.own, cx),
            (None, Stage::Results(results)) => results.input(input, stay, &self.own, &self.solo, cx),
            (None, Stage::Game | Stage::Crash { .. }) => {
                let command = self.game.input(input, stay, cx);
                // Steering again means that the review has been seen.
                let is_seen =
                    self.review.as_ref().is_some_and(|review| self.game.has_just_turned(review.seat()));
                if is_seen { Some(Command::Review) } else { command }
            }
        }
    }

    fn pauses_without_focus(&self) -> bool {
        let session = self.stay.session();
        let goes_on = self.stay.phase().is_running() || session.status().ends_us.is_some();
        self.stay.allows().pause && goes_on && self.cover.is_none() && !session.roster().setup.autopilot
    }

    fn carry_out(&mut self, command: Command, cx: &mut Context) -> Go {
        match command {
            Command::OpenMenu => self.cover = Some(Cover::Menu(GameMenu::default())),
            Command::CloseMenu => {
                self.panel.drop_unconfirmed(&self.stay);
                self.cover = None;
            }
            Command::Review if self.review.is_some() => self.review = None,
            Command::Review => {
                self.review = self
                    .own
                    .review(self.stay.session())
                    .map(|review| ReviewOverlay::new(review, &self.stay, cx));
            }
            Command::SaveClip => match self.recorder.tape() {
                Some(tape) => return SavingClip::go(tape.clone(), cx),
                None => cx.notify(t!(cx, "clip-empty")),
            },
            Command::ShowSettings => return Go::to(Preferences::default()),
            Command::ShowRecords => {
                return Go::to(Records::new(self.stay.account.clone(), self.panel.mode(&self.stay), cx));
            }
            Command::Sit => {
                self.cover = None;
                self.stay.sit(cx);
            }
            Command::ToggleQueue => seating::toggle_queue(&mut self.stay, cx),
            Command::OpenTalk => self.cover = Some(Cover::Talk(TalkPage::new(cx))),
            Command::Emote(emote) => {
                self.cover.take_if(|cover| matches!(cover, Cover::Talk(_)));
                self.stay.request(ClientMessage::Emote(emote));
            }
            Command::EditPlaylist => self.cover = Some(Cover::Playlist(PlaylistPage::default())),
            Command::Help(help) => self.ask_for(help),
            Command::ShowRoute => {
                self.ask_for(Help::Retry);
                self.ask_for(Help::Route);
            }
            Command::ChooseDeal => self.cover = Some(Cover::Deal(DealPrompt::default())),
            Command::NextStage => {
                if let Some(stage) = solo::next_stage(&self.stay, cx) {
                    self.own.forget_death();
                    self.stay.request(ClientMessage::Configure(Setup {
                        mode: stage.name.into(),
                        solo: true,
                        ..Setup::default()
                    }));
                }
            }
            Command::ToggleGhost => self.solo.toggle_ghost(&self.stay),
            Command::ShareDaily => self.solo.share(&self.stay, cx),
            Command::CopyInvite => self.stay.copy_invite(cx),
            Command::SendInvite => self.stay.send_invite(cx),
            Command::ShowInvite => self.cover = Some(Cover::Invitation(Invitation::default())),
            Command::ToggleLinkFigures => self.link.toggle_figures(),
            Command::ToggleSound => {
                cx.settings.muted = !cx.settings.muted;
                cx.notify(if cx.settings.muted { t!(cx, "muted") } else { t!(cx, "unmuted") });
            }
            Command::End(ending) if self.is_shared_match() => {
                self.cover = Some(Cover::Question(Question::new(ending, cx)))
            }
            Command::End(Ending::Leave) | Command::EndConfirmed(Ending::Leave) => return Go::Back,
            Command::End(Ending::Restart) | Command::EndConfirmed(Ending::Restart) => self.restart(),
        }
        Go::Stay
    }

    /// Whether ending the match here would end it for someone else too, at this computer or as its guest.
    fn is_shared_match(&self) -> bool {
        let session = self.stay.session();
        let people = session.roster().players.iter().filter(|player| player.kind != Kind::Bot).count();
        let has_guests = self.stay.venue.ends_with_player() && people > session.seats().len();
        let is_shared = has_guests || session.seats().len() > 1;
        is_shared && self.stage.is_inside() && !self.stay.phase().is_gathering()
    }

    /// Puts into the settings what waits there for a break in the game.
    fn keep_progress(&mut self, cx: &mut Context) {
        self.game.view().best.keep(&mut cx.settings);
        self.solo.close(cx);
    }

    /// Asks for help with the puzzle, and clears the board for it.
    fn ask_for(&mut self, help: Help) {
        self.cover = None;
        self.review = None;
        self.stay.request(ClientMessage::Puzzle(help));
    }

    fn restart(&mut self) {
        self.cover = None;
        if self.stay.phase() == Phase::GameOver {
            self.stay.request(ClientMessage::Ready(true));
        } else {
            self.own.forget_death();
            self.game.skip_start_message();
            self.stay.request(ClientMessage::Configure(self.stay.session().roster().setup.clone()));
        }
    }

    /// Tells every part of an event.
    fn see(&mut self, event: &Event, cx: &mut Context) {
        if let Event::Denied(why) = event
            && let Some(refusal) = self.talk.take_refusal(why, &self.stay, cx)
        {
            // The page shows it by the field, where a phone's keyboard cannot cover it.
            if matches!(self.cover, Some(Cover::Talk(_))) {
                cx.platform.announce(&refusal);
            } else {
                cx.notify(refusal);
            }
            return;
        }
        self.panel.see(event);
        self.pause.see(event);
        self.link.see(event, &self.stay, cx);
        self.presence.see(event);
        // A stage is played for its medals, so there is no news in its not ranking.
        if !(matches!(event, Event::Ranking(_)) && solo::is_stage(&self.stay)) {
            self.own.see(event, self.stay.session(), cx);
        }
        self.recorder.see(event);
        self.game.see(event, &self.stay, cx);
        self.talk.see(event, &self.stay, cx);
        self.solo.see(event, &self.stay, cx);
        let has_no_clock = self.stay.game().is_some_and(|game| game.view.board.step_us() == 0);
        match event {
            Event::Benched => self.stay.name_watcher(cx.names().remove(0)),
            Event::Restarted => self.stay.venue.arrive(&self.stay.invite(), cx),
            Event::Phase(Phase::Countdown) => self.clear_for_round(cx),
            // A game without a clock has no countdown.
            Event::Phase(Phase::Playing) if has_no_clock => self.clear_for_round(cx),
            _ => {}
        }
    }

    /// The player is about to need the board, so a menu closes, unless the game waits for it.
    fn clear_for_round(&mut self, cx: &mut Context) {
        cx.notices.cut_short();
        if !self.stay.allows().pause {
            self.cover = None;
        }
        if !self.stay.game().is_some_and(|game| game.view.rules.restarts) {
            self.own.forget_death();
        }
    }

    fn follow_session(&mut self, cx: &mut Context) {
        place::follow(&self.stay, cx);
        if self.stay.is_resumed() && self.stay.failure().and_then(Failure::reason) == Some(Reason::Expired) {
            cx.notify(t!(cx, "refused-expired"));
            self.stay.try_again(cx);
        }
        let Some(next) = self.stage.next(&self.stay, cx) else { return };
        if next.is_inside() && !self.stage.is_inside() {
            cx.passwords.accepted(&self.stay.account.invite);
            self.stay.venue.arrive(&self.stay.invite(), cx);
            self.stay.name_watcher(cx.names().remove(0));
            // Someone who comes back to a game that can wait for them is given time to look at it.
            if self.stay.is_resumed() && self.stay.allows().pause && !self.stay.phase().is_gathering() {
                self.cover = Some(Cover::Menu(GameMenu::default()));
            }
        }
        if let Stage::Joining(_) = next {
            self.own = OwnResults::default();
        }
        if matches!(next, Stage::Lobby(_) | Stage::Failed(_)) {
            self.cover = None;
        }
        self.stage = next;
    }

    /// Draws what has just been said, and over a stage that hides the game's own buttons, those that it needs.
    fn draw_talk(&mut self, canvas: &mut Canvas, viewport: Option<&Viewport>, theme: &Theme, cx: &Context) {
        self.corner = Corner::default();
        if self.cover.is_some() || self.review.is_some() || !self.stage.is_inside() {
            return;
        }
        let viewport = viewport.filter(|_| self.stage.is_game());
        let window = canvas.area();
        let area = match (&self.stage, viewport) {
            // The camera's buttons are at the foot of the board.
            (_, Some(viewport)) => Rect { h: viewport.area.h - canvas.least_target(), ..viewport.area },
            (Stage::Lobby(lobby), _) => lobby.picture(),
            // The table and the standings are on the left.
            _ if window.w > window.h => Rect { x: window.w * 0.64, w: window.w * 0.36, ..window },
            _ => window,
        };
        self.talk.draw(canvas, inset(area, 6.0), viewport, &self.stay, theme, cx);
        if !self.stage.is_game() {
            self.corner = Corner::draw(canvas, &self.stage, &self.stay, theme, cx);
        }
    }

    /// Draws the dialog in front, if there is one.
    fn draw_dialog(&mut self, canvas: &mut Canvas, cx: &Context) {
        let theme = &cx.theme_for(self.look());
        let stay = &self.stay;
        match (&mut self.cover, &mut self.stage) {
            (Some(Cover::Menu(menu)), _) => menu.draw(canvas, stay, &self.panel, &self.own, &self.solo, cx),
            (Some(Cover::Deal(prompt)), _) => prompt.draw(canvas, theme, cx),
            (Some(Cover::Question(question)), _) => question.draw(canvas, theme, cx),
            (Some(Cover::Invitation(invitation)), _) => invitation.draw(canvas, stay, theme, cx),
            (Some(Cover::Talk(page)), _) => page.draw(canvas, &self.talk, stay, theme, cx),
            (Some(Cover::Playlist(page)), _) => page.draw(canvas, &self.panel.options, stay, theme, cx),
            (None, Stage::Interval(interval)) => interval.draw(canvas, stay, theme, cx),
            (None, Stage::Joining(joining)) => joining.draw(canvas, stay, theme, cx),
            (None, Stage::Failed(failed)) => failed.draw(canvas, stay, theme, cx),
            (None, Stage::Lobby(lobby)) => {
                lobby.draw(canvas, stay, &self.panel, &self.own, self.game.view(), cx)
            }
            (None, Stage::Results(results)) => results.draw(canvas, stay, &self.own, &self.solo, theme, cx),
            (None, Stage::Game | Stage::Crash { .. }) => {}
        }
    }
}

impl Screen for RoomScreen {
    fn state(&self) -> String {
        let session = self.stay.session();
        let phase = match self.stay.phase() {
            Phase::Lobby => "lobby",
            Phase::Countdown => "countdown",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::RoundOver => "round-over",
            Phase::GameOver => "game-over",
        };
        let over = match (&self.cover, &self.stage) {
            _ if self.review.is_some() => " review",
            (Some(Cover::Menu(_)), _) => " menu",
            (Some(Cover::Question(_)), _) => " question",
            (Some(Cover::Invitation(_)), _) => " invitation",
            (Some(Cover::Talk(_)), _) => " talk",
            (Some(Cover::Playlist(_)), _) => " playlist",
            (Some(Cover::Deal(_)), _) => " deal",
            (None, Stage::Interval(_)) => " table",
            (None, Stage::Results(_)) => " results",
            _ => "",
        };
        match session.state() {
            LinkState::Ended(failure) => format!("room failed {:?}", failure.to_string()),
            LinkState::Reconnecting => "room reconnecting".into(),
            _ if !self.stage.is_inside() => "room joining".into(),
            _ => {
                format!("room {} {phase} players={}{over}", self.stay.code(), session.roster().players.len())
            }
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.route(input, cx) {
            Some(command) => self.carry_out(command, cx),
            None => Go::Stay,
        }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.stay.update(cx.now);
        self.fallback.update(&mut self.stay, cx);
        while let Some(event) = self.stay.poll_event() {
            self.see(&event, cx);
        }
        self.follow_session(cx);
        if let Some(game) = self.stay.game() {
            self.recorder.update(game, cx.now);
        }
        self.pause.update(self.cover.is_some() || self.review.is_some(), &mut self.stay);
        if !self.is_game_in_front() || (self.review.is_some() && self.review_fills_window()) {
            self.game.let_go();
        }
        self.game.update(&mut self.stay, cx);
        self.solo.update(&self.stay, cx);
        self.panel.update(&mut self.stay, cx);
        self.link.update(&self.stay);
        if let Some(names) = self.names.settled(cx.names(), cx.now) {
            self.stay.rename(names);
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let theme = cx.theme_for(self.look());
        canvas.background = theme.backdrop;
        let viewport = match self.stage {
            Stage::Lobby(_) => None,
            _ => self.game.draw(canvas, &self.stay, cx),
        };
        if self.is_game_in_front()
            && let Some(viewport) = &viewport
        {
            self.solo.draw(canvas, viewport, &self.stay, cx);
            self.game.draw_footer(canvas, &self.stay, cx);
            if self.review.is_none() || game::is_before_start(&self.stay) {
                self.game.draw_message(canvas, viewport, &self.stay, &self.own, cx);
            }
        }
        let fills_window = self.review_fills_window();
        match (&mut self.review, &viewport) {
            (Some(review), Some(viewport)) if !fills_window => {
                review.draw_in_corner(canvas, viewport, &self.stay, cx)
            }
            (Some(review), _) => {
                let orientation = viewport.map(|viewport| viewport.orientation).unwrap_or_default();
                review.draw_over_window(canvas, orientation, &theme, cx)
            }
            (None, _) => self.draw_dialog(canvas, cx),
        }
        self.draw_talk(canvas, viewport.as_ref(), &theme, cx);
        // The menu has a row for the warning.
        if self.cover.is_none() {
            self.link.draw_warning(canvas, &self.stay, &theme, cx);
        }
        self.presence.draw(canvas, &self.stay, &theme, cx);
        self.link.draw_figures(canvas, &self.stay, &theme, cx);
    }

    fn close(&mut self, cx: &mut Context) {
        cx.notices.cut_short();
        self.keep_progress(cx);
        place::leave(&mut self.stay, cx);
        self.stay.venue.depart(cx);
    }

    fn quit(&mut self, cx: &mut Context) {
        self.keep_progress(cx);
        place::quit(&mut self.stay, cx);
    }

    fn is_game(&self) -> bool {
        true
    }

    fn is_moving(&self) -> bool {
        let is_interval = matches!(self.stage, Stage::Interval(_)) && self.cover.is_none();
        is_interval || (self.is_game_in_front() && self.stay.phase() != Phase::Lobby)
    }

    fn notice_margin(&self) -> f32 {
        let foot = if self.is_game_in_front() { self.game.foot() + 6.0 } else { 0.0 };
        foot.max(USUAL_MARGIN)
    }

    fn look(&self) -> Look {
        match (&self.stage, self.stay.game()) {
            (Stage::Lobby(_), _) | (_, None) => USUAL_LOOK,
            (_, Some(game)) => game.view.rules.look,
        }
    }
}
