//! Light players on real sockets, for `load` and `soak`.

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use rand::RngExt;
use snake_protocol::rules::{Board, SeatId, Tick};
use snake_protocol::wire::{ClientMessage, Encoding, Hello, RoomCode, ServerMessage};
use std::cell::RefCell;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

const TICK: Duration = Duration::from_millis(100);

pub(crate) type Socket = WebSocketStream<TcpStream>;

/// What all players together have seen.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) payload_bytes: u64,
    pub(crate) inputs: u64,
    /// For each update, how far its distance from the last was from one tick.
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

/// Greets, with a key so that scores and replays are recorded, and returns the room and the resume token.
pub(crate) async fn greet(
    socket: &mut Socket,
    number: usize,
    hello: Hello,
) -> anyhow::Result<(RoomCode, String)> {
    let hello =
        Hello { names: vec![format!("Player {number}")], key: Some(format!("key {number}")), ..hello };
    send(socket, &ClientMessage::Hello(hello)).await?;
    match Encoding::Binary.decode_server(&socket.next().await.context("no welcome")??.into_data())? {
        ServerMessage::Welcome(welcome) => Ok((welcome.room, welcome.token)),
        other => bail!("refused: {other:?}"),
    }
}

/// Follows the board and turns left or right every 250 to 750 ms, for as long as the connection lasts.
/// Like the real client it acknowledges with each turn, and would probe only after a second without one.
pub(crate) async fn play(socket: &mut Socket, tally: &RefCell<Tally>) -> anyhow::Error {
    let (mut board, mut seat, mut updated) = (None::<Board>, SeatId(0), None::<Instant>);
    let pause = || Instant::now() + Duration::from_millis(rand::rng().random_range(250..750));
    let (mut turn, mut sequence) = (std::pin::pin!(sleep_until(pause())), 0_u8);
    let mut step = async || {
        tokio::select! {
            () = turn.as_mut() => {
                turn.as_mut().reset(pause());
                sequence = sequence.wrapping_add(1);
                let seen = board.as_ref().map_or(Tick(0), Board::tick);
                let heading = board.as_ref().and_then(|board| board.snake(seat)).map(|snake| snake.heading);
                let turn = heading.map(|heading| {
                    let direction = heading.turned(if rand::random() { 1 } else { 3 });
                    ClientMessage::Turn { seat, sequence, tick: seen.after(1), direction, seen }
                });
                tally.borrow_mut().inputs += 1;
                return send(socket, &turn.unwrap_or(ClientMessage::Probe { sequence, seen })).await;
            }
            message = socket.next() => {
                let message = message.context("the connection closed")??;
                tally.borrow_mut().payload_bytes += message.len() as u64;
                let Message::Binary(bytes) = message else { return Ok(()) };
                match Encoding::Binary.decode_server(&bytes)? {
                    ServerMessage::Tick(diff) => {
                        diff.apply(board.as_mut().context("a tick came before the board")?, |_, _| {})?;
                        let gap = updated.replace(Instant::now()).map(|last| last.elapsed().abs_diff(TICK));
                        tally.borrow_mut().deviations_ms.extend(gap.map(|gap| gap.as_secs_f32() * 1e3));
                    }
                    ServerMessage::Snapshot(deal) => board = Some(deal.board.board()?),
                    ServerMessage::Seats { seats, .. } => seat = seats.first().copied().unwrap_or(seat),
                    ServerMessage::Goodbye(why) => bail!("the server said: {why}"),
                    _ => {}
                }
                Ok(())
            }
        }
    };
    loop {
        if let Err(error) = step().await {
            return error;
        }
    }
}

/// Runs players, which share their tally, on one thread.
pub(crate) fn on_one_thread<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    tokio::task::LocalSet::new()
        .block_on(&tokio::runtime::Builder::new_current_thread().enable_all().build()?, work)
}

/// Flags that lift the limits by address, since every player here has the same one.
pub(crate) const ONE_ADDRESS: [&str; 6] = [
    "--max-connections-per-address",
    "10000",
    "--max-rooms-per-address",
    "10000",
    "--max-new-rooms-per-minute",
    "100000",
];
