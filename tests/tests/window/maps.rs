//! A map that is drawn in the real window outlasts a crash, and a friend gets it through a server that never had it.

use crate::desk::Desk;
use crate::place::Witness;
use snake_tests::ServerProcess;

#[test]
#[ignore = "needs Xvfb"]
fn a_drawn_map_outlasts_a_crash_and_reaches_a_friend() {
    let folder = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    let mut desk = Desk::new();
    desk.write_settings(&format!("recent = [\"{}\"]", server.address));
    desk.launch("");
    desk.keys("Down Down Down Return");
    desk.wait_for("own-files");
    desk.keys("Return");
    desk.wait_for("editor");
    desk.keys("m");
    desk.run("xdotool", "mousemove 260 150 mousedown 1 mousemove 340 150 mouseup 1");
    desk.run("xdotool", "mousemove 260 400 click 1 key ctrl+z");
    let rows_with_walls = |desk: &Desk| {
        let draft = desk.data_file("drafts/my map.txt");
        draft.lines().filter(|row| row.contains('#')).collect::<Vec<_>>().join("+")
    };
    desk.wait_until("[...####..........####...]", |desk| format!("[{}]", rows_with_walls(desk)));

    desk.launch("--name Ana");
    desk.keys("Down Down Down Return");
    desk.wait_for("own-files maps=1");
    // The map, and in the editor's menu the row after its settings.
    desk.keys("Down Down Return Tab Down Down Down Down Down Down Down Return");
    let invite = desk.wait_for("invite ");
    assert!(invite.contains(&server.address.to_string()), "{invite}");

    let mut friend = Witness::new(&invite["invite ".len()..].parse().unwrap());
    friend.wait("the map", |session| !session.party().files.is_empty());
    assert_eq!(friend.connection.session.party().files[0].text, desk.data_file("maps/my map.txt"));
}
