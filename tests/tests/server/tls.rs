//! `wss://` through a real proxy, with the client built alone: a workspace build can lend it a TLS provider
//! that it would not have by itself.

use crate::client::*;
use snake_protocol::wire::*;
use snake_tests::configured;
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn client_built_alone() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let target = root.join("target/alone");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&root).env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    assert!(
        cargo
            .args(["build", "--locked", "--package", "snake-client", "--target-dir"])
            .arg(&target)
            .status()
            .unwrap()
            .success()
    );
    target.join("debug/snake")
}

#[test]
#[ignore = "needs Caddy and Xvfb"]
fn the_client_plays_over_tls_and_refuses_an_untrusted_certificate() {
    let snake = client_built_alone();
    let site = Site::new(configured(|it| it.trusted_proxy = "127.0.0.1".parse().ok()));
    let folder = tempfile::tempdir().unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let options = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}";
    let caddyfile = format!(
        "{options}\nhttps://localhost:{port} {{\nbind 127.0.0.1\ntls internal\nreverse_proxy {}\n}}\n",
        site.address()
    );
    std::fs::write(folder.path().join("Caddyfile"), caddyfile).unwrap();
    let at_home = |program: &Path| {
        let mut command = Command::new(program);
        command
            .current_dir(&folder)
            .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, folder.path())));
        command
            .env("LANG", "en_US.UTF-8")
            .env_remove("SSL_CERT_FILE")
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        command
    };
    let _caddy = Running(at_home("caddy".as_ref()).arg("run").spawn().unwrap());
    let certificate = folder.path().join("caddy/certificates/local/localhost/localhost.json");
    wait_for("Caddy", || TcpStream::connect(("127.0.0.1", port)).ok().filter(|_| certificate.exists()));
    let mut xvfb = Running(
        at_home("Xvfb".as_ref()).args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]).spawn().unwrap(),
    );
    let display =
        format!(":{}", BufReader::new(xvfb.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap());

    let mut friend = Client::join(site.address(), None, creating("arena", false, hello("Friend")));
    let invite = format!("https://localhost:{port}/?room={}", friend.room().unwrap());
    let join = || {
        let mut command = at_home(&snake);
        command.env("DISPLAY", &display).args(["--connect", &invite, "--name", "Ada", "--trace"]);
        command
    };
    let trusting = Running(
        join()
            .env("SSL_CERT_FILE", folder.path().join("caddy/pki/authorities/local/root.crt"))
            .spawn()
            .unwrap(),
    );
    while friend.board.as_ref().unwrap().snakes().count() < 2 {
        assert!(friend.board.as_ref().unwrap().tick().0 < 600, "the client never arrived");
        friend.ticks(1);
    }
    friend.ticks(20);
    assert!(
        friend
            .roster
            .players
            .iter()
            .any(|player| player.name == "Ada" && player.kind == Kind::Person && !player.away)
    );
    drop(trusting);

    let trace = folder.path().join("trace");
    let file = std::fs::File::create(&trace).unwrap();
    let _wary = Running(join().stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap());
    wait_for("the refusal", || {
        std::fs::read_to_string(&trace).ok().filter(|trace| trace.contains("UnknownIssuer"))
    });
}
