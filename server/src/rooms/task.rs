//! The task around one room. It owns the room's sockets, so a tick reaches them with no hand-over,
//! in one write each, and it never waits for any of them.

use super::connections::{Ended, RoomConnections};
use super::threads::is_busy;
use super::wakers::Wakers;
use crate::net::connection::Connection;
use crate::register::AtomicMoment;
use crate::register::command::{Command, ConnectionInfo, JoinRequest, Refusal, RoomSender};
use crate::state::ServerState;
use crate::store::{Outcome, Receipt, Write};
use futures_util::FutureExt;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Reason, RoomCode, ServerMessage};
use snake_room::{LinkId, Note, Output, Room};
use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;
use tokio::task::unconstrained;
use tokio::time::Sleep;

pub(super) struct RoomTask {
    code: RoomCode,
    room: Box<Room>,
    connections: RoomConnections,
    wakers: Wakers,
    sender: RoomSender,
    commands: mpsc::UnboundedReceiver<Command>,
    /// The timer's deadline on the register's clock, by which the health check notices a stuck room.
    next_wake: Arc<AtomicMoment>,
    state: Arc<ServerState>,
    /// When the room's clock started.
    began: Instant,
    /// The task starts before its creator asks to join, and the room is not abandoned until then.
    awaits_creator: bool,
    last_sweep: Moment,
    timer_deadline: Moment,
    /// How many players this room has added to the metric.
    counted_players: i64,
}

impl RoomTask {
    pub(super) fn new(code: RoomCode, room: Box<Room>, state: Arc<ServerState>) -> Self {
        let began = Instant::now();
        let (sender, commands) = mpsc::unbounded_channel();
        let next_wake = Arc::new(AtomicMoment::default());
        next_wake.set(state.register.moment_of(began));
        Self {
            code,
            room,
            connections: RoomConnections::default(),
            wakers: Wakers::new(began),
            sender,
            commands,
            next_wake,
            state,
            began,
            awaits_creator: true,
            last_sweep: Moment::START,
            timer_deadline: Moment::START,
            counted_players: 0,
        }
    }

    pub(super) fn sender(&self) -> RoomSender {
        self.sender.clone()
    }

    pub(super) fn next_wake(&self) -> Arc<AtomicMoment> {
        self.next_wake.clone()
    }

    /// Runs the room until it is abandoned, it panics or the server stops.
    pub(super) async fn run(mut self) {
        tracing::info!(room = %self.code, "room opened");
        // The task has a token of its own, since polling one takes its lock.
        let stopping = self.state.stopping.child_token();
        let serve = async {
            let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
            // Each socket has a budget of its own. One for the task would let a flood leave honest turns unread.
            stopping.run_until_cancelled(unconstrained(poll_fn(|cx| self.poll(cx, timer.as_mut())))).await;
            self.room.shut_down();
            self.flush(self.now());
        };
        let why = match AssertUnwindSafe(serve).catch_unwind().await {
            Ok(()) => self.state.shutdown_goodbye(),
            Err(_) => {
                self.state.register.note_fault();
                tracing::error!(room = %self.code, "room ended by a fault");
                Goodbye::new(Reason::Fault, "this room ended through a fault in the server")
            }
        };
        self.state.register.remove(self.code);
        self.state.metrics.players.dec_by(self.counted_players);
        for connection in self.connections.detach_all() {
            self.state.dismiss(connection, why.clone());
        }
        tracing::info!(room = %self.code, "room closed");
    }

    fn now(&self) -> Moment {
        Moment::START + self.began.elapsed()
    }

    fn poll(&mut self, cx: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<()> {
        while let Poll::Ready(Some(command)) = self.commands.poll_recv(cx) {
            self.obey(command, cx.waker());
        }
        // Input goes before the tick, so that a turn which has reached this machine is never late.
        let now = self.now();
        let ended = self.connections.read(&mut self.room, now);
        if !ended.is_empty() {
            // Someone who said goodbye and then closed has left, and has not dropped.
            self.flush(now);
            self.end(ended, now);
        }
        self.room.handle_timeout(now);
        self.flush(now);
        let max_stall = self.state.config.max_stall();
        let sweep_interval = max_stall / 6;
        if now >= self.last_sweep + sweep_interval {
            let ended = self.connections.sweep(self.last_sweep, now, max_stall);
            self.last_sweep = now;
            self.end(ended, now);
            self.flush(now);
        }
        if !self.awaits_creator && self.room.is_abandoned() {
            return Poll::Ready(());
        }

        self.wakers.doze(self.room.is_ticking_briskly() && is_busy());
        // The timer waits a little longer than a sweep is due, so that a ticking room sweeps when it is awake anyway.
        let next_sweep = self.last_sweep + sweep_interval * 3 / 2;
        let deadline = self.room.deadline().map_or(next_sweep, |due| due.min(next_sweep));
        if deadline != self.timer_deadline {
            self.timer_deadline = deadline;
            let wake = self.began + deadline.since(Moment::START);
            timer.as_mut().reset(wake.into());
            self.next_wake.set(self.state.register.moment_of(wake));
        }
        if timer.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    fn obey(&mut self, command: Command, task: &Waker) {
        let now = self.now();
        match command {
            Command::Join(pending) => {
                if let Some(request) = pending.take() {
                    self.join(request, task, now);
                }
            }
            Command::Tell(id, message) => self.connections.queue(Some(id), *message),
            Command::List(reply) => {
                let info = |connection: &Connection| ConnectionInfo {
                    id: connection.peer.id,
                    room: self.code,
                    address: connection.peer.address,
                    names: self.room.names_on(connection.peer.id),
                };
                let _ = reply.send(self.connections.iter().map(info).collect());
            }
            Command::Expel(id, why) => self.end(vec![Ended { id, why: Some(*why) }], now),
            #[cfg(test)]
            Command::Sabotage(fail) => fail(),
        }
        // Whatever the room said before the next newcomer's welcome is not for them.
        self.flush(now);
    }

    fn join(&mut self, request: JoinRequest, task: &Waker, now: Moment) {
        let JoinRequest { connection, joiner, refuse } = request;
        self.awaits_creator = false;
        match self.room.join(joiner, now) {
            Ok(()) => {
                let peer = &connection.peer;
                let names = self.room.names_on(peer.id);
                tracing::info!(room = %self.code, id = peer.id.0, address = %peer.address, ?names, "joined");
                self.connections.attach(connection, self.wakers.for_connection(task), now);
            }
            Err(why) => {
                self.state.register.update(self.code, &self.room);
                let _ = refuse.send(Refusal { connection, why });
            }
        }
    }

    /// Ends connections that the room still counts on. Their seats are held if trying again can help.
    fn end(&mut self, ended: Vec<Ended>, now: Moment) {
        for Ended { id, why } in ended {
            if why.as_ref().is_none_or(|why| why.retry) {
                self.room.dropped(id, now);
            } else {
                self.room.left(id, now);
            }
            self.release(id, why);
        }
    }

    fn release(&mut self, id: LinkId, why: Option<Goodbye>) {
        let Some(connection) = self.connections.detach(id) else { return };
        let reason = why.as_ref().map_or("dropped", |why| why.reason.name());
        tracing::info!(room = %self.code, id = id.0, reason, "left");
        match why {
            Some(why) => self.state.dismiss(connection, why),
            None => self.state.metrics.closed(None),
        }
    }

    /// Carries out the room's outputs. A failed write ends a connection, which may cause more, so it repeats.
    fn flush(&mut self, now: Moment) {
        let mut ticked = false;
        loop {
            while let Some(output) = self.room.poll_output() {
                match output {
                    Output::Send(id, message) => self.connections.queue(Some(id), message),
                    Output::Broadcast(message) => self.connections.queue(None, message),
                    Output::Close(id, why) => self.release(id, Some(why)),
                    Output::Store(write) => self.store(write),
                    Output::Note(note) => {
                        ticked |= matches!(note, Note::Ticked { .. });
                        self.count(note);
                    }
                    _ => {}
                }
            }
            let ended = self.connections.write();
            if ended.is_empty() {
                break;
            }
            self.end(ended, now);
        }
        if ticked {
            self.state.metrics.tick_seconds.observe(self.now().since(now).as_secs_f64());
        }
    }

    fn store(&self, write: Write) {
        let receipt = self.receipt_for(&write);
        self.state.store.write(write, receipt, self.state.stopping.is_cancelled());
    }

    /// For a result, what tells its player whether it was saved.
    fn receipt_for(&self, write: &Write) -> Option<Receipt> {
        let Write::Result(result) = write else { return None };
        let player = result.player;
        let score = result.score;
        let sender = self.sender();
        let unsaved = self.state.metrics.unsaved_results.clone();
        Some(Box::new(move |outcome| {
            if outcome == Outcome::NotSaved {
                unsaved.inc();
            }
            let Some((id, seat)) = player else { return };
            let message = match outcome {
                Outcome::Saved { best } => ServerMessage::Saved { seat, score, best },
                Outcome::NotSaved => ServerMessage::NotSaved,
            };
            let _ = sender.send(Command::Tell(id, Box::new(message)));
        }))
    }

    fn count(&mut self, note: Note) {
        let metrics = &self.state.metrics;
        match note {
            Note::Ticked { late_us } => {
                metrics.tick_lateness_seconds.observe(Duration::from_micros(late_us).as_secs_f64());
            }
            Note::Skipped => {
                metrics.skipped_ticks.inc();
            }
            Note::Turned { late, .. } => {
                metrics.turns.inc();
                if late {
                    metrics.late_turns.inc();
                }
            }
            Note::Resynced => {
                metrics.resyncs.inc();
            }
            Note::Changed => {
                let players = self.room.people() as i64;
                metrics.players.inc_by(players - self.counted_players);
                self.counted_players = players;
                self.state.register.update(self.code, &self.room);
            }
            _ => {}
        }
    }
}
