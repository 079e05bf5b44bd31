//! A player who comes back by token, as version 1.0's client does, and notes what each interruption cost.

use crate::crowd::{Socket, connect, greet, send};
use anyhow::{Context, bail, ensure};
use futures_util::StreamExt;
use snake_protocol::rules::{Board, SeatId};
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Reason, RoomCode, ServerMessage, Setup};
use std::cell::{Cell, RefCell};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// After this long without a word, the client takes the connection for dead.
const SILENCE: Duration = Duration::from_secs(4);
const WELCOME_TIMEOUT: Duration = Duration::from_secs(12);

/// What one player saw of one restart.
#[derive(Clone, Copy, Default)]
pub(super) struct Interruption {
    /// From the last tick before it to the first one after, with the countdown.
    pub(super) pause: Duration,
    pub(super) ticks_replayed: u32,
    /// The ticks that the room played while the player was not there.
    pub(super) ticks_missed: u32,
}

pub(super) struct Player {
    pub(super) key: String,
    pub(super) room: RoomCode,
    /// The scores that the server has said are saved.
    pub(super) acknowledged: RefCell<Vec<u32>>,
    /// The seat, and whether it came with the room's ownership.
    pub(super) place: Cell<Option<(SeatId, bool)>>,
    pub(super) should_leave: Cell<bool>,
    pub(super) ticks: Cell<u64>,
    pub(super) told_not_saved: Cell<usize>,
    /// Each is added once play has gone on after it.
    pub(super) interruptions: RefCell<Vec<Interruption>>,
    /// How the stay ended, once it has.
    end: RefCell<Option<anyhow::Result<()>>>,
}

/// What the player has seen of the game, across connections.
struct Seen {
    board: Option<Board>,
    last_tick: Instant,
    /// Set by the snapshot that follows a return, until the next tick.
    interruption: Option<Interruption>,
}

impl Player {
    /// Joins `room`, or opens an arena, and plays in the background.
    pub(super) async fn join(
        server: SocketAddr,
        number: usize,
        room: Option<RoomCode>,
    ) -> anyhow::Result<Rc<Self>> {
        let mut socket = connect(server, room).await?;
        let hello = Hello { create: room.is_none().then(Setup::default), ..Hello::default() };
        let welcome = greet(&mut socket, number, hello).await?;
        let player = Rc::new(Self {
            key: format!("key {number}"),
            room: welcome.room,
            acknowledged: RefCell::default(),
            place: Cell::default(),
            should_leave: Cell::default(),
            ticks: Cell::default(),
            told_not_saved: Cell::default(),
            interruptions: RefCell::default(),
            end: RefCell::default(),
        });
        let playing = player.clone();
        tokio::task::spawn_local(async move {
            let end = playing.stay(server, socket, welcome.token).await;
            playing.end.replace(Some(end));
        });
        Ok(player)
    }

    /// It is an error if the stay went wrong.
    pub(super) fn has_left(&self) -> anyhow::Result<bool> {
        Ok(self.end.take().transpose()?.is_some())
    }

    async fn stay(&self, server: SocketAddr, mut socket: Socket, token: String) -> anyhow::Result<()> {
        let mut seen = Seen { board: None, last_tick: Instant::now(), interruption: None };
        let hello = ClientMessage::Hello(Hello { resume: Some(token), ..Hello::default() });
        loop {
            self.play(&mut socket, &mut seen).await?;
            if self.should_leave.get() {
                return Ok(());
            }
            let mut wait = FIRST_WAIT;
            socket = loop {
                sleep(wait).await;
                wait = LONGEST_WAIT.min(2 * wait);
                if let Ok(Ok(mut socket)) = timeout(WELCOME_TIMEOUT, connect(server, Some(self.room))).await
                    && send(&mut socket, &hello).await.is_ok()
                {
                    break socket;
                }
            };
        }
    }

    /// Plays until the connection ends.
    async fn play(&self, socket: &mut Socket, seen: &mut Seen) -> anyhow::Result<()> {
        let mut patience = WELCOME_TIMEOUT;
        while let Ok(Some(Ok(frame))) = timeout(patience, socket.next()).await {
            patience = SILENCE;
            let Message::Binary(bytes) = frame else { continue };
            if let Some(reply) = self.receive(Encoding::Binary.decode_server(&bytes)?, seen)? {
                // A failed write shows when the connection is read.
                let _ = send(socket, &reply).await;
            }
        }
        Ok(())
    }

    fn receive(&self, message: ServerMessage, seen: &mut Seen) -> anyhow::Result<Option<ClientMessage>> {
        match message {
            ServerMessage::Seats { seats, owner } if !self.should_leave.get() => {
                let place = (*seats.first().context("the seat is gone")?, owner);
                ensure!(
                    self.place.replace(Some(place)).is_none_or(|before| before == place),
                    "the seat has changed"
                );
            }
            ServerMessage::Snapshot(deal) => {
                let board = deal.board.board()?;
                if let Some(before) = &seen.board {
                    ensure!(board.tick() != before.tick() || board == *before, "the board has changed");
                    let interruption = seen.interruption.get_or_insert_default();
                    interruption.ticks_replayed += before.tick().since(board.tick());
                    interruption.ticks_missed += board.tick().since(before.tick());
                }
                seen.board = Some(board);
            }
            ServerMessage::Tick(diff) => {
                let board = seen.board.as_mut().context("a tick came before the board")?;
                diff.apply(board, |_, _| {})?;
                if let Some(interruption) = seen.interruption.take() {
                    self.interruptions
                        .borrow_mut()
                        .push(Interruption { pause: seen.last_tick.elapsed(), ..interruption });
                }
                self.ticks.update(|count| count + 1);
                seen.last_tick = Instant::now();
                return Ok(self.next_input(board));
            }
            ServerMessage::Saved { score, .. } => self.acknowledged.borrow_mut().push(score),
            ServerMessage::NotSaved => self.told_not_saved.update(|count| count + 1),
            ServerMessage::Goodbye(why) if !why.retry && why.reason != Reason::Done => {
                bail!("the seat is lost: {why}")
            }
            _ => {}
        }
        Ok(None)
    }

    /// Turns at random in every other step or so, which ends a life every few seconds.
    fn next_input(&self, board: &Board) -> Option<ClientMessage> {
        if self.should_leave.get() {
            return Some(ClientMessage::Leave);
        }
        let (seat, _) = self.place.get()?;
        let snake = board.snake(seat).filter(|_| rand::random())?;
        let direction = snake.heading.turned(if rand::random() { 1 } else { 3 });
        Some(ClientMessage::Turn {
            seat,
            sequence: 0,
            tick: board.tick().after(1),
            direction,
            seen: board.tick(),
        })
    }
}
