//! The task around one room. It owns the room's sockets, so a tick reaches them with no hand-over,
//! in one write each, and it never waits for any of them.

use super::greet::shutting_down;
use super::hub::NextWake;
use super::link::Link;
use super::mail::{ConnectionInfo, Mail, Mailbox};
use super::room_links::{Ended, RoomLinks};
use super::wakers::Wakers;
use crate::server::Shared;
use crate::store::Write;
use futures_util::FutureExt;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Reason, RoomCode, ServerMessage};
use snake_room::{LinkId, Note, Output, Room};
use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;
use tokio::task::unconstrained;
use tokio::time::Sleep;

struct RoomTask {
    code: RoomCode,
    room: Box<Room>,
    links: RoomLinks,
    wakers: Wakers,
    mailbox: Mailbox,
    mail: mpsc::UnboundedReceiver<Mail>,
    next_wake: NextWake,
    shared: Arc<Shared>,
    began: Instant,
    /// The task starts before its creator asks to join, and the room is not abandoned until then.
    awaits_creator: bool,
    swept_us: u64,
    wake_us: u64,
    players: i64,
}

pub(crate) async fn run(
    code: RoomCode,
    room: Box<Room>,
    (mailbox, mail): (Mailbox, mpsc::UnboundedReceiver<Mail>),
    next_wake: NextWake,
    shared: Arc<Shared>,
) {
    tracing::info!(room = %code, "room opened");
    // A token of its own, since polling one takes its lock.
    let stopping = shared.stopping.child_token();
    let began = Instant::now();
    let mut task = RoomTask {
        code,
        room,
        links: RoomLinks::default(),
        wakers: Wakers::new(began),
        mailbox,
        mail,
        next_wake,
        shared,
        began,
        awaits_creator: true,
        swept_us: 0,
        wake_us: 0,
        players: 0,
    };
    let serve = async {
        let mut timer = pin!(tokio::time::sleep(Duration::ZERO));
        // Each socket has a budget of its own. One for the task would let a flood leave honest turns unread.
        stopping.run_until_cancelled(unconstrained(poll_fn(|cx| task.poll(cx, timer.as_mut())))).await;
        task.room.shut_down();
        task.flush(task.now_us());
    };
    let why = match AssertUnwindSafe(serve).catch_unwind().await {
        Ok(()) => shutting_down(&task.shared),
        Err(_) => {
            task.shared.hub.note_fault();
            tracing::error!(room = %code, "room ended by a fault");
            Goodbye::new(Reason::Fault, "this room ended through a fault in the server")
        }
    };
    task.shared.hub.remove(code);
    task.shared.metrics.players.dec_by(task.players);
    task.links.detach_all().for_each(|link| task.shared.dismiss(link, why.clone()));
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
        let ended = self.links.read(&mut self.room, now_us);
        if !ended.is_empty() {
            // Someone who said goodbye and then closed has left, and has not dropped.
            self.flush(now_us);
            self.end(ended, now_us);
        }
        self.room.handle_timeout(Moment::from_micros(now_us));
        self.flush(now_us);
        let stall_us = self.shared.config.max_stall_ms * 1000;
        let sweep_us = stall_us / 6;
        if now_us >= self.swept_us + sweep_us {
            let ended = self.links.sweep(std::mem::replace(&mut self.swept_us, now_us), now_us, stall_us);
            self.end(ended, now_us);
            self.flush(now_us);
        }
        if !self.awaits_creator && self.room.is_abandoned() {
            return Poll::Ready(());
        }

        self.wakers.doze(self.room.is_ticking_briskly() && crate::worker::is_busy());
        // A ticking room sweeps when it is awake anyway.
        let next_sweep_us = self.swept_us + sweep_us * 3 / 2;
        let wake_us = self
            .room
            .deadline()
            .map(Moment::as_micros)
            .map_or(next_sweep_us, |due_us| due_us.min(next_sweep_us));
        if std::mem::replace(&mut self.wake_us, wake_us) != wake_us {
            let wake = self.began + Duration::from_micros(wake_us);
            timer.as_mut().reset(wake.into());
            self.next_wake.store(self.shared.hub.millis(wake), Ordering::Relaxed);
        }
        if timer.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    fn open(&mut self, mail: Mail, task: &Waker) {
        let now_us = self.now_us();
        match mail {
            Mail::Join(joining) => {
                let Some((link, joiner, refuse)) = joining.open() else { return };
                self.awaits_creator = false;
                match self.room.join(joiner, Moment::from_micros(now_us)) {
                    Ok(()) => {
                        let (id, address) = (link.peer.id, link.peer.address);
                        tracing::info!(room = %self.code, id = id.0, %address, names = ?self.room.names_on(id), "joined");
                        self.links.attach(link, self.wakers.for_link(task), now_us);
                    }
                    Err(why) => {
                        self.shared.hub.update(self.code, &self.room);
                        let _ = refuse.send((link, why));
                    }
                }
            }
            Mail::Tell(id, message) => self.links.queue(Some(id), *message),
            Mail::List(reply) => {
                let info = |link: &Link| ConnectionInfo {
                    id: link.peer.id,
                    room: self.code,
                    address: link.peer.address,
                    names: self.room.names_on(link.peer.id),
                };
                let _ = reply.send(self.links.iter().map(info).collect());
            }
            Mail::Expel(id, why) => self.end(vec![(id, Some(*why))], now_us),
            #[cfg(test)]
            Mail::Sabotage(fail) => fail(),
        }
        // Whatever the room said before the next newcomer's welcome is not for them.
        self.flush(now_us);
    }

    /// Ends links that the room still counts on. Their seats are held if trying again can help.
    fn end(&mut self, ended: Ended, now_us: u64) {
        for (id, why) in ended {
            match why.as_ref().is_none_or(|why| why.retry) {
                true => self.room.dropped(id, Moment::from_micros(now_us)),
                false => self.room.left(id, Moment::from_micros(now_us)),
            }
            self.release(id, why);
        }
    }

    fn release(&mut self, id: LinkId, why: Option<Goodbye>) {
        let Some(link) = self.links.detach(id) else { return };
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
                    Output::Send(id, message) => self.links.queue(Some(id), message),
                    Output::Broadcast(message) => self.links.queue(None, message),
                    Output::Close(id, why) => self.release(id, Some(why)),
                    Output::Store(write) => self.store(write),
                    Output::Note(note) => {
                        ticked |= matches!(note, Note::Ticked { .. });
                        self.count(note);
                    }
                    _ => {}
                }
            }
            let ended = self.links.write();
            if ended.is_empty() {
                break;
            }
            self.end(ended, now_us);
        }
        if ticked {
            self.shared.metrics.tick_seconds.observe((self.now_us() - now_us) as f64 / 1e6);
        }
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
            _ => {}
        }
    }
}
