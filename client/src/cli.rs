//! The command line. Whatever is wrong with it is said before a window opens.

use crate::app::Launch;
use crate::link::{Link, server_of};
use crate::platform::Platform;
use crate::platform::desktop::{Desktop, Options, data_folder, has_page, page_folder, read_at_most};
use crate::screens::{Opening, usual_bots};
use crate::{bridge, window};
use anyhow::{Context, Result, bail};
use clap::{ArgGroup, Parser, Subcommand, value_parser};
use snake_protocol::wire::{Encoding, MAX_LOCAL_PLAYERS, MAX_SERVER_MESSAGE, Setup, Skill};
use snake_server::catalog::Catalog;
use snake_session::Playback;
use snake_session::net::Invite;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  snake                                        open the menu
  snake --solo classic                         play alone
  snake --solo survival --players 2 --bots 2   share the keyboard, against bots
  snake --solo classic --map maze.txt          play a map of your own
  snake --host survival                        invite friends on this network
  snake --connect example.org --name Ana       join a server's public arena
  snake --connect 'http://example.org:7625/?room=KXMPT'
  snake --replay game.snakereplay              watch a saved game";

fn after_help() -> String {
    let modes = Catalog::default().mode_names();
    let lines: Vec<_> = modes.chunks(5).map(|names| names.join(", ")).collect();
    format!("{EXAMPLES}\n\nModes:\n  {}", lines.join(",\n  "))
}

/// Snake, solo or with friends.
#[derive(Parser)]
#[command(name = "snake", version = format!("{} (protocol {})", env!("CARGO_PKG_VERSION"), Encoding::Binary.subprotocol()))]
#[command(after_help = after_help(), args_conflicts_with_subcommands = true)]
#[command(group(ArgGroup::new("opening").args(["solo", "host", "connect", "replay"])))]
#[command(group(ArgGroup::new("game").multiple(true).args(["map", "rules", "speed", "bots", "skill", "autopilot"]).conflicts_with_all(["connect", "replay"])))]
struct Args {
    /// Play on this computer alone [default: classic]
    #[arg(long, value_name = "MODE")]
    solo: Option<Option<String>>,
    /// Open a room to the local network [default: survival]
    #[arg(long, value_name = "MODE")]
    host: Option<Option<String>>,
    /// Join a server, or the room of an invite
    #[arg(long, value_name = "ADDRESS")]
    connect: Option<Invite>,
    /// Play a replay file, or a link to a replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,

    /// Your name. Repeat it for each person at this computer
    #[arg(long)]
    name: Vec<String>,
    /// How many people share this computer
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_LOCAL_PLAYERS as i64))]
    players: Option<u8>,
    /// Watch instead of playing
    #[arg(long, requires = "connect")]
    watch: bool,
    /// With --connect, that server's password. Otherwise, the one for rooms that you host
    #[arg(long, env = "SNAKE_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Neither announce hosted games to the local network nor look for any there
    #[arg(long, env = "SNAKE_NO_DISCOVERY", value_parser = clap::builder::FalseyValueParser::new())]
    no_discovery: bool,

    /// A map file, or the name of a built-in map
    #[arg(long, value_name = "FILE", help_heading = "A new game")]
    map: Option<PathBuf>,
    /// A rules file, which takes the place of the mode
    #[arg(long, value_name = "FILE", help_heading = "A new game")]
    rules: Option<PathBuf>,
    /// Percent of the mode's speed, from 50 to 200
    #[arg(long, value_name = "PERCENT", help_heading = "A new game")]
    speed: Option<u16>,
    /// How many bots play [default: a few, solo in a mode that needs rivals]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..64), help_heading = "A new game")]
    bots: Option<u8>,
    /// How well they play: easy, normal or hard
    #[arg(long, value_parser = skill, help_heading = "A new game")]
    skill: Option<Skill>,
    /// Let the game play itself
    #[arg(long, conflicts_with = "host", help_heading = "A new game")]
    autopilot: bool,
    /// Where to host [default: 0.0.0.0:7625, or any free port]
    #[arg(long, value_name = "ADDR", value_parser = snake_server::parse_listen_address, help_heading = "A new game")]
    listen: Option<SocketAddr>,
    /// The browser client to serve to guests [default: the one that came with this program]
    #[arg(long, value_name = "DIR", value_parser = page, help_heading = "A new game")]
    web: Option<PathBuf>,

    /// The window's size, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = "Window")]
    size: Option<(u16, u16)>,
    /// The most frames a second
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = value_parser!(u32).range(5..=250), help_heading = "Window")]
    max_fps: u32,
    /// Print a line for each change of screen or phase
    #[arg(long, help_heading = "Window")]
    trace: bool,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Seat a Battlesnake bot in a room, with no window
    Bridge(bridge::Args),
}

fn skill(text: &str) -> Result<Skill, &'static str> {
    let known = Skill::KNOWN.iter().find(|skill| skill.name().eq_ignore_ascii_case(text.trim()));
    known.copied().ok_or("expected easy, normal or hard")
}

fn page(text: &str) -> Result<PathBuf, &'static str> {
    let folder = PathBuf::from(text);
    if has_page(&folder) { Ok(folder) } else { Err("expected a folder that client/web/build has filled") }
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (200..=8192).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("expected a width and a height from 200 to 8192, such as 1280x720")
}

/// Runs `snake` with this process's arguments.
pub fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("snake: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<()> {
    if let Some(Command::Bridge(args)) = args.command {
        return bridge::run(args);
    }

    if args.name.len() > MAX_LOCAL_PLAYERS {
        bail!(
            "at most {MAX_LOCAL_PLAYERS} people can share a computer, but there are {} names",
            args.name.len()
        );
    }
    let mut catalog = Catalog::default();
    let left_out: Vec<_> = catalog.load_folder(data_folder()?).iter().map(ToString::to_string).collect();
    for fault in &left_out {
        eprintln!("snake: left out {fault}");
    }
    let password = args.password.clone().filter(|_| args.connect.is_none());
    let launch = Launch {
        opening: opening(&args, &mut catalog)?,
        names: args.name,
        players: args.players.unwrap_or(1).into(),
        password: args.password,
        left_out,
        size: args.size,
    };
    let mut desktop = Desktop::new(Options {
        catalog,
        listen: args.listen,
        password,
        page: args.web.or_else(page_folder),
        discovers: !args.no_discovery,
        max_fps: args.max_fps,
        trace: args.trace,
    })?;
    if args.host.is_some() {
        desktop.host()?;
    }
    window::try_run(Box::new(desktop), launch)
}

fn opening(args: &Args, catalog: &mut Catalog) -> Result<Opening> {
    if let Some(invite) = args.connect.clone() {
        return Ok(if args.watch { Opening::Watch(invite) } else { Opening::Join(invite) });
    }
    if let Some(file) = &args.replay {
        let text = file.to_string_lossy();
        if let Some(link) = Link::parse(&text).filter(|_| !file.exists()) {
            return Ok(Opening::Shared(link.map_err(anyhow::Error::msg)?, server_of(&text).parse().ok()));
        }
        let open =
            || Ok::<_, anyhow::Error>(Playback::open(&read_at_most(file, MAX_SERVER_MESSAGE as u64)?)?);
        return Ok(Opening::Replay(Box::new(open().with_context(|| file.display().to_string())?)));
    }
    let describes_game =
        args.map.is_some() || args.rules.is_some() || args.speed.is_some() || args.bots.is_some();
    let (mode, solo) = match (&args.solo, &args.host) {
        (_, Some(mode)) => (mode.as_deref().unwrap_or("survival"), false),
        (Some(mode), _) => (mode.as_deref().unwrap_or("classic"), true),
        _ if describes_game || args.skill.is_some() || args.autopilot => ("classic", true),
        _ => return Ok(Opening::Menu),
    };
    // The map comes first, since the rules may name it.
    let map = args.map.as_ref().map(|file| {
        let named = catalog.map_names().into_iter().find(|name| file.as_os_str().eq_ignore_ascii_case(name));
        named.filter(|_| !file.is_file()).map_or_else(|| catalog.add_map_file(file), Ok)
    });
    let mut setup =
        Setup { map: map.transpose()?, solo, public: !solo, autopilot: args.autopilot, ..Setup::default() };
    setup.mode = args.rules.as_ref().map_or(Ok(mode.to_owned()), |file| catalog.add_rules_file(file))?;
    setup.speed = args.speed.unwrap_or(setup.speed);
    setup.skill = args.skill.unwrap_or(setup.skill);
    let resolved = catalog.resolve(&setup)?;
    setup.bots = args.bots.unwrap_or(if solo { usual_bots(&resolved.rules) } else { 0 });
    setup.mode = resolved.name;
    Ok(if solo { Opening::Solo(setup) } else { Opening::Host(setup) })
}
