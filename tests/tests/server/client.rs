//! Test clients: a plain one that follows the board, and an honest bystander who must miss no tick.

use snake_client::net::{Connection, Invite, dial};
use snake_client::session::{Event, LinkState};
use snake_protocol::rules::{Board, Direction, SeatId};
use snake_protocol::wire::*;
use snake_server::{Config, Server};
use snake_tests::on_loopback;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message, WebSocket, client};

/// Only a failing test waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);
/// A game in which a lone snake scores at once and then hits the wall.
pub(crate) const SHORT_GAME: &str = "width = 5\nheight = 3\nedges = 'walls'\nseats = 1\nstart_length = 1\nfood = 14\nclock = 'moves'\nstep_ms = 0\n";

/// A server in this process, and its data.
pub(crate) struct Site {
    pub(crate) server: Server,
    folder: TempDir,
}

impl Site {
    pub(crate) fn new(config: Config) -> Self {
        Self::with_mode("", config)
    }

    /// The given rules are offered as the mode `test`.
    pub(crate) fn with_mode(rules: &str, mut config: Config) -> Self {
        let folder = folder_with_mode(rules);
        config.listen = ([127, 0, 0, 1], 0).into();
        config.data = folder.path().join("data");
        Self { server: Server::start(config).unwrap(), folder }
    }

    /// Stops the server, and starts one with the default settings on its port and its data.
    pub(crate) fn restart(self) -> Self {
        self.restart_after(|_| {})
    }

    pub(crate) fn restart_without_data(self) -> Self {
        self.restart_after(|data| std::fs::remove_dir_all(data).unwrap())
    }

    /// The same, and in between something happens to the data folder.
    pub(crate) fn restart_after(self, meanwhile: impl FnOnce(&std::path::Path)) -> Self {
        let Self { server, folder } = self;
        let mut config = on_loopback(&folder.path().join("data"));
        config.listen = server.address();
        drop(server);
        meanwhile(&config.data);
        Self { server: wait_for("the port", || Server::start(config.clone()).ok()), folder }
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.server.address()
    }
}

pub(crate) fn folder_with_mode(rules: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("data/modes")).unwrap();
    std::fs::write(folder.path().join("data/modes/test.toml"), rules).unwrap();
    folder
}

pub(crate) fn hello(name: &str) -> Hello {
    Hello { names: vec![name.into()], ..Hello::default() }
}

pub(crate) fn creating(mode: &str, solo: bool, hello: Hello) -> Hello {
    Hello { create: Some(Setup { mode: mode.into(), solo, ..Setup::default() }), ..hello }
}

pub(crate) fn wait_for<T>(what: &str, mut condition: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = condition() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

pub(crate) fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

/// The status and body of a GET.
pub(crate) fn get(address: SocketAddr, path: &str) -> (u16, Vec<u8>) {
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let mut response = agent.get(format!("http://{address}{path}")).call().unwrap();
    (response.status().as_u16(), response.body_mut().read_to_vec().unwrap())
}

pub(crate) struct Client {
    pub(crate) socket: WebSocket<TcpStream>,
    pub(crate) board: Option<Board>,
    pub(crate) seats: Vec<SeatId>,
    pub(crate) roster: Roster,
    pub(crate) welcome: Option<Welcome>,
}

impl Client {
    pub(crate) fn open(
        address: SocketAddr,
        room: Option<RoomCode>,
        forwarded_for: Option<&str>,
    ) -> Option<Self> {
        let mut request =
            ClientRequestBuilder::new(Invite::from(address).to_room(room).socket_url().parse().unwrap());
        if let Some(claim) = forwarded_for {
            request = request.with_header("x-forwarded-for", claim);
        }
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).ok()?;
        let socket = client(request.with_sub_protocol("snake.v1"), stream).ok()?.0;
        Some(Self { socket, board: None, seats: Vec::new(), roster: Roster::default(), welcome: None })
    }

    pub(crate) fn try_join(
        address: SocketAddr,
        room: Option<RoomCode>,
        hello: Hello,
    ) -> Result<Self, Reason> {
        Self::open(address, room, None).ok_or(Reason::ServerFull)?.greet(hello)
    }

    pub(crate) fn join(address: SocketAddr, room: Option<RoomCode>, hello: Hello) -> Self {
        Self::try_join(address, room, hello).unwrap_or_else(|reason| panic!("refused: {reason:?}"))
    }

    pub(crate) fn greet(mut self, hello: Hello) -> Result<Self, Reason> {
        self.send(ClientMessage::Hello(hello));
        self.until(|message| match message {
            ServerMessage::Status(_) => Some(Ok(())),
            ServerMessage::Goodbye(why) => Some(Err(why.reason)),
            _ => None,
        })?;
        Ok(self)
    }

    pub(crate) fn ask(address: SocketAddr, key: Option<&str>, question: Question) -> ServerMessage {
        let mut client = Self::open(address, None, None).unwrap();
        client.send(ClientMessage::Ask(Ask { question, key: key.map(Into::into), password: None }));
        client.next().unwrap()
    }

    pub(crate) fn room(&self) -> Option<RoomCode> {
        self.welcome.as_ref().map(|welcome| welcome.room)
    }

    /// A failed write shows when the connection is read.
    pub(crate) fn send(&mut self, message: ClientMessage) {
        let _ = self.socket.send(Message::binary(Encoding::Binary.encode(&message)));
    }

    pub(crate) fn turn(&mut self, direction: Direction) {
        let seen = self.board.as_ref().unwrap().tick();
        self.send(ClientMessage::Turn {
            seat: self.seats[0],
            sequence: 0,
            tick: seen.after(1),
            direction,
            seen,
        });
    }

    pub(crate) fn until<T>(&mut self, condition: impl FnMut(ServerMessage) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        self.take_while(|_| Instant::now() < deadline).find_map(condition).expect("the awaited message")
    }

    pub(crate) fn ticks(&mut self, count: usize) {
        for _ in 0..count {
            self.skip_to(|message| matches!(message, ServerMessage::Tick(_)));
        }
    }

    /// Reads up to and including the first message that is `wanted`.
    pub(crate) fn skip_to(&mut self, wanted: impl Fn(ServerMessage) -> bool) {
        self.until(|message| wanted(message).then_some(()));
    }

    pub(crate) fn goodbye(&mut self) -> Reason {
        self.until(|message| if let ServerMessage::Goodbye(why) = message { Some(why.reason) } else { None })
    }

    /// Plays a game that waits for moves by going right until it ends. `Some(true)` if it is then reported
    /// saved, and `None` if the server went away first.
    pub(crate) fn play_out(&mut self) -> Option<bool> {
        self.send(ClientMessage::Ready(true));
        self.go_right_to_the_end(false)
    }

    /// The same for a game that has been started, and perhaps is `playing` already.
    pub(crate) fn go_right_to_the_end(&mut self, mut playing: bool) -> Option<bool> {
        if playing {
            self.turn(Direction::Right);
        }
        loop {
            match self.next()? {
                ServerMessage::Status(status) => playing = status.phase == Phase::Playing,
                ServerMessage::Tick(_) => {}
                ServerMessage::Saved { .. } => return Some(true),
                ServerMessage::NotSaved => return Some(false),
                _ => continue,
            }
            if playing {
                self.turn(Direction::Right);
            }
        }
    }
}

/// Every tick is applied, so a gap or a wrong check sum fails whichever test meets it.
impl Iterator for Client {
    type Item = ServerMessage;

    fn next(&mut self) -> Option<ServerMessage> {
        // Pings keep the socket's own time limit from ever being reached.
        let deadline = Instant::now() + PATIENCE;
        let message = loop {
            assert!(Instant::now() < deadline, "the server has nothing more to say");
            if let Message::Binary(bytes) = self.socket.read().ok()? {
                break Encoding::Binary.decode_server(&bytes).unwrap();
            }
        };
        match &message {
            ServerMessage::Tick(diff) => diff.apply(self.board.as_mut().unwrap(), |_, _| {}).unwrap(),
            ServerMessage::Snapshot(deal) => self.board = Some(deal.board.board().unwrap()),
            ServerMessage::Seats { seats, .. } => self.seats.clone_from(seats),
            ServerMessage::Roster(roster) => self.roster.clone_from(roster),
            ServerMessage::Welcome(welcome) => self.welcome = Some(welcome.clone()),
            _ => {}
        }
        Some(message)
    }
}

/// Plays in a private arena for as long as it is kept. Dropping it checks that it received every tick.
pub(crate) struct Bystander {
    pub(crate) room: Option<RoomCode>,
    done: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Bystander {
    pub(crate) fn new(address: SocketAddr) -> Self {
        Self::from(Client::join(address, None, creating("arena", false, hello("Honest"))))
    }
}

impl From<Client> for Bystander {
    fn from(mut client: Client) -> Self {
        let room = client.room();
        let done = Arc::new(AtomicBool::new(false));
        let stop = done.clone();
        let thread = thread::spawn(move || {
            while !stop.load(Ordering::Relaxed) {
                client.ticks(1);
            }
            client.ticks(2);
        });
        Self { room, done, thread: Some(thread) }
    }
}

impl Drop for Bystander {
    fn drop(&mut self) {
        self.done.store(true, Ordering::Relaxed);
        if !thread::panicking() {
            self.thread.take().unwrap().join().expect("the honest player missed no tick");
        }
    }
}

/// The desktop client's own session and socket, without a window.
pub(crate) struct Desktop {
    pub(crate) connection: Connection,
    pub(crate) events: Vec<Event>,
    began: Instant,
}

impl Desktop {
    pub(crate) fn new(invite: impl Into<Invite>, hello: Hello) -> Self {
        Self {
            connection: Connection::new(dial, &invite.into(), hello),
            events: Vec::new(),
            began: Instant::now(),
        }
    }

    pub(crate) fn now_us(&self) -> u64 {
        self.began.elapsed().as_micros() as u64
    }

    /// Runs frames until the condition holds.
    pub(crate) fn until<T>(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> Option<T>) -> T {
        wait_for(what, || {
            self.connection.update(self.now_us());
            while let Some(event) = self.connection.session.poll_event() {
                self.events.push(event);
            }
            condition(self)
        })
    }

    pub(crate) fn until_event(&mut self, event: &Event) {
        self.until("an event", |desktop| desktop.events.contains(event).then_some(()));
    }

    pub(crate) fn until_joined_or_ended(&mut self) -> LinkState {
        self.until("the join", |desktop| {
            Some(desktop.connection.session.state().clone()).filter(|state| *state != LinkState::Joining)
        })
    }
}
