//! The window itself, and the screens outside a room.

use crate::desk::Desk;

#[test]
#[ignore = "needs Xvfb"]
fn a_name_is_edited_with_the_usual_keys_and_saved_without_leaving_the_screen() {
    let mut desk = Desk::new();
    desk.launch("");
    desk.keys("Up Up Return");
    desk.wait_for("settings");
    desk.keys("x y ctrl+a A n a shift+Left shift+Left ctrl+c End ctrl+v");
    desk.wait_until("\"Anana\"", Desk::settings);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_dense_display_the_window_opens_larger() {
    let mut desk = Desk::new();
    desk.run("xprop", "-root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:144");
    desk.launch_at_any_size("");
    let geometry = |desk: &Desk| {
        String::from_utf8(desk.run("xdotool", "search --name ^Snake$ getwindowgeometry")).unwrap()
    };
    desk.wait_until("1440x900", geometry);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hosted_game_is_among_the_players_own_replays() {
    let mut desk = Desk::new();
    desk.launch("--host battlesnake-standard --bots 1 --listen 127.0.0.1:0 --name Ana");
    desk.wait_for("lobby players=2");
    desk.keys("Return");
    desk.wait_for("saved score=");
    desk.launch("");
    desk.keys("Up Up Up Return");
    desk.wait_for("records scores=");
    desk.keys("Right Right");
    desk.wait_for("records replays=1");
    desk.keys("Down Return");
    desk.wait_for("replay playing");
}
