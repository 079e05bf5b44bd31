//! Spare connections, on real sockets.

use crate::client::*;
use snake_protocol::rules::Tick;
use snake_protocol::wire::*;
use snake_server::Config;
use snake_tests::{DelayingProxy, configured};
use std::time::Duration;

fn spare_of(main: &Client, site: &Site) -> Client {
    let mut spare = Client::open(site.address(), main.room(), None).unwrap();
    spare.send(ClientMessage::Spare(main.welcome.as_ref().unwrap().token.clone()));
    spare
}

fn probe(client: &mut Client, sequence: u8) {
    client.send(ClientMessage::Probe { sequence, seen: Tick(0) });
}

/// Whether the answer to a probe comes within a few ticks.
fn is_answered(main: &mut Client, wanted: u8) -> bool {
    main.take(5)
        .any(|message| matches!(message, ServerMessage::Answer { sequence, .. } if sequence == wanted))
}

#[test]
fn what_comes_on_a_spare_is_answered_on_the_main_connection_and_the_spare_hears_only_its_goodbye() {
    let site = Site::new(Config::default());
    let mut main = Client::join(site.address(), None, creating("arena", false, hello("Ada")));
    let mut spare = spare_of(&main, &site);
    // A spare counts from the first message that the main connection brings after its greeting.
    let mut sequences = (0..=u8::MAX).step_by(2).cycle();
    wait_until("an answer by way of the spare", || {
        let sequence = sequences.next().unwrap();
        probe(&mut main, sequence);
        is_answered(&mut main, sequence) && {
            probe(&mut spare, sequence + 1);
            is_answered(&mut main, sequence + 1)
        }
    });
    main.send(ClientMessage::Leave);
    assert!(matches!(spare.next(), Some(ServerMessage::Goodbye(why)) if why.reason == Reason::Done));
}

#[test]
fn spares_leave_half_of_an_addresss_connections_to_players() {
    let site = Site::new(configured(|config| config.max_connections_per_address = 3));
    let main = Client::join(site.address(), None, hello("Ada"));
    assert_eq!(spare_of(&main, &site).goodbye(), Reason::ServerFull);
}

#[test]
fn the_desktop_client_opens_a_spare_after_a_stall_and_sends_on_both() {
    let site = Site::new(Config::default());
    let proxy = DelayingProxy::start(site.address().port(), Duration::ZERO).unwrap();
    let mut desktop = Desktop::new(proxy.address, hello("Ada"));
    desktop.until("the first ticks", |desktop| {
        (desktop.connection.session.confirmed()?.0.tick() > Tick(10)).then_some(())
    });
    let mut is_silent = false;
    let mut next_change_us = 0;
    desktop.until("a second connection", |desktop| {
        if desktop.now_us() >= next_change_us {
            is_silent = !is_silent;
            proxy.set_silent(is_silent);
            next_change_us = desktop.now_us() + 500_000;
        }
        (proxy.connections() > 1).then_some(())
    });
    proxy.set_silent(false);
    desktop.until("a copy", |desktop| {
        let (_, before) = desktop.connection.bytes();
        let probe = ClientMessage::Probe { sequence: 0, seen: Tick(0) };
        let length = Encoding::Binary.encode(&probe).len() as u64;
        desktop.connection.request(probe);
        std::thread::sleep(Duration::from_millis(50));
        (desktop.connection.bytes().1 == before + 2 * length).then_some(())
    });
    assert!(!desktop.events.contains(&snake_client::session::Event::Resumed));
}
