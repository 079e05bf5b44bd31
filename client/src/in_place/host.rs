//! The shell around the room: its connections, its clock, and doing what it asks.

use super::archive::{Archive, today};
use snake_protocol::time::Moment;
use snake_protocol::wire::{
    ClientMessage, Encoding, Goodbye, Hello, Question, Reason, RoomCode, ServerMessage,
};
use snake_room::catalog::Catalog;
use snake_room::{BotPool, Joiner, Limits, LinkId, Origin, Output, Room};
use snake_session::net::Incoming;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// The most play that is lost if the page is killed. One that is hidden or reloaded pauses first, and loses none.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

/// The room, whose clock stands still while the page is closed.
struct Running {
    room: Room,
    /// The same instant on the client's clock and on the room's.
    started: (Moment, Moment),
    /// The connection that plays in it.
    player: Option<LinkId>,
    saved_at: Moment,
}

impl Running {
    fn new(room: Room, now: Moment, room_time: Moment) -> Self {
        Self { room, started: (now, room_time), player: None, saved_at: now }
    }

    fn time(&self, now: Moment) -> Moment {
        self.started.1 + now.since(self.started.0)
    }
}

/// What each open connection has yet to read.
#[derive(Default)]
struct Inboxes(BTreeMap<u64, VecDeque<Incoming>>);

impl Inboxes {
    fn send(&mut self, link: LinkId, message: &ServerMessage) {
        if let Some(inbox) = self.0.get_mut(&link.0) {
            inbox.push_back(Incoming::Message { bytes: Encoding::Binary.encode(message), age_us: 0 });
        }
    }
}

pub(super) struct Host {
    limits: Arc<Limits>,
    /// It grows with each connection, and gives that its number and its room's seed.
    counter: u64,
    inboxes: Inboxes,
    running: Option<Running>,
    archive: Option<Archive>,
}

impl Host {
    pub(super) fn new(catalog: Catalog, seed: u64, archive: Option<Archive>) -> Self {
        let mut limits = Limits::default();
        limits.catalog = catalog;
        Self { limits: Arc::new(limits), counter: seed, inboxes: Inboxes::default(), running: None, archive }
    }

    pub(super) fn connect(&mut self) -> LinkId {
        self.counter = self.counter.wrapping_add(1);
        self.inboxes.0.insert(self.counter, [Incoming::Opened].into());
        LinkId(self.counter)
    }

    pub(super) fn disconnect(&mut self, link: LinkId, now: Moment) {
        self.inboxes.0.remove(&link.0);
        if let Some(running) = self.running.as_mut().filter(|running| running.player == Some(link)) {
            running.player = None;
            running.room.dropped(link, running.time(now));
            self.carry_out(true, now);
        }
    }

    pub(super) fn has_room(&mut self, code: RoomCode, now: Moment) -> bool {
        self.restore(now);
        self.running.as_ref().is_some_and(|running| running.room.code() == code)
    }

    pub(super) fn handle(&mut self, link: LinkId, message: ClientMessage, now: Moment) {
        let is_pause = matches!(message, ClientMessage::Pause(_));
        match message {
            ClientMessage::Hello(hello) => {
                if let Err(why) = self.greet(link, hello, now) {
                    self.inboxes.send(link, &ServerMessage::Goodbye(why));
                }
                self.carry_out(true, now);
            }
            ClientMessage::Ask(ask) => {
                let reply = self.answer(ask.question, now).unwrap_or_else(ServerMessage::Goodbye);
                self.inboxes.send(link, &reply);
            }
            message => {
                let Some(running) = &mut self.running else { return };
                running.room.set_date(today());
                running.room.handle(link, message, running.time(now));
                self.carry_out(is_pause, now);
            }
        }
    }

    pub(super) fn poll(&mut self, link: LinkId, now: Moment) -> Option<Incoming> {
        if let Some(running) = self.running.as_mut().filter(|running| running.player == Some(link))
            && running.room.deadline().is_some_and(|deadline| deadline <= running.time(now))
        {
            running.room.handle_timeout(running.time(now));
            let is_due = now >= running.saved_at + CHECKPOINT_INTERVAL;
            self.carry_out(is_due, now);
        }
        self.inboxes.0.get_mut(&link.0)?.pop_front()
    }

    fn greet(&mut self, link: LinkId, hello: Hello, now: Moment) -> Result<(), Goodbye> {
        if hello.resume.is_some() {
            self.restore(now);
        } else if let Some(setup) = hello.create.clone() {
            let code = RoomCode::from_number(link.0);
            let room = Room::new(code, Origin::Player(setup), self.limits.clone(), self.bots(), link.0)?;
            self.end_room(now);
            self.running = Some(Running::new(room, now, Moment::START));
        }
        let running =
            self.running.as_mut().ok_or_else(|| Goodbye::new(Reason::NoSuchRoom, "that game has ended"))?;
        running.room.set_date(today());
        running.room.join(Joiner::new(link, hello, link.0.to_string()), running.time(now))?;
        running.player = Some(link);
        Ok(())
    }

    fn answer(&mut self, question: Question, now: Moment) -> Result<ServerMessage, Goodbye> {
        if question == Question::Offers {
            return Ok(ServerMessage::Offers(self.limits.offers()));
        }
        // A game that was left when its page closed counts for what it had reached.
        if self.running.as_ref().is_none_or(|running| running.player.is_none()) {
            self.end_room(now);
        }
        let archive =
            self.archive.as_ref().ok_or_else(|| Goodbye::new(Reason::NotFound, "nothing is kept here"))?;
        archive.answer(question).map_err(|cause| Goodbye::new(Reason::NotFound, cause.to_string()))
    }

    fn bots(&self) -> BotPool {
        BotPool::new(self.limits.max_bots.into())
    }

    /// Brings back the room that an earlier page left, unless one is running.
    fn restore(&mut self, now: Moment) {
        if self.running.is_none()
            && let Some(saved) = self.archive.as_ref().and_then(Archive::room)
        {
            let room_time = saved.time();
            let room = Room::restore(saved, self.limits.clone(), self.bots());
            self.running = Some(Running::new(room, now, room_time));
        }
    }

    /// Saves the results of the room that is running or was left, and forgets it.
    fn end_room(&mut self, now: Moment) {
        self.restore(now);
        let Some(running) = &mut self.running else { return };
        running.room.shut_down();
        self.carry_out(false, now);
        self.forget_room();
    }

    fn forget_room(&mut self) {
        self.running = None;
        if let Some(archive) = &mut self.archive {
            archive.forget_room();
        }
    }

    /// Does what the room has asked for. The room is saved if `must_save`, and with anything else that is saved.
    fn carry_out(&mut self, mut must_save: bool, now: Moment) {
        let Some(running) = &mut self.running else { return };
        while let Some(output) = running.room.poll_output() {
            match (output, &mut self.archive) {
                (Output::Send(link, message), _) => self.inboxes.send(link, &message),
                (Output::Close(link, why), _) => self.inboxes.send(link, &ServerMessage::Goodbye(why)),
                (Output::Broadcast(message), _) => {
                    if let Some(link) = running.player {
                        self.inboxes.send(link, &message);
                    }
                }
                (Output::Store(write), Some(archive)) => {
                    must_save = true;
                    if let Some((link, receipt)) = archive.save(write) {
                        self.inboxes.send(link, &receipt);
                    }
                }
                _ => {}
            }
        }
        if running.room.is_abandoned() {
            self.forget_room();
        } else if must_save && let Some(archive) = &mut self.archive {
            running.saved_at = now;
            archive.keep_room(&running.room.state(running.time(now)));
        }
    }
}
