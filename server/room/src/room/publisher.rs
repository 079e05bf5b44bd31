//! Telling the players, the replay and the store what happens in a room. It changes none of the other parts.

use super::bulletins::Bulletins;
use super::contest::Finish;
use super::members::Member;
use super::outbox::{Note, Outbox};
use super::podium::Podium;
use super::ranking::RankingNotices;
use super::recorder::Recorder;
use super::reports::Reports;
use crate::game::SeededRng;
use crate::records::Write;
use rand::Rng;
use snake_protocol::wire::{Diff, Ranking, ReplayId, ServerMessage};

#[derive(Default)]
pub(super) struct Publisher {
    outbox: Outbox,
    recorder: Recorder,
    podium: Podium,
    ranking_notices: RankingNotices,
    bulletins: Bulletins,
}

impl Publisher {
    pub(super) fn restore(recorder: Recorder, podium: Podium) -> Self {
        Self { recorder, podium, ..Self::default() }
    }

    /// For what concerns one connection or the shell, and so is not recorded.
    pub(super) fn outbox(&mut self) -> &mut Outbox {
        &mut self.outbox
    }

    pub(super) fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    pub(super) fn podium(&self) -> &Podium {
        &self.podium
    }

    /// Sends a message to a member, unless they are away.
    pub(super) fn tell(&mut self, member: &Member, message: ServerMessage) {
        if let Some(link) = member.link() {
            self.outbox.send(link, message);
        }
    }

    /// Tells a member which seats are theirs, and whether they own the room.
    pub(super) fn tell_seats(&mut self, member: &Member) {
        self.tell(member, member.seats_message());
    }

    /// Sends a member the board and the schedule.
    pub(super) fn tell_board(&mut self, member: &Member, room: Reports) {
        self.tell(member, room.snapshot());
        self.tell(member, room.status());
    }

    /// Tells a member who the outcome is about, if there is one.
    pub(super) fn tell_finishers(&mut self, member: &Member, room: Reports) {
        if room.contest.outcome().is_some() {
            self.tell(member, self.podium.message_for(member));
        }
    }

    /// Notes that a request or a new limit may have changed a bulletin.
    pub(super) fn review_bulletins(&mut self) {
        self.bulletins.review();
    }

    /// Tells a new connection which member it is, and has the bulletins follow.
    pub(super) fn introduce(&mut self, member: &Member) {
        self.tell(member, ServerMessage::You(member.tag()));
        self.bulletins.repeat();
    }

    /// Sends the bulletins that have changed.
    pub(super) fn bulletins(&mut self, room: Reports) {
        for message in self.bulletins.take_news(room, &self.podium) {
            // Who watched is no part of a replay.
            if matches!(message, ServerMessage::Company(_)) {
                self.outbox.broadcast(message);
            } else {
                self.broadcast(message);
            }
        }
    }

    pub(super) fn roster(&mut self, room: Reports) {
        self.bulletins.review();
        self.broadcast(ServerMessage::Roster(room.roster()));
        self.outbox.note(Note::Changed);
    }

    pub(super) fn status(&mut self, room: Reports) {
        self.bulletins.review();
        self.outbox.reschedule(room.contest.next_tick());
        self.broadcast(room.status());
        self.outbox.note(Note::Changed);
    }

    pub(super) fn snapshot(&mut self, room: Reports) {
        self.outbox.send_answers();
        self.broadcast(room.snapshot());
    }

    /// Publishes a step, and says whether that has made the replay long enough to be ended.
    pub(super) fn tick(&mut self, diff: Diff, room: Reports) -> bool {
        self.broadcast(ServerMessage::Tick(diff));
        self.recorder.count_step(room.contest.board(), &room.settings.mode.rules)
    }

    /// Publishes the end of a round or match, and fixes who finished it.
    pub(super) fn outcome(&mut self, room: Reports) {
        self.roster(room);
        self.status(room);
        self.podium = Podium::of(room);
        for member in room.members.iter() {
            self.tell_finishers(member, room);
        }
        // The replay of a match ends right after this, and should have its last table.
        self.bulletins(room);
    }

    /// Tells the players whose games have begun or ceased to rank.
    pub(super) fn rankings(&mut self, room: Reports) {
        self.ranking_notices.update(room, &mut self.outbox);
    }

    /// Saves a life or match, and tells its player whether it ranked.
    pub(super) fn result(&mut self, finish: &Finish, won: bool, replay: Option<ReplayId>, room: Reports) {
        let Some(mut result) = room.result(finish, won) else { return };
        result.replay = replay;
        if let Some((link, seat)) = result.player {
            let verdict = Ranking { seat, unranked: finish.unranked, ended: true };
            self.outbox.send(link, ServerMessage::Ranking(verdict));
        }
        if !room.contest.provenance().has_result() {
            self.outbox.store(Write::Result(Box::new(result)));
        }
    }

    /// Starts recording if a game is on that someone could ask for later, and notes who may.
    pub(super) fn keep_recording(&mut self, room: Reports, rng: &mut SeededRng) {
        if self.recorder.is_full() {
            self.finish_replay(room);
        }
        let has_viewers = room.members.iter().any(|member| member.key().is_some());
        let is_worth_keeping = has_viewers && !room.contest.provenance().has_result();
        if self.recorder.id().is_none() && is_worth_keeping && room.contest.phase().is_running() {
            self.recorder.start(rng.next_u64(), &room.settings.mode.name, room.settings.policy.is_listed);
            for message in [ServerMessage::Roster(room.roster()), room.snapshot(), room.status()] {
                self.recorder.record(&message, &mut self.outbox);
            }
            self.bulletins.repeat();
        }
        if !room.settings.policy.is_listed {
            self.recorder.make_private();
        }
        for key in room.members.iter().filter_map(Member::key) {
            self.recorder.add_viewer(key);
        }
    }

    pub(super) fn finish_replay(&mut self, room: Reports) {
        self.recorder.finish(room.contest.board(), &mut self.outbox);
    }

    fn broadcast(&mut self, message: ServerMessage) {
        self.recorder.record(&message, &mut self.outbox);
        self.outbox.broadcast(message);
    }
}
