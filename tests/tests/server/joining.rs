//! A failed join says which way it failed.

use crate::client::*;
use snake_client::net::Invite;
use snake_client::session::{Failure, LinkState};
use snake_protocol::wire::*;
use snake_server::Config;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;

fn failure(invite: impl Into<Invite>) -> Failure {
    match Desktop::new(invite, hello("Ada")).until_joined_or_ended() {
        LinkState::Ended(failure) => failure,
        state => panic!("{state:?}"),
    }
}

/// Serves one request by giving its header lines to `reply`.
fn once(reply: impl FnOnce(Vec<String>, &mut TcpStream) + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        reply(
            BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect(),
            &mut stream,
        );
    });
    address
}

fn saying(text: &'static str) -> SocketAddr {
    once(move |_, stream| stream.write_all(text.as_bytes()).unwrap())
}

#[test]
fn a_name_that_cannot_be_found() {
    // A label of over 63 letters is no name at all, so the resolver refuses it without asking anyone.
    assert_eq!(
        failure(format!("{}.invalid", "a".repeat(70)).parse::<Invite>().unwrap()),
        Failure::NameNotFound
    );
}

#[test]
fn nothing_listening() {
    let reserved = tokio::net::TcpSocket::new_v4().unwrap();
    reserved.bind(([127, 0, 0, 1], 0).into()).unwrap();
    assert_eq!(failure(reserved.local_addr().unwrap()), Failure::NothingListening);
}

#[test]
fn something_other_than_a_snake_server() {
    assert_eq!(failure(saying("HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n")), Failure::NotSnake);
    assert_eq!(failure(saying("SSH-2.0-OpenSSH\r\n")), Failure::NotSnake);
}

#[test]
fn another_protocol_version() {
    let later = saying("HTTP/1.1 400 Bad Request\r\nsnake-protocols: snake.v9\r\ncontent-length: 0\r\n\r\n");
    assert_eq!(failure(later), Failure::OtherVersion("snake.v9".into()));
}

#[test]
fn a_proxy_that_does_not_pass_websockets() {
    let site = Site::new(Config::default());
    let server = site.address();
    let proxy = once(move |lines, client| {
        let kept: Vec<_> =
            lines.into_iter().filter(|line| !line.to_lowercase().contains("upgrade")).collect();
        let mut server = TcpStream::connect(server).unwrap();
        write!(server, "{}\r\nconnection: close\r\n\r\n", kept.join("\r\n")).unwrap();
        std::io::copy(&mut server, client).unwrap();
    });
    assert_eq!(failure(proxy), Failure::Proxy);
}

#[test]
fn a_full_or_missing_room() {
    let site = Site::with_mode("seats = 1", Config::default());
    let owner = Client::join(site.address(), None, creating("test", false, hello("Owner")));
    let reason = |room| match failure(Invite::from(site.address()).to_room(room)) {
        Failure::Refused(why) => (why.reason, why.retry),
        other => panic!("{other}"),
    };
    assert_eq!(reason(owner.room()), (Reason::RoomFull, true));
    assert_eq!(
        reason((0..2).map(RoomCode::from_number).find(|&code| Some(code) != owner.room())),
        (Reason::NoSuchRoom, false)
    );
}

#[test]
fn quick_play_fills_one_public_arena_before_it_opens_another() {
    let site = Site::new(Config::default());
    let _private = Bystander::new(site.address());
    let players: Vec<_> = (0..9).map(|_| Client::join(site.address(), None, hello("Ada"))).collect();
    assert!(players[..8].iter().all(|player| player.room() == players[0].room()));
    let bots =
        |client: &Client| client.roster.players.iter().filter(|player| player.kind == Kind::Bot).count();
    assert_eq!([bots(&players[0]), bots(&players[7])], [4, 0]);

    let rooms: Vec<Listing> = serde_json::from_slice(&get(site.address(), "/api/rooms").1).unwrap();
    let listed: Vec<_> = rooms.iter().map(|room| (Some(room.code), room.players)).collect();
    assert_eq!(listed, [(players[8].room(), 1), (players[0].room(), 8)]);
}

#[test]
fn without_the_browser_client_a_plain_page_says_how_to_join() {
    let site = Site::new(Config::default());
    let (status, page) = get(site.address(), "/?room=%3Cscript%3E");
    let page = String::from_utf8(page).unwrap();
    assert!(status == 200 && page.contains("snake --connect") && !page.contains("script"));
}
