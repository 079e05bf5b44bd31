//! A stay in a room, from joining to leaving.
//!
//! The screen is made of parts that own their state. [`Layers`] knows which of them is in front, and [`RoomState`]
//! holds those that outlast a stage. [`RoomScreen`] only hands them input, events and the canvas, and carries out the
//! [`Command`]s that they return.

mod command;
mod corner;
mod cover;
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
mod layers;
mod link_status;
mod lobby;
mod menu;
mod mode_news;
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
mod state;
mod stay;
mod talk;
mod upkeep;
mod venue;

pub(super) use place::give_up;
pub(super) use solo::has_ghosts;

use super::preferences::Preferences;
use super::records::Records;
use super::saving_clip::SavingClip;
use super::{Demo, Go, Screen};
use crate::clip::Recorder;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::notices::USUAL_MARGIN;
use crate::paint::{Canvas, USUAL_LOOK};
use command::{Command, Ending};
use cover::Cover;
use cup::PlaylistPage;
use invitation::Invitation;
use layers::Layers;
use link_status::LinkStatus;
use menu::GameMenu;
use mode_news::ModeNews;
use own_results::OwnResults;
use presence::Presence;
use question::Question;
use review::ReviewOverlay;
use snake_protocol::rules::Look;
use snake_protocol::wire::{ClientMessage, Help, Phase, Setup};
use snake_session::{Event, LinkState};
use solo::DealPrompt;
use stage::Stage;
use state::RoomState;
use stay::Stay;
use talk::TalkPage;
use upkeep::Upkeep;

pub(super) struct RoomScreen {
    stay: Stay,
    upkeep: Upkeep,
    layers: Layers,
    state: RoomState,
    recorder: Recorder,
    link: LinkStatus,
    presence: Presence,
    mode_news: ModeNews,
}

impl RoomScreen {
    fn new(stay: Stay, cx: &Context) -> Self {
        Self {
            stay,
            upkeep: Upkeep::new(cx),
            layers: Layers::new(cx),
            state: RoomState::default(),
            recorder: Recorder::default(),
            link: LinkStatus::default(),
            presence: Presence::default(),
            mode_news: ModeNews::default(),
        }
    }

    /// Hands an input to the part in front.
    fn route(&mut self, input: &Input, cx: &mut Context) -> Option<Command> {
        if *input == Input::FocusLost {
            return self.pauses_without_focus().then_some(Command::OpenMenu);
        }
        if self.presence.input(input, self.layers.is_game_in_front(), &mut self.stay, cx) {
            return None;
        }
        self.layers.input(input, &mut self.stay, &mut self.state, cx)
    }

    fn pauses_without_focus(&self) -> bool {
        let session = self.stay.session();
        let goes_on = self.stay.phase().is_running() || session.status().ends_us.is_some();
        self.stay.allows().pause
            && goes_on
            && self.layers.cover.is_none()
            && !session.roster().setup.autopilot
    }

    fn carry_out(&mut self, command: Command, cx: &mut Context) -> Go {
        match command {
            Command::OpenMenu => self.layers.cover = Some(Cover::Menu(GameMenu::default())),
            Command::CloseMenu => {
                self.state.panel.drop_unconfirmed(&self.stay);
                self.layers.cover = None;
            }
            Command::Review if self.layers.review.is_some() => self.layers.review = None,
            Command::Review => {
                self.layers.review = self
                    .state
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
                return Go::to(Records::new(
                    self.stay.account.clone(),
                    self.state.panel.mode(&self.stay),
                    cx,
                ));
            }
            Command::Sit => {
                self.layers.cover = None;
                self.stay.sit(cx);
            }
            Command::ToggleQueue => seating::toggle_queue(&mut self.stay, cx),
            Command::OpenTalk => self.layers.cover = Some(Cover::Talk(TalkPage::new(cx))),
            Command::Emote(emote) => {
                self.layers.cover.take_if(|cover| matches!(cover, Cover::Talk(_)));
                self.stay.request(ClientMessage::Emote(emote));
            }
            Command::EditPlaylist => self.layers.cover = Some(Cover::Playlist(PlaylistPage::default())),
            Command::Help(help) => self.ask_for(help),
            Command::ShowRoute => {
                self.ask_for(Help::Retry);
                self.ask_for(Help::Route);
            }
            Command::ChooseDeal => self.layers.cover = Some(Cover::Deal(DealPrompt::default())),
            Command::NextStage => {
                if let Some(stage) = solo::next_stage(&self.stay, cx) {
                    self.state.own.forget_death();
                    self.stay.request(ClientMessage::Configure(Setup {
                        mode: stage.name.into(),
                        solo: true,
                        ..Setup::default()
                    }));
                }
            }
            Command::ToggleGhost => self.state.solo.toggle_ghost(&self.stay),
            Command::ShareDaily => self.state.solo.share(&self.stay, cx),
            Command::CopyInvite => self.stay.copy_invite(cx),
            Command::SendInvite => self.stay.send_invite(cx),
            Command::ShowInvite => self.layers.cover = Some(Cover::Invitation(Invitation::default())),
            Command::ToggleLinkFigures => self.link.toggle_figures(),
            Command::ToggleSound => {
                cx.settings.muted = !cx.settings.muted;
                cx.notify(if cx.settings.muted { t!(cx, "muted") } else { t!(cx, "unmuted") });
            }
            Command::End(ending) if self.needs_question() => {
                return self.carry_out(Command::Ask(ending), cx);
            }
            // Q lies beside the keys that steer, and a game that has been left cannot be taken up again.
            Command::End(Ending::Leave) if self.is_running_uncovered() => {
                return self.carry_out(Command::Ask(Ending::Leave), cx);
            }
            Command::Ask(ending) => self.layers.cover = Some(Cover::Question(Question::new(ending, cx))),
            Command::End(Ending::Leave) | Command::EndConfirmed(Ending::Leave) => return Go::Back,
            Command::End(Ending::Restart) | Command::EndConfirmed(Ending::Restart) => self.restart(),
        }
        Go::Stay
    }

    /// Whether ending the match here would end it for someone else too, at this computer or as its guest, or would
    /// give up the points of a cup against other people.
    fn needs_question(&self) -> bool {
        let stay = &self.stay;
        let is_shared = stay.has_guests() || stay.session().seats().len() > 1;
        let loses_points = stay.is_in_cup() && stay.other_people().next().is_some();
        (is_shared || loses_points) && self.layers.stage.is_inside() && !stay.phase().is_gathering()
    }

    /// Whether the game is under way, with no menu over it.
    fn is_running_uncovered(&self) -> bool {
        self.layers.cover.is_none() && self.stay.allows().restart && self.stay.phase() == Phase::Playing
    }

    /// Asks for help with the puzzle, and clears the board for it.
    fn ask_for(&mut self, help: Help) {
        self.layers.cover = None;
        self.layers.review = None;
        self.stay.request(ClientMessage::Puzzle(help));
    }

    fn restart(&mut self) {
        self.layers.cover = None;
        if self.stay.phase() == Phase::GameOver {
            self.stay.request(ClientMessage::Ready(true));
        } else {
            self.state.own.forget_death();
            self.state.game.skip_start_message();
            self.stay.request(ClientMessage::Configure(self.stay.session().roster().setup.clone()));
        }
    }

    /// Tells every part of an event.
    fn see(&mut self, event: &Event, cx: &mut Context) {
        if let Event::Denied(why) = event
            && let Some(refusal) = self.state.talk.take_refusal(why, &self.stay, cx)
        {
            // The page shows it by the field, where a phone's keyboard cannot cover it.
            if matches!(self.layers.cover, Some(Cover::Talk(_))) {
                cx.platform.announce(&refusal);
            } else {
                cx.notify(refusal);
            }
            return;
        }
        self.link.see(event, &self.stay, cx);
        self.presence.see(event);
        self.mode_news.see(event, &self.stay, cx);
        self.recorder.see(event);
        self.state.see(event, &self.stay, cx);
        self.upkeep.see(event, &mut self.stay, cx);
        let has_no_clock = self.stay.game().is_some_and(|game| game.view.board.step_us() == 0);
        match event {
            Event::Resumed if self.layers.cover.is_none() => self.pause_on_return(),
            Event::Phase(Phase::Countdown) => self.clear_for_round(cx),
            // A game without a clock has no countdown.
            Event::Phase(Phase::Playing) if has_no_clock => self.clear_for_round(cx),
            _ => {}
        }
    }

    /// Gives someone who comes back to a game that can wait for them the time to look at it.
    fn pause_on_return(&mut self) {
        if self.stay.allows().pause && !self.stay.phase().is_gathering() {
            self.layers.cover = Some(Cover::Menu(GameMenu::default()));
        }
    }

    /// The player is about to need the board, so what covers it goes, unless the game waits for it.
    fn clear_for_round(&mut self, cx: &mut Context) {
        cx.notices.cut_short();
        if !self.stay.allows().pause {
            self.layers.uncover_for_round(cx.now);
        }
        if !self.stay.game().is_some_and(|game| game.view.rules.restarts) {
            self.state.own.forget_death();
        }
    }

    /// Moves on to the stage that the session has reached.
    fn follow_session(&mut self, cx: &mut Context) {
        let Some(next) = self.layers.stage.next(&self.stay, cx) else { return };
        if next.is_inside() && !self.layers.stage.is_inside() {
            upkeep::arrive(&mut self.stay, cx);
            if self.stay.is_resumed() {
                self.pause_on_return();
            }
        }
        if let Stage::Joining(_) = next {
            self.state.own = OwnResults::default();
        }
        if matches!(next, Stage::Lobby(_) | Stage::Failed(_)) {
            self.layers.cover = None;
        }
        self.layers.stage = next;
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
        let over = self.layers.name().map(|name| format!(" {name}")).unwrap_or_default();
        match session.state() {
            LinkState::Ended(failure) => format!("room failed {:?}", failure.to_string()),
            LinkState::Reconnecting => "room reconnecting".into(),
            _ if !self.layers.stage.is_inside() => "room joining".into(),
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
        self.upkeep.receive(&mut self.stay, cx);
        while let Some(event) = self.stay.poll_event() {
            self.see(&event, cx);
        }
        upkeep::keep_place(&mut self.stay, cx);
        self.follow_session(cx);
        if let Some(game) = self.stay.game() {
            self.recorder.update(game, cx.now);
        }
        self.upkeep.send(self.layers.is_covered(), &mut self.stay, cx);
        if !self.layers.is_game_steered(&self.stay) {
            self.state.game.let_go();
        }
        self.state.update(&mut self.stay, cx);
        self.link.update(&self.stay);
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, _: &Demo) {
        let theme = cx.theme_for(self.look());
        canvas.background = theme.backdrop;
        self.layers.draw(canvas, &self.stay, &mut self.state, &theme, cx);
        // The menu has a row for the warning.
        if self.layers.cover.is_none() {
            self.link.draw_warning(canvas, &self.stay, &theme, cx);
        }
        if self.layers.stage.is_inside() {
            self.presence.draw(canvas, &self.stay, &theme, cx);
        }
        self.link.draw_figures(canvas, &self.stay, &theme, cx);
    }

    fn close(&mut self, cx: &mut Context) {
        cx.notices.cut_short();
        self.state.keep_progress(cx);
        place::leave(&mut self.stay, cx);
        self.stay.venue.depart(cx);
    }

    fn quit(&mut self, cx: &mut Context) {
        self.state.keep_progress(cx);
        place::quit(&mut self.stay, cx);
    }

    fn is_game(&self) -> bool {
        true
    }

    fn is_moving(&self) -> bool {
        let is_interval = matches!(self.layers.stage, Stage::Interval(_)) && self.layers.cover.is_none();
        is_interval || (self.layers.is_game_in_front() && self.stay.phase() != Phase::Lobby)
    }

    fn notice_margin(&self) -> f32 {
        let foot = if self.layers.is_game_in_front() { self.state.game.foot() + 6.0 } else { 0.0 };
        foot.max(USUAL_MARGIN)
    }

    fn look(&self) -> Look {
        match (&self.layers.stage, self.stay.game()) {
            (Stage::Lobby(_), _) | (_, None) => USUAL_LOOK,
            (_, Some(game)) => game.view.rules.look,
        }
    }
}
