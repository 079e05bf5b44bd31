//! Holding what the server has saved against its replays, which show the lives that were really played.

use super::PATIENCE;
use super::player::Player;
use crate::crowd::{connect, send};
use anyhow::{Context, bail, ensure};
use futures_util::StreamExt;
use snake_protocol::rules::{Board, Cause, Change, SeatId};
use snake_protocol::wire::{Ask, ClientMessage, Encoding, Question, Replay, ServerMessage};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::time::{Instant, sleep};

#[derive(Default)]
pub(super) struct Totals {
    pub(super) results: usize,
    pub(super) acknowledged: usize,
}

/// Has everyone leave. Then each life in the replays must be one result, and each acknowledged result one life.
pub(super) async fn leave_and_check(server: SocketAddr, players: &[Rc<Player>]) -> anyhow::Result<Totals> {
    for player in players {
        player.should_leave.set(true);
    }
    let deadline = Instant::now() + PATIENCE;
    for player in players {
        while !player.has_left()? {
            ensure!(Instant::now() < deadline, "{} could not leave", player.key);
            sleep(Duration::from_millis(20)).await;
        }
    }
    // The rooms' last writes go with their next checkpoint.
    sleep(Duration::from_secs(2)).await;
    let mut totals = Totals::default();
    for player in players {
        totals.results += check(server, player).await.with_context(|| player.key.clone())?;
        totals.acknowledged += player.acknowledged.borrow().len();
    }
    Ok(totals)
}

/// Returns how many lives the player had.
async fn check(server: SocketAddr, player: &Player) -> anyhow::Result<usize> {
    let (seat, _) = player.place.get().context("there never was a seat")?;
    let ServerMessage::Replays(list) = ask(server, player, Question::Replays).await? else {
        bail!("no replays")
    };
    let mut lives = Lives { seat, scores: Vec::new(), current: None };
    for info in list.iter().rev() {
        let ServerMessage::Replay(file) = ask(server, player, Question::Replay(info.id)).await? else {
            bail!("no replay")
        };
        lives.follow(&Replay::read(&file)?)?;
    }
    let mut scores = lives.finish();
    let count = scores.len();

    let question = Question::Leaderboard { mode: "arena".into(), programs: false };
    let ServerMessage::Leaderboard(board) = ask(server, player, question).await? else {
        bail!("no leaderboard")
    };
    let saved = board.yours.unwrap_or_default();
    let points = u64::from(scores.iter().sum::<u32>());
    ensure!(
        (saved.games, saved.points) == (count as u64, points),
        "{count} lives made {points} points, but {saved:?} are saved"
    );
    for score in player.acknowledged.borrow().iter() {
        let life = scores.iter().position(|played| played == score);
        scores.swap_remove(life.with_context(|| format!("an acknowledged result of {score} is lost"))?);
    }
    Ok(count)
}

/// The scores of one seat's lives. A life that ends before its first step has no result.
struct Lives {
    seat: SeatId,
    scores: Vec<u32>,
    /// The score of the life under way, once it has taken a step.
    current: Option<u32>,
}

impl Lives {
    fn follow(&mut self, replay: &Replay) -> anyhow::Result<()> {
        let mut board: Option<Board> = None;
        for message in &replay.messages {
            match message {
                ServerMessage::Snapshot(deal) => board = Some(deal.board.board()?),
                ServerMessage::Tick(diff) => {
                    let board = board.as_mut().context("a tick came before the board")?;
                    diff.apply(board, |before, change| self.see(before, change))?;
                    if board.snake(self.seat).is_some_and(|snake| snake.came_from.is_some()) {
                        self.current = Some(board.tally(self.seat).score);
                    }
                }
                _ => {}
            }
        }
        ensure!(
            replay.final_sum.is_some() && replay.final_sum == board.map(|it| it.check_sum()),
            "a replay is not whole"
        );
        Ok(())
    }

    fn see(&mut self, before: &Board, change: &Change) {
        let Change::Die(death) = change else { return };
        if death.seat == self.seat {
            let has_stepped = self.current.take().is_some() || death.cause != Cause::Left;
            if has_stepped {
                self.scores.push(before.tally(self.seat).score);
            }
        }
    }

    fn finish(mut self) -> Vec<u32> {
        if let Some(score) = self.current {
            self.scores.push(score);
        }
        self.scores
    }
}

async fn ask(server: SocketAddr, player: &Player, question: Question) -> anyhow::Result<ServerMessage> {
    let mut socket = connect(server, None).await?;
    send(&mut socket, &ClientMessage::Ask(Ask { question, key: Some(player.key.clone()), password: None }))
        .await?;
    Ok(Encoding::Binary.decode_server(&socket.next().await.context("no answer")??.into_data())?)
}
