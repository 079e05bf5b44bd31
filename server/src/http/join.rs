//! Taking a connection that has said hello to its room, on this server or another.

use crate::cluster::relay::Relay;
use crate::net::connection::Connection;
use crate::net::secret::new_token;
use crate::register::command::{Command, JoinRequest, PendingJoin, Refusal, RoomSender};
use crate::rooms::find::{self, Destination, Seeker};
use crate::state::ServerState;
use crate::store::{KeyHash, ServerId};
use snake_protocol::wire::{BadRoomCode, Goodbye, Hello, Reason, RoomCode};
use snake_room::Joiner;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// A room can fill, end or move between being chosen and being entered.
const TRIES: usize = 8;
/// How long a player is kept waiting for a room whose server has stopped answering. That is enough for another to
/// take it over, and less than a client waits for its welcome.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// How long another server is tried for a player whom any would do. A new one is known within a heartbeat.
const LONGEST_DETOUR: Duration = Duration::from_millis(1500);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(400);

/// One player's search for the room that they asked for.
struct Search<'a> {
    hello: &'a Hello,
    code: Option<RoomCode>,
    seeker: Seeker,
    /// A code counts as one wrong guess, however often it is looked for.
    has_guessed_wrong: bool,
}

/// Hands the connection to a room, or gives it back with the reason.
pub(super) async fn join(
    mut connection: Box<Connection>,
    hello: Hello,
    room: Option<String>,
    state: &Arc<ServerState>,
) -> Result<(), Refusal> {
    if let Some(key) = KeyHash::given(hello.key.as_deref()) {
        state.visitors.note(key, connection.peer.address);
    }
    let seeker =
        Seeker { address: connection.peer.address, has_chosen_server: connection.peer.via.is_some() };
    let mut search = match Search::new(&hello, room.as_deref(), seeker, state) {
        Ok(search) => search,
        Err(why) => return Err(Refusal { connection, why }),
    };
    let began = Instant::now();
    let mut pause = FIRST_PAUSE;
    let mut tries_left = TRIES;
    loop {
        match search.find(state).await {
            Err(why) => return Err(Refusal { connection, why }),
            Ok(Destination::Here(room)) => {
                let Err(refusal) = enter(connection, &hello, &room).await else { return Ok(()) };
                tries_left -= 1;
                if tries_left == 0 || !search.may_try_again(refusal.why.reason, state) {
                    return Err(refusal);
                }
                connection = refusal.connection;
                continue;
            }
            Ok(Destination::Elsewhere(server)) => {
                if let Some(relay) = open_relay(server, search.code, &mut connection, state).await {
                    state.tasks.spawn(relay.run(connection, state.stopping.clone()));
                    return Ok(());
                }
                search.seeker.has_chosen_server |= began.elapsed() > LONGEST_DETOUR;
            }
            Ok(Destination::Unsettled) => {}
        }
        if began.elapsed() > LONGEST_WAIT || state.stopping.is_cancelled() {
            let why = Goodbye::new(Reason::Unavailable, "that room cannot be reached just now");
            return Err(Refusal { connection, why });
        }
        tokio::time::sleep(pause).await;
        pause = LONGEST_PAUSE.min(2 * pause);
    }
}

async fn enter(mut connection: Box<Connection>, hello: &Hello, room: &RoomSender) -> Result<(), Refusal> {
    connection.leave_thread();
    let (refuse, refused) = oneshot::channel();
    let joiner = match &hello.resume {
        Some(token) if connection.is_spare => Joiner::spare(connection.peer.id, token.clone()),
        _ => Joiner::new(connection.peer.id, hello.clone(), new_token()),
    };
    // If the room has ended, dropping the command sends the connection back.
    let _ = room.send(Command::Join(PendingJoin::new(JoinRequest { connection, joiner, refuse })));
    match refused.await {
        Ok(refusal) => Err(refusal),
        Err(_) => Ok(()),
    }
}

async fn open_relay(
    server: ServerId,
    room: Option<RoomCode>,
    connection: &mut Connection,
    state: &ServerState,
) -> Option<Relay> {
    let cluster = state.cluster.as_ref()?;
    match Relay::open(cluster.peers.get(server)?, cluster.id(), room, connection).await {
        Ok(relay) => {
            state.metrics.passed_on.inc();
            Some(relay)
        }
        Err(error) => {
            tracing::debug!(server = server.0, %error, "a player could not be passed on");
            None
        }
    }
}

impl<'a> Search<'a> {
    fn new(
        hello: &'a Hello,
        room: Option<&str>,
        seeker: Seeker,
        state: &ServerState,
    ) -> Result<Self, Goodbye> {
        // A token was only ever given to someone who knew the password.
        if hello.resume.is_none() {
            state.gate.check_password(hello.password.as_deref(), seeker.address)?;
        }
        let code = room
            .map(str::parse::<RoomCode>)
            .transpose()
            .map_err(|error: BadRoomCode| Goodbye::new(Reason::NoSuchRoom, error.to_string()))?;
        if hello.resume.is_none() && code.is_some() {
            state.gate.may_guess(seeker.address)?;
        }
        if hello.resume.is_some() && state.cluster.is_some() {
            // It needs no password, and may cost a query that others would wait behind.
            state.gate.returns.spend(seeker.address)?;
        }
        Ok(Self { hello, code, seeker, has_guessed_wrong: false })
    }

    async fn find(&mut self, state: &Arc<ServerState>) -> Result<Destination, Goodbye> {
        match (self.code, &self.hello.create) {
            // The reply is the same whether or not the room exists, so a false token learns nothing of codes.
            (Some(code), _) if self.hello.resume.is_some() => {
                find::by_code(code, self.seeker, state).await.ok_or_else(snake_room::expired)
            }
            (None, _) if self.hello.resume.is_some() => Err(snake_room::expired()),
            (Some(code), _) => self.find_by_code(code, state).await,
            (None, Some(setup)) => find::create(None, setup.clone(), self.seeker, state).await,
            (None, None) => find::quick_play(self.hello.names.len(), self.seeker, state).await,
        }
    }

    async fn find_by_code(
        &mut self,
        code: RoomCode,
        state: &Arc<ServerState>,
    ) -> Result<Destination, Goodbye> {
        let place = find::by_code(code, self.seeker, state).await;
        if matches!(place, None | Some(Destination::Unsettled)) && !self.has_guessed_wrong {
            self.has_guessed_wrong = true;
            state.gate.guessed_wrong(self.seeker.address);
        }
        if let Some(place) = place {
            return Ok(place);
        }
        let may_revive = state.config.role().restarts && state.register.expects_returns(Instant::now());
        match &self.hello.create {
            Some(setup) if may_revive && !setup.solo => {
                find::create(Some(code), setup.clone(), self.seeker, state).await
            }
            _ => Err(Goodbye::new(Reason::NoSuchRoom, format!("there is no room {code}"))),
        }
    }

    /// Whether to search again after a room has turned the player away.
    fn may_try_again(&self, reason: Reason, state: &ServerState) -> bool {
        let is_quick_play = self.code.is_none() && self.hello.create.is_none();
        match reason {
            Reason::RoomFull => is_quick_play,
            // Where there are several servers, a room that has left this one may go on at another.
            Reason::NoSuchRoom => is_quick_play || state.cluster.is_some(),
            _ => false,
        }
    }
}
