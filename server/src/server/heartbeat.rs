//! What one of several servers does every second: it shows that it is alive, follows the bans, gives up on servers
//! that are gone, and takes over the rooms that nobody runs.

use crate::admin::people;
use crate::cluster::Cluster;
use crate::cluster::membership::{GONE_AFTER, HEARTBEAT};
use crate::cluster::peers::route;
use crate::register::command::Command;
use crate::rooms::find;
use crate::state::ServerState;
use crate::store::StoreError;
use futures_util::future::join_all;
use snake_protocol::wire::RoomCode;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until};

const PEER_PATIENCE: Duration = Duration::from_secs(1);
/// With this bound on one round, servers share a large number of rooms between them.
const MOST_ADOPTED: usize = 100;

/// Learns the other servers and the bans, and goes on in the background. A server that stands alone does nothing.
pub(super) async fn start(state: &Arc<ServerState>) {
    let Some(cluster) = &state.cluster else { return };
    let (digests, mut bans_changed) = watch::channel(String::new());
    beat(cluster, &digests, state).await;
    // If this fails, the bans are followed from the first heartbeat that works.
    if people::load_bans(state).await.is_ok() {
        bans_changed.mark_unchanged();
    }
    let state = state.clone();
    state.tasks.clone().spawn(async move {
        let Some(cluster) = &state.cluster else { return };
        let duties = async {
            tokio::join!(
                keep_beating(cluster, &digests, &state),
                follow_bans(bans_changed, &state),
                remove_the_gone(cluster),
                adopt_orphans(cluster, &state),
            )
        };
        state.stopping.run_until_cancelled(duties).await;
        cluster.peers.ask_all::<()>(route::LEAVING, &cluster.id(), PEER_PATIENCE).await;
    });
}

/// Takes a server that has stopped off the list, and so lets go of any room that it still holds.
pub(super) async fn leave(state: Arc<ServerState>) {
    if let Some(cluster) = &state.cluster {
        let _ = cluster.consult(cluster.directory.remove(cluster.id(), Duration::ZERO)).await;
    }
}

async fn keep_beating(cluster: &Cluster, digests: &watch::Sender<String>, state: &ServerState) {
    let mut next = Instant::now() + HEARTBEAT;
    loop {
        sleep_until(next.into()).await;
        next = Instant::now() + HEARTBEAT;
        beat(cluster, digests, state).await;
    }
}

async fn beat(cluster: &Cluster, digests: &watch::Sender<String>, state: &ServerState) {
    let begun = Instant::now();
    let outcome = try_beat(cluster, digests, state).await;
    if outcome.is_err() && cluster.membership.is_in_doubt(begun) {
        // The database cannot say whether this server was given up while it was frozen, but the others can.
        let replies = cluster.peers.ask_all(route::KNOWS, &cluster.id(), PEER_PATIENCE).await;
        if replies.iter().any(|reply| reply.answer == Some(false)) {
            abandon_rooms(state);
        }
    }
    let had_worked = cluster.membership.note_beat(begun, outcome.is_ok());
    match outcome {
        Err(error) if had_worked => tracing::warn!(%error, "the database is away; games go on"),
        Ok(()) if !had_worked => tracing::info!("the database is back"),
        _ => {}
    }
}

async fn try_beat(
    cluster: &Cluster,
    digests: &watch::Sender<String>,
    state: &ServerState,
) -> Result<(), StoreError> {
    let me = cluster.id();
    let survey = cluster.directory.beat(me, state.spare_rooms()).await?;
    let is_member = survey.members.iter().any(|member| member.id == me);
    if cluster.peers.replace(survey.members.into_iter().filter(|member| member.id != me)) {
        // A room that it had not saved yet is lost, and its players may open it again here.
        state.register.note_fault();
    }
    if !is_member {
        abandon_rooms(state);
        let id = cluster.directory.enrol(cluster.membership.contact(), state.spare_rooms()).await?;
        cluster.membership.set_id(id);
    }
    if *digests.borrow() != survey.bans_digest {
        digests.send_replace(survey.bans_digest);
    }
    Ok(())
}

fn abandon_rooms(state: &ServerState) {
    tracing::warn!("the other servers gave this one up, and have taken over its rooms");
    state.register.tell_all(|| Command::Abandon);
}

/// Saves the changes that were made while the database was away, and takes up those made at other servers.
async fn follow_bans(mut digest: watch::Receiver<String>, state: &ServerState) {
    loop {
        let mut is_stale = matches!(tokio::time::timeout(HEARTBEAT, digest.changed()).await, Ok(Ok(())));
        while let Some((network, banned)) = state.unsaved_bans.first() {
            match state.store.set_ban(network, banned).await {
                Ok(()) => state.unsaved_bans.remove(network),
                Err(_) => sleep(HEARTBEAT).await,
            }
            is_stale = true;
        }
        if is_stale && people::load_bans(state).await.is_err() {
            sleep(HEARTBEAT).await;
            digest.mark_changed();
        }
    }
}

/// Removes each server that has missed its heartbeats and does not answer either.
async fn remove_the_gone(cluster: &Cluster) {
    loop {
        sleep(HEARTBEAT / 4).await;
        // After an outage of the database, every server gets time to be heard from again.
        if cluster.membership.is_recovering(Instant::now()) {
            continue;
        }
        let mut silent = cluster.peers.all();
        silent.retain(|peer| peer.member.silence >= GONE_AFTER);
        let answers =
            join_all(silent.iter().map(|peer| peer.ask::<()>(route::ALIVE, &(), PEER_PATIENCE))).await;
        for (peer, answer) in silent.iter().zip(answers) {
            let id = peer.member.id;
            if answer.is_none()
                && cluster.consult(cluster.directory.remove(id, GONE_AFTER)).await.unwrap_or(false)
            {
                tracing::warn!(server = id.0, "another server is gone, and its rooms will be taken over");
            }
        }
    }
}

/// A room is best taken over by the server that its players come back to. So this takes only those that have been
/// nobody's for a whole round.
async fn adopt_orphans(cluster: &Cluster, state: &Arc<ServerState>) {
    let mut earlier: BTreeSet<RoomCode> = BTreeSet::new();
    loop {
        sleep(2 * HEARTBEAT).await;
        let orphans = cluster.consult(cluster.directory.orphans(cluster.id())).await.unwrap_or_default();
        let waiting = orphans.iter().filter(|code| earlier.contains(code));
        for &code in waiting.take(MOST_ADOPTED.min(state.spare_rooms())) {
            let _ = find::adopt(code, cluster, state).await;
        }
        earlier = orphans.into_iter().collect();
    }
}
