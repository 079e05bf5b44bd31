//! Clients that ask for a lot, or leave a lot behind.

use crate::client::*;
use snake_protocol::wire::*;
use snake_tests::{ServerProcess, configured};
use std::net::SocketAddr;

fn solo_from(server: SocketAddr, address: &str) -> Result<Client, Reason> {
    Client::open(server, None, Some(address)).unwrap().greet(creating("classic", true, hello("Ada")))
}

/// Drops the connection without a goodbye, and returns what would resume it.
fn abandon(mut client: Client) -> (Option<RoomCode>, Hello) {
    // The server closes its end once the room has heard of it.
    client.socket.get_mut().shutdown(std::net::Shutdown::Write).unwrap();
    while client.next().is_some() {}
    (client.room(), Hello { resume: Some(client.welcome.unwrap().token), ..Hello::default() })
}

#[test]
fn an_address_that_has_spent_its_budget_waits_while_others_are_served() {
    let config = configured(|it| {
        it.trusted_proxy = "127.0.0.1".parse().ok();
        it.max_work_ms_per_second = 1;
    });
    let site = Site::new(config);
    let honest = Bystander::new(site.address());
    let puzzle = Setup { mode: "puzzle".into(), solo: true, ..Setup::default() };
    let mut greedy: Vec<_> = (0..4).map(|_| solo_from(site.address(), "192.0.2.1").unwrap()).collect();
    for client in &mut greedy {
        for _ in 0..90 {
            client.send(ClientMessage::Configure(puzzle.clone()));
        }
    }
    let mut other = solo_from(site.address(), "192.0.2.2").unwrap();
    other.send(ClientMessage::Configure(puzzle));
    other.until(|message| matches!(message, ServerMessage::Snapshot(_)).then_some(()));
    drop(honest);

    // The rooms say goodbye after all that they did for the greedy address, so its deals can be counted.
    let greedy_rooms = std::thread::spawn(move || {
        greedy.into_iter().flatten().filter(|message| matches!(message, ServerMessage::Snapshot(_))).count()
    });
    drop(site);
    let deals = greedy_rooms.join().unwrap();
    assert!(deals < 4 * 90, "all {deals} requests were carried out");
}

#[test]
fn rooms_that_only_wait_make_way_beginning_with_the_address_that_has_most() {
    let config = configured(|it| {
        it.trusted_proxy = "127.0.0.1".parse().ok();
        it.max_rooms = 5;
    });
    let site = Site::new(config);
    let honest = Bystander::new(site.address());
    let asleep = solo_from(site.address(), "192.0.2.1").unwrap();
    let hoarded: Vec<_> = (0..3).map(|_| solo_from(site.address(), "192.0.2.2").unwrap()).collect();
    assert_eq!(solo_from(site.address(), "192.0.2.3").err(), Some(Reason::ServerFull), "all are in use");

    let hoarded: Vec<_> = hoarded.into_iter().map(abandon).collect();
    let (room, resume) = abandon(asleep);
    let _newcomer = solo_from(site.address(), "192.0.2.3").unwrap();
    assert!(Client::try_join(site.address(), room, resume).is_ok());
    let lost =
        hoarded.into_iter().filter_map(|(room, resume)| Client::try_join(site.address(), room, resume).err());
    assert_eq!(lost.collect::<Vec<_>>(), [Reason::Expired]);
    drop(honest);
}

#[test]
fn a_ban_frees_the_rooms_that_wait_for_that_address() {
    let folder = tempfile::tempdir().unwrap();
    let server =
        ServerProcess::start(folder.path(), &["--admin-token", "token", "--trusted-proxy", "127.0.0.1"])
            .unwrap();
    let honest = Bystander::new(server.address);
    for _ in 0..3 {
        abandon(solo_from(server.address, "192.0.2.1").unwrap());
    }
    assert_eq!(server.metric("snake_rooms").unwrap(), 4.0);
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let ban = agent.post(format!("http://{}/ban", server.admin)).header("authorization", "Bearer token");
    ban.send("192.0.2.1").unwrap();
    wait_for("the rooms to close", || (server.metric("snake_rooms").unwrap() == 1.0).then_some(()));
    drop(honest);
}
