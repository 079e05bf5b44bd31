//! Few frames are drawn while nothing changes.

use super::player::{Player, Table};
use crate::platform::STILL_FRAME;
use crate::screens::Opening;
use snake_protocol::wire::Setup;
use std::time::Duration;

fn is_still(player: &mut Player) -> bool {
    player.skip(Duration::from_millis(400));
    player.draw();
    player.app.pace();
    player.surroundings.borrow().frame == STILL_FRAME
}

#[test]
fn a_lobby_that_is_left_alone_comes_to_rest_until_a_friend_comes_or_a_key_is_pressed() {
    let mut owner = Table::new().player(Opening::Host(Setup { mode: "survival".into(), ..Setup::default() }));
    owner.wait_for("lobby");
    assert!(!is_still(&mut owner));
    owner.wait("a rest", is_still);

    let mut friend = owner.neighbour(Opening::Join(owner.invite()), |_| {});
    owner.wait("the friend", |owner| {
        friend.frame();
        owner.has_traced("players=2")
    });
    assert!(!is_still(&mut owner));
    owner.wait("another rest", is_still);
    owner.keys("Down");
    assert!(!is_still(&mut owner));
}
