//! The task around one room. It owns the room's sockets, so a tick reaches them with no hand-over,
//! in one write each, and it never waits for any of them.

use super::bell::{Bell, Rope};
use super::greet::shutting_down;
use super::hub::{Mailbox, Pulse};
use super::link::{Heard, Link, frame, stalled, write_failure};
use crate::room::{Joiner, LinkId, Note, Output, Room};
use crate::server::Shared;
use crate::store::Write;
use futures_util::FutureExt;
use snake_protocol::wire::{ClientMessage, Encoding, Goodbye, Reason, RoomCode, ServerMessage};
use std::future::poll_fn;
use std::net::IpAddr;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};
use tokio::sync::{mpsc, oneshot};
use tokio::task::unconstrained;
use tokio::time::Sleep;

/// A message for one link or all, and its frame in each encoding once that has been needed.
type Outgoing = (Option<LinkId>, ServerMessage, [Option<Vec<u8>>; 2]);
type Refusal = oneshot::Sender<(Box<Link>, Goodbye)>;

/// What other tasks ask of a room.
pub(crate) enum Mail {
    Join(Box<Joining>),
    /// Passes a receipt from the store on to a player.
    Tell(LinkId, Box<ServerMessage>),
    List(oneshot::Sender<Vec<Present>>),
    /// Removes a connection for good.
    Expel(LinkId, Box<Goodbye>),
    /// Runs on the room's thread, to make it fail.
    #[cfg(test)]
    Sabotage(fn()),
}

/// A connection at a room's door. If the room ends without answering, the link is sent back.
pub(crate) struct Joining(Option<(Box<Link>, Joiner, Refusal)>);

impl Joining {
    pub(crate) fn new(link: Box<Link>, joiner: Joiner, refuse: Refusal) -> Self {
        Self(Some((link, joiner, refuse)))
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        if let Some((link, _, refuse)) = self.0.take() {
            let _ = refuse.send((link, Goodbye::new(Reason::NoSuchRoom, "that room has just ended")));
        }
    }
}

/// One connection, as the host sees it.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Present {
    pub(crate) id: LinkId,
    pub(crate) room: RoomCode,
    pub(crate) address: IpAddr,
    pub(crate) names: Vec<String>,
}

struct Attached {
    rope: Arc<Rope>,
    link: Box<Link>,
}

struct RoomTask {
    code: RoomCode,
    room: Box<Room>,
    links: Vec<Attached>,
    bell: Bell,
    mailbox: Mailbox,
    mail: mpsc::UnboundedReceiver<Mail>,
    pulse: Pulse,
    shared: Arc<Shared>,
    began: Instant,
    /// Whether its creator has come to the door yet.
    visited: bool,
    swept_us: u64,
    wake_us: u64,
    players: i64,
    outgoing: Vec<Outgoing>,
}

pub(crate) async fn run(
    code: RoomCode,
    room: Box<Room>,
    (mailbox, mail): (Mailbox, mpsc::UnboundedReceiver<Mail>),
    pulse: Pulse,
    shared: Arc<Shared>,
) {
    tracing::info!(room = %code, "room opened");
    // A token of its own, since polling one takes its lock.
    let stopping = shared.stopping.child_token();
    let (links, outgoing, began) = (Vec::new(), Vec::new(), Instant::now());
    let mut task = RoomTask {
        code,
        room,
        links,
        bell: Bell::new(began),
        mailbox,
        mail,
        pulse,
        shared,
        began,
        visited: false,
        swept_us: 0,
        wake_us: 0,
        players: 0,
        outgoing,
    };
    let serve = async {
        let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
        // Each socket has a budget of its own. One for the task would let a flood leave honest turns unread.
        stopping.run_until_cancelled(unconstrained(poll_fn(|cx| task.poll(cx, timer.as_mut())))).await;
        task.room.wind_up();
        task.flush(task.now_us());
    };
    let why = match AssertUnwindSafe(serve).catch_unwind().await {
        Ok(()) => shutting_down(),
        Err(_) => {
            tracing::error!(room = %code, "room ended by a fault");
            Goodbye::new(Reason::Fault, "this room ended through a fault in the server")
        }
    };
    task.shared.hub.remove(code);
    task.shared.metrics.players.dec_by(task.players);
    task.links.drain(..).for_each(|attached| task.shared.dismiss(attached.link, why.clone()));
    tracing::info!(room = %code, "room closed");
}

impl RoomTask {
    fn now_us(&self) -> u64 {
        self.began.elapsed().as_micros() as u64
    }

    fn poll(&mut self, cx: &mut Context, mut timer: Pin<&mut Sleep>) -> Poll<()> {
        while let Poll::Ready(Some(mail)) = self.mail.poll_recv(cx) {
            self.open(mail, cx.waker());
        }
        // Input goes before the tick, so that a turn which has reached this machine is never late.
        let now_us = self.now_us();
        self.read(now_us);
        self.room.handle_timeout(now_us);
        self.flush(now_us);
        let sweep_us = self.shared.config.max_stall_ms * 1000 / 6;
        if now_us >= self.swept_us + sweep_us {
            self.sweep(now_us);
        }
        if self.visited && self.room.is_abandoned(now_us) {
            return Poll::Ready(());
        }

        self.bell.doze(self.room.is_ticking_briskly() && crate::worker::is_busy());
        // A ticking room sweeps when it is awake anyway.
        let next_sweep_us = self.swept_us + sweep_us * 3 / 2;
        let wake_us = self.room.deadline_us().map_or(next_sweep_us, |due_us| due_us.min(next_sweep_us));
        if std::mem::replace(&mut self.wake_us, wake_us) != wake_us {
            let wake = self.began + Duration::from_micros(wake_us);
            timer.as_mut().reset(wake.into());
            self.pulse.store(self.shared.hub.millis(wake), Ordering::Relaxed);
        }
        if timer.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    fn open(&mut self, mail: Mail, task: &Waker) {
        let now_us = self.now_us();
        match mail {
            Mail::Join(mut joining) => {
                let Some((mut link, joiner, refuse)) = joining.0.take() else { return };
                self.visited = true;
                match self.room.join(joiner, now_us) {
                    Ok(()) => {
                        let (id, address) = (link.peer.id, link.peer.address);
                        tracing::info!(room = %self.code, id = id.0, %address, names = ?self.room.names_on(id), "joined");
                        link.read_to_us = now_us;
                        let rope = self.bell.rope(task);
                        rope.wake_by_ref();
                        self.links.push(Attached { rope, link });
                    }
                    Err(why) => {
                        self.shared.hub.update(self.code, &self.room);
                        let _ = refuse.send((link, why));
                    }
                }
            }
            Mail::Tell(id, message) => self.outgoing.push((Some(id), *message, [None, None])),
            Mail::List(reply) => {
                let present = |link: &Link| Present {
                    id: link.peer.id,
                    room: self.code,
                    address: link.peer.address,
                    names: self.room.names_on(link.peer.id),
                };
                let _ = reply.send(self.links.iter().map(|attached| present(&attached.link)).collect());
            }
            Mail::Expel(id, why) => self.end(id, Some(*why), now_us),
            #[cfg(test)]
            Mail::Sabotage(fail) => fail(),
        }
        // Whatever the room said before the next newcomer's welcome is not for them.
        self.flush(now_us);
    }

    fn read(&mut self, now_us: u64) {
        // From the back, since a link may end.
        for index in (0..self.links.len()).rev() {
            let Some(arrived_us) = self.links[index].rope.take() else { continue };
            let waker = Waker::from(self.links[index].rope.clone());
            loop {
                let link = &mut self.links[index].link;
                let id = link.peer.id;
                match link.poll_read(&mut Context::from_waker(&waker)) {
                    Poll::Pending => break,
                    Poll::Ready(Heard::End(why)) => break self.end(id, why, now_us),
                    Poll::Ready(Heard::Pong(sent_us)) => {
                        link.read_to_us = link.read_to_us.max(sent_us.min(now_us))
                    }
                    Poll::Ready(Heard::Message(
                        message @ (ClientMessage::Turn { seen, .. } | ClientMessage::Probe { seen, .. }),
                    )) => {
                        if self.room.is_recent(seen) {
                            link.read_to_us = now_us;
                        }
                        self.room.handle(id, message, arrived_us);
                    }
                    Poll::Ready(Heard::Message(request)) => self.room.handle(id, request, now_us),
                }
            }
        }
    }

    /// Pings quiet links, and drops those that have not shown for too long that they read.
    /// Kernel buffers would hide a stalled reader for minutes at this data rate.
    fn sweep(&mut self, now_us: u64) {
        let stall_us = self.shared.config.max_stall_ms * 1000;
        // If this thread was itself held up, the clients have had no chance to answer.
        let excused_us =
            (now_us - std::mem::replace(&mut self.swept_us, now_us)).saturating_sub(stall_us / 3);
        let mut ended = Vec::new();
        for Attached { link, .. } in &mut self.links {
            link.read_to_us = (link.read_to_us + excused_us).min(now_us);
            match now_us - link.read_to_us {
                quiet_us if quiet_us > stall_us => ended.push((link.peer.id, Some(stalled()))),
                quiet_us if quiet_us > stall_us / 3 => {
                    ended.extend(link.ping(now_us).err().map(|error| (link.peer.id, write_failure(&error))))
                }
                _ => {}
            }
        }
        ended.into_iter().for_each(|(id, why)| self.end(id, why, now_us));
        self.flush(now_us);
    }

    /// Ends a link that the room still counts on. Its seats are held if trying again can help.
    fn end(&mut self, id: LinkId, why: Option<Goodbye>, now_us: u64) {
        match why.as_ref().is_none_or(|why| why.retry) {
            true => self.room.dropped(id, now_us),
            false => self.room.left(id, now_us),
        }
        self.release(id, why);
    }

    fn release(&mut self, id: LinkId, why: Option<Goodbye>) {
        let Some(index) = self.links.iter().position(|attached| attached.link.peer.id == id) else { return };
        let link = self.links.remove(index).link;
        tracing::info!(room = %self.code, id = id.0, reason = why.as_ref().map_or("dropped", |why| why.reason.name()), "left");
        match why {
            Some(why) => self.shared.dismiss(link, why),
            None => self.shared.metrics.closed(None),
        }
    }

    /// Carries out the room's outputs, until ending links that failed gives it no more.
    fn flush(&mut self, now_us: u64) {
        let mut ticked = false;
        loop {
            while let Some(output) = self.room.poll_output() {
                match output {
                    Output::Send(id, message) => self.outgoing.push((Some(id), message, [None, None])),
                    Output::Broadcast(message) => self.outgoing.push((None, message, [None, None])),
                    Output::Close(id, why) => self.release(id, Some(why)),
                    Output::Store(write) => self.store(write),
                    Output::Note(note) => {
                        ticked |= matches!(note, Note::Ticked { .. });
                        self.count(note);
                    }
                }
            }
            if self.outgoing.is_empty() {
                break;
            }
            self.write().into_iter().for_each(|(id, why)| self.end(id, why, now_us));
        }
        if ticked {
            self.shared.metrics.tick_seconds.observe((self.now_us() - now_us) as f64 / 1e6);
        }
    }

    /// Writes once to each link that has anything coming, and returns those that failed.
    fn write(&mut self) -> Vec<(LinkId, Option<Goodbye>)> {
        let (mut bytes, mut failed) = (Vec::with_capacity(128), Vec::new());
        for Attached { link, rope } in &mut self.links {
            let (id, encoding) = (link.peer.id, link.peer.encoding);
            bytes.clear();
            for (_, message, framed) in
                self.outgoing.iter_mut().filter(|(to, ..)| to.is_none_or(|to| to == id))
            {
                let framed = &mut framed[usize::from(encoding == Encoding::Json)];
                bytes.extend_from_slice(framed.get_or_insert_with(|| frame(encoding, message)));
            }
            if !bytes.is_empty() {
                failed.extend(link.send(&bytes).err().map(|error| (id, write_failure(&error))));
                if link.has_backlog() {
                    rope.wake_by_ref();
                }
            }
        }
        self.outgoing.clear();
        failed
    }

    fn store(&self, write: Write) {
        let wait = self.shared.stopping.is_cancelled();
        let Write::Result(result) = &write else { return self.shared.store.write(write, None, wait) };
        let (player, score) = (result.player, result.score);
        let (mailbox, unsaved) = (self.mailbox.clone(), self.shared.metrics.unsaved_results.clone());
        let receipt = move |best: Option<bool>| {
            unsaved.inc_by(best.is_none().into());
            if let Some((id, seat)) = player {
                let message =
                    best.map_or(ServerMessage::NotSaved, |best| ServerMessage::Saved { seat, score, best });
                let _ = mailbox.send(Mail::Tell(id, Box::new(message)));
            }
        };
        self.shared.store.write(write, Some(Box::new(receipt)), wait);
    }

    fn count(&mut self, note: Note) {
        let metrics = &self.shared.metrics;
        match note {
            Note::Ticked { late_us } => metrics.tick_lateness_seconds.observe(late_us as f64 / 1e6),
            Note::Skipped => _ = metrics.skipped_ticks.inc(),
            Note::Turned { late, .. } => _ = (metrics.turns.inc(), metrics.late_turns.inc_by(late.into())),
            Note::Resynced => _ = metrics.resyncs.inc(),
            Note::Changed => {
                let players = self.room.people() as i64;
                metrics.players.inc_by(players - std::mem::replace(&mut self.players, players));
                self.shared.hub.update(self.code, &self.room);
            }
        }
    }
}
