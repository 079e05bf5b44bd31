//! `snake bridge`: seats a bot that speaks Battlesnake's HTTP API in a room. `docs/battlesnake.md` is the manual.

mod bot;
mod game;
mod request;

use anyhow::{Context, bail};
use bot::{Bot, BotUrl};
use game::Game;
use snake_protocol::rules::Format;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Phase, Setup, Skill};
use snake_session::net::{Connection, Invite, dial};
use snake_session::{Event, LinkState};
use std::io::Write;
use std::time::{Duration, Instant};

/// How long the loop sleeps during a game, when it comes out of the bot's time, and between games.
const BUSY_POLL: Duration = Duration::from_millis(1);
const IDLE_POLL: Duration = Duration::from_millis(20);
/// How long watchers get to read a result, and how long to wait before saying "ready" again.
const BREATHER: Duration = Duration::from_secs(2);

/// Seats a Battlesnake bot in a room, with no window.
#[derive(Clone, clap::Args)]
#[command(after_help = "Examples:
  snake bridge http://localhost:8000 --connect 'http://example.org:7625/?room=KXMPT'
  snake bridge http://localhost:8000 --connect localhost --bots 3 --games 10")]
pub(crate) struct Args {
    /// The bot's address
    url: BotUrl,
    /// An invite to join, or a server on which to create a room
    #[arg(long, value_name = "INVITE")]
    connect: Invite,
    /// The mode of a created room [default: battlesnake-standard]
    #[arg(long)]
    mode: Option<String>,
    /// How many of the server's bots play in a created room
    #[arg(long, value_name = "COUNT")]
    bots: Option<u8>,
    /// The name to play under [default: the bot's author]
    #[arg(long)]
    name: Option<String>,
    /// Leave after this many games
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// A long secret of your choice, under which the bot's scores are kept
    #[arg(long, env = "SNAKE_KEY", hide_env_values = true)]
    key: Option<String>,
    /// The server's password
    #[arg(long, env = "SNAKE_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

impl Args {
    fn setup(&self) -> anyhow::Result<Option<Setup>> {
        if self.connect.room.is_some() && (self.mode.is_some() || self.bots.is_some()) {
            bail!("--mode and --bots are for a new room, but the invite names an existing one");
        }
        Ok(self.connect.room.is_none().then(|| Setup {
            mode: self.mode.clone().unwrap_or_else(|| "battlesnake-standard".into()),
            bots: self.bots.unwrap_or(0),
            skill: Skill::Hard,
            ..Setup::default()
        }))
    }
}

/// Plays until the games are done or the room is lost, and reports on standard output.
pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let create = args.setup()?;
    let bot = Bot::greet(args.url.clone()).with_context(|| format!("no Battlesnake bot at {}", args.url))?;
    let name = args.name.or_else(|| bot.author()).unwrap_or_else(|| "Battlesnake".into());
    let hello = Hello {
        names: vec![name],
        program: true,
        key: args.key,
        password: args.password,
        create,
        resume: None,
    };
    let mut bridge = Bridge {
        connection: Connection::new(dial, &args.connect, hello),
        bot,
        log: &mut std::io::stdout(),
        began: Instant::now(),
        ready_at: Instant::now(),
        joined: false,
        game: None,
        games_played: 0,
    };
    while Some(bridge.games_played) != args.games {
        bridge.update()?;
        bridge.play()?;
        std::thread::sleep(if bridge.game.is_some() { BUSY_POLL } else { IDLE_POLL });
    }
    Ok(())
}

struct Bridge<'a> {
    connection: Connection,
    bot: Bot,
    log: &'a mut dyn Write,
    began: Instant,
    ready_at: Instant,
    joined: bool,
    game: Option<Game>,
    games_played: u32,
}

impl Bridge<'_> {
    /// Takes in what the server has sent, and reports how the link is doing.
    fn update(&mut self) -> anyhow::Result<()> {
        self.connection.update_at(Moment::START + self.began.elapsed());
        while let Some(event) = self.connection.session.poll_event() {
            match event {
                Event::Denied(why) => {
                    writeln!(self.log, "the server refused: {}", why.detail.escape_debug())?
                }
                event => {
                    if let Some(game) = &mut self.game {
                        game.note(&event);
                    }
                }
            }
        }
        let state = self.connection.session.state();
        let invite = self.connection.invite();
        let was_joined = std::mem::replace(&mut self.joined, state == &LinkState::Joined);
        match state {
            LinkState::Joined if !was_joined => writeln!(self.log, "joined {invite}")?,
            LinkState::Reconnecting if was_joined => writeln!(self.log, "connection lost; reconnecting")?,
            LinkState::Ended(failure) => bail!("{}: {failure}", invite.server()),
            _ => {}
        }
        Ok(())
    }

    /// Does whichever is due: getting ready, or the bot's `/start`, `/move` or `/end`.
    fn play(&mut self) -> anyhow::Result<()> {
        let session = &self.connection.session;
        let (Some((board, rules)), &[seat], true) = (session.confirmed(), session.seats(), self.joined)
        else {
            return Ok(());
        };
        let status = session.status();
        let roster = session.roster();
        let running = status.phase.is_running();
        let alive = board.snake(seat).is_some();

        let Some(game) = &mut self.game else {
            // Playing on alone would keep the next rival waiting.
            let waits_for_us = status.phase.is_gathering()
                && roster.players.len() > 1
                && roster.player(seat).is_some_and(|player| !player.ready);
            if running && alive {
                self.game = Game::start(session, seat, &self.bot, self.log)?;
            } else if waits_for_us && Instant::now() >= self.ready_at {
                self.ready_at = Instant::now() + BREATHER;
                self.connection.request(ClientMessage::Ready(true));
            }
            return Ok(());
        };

        let is_over = !running && status.phase != Phase::Paused;
        // Where snakes respawn there is no end, so each life is a game.
        if is_over || game.was_replaced(board) || (game.is_lost() && rules.format == Format::Respawn) {
            game.end(session, &self.bot, self.log)?;
            self.ready_at = Instant::now() + if roster.watchers > 0 { BREATHER } else { Duration::ZERO };
            self.game = None;
            self.games_played += 1;
        } else if running && let Some(direction) = game.next_move(session, &self.bot, self.log)? {
            let seen = board.tick();
            let tick = board.tick().after(1);
            self.update()?;
            // A move for a board that has gone would be carried out on the next one.
            if self.connection.session.confirmed().is_some_and(|(board, _)| board.tick() == seen) {
                self.connection.request(ClientMessage::Turn { seat, sequence: 0, tick, direction, seen });
            }
        }
        Ok(())
    }
}
