//! What web pages and scripts ask of a server: other origins, odd paths, and large replays read slowly.

use crate::client::*;
use snake_tests::configured;

#[test]
fn a_page_on_another_host_may_read_the_api_even_with_a_password() {
    let site = Site::new(configured(|config| config.password = Some("sesame".into())));
    let _honest = Bystander::from(Client::join(
        site.address(),
        None,
        snake_protocol::wire::Hello { password: Some("sesame".into()), ..hello("Honest") },
    ));
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let origin = "https://fans.example";
    for (path, status) in [("rooms", 200), ("leaderboard?mode=classic", 200), ("replays/1", 404)] {
        let url = format!("http://{}/api/{path}", site.address());
        let preflight =
            agent.options(&url).header("origin", origin).header("access-control-request-method", "GET");
        let preflight = preflight.header("access-control-request-headers", "authorization").call().unwrap();
        assert_eq!(preflight.headers()["access-control-allow-headers"], "authorization");
        let allowed =
            agent.get(&url).header("origin", origin).header("authorization", "Bearer sesame").call().unwrap();
        let refused = agent.get(&url).header("origin", origin).call().unwrap();
        for (response, status) in [(preflight, 200), (allowed, status), (refused, 401)] {
            assert_eq!(response.status(), status, "{path}");
            assert_eq!(response.headers()["access-control-allow-origin"], "*", "{path}");
        }
    }
}

#[test]
fn no_path_is_the_servers_fault() {
    let web = tempfile::tempdir().unwrap();
    std::fs::write(web.path().join("index.html"), "Snake").unwrap();
    let site = Site::new(configured(|config| config.web = Some(web.path().into())));
    let _honest = Bystander::new(site.address());
    let long = ["a".repeat(5000), "a".repeat(254), "a/".repeat(2500), "%C3%A9".repeat(200)];
    let odd = ["a".repeat(200), "%00".into(), "%ff".into(), "index.html/a".into()];
    for path in long.into_iter().chain(odd) {
        let status = get(site.address(), &format!("/{path}")).0;
        assert!([404, 414].contains(&status), "{status} for {path}");
    }
    assert_eq!(get(site.address(), &format!("/?{}", "a".repeat(5000))).0, 200);
}

#[test]
fn an_invite_names_its_room_and_a_picture_by_its_whole_address() {
    let page = include_str!("../../../client/web/page/index.html");
    let web = tempfile::tempdir().unwrap();
    std::fs::write(web.path().join("index.html"), page).unwrap();
    let site = Site::new(configured(|config| config.web = Some(web.path().into())));
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let fetch = |query: &str, host: &str| {
        let request = agent.get(format!("http://{}/{query}", site.address())).header("host", host);
        request.header("x-forwarded-proto", "https").call().unwrap().body_mut().read_to_string().unwrap()
    };
    let invite = fetch("?room=kxmpt", "snake.example");
    assert!(
        invite.contains("Snake: join room KXMPT") && invite.contains("https://snake.example/preview.png")
    );
    let hostile = fetch("?room=%22%3E%3Cblink%3E", "\"><blink>");
    assert!(!hostile.contains("<blink>") && !hostile.contains("join room"), "{hostile}");
}

#[cfg(target_os = "linux")]
mod slow_readers {
    use crate::client::*;
    use snake_protocol::wire::*;
    use snake_tests::ServerProcess;
    use std::io::Write;
    use std::net::{SocketAddr, TcpStream};
    use std::path::Path;
    use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message, WebSocket, client};

    const READERS: usize = 24;
    /// The largest replay that a room records.
    const REPLAY_BYTES: usize = MAX_SERVER_MESSAGE / 4 * 3;
    const PIECE_BYTES: usize = 1800;

    fn store_replay(data: &Path, file: &[u8]) {
        drop(snake_server::store::Database::open(data, u64::MAX).unwrap());
        let mut database = rusqlite::Connection::open(data.join("snake.db")).unwrap();
        let transaction = database.transaction().unwrap();
        let replay =
            "INSERT INTO replays (id, size, at, mode, public, seconds) VALUES (1, ?, 0, 'arena', 1, 600)";
        transaction.execute(replay, [file.len() as i64]).unwrap();
        for (position, piece) in (0_i64..).step_by(PIECE_BYTES).zip(file.chunks(PIECE_BYTES)) {
            transaction.execute("INSERT INTO replay_pieces VALUES (1, ?, ?)", (position, piece)).unwrap();
        }
        transaction.commit().unwrap();
    }

    fn peak_memory_kb(server: &ServerProcess) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }

    fn ask_over_websocket(address: SocketAddr, encoding: Encoding) -> WebSocket<TcpStream> {
        let request = ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap());
        let stream = TcpStream::connect(address).unwrap();
        let mut socket = client(request.with_sub_protocol(encoding.subprotocol()), stream).unwrap().0;
        let ask =
            ClientMessage::Ask(Ask { question: Question::Replay(ReplayId(1)), key: None, password: None });
        socket.send(Message::binary(encoding.encode(&ask))).unwrap();
        socket
    }

    fn ask_over_http(address: SocketAddr) -> TcpStream {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(b"GET /api/replays/1 HTTP/1.1\r\nhost: snake\r\n\r\n").unwrap();
        stream
    }

    #[test]
    fn those_who_do_not_read_a_large_replay_hold_little_memory_and_keep_nobody_from_it() {
        let folder = tempfile::tempdir().unwrap();
        let file: Vec<u8> = (0..REPLAY_BYTES).map(|index| (index % 251) as u8).collect();
        store_replay(&folder.path().join("data"), &file);
        let server = ServerProcess::start(folder.path(), &[]).unwrap();
        let address = server.address;
        let _honest = Bystander::new(address);
        let before = peak_memory_kb(&server);

        let mut stalled = Vec::new();
        for _ in 0..READERS {
            stalled.push(ask_over_websocket(address, Encoding::Json).into_inner());
            stalled.push(ask_over_websocket(address, Encoding::Binary).into_inner());
            stalled.push(ask_over_http(address));
        }
        for &encoding in Encoding::ALL {
            let reply = ask_over_websocket(address, encoding).read().unwrap().into_data();
            assert!(encoding.decode_server(&reply) == Ok(ServerMessage::Replay(file.clone())));
        }
        assert!(get(address, "/api/replays/1") == (200, file));

        let growth = peak_memory_kb(&server) - before;
        println!("{} stalled readers raised the peak from {before} kB by {growth} kB", stalled.len());
        assert!(growth < 400 * stalled.len(), "{growth} kB");
    }
}
