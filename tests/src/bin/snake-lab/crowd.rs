//! Light players on real sockets, for `load` and `soak`.

use anyhow::{Context, anyhow, bail};
use futures_util::{FutureExt, SinkExt, StreamExt};
use rand::RngExt;
use snake_protocol::rules::{Board, SeatId, Tick};
use snake_protocol::wire::{ClientMessage, Encoding, Hello, RoomCode, ServerMessage, Welcome};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const TICK: Duration = Duration::from_millis(100);

pub(crate) type Socket = WebSocketStream<TcpStream>;
pub(crate) type SharedBoard = Rc<RefCell<Option<Board>>>;

/// What all players together have seen.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) payload_bytes: u64,
    pub(crate) inputs: u64,
    pub(crate) updates: u64,
    /// For each update that was read as it came, how far its distance from the last was from one tick.
    pub(crate) deviations_ms: Vec<f32>,
}

pub(crate) async fn connect(server: SocketAddr, room: Option<RoomCode>) -> anyhow::Result<Socket> {
    let stream = TcpStream::connect(server).await?;
    stream.set_nodelay(true)?;
    let url = format!("ws://{server}/ws{}", room.map(|room| format!("?room={room}")).unwrap_or_default());
    let request = ClientRequestBuilder::new(url.parse()?).with_sub_protocol(Encoding::Binary.subprotocol());
    Ok(client_async_with_config(request, stream, Some(WebSocketConfig::default().read_buffer_size(512)))
        .await?
        .0)
}

pub(crate) async fn send(socket: &mut Socket, message: &ClientMessage) -> anyhow::Result<()> {
    Ok(socket.send(Message::binary(Encoding::Binary.encode(message))).await?)
}

/// Greets, with a key so that scores and replays are recorded.
pub(crate) async fn greet(socket: &mut Socket, number: usize, hello: Hello) -> anyhow::Result<Welcome> {
    let hello =
        Hello { names: vec![format!("Player {number}")], key: Some(format!("key {number}")), ..hello };
    send(socket, &ClientMessage::Hello(hello)).await?;
    match Encoding::Binary.decode_server(&socket.next().await.context("no welcome")??.into_data())? {
        ServerMessage::Welcome(welcome) => Ok(welcome),
        ServerMessage::Goodbye(why) => Err(why.into()),
        other => bail!("no welcome, but {other:?}"),
    }
}

/// Follows the board and turns left or right every 250 to 750 ms, for as long as the connection lasts.
/// Like the real client it acknowledges with each turn, and would probe only after a second without one.
pub(crate) async fn play(socket: &mut Socket, tally: &RefCell<Tally>) -> anyhow::Error {
    play_on(socket, Rc::default(), tally).await
}

/// The same, keeping a board up to date that others may look at.
pub(crate) async fn play_on(
    socket: &mut Socket,
    board: SharedBoard,
    tally: &RefCell<Tally>,
) -> anyhow::Error {
    let mut next_turn = std::pin::pin!(sleep_until(pause()));
    let mut player = Player::new(board);
    loop {
        let outcome = tokio::select! {
            () = next_turn.as_mut() => {
                next_turn.as_mut().reset(pause());
                tally.borrow_mut().inputs += 1;
                send(socket, &player.next_input()).await
            }
            message = socket.next() => match message {
                Some(Ok(message)) => player.receive(message, Attention::Follows, &mut tally.borrow_mut()),
                Some(Err(error)) => Err(error.into()),
                None => Err(anyhow!("the connection closed")),
            },
        };
        if let Err(error) = outcome {
            return error;
        }
    }
}

/// Turns as often, by a board that another player keeps. It reads its own updates only then, and just counts them.
/// The server has the same work with it, but it costs the machine a fraction.
pub(crate) async fn skim(socket: &mut Socket, board: SharedBoard, tally: &RefCell<Tally>) -> anyhow::Error {
    let mut player = Player::new(board);
    loop {
        sleep_until(pause()).await;
        if let Err(error) = skim_once(socket, &mut player, tally).await {
            return error;
        }
    }
}

async fn skim_once(socket: &mut Socket, player: &mut Player, tally: &RefCell<Tally>) -> anyhow::Result<()> {
    while let Some(message) = socket.next().now_or_never() {
        player.receive(
            message.context("the connection closed")??,
            Attention::Counts,
            &mut tally.borrow_mut(),
        )?;
    }
    tally.borrow_mut().inputs += 1;
    send(socket, &player.next_input()).await
}

/// When a player turns next.
fn pause() -> Instant {
    Instant::now() + Duration::from_millis(rand::rng().random_range(250..750))
}

/// What a player does with an update.
#[derive(Clone, Copy, PartialEq)]
enum Attention {
    Follows,
    Counts,
}

/// What one player knows of their game.
struct Player {
    board: SharedBoard,
    seat: SeatId,
    last_update: Option<Instant>,
    sequence: u8,
}

impl Player {
    fn new(board: SharedBoard) -> Self {
        Self { board, seat: SeatId(0), last_update: None, sequence: 0 }
    }

    /// A turn to the left or right, or a probe if the player has no snake.
    fn next_input(&mut self) -> ClientMessage {
        self.sequence = self.sequence.wrapping_add(1);
        let Self { seat, sequence, .. } = *self;
        let board = self.board.borrow();
        let seen = board.as_ref().map_or(Tick(0), Board::tick);
        match board.as_ref().and_then(|board| board.snake(seat)) {
            Some(snake) => {
                let direction = snake.heading.turned(if rand::random() { 1 } else { 3 });
                ClientMessage::Turn { seat, sequence, tick: seen.after(1), direction, seen }
            }
            None => ClientMessage::Probe { sequence, seen },
        }
    }

    fn receive(&mut self, message: Message, attention: Attention, tally: &mut Tally) -> anyhow::Result<()> {
        tally.payload_bytes += message.len() as u64;
        let Message::Binary(bytes) = message else { return Ok(()) };
        match Encoding::Binary.decode_server(&bytes)? {
            ServerMessage::Tick(_) if attention == Attention::Counts => tally.updates += 1,
            ServerMessage::Tick(diff) => {
                tally.updates += 1;
                let mut board = self.board.borrow_mut();
                diff.apply(board.as_mut().context("a tick came before the board")?, |_, _| {})?;
                if let Some(last) = self.last_update.replace(Instant::now()) {
                    tally.deviations_ms.push(last.elapsed().abs_diff(TICK).as_secs_f32() * 1e3);
                }
            }
            ServerMessage::Snapshot(deal) if attention == Attention::Follows => {
                self.board.replace(Some(deal.board.board()?));
            }
            ServerMessage::Seats { seats, .. } => self.seat = seats.first().copied().unwrap_or(self.seat),
            ServerMessage::Goodbye(why) => bail!("the server said: {why}"),
            _ => {}
        }
        Ok(())
    }
}

/// Runs players, which share their tally, on one thread.
pub(crate) fn on_one_thread<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    tokio::task::LocalSet::new()
        .block_on(&tokio::runtime::Builder::new_current_thread().enable_all().build()?, work)
}

/// Flags that lift the limits, those by address too, since every player here has the same one.
pub(crate) const ONE_ADDRESS: [&str; 10] = [
    "--max-connections",
    "30000",
    "--max-connections-per-address",
    "30000",
    "--max-rooms",
    "10000",
    "--max-rooms-per-address",
    "10000",
    "--max-new-rooms-per-minute",
    "100000",
];
