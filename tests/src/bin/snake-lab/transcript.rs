//! Prints all that rooms say in seeded runs. A change that must keep behaviour gives the same text.

use snake_protocol::wire::RoomCode;
use snake_server::Config;
use snake_server::room::{Joiner, Note, Output, Room};
use snake_tests::churn::{Action, Churn};
use std::io::{BufWriter, Write};

/// Quick play has no settings of its own, so these stand in for each format.
const QUICK_MODES: [&str; 3] = ["arena", "survival", "classic"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many rooms, with the seeds from 0 up
    #[arg(long, default_value_t = 400)]
    runs: u64,
    /// What clients do in each
    #[arg(long, default_value_t = 300)]
    actions: usize,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for seed in 0..args.runs {
        writeln!(out, "run {seed}")?;
        run_room(seed, args.actions, &mut out)?;
    }
    Ok(out.flush()?)
}

fn run_room(seed: u64, actions: usize, out: &mut impl Write) -> anyhow::Result<()> {
    let mut churn = Churn::new(seed);
    let mut config = Config::default();
    config.quick_mode = QUICK_MODES[seed as usize % QUICK_MODES.len()].into();
    let is_quick_play = seed.is_multiple_of(7);
    let setup = (!is_quick_play).then(|| churn.setup());
    let mut room = match Room::new(RoomCode::from_number(seed), setup, config.into(), seed) {
        Ok(room) => room,
        Err(why) => return Ok(writeln!(out, "refused {why:?}")?),
    };
    let mut now_us = 0;
    for _ in 0..actions {
        match churn.act(room.board().tick()) {
            Action::Join(link, hello, token) => {
                writeln!(out, "join {:?}", room.join(Joiner::new(link, hello, token), now_us))?;
            }
            Action::Say(link, message) => room.handle(link, message, now_us),
            Action::Drop(link) => room.dropped(link, now_us),
        }
        print_outputs(&mut room, &mut churn, now_us, out)?;
        let end_us = now_us + churn.pause().as_micros() as u64;
        while let Some(due_us) = room.deadline_us().filter(|&due_us| due_us <= end_us) {
            now_us = now_us.max(due_us);
            room.handle_timeout(now_us);
            print_outputs(&mut room, &mut churn, now_us, out)?;
        }
        now_us = end_us;
    }
    Ok(())
}

fn print_outputs(
    room: &mut Room,
    churn: &mut Churn,
    now_us: u64,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    while let Some(output) = room.poll_output() {
        churn.hear(&output);
        // How often the room list is refreshed is nothing that a client can see.
        if !matches!(output, Output::Note(Note::Changed)) {
            writeln!(out, "{now_us} {output:?}")?;
        }
    }
    Ok(())
}
