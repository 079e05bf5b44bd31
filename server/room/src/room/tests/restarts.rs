//! Saving a room, and going on with it.

use super::*;

impl Table {
    /// Replaces the room by one that is made from its checkpoint. Every connection is lost.
    fn restart(&mut self) {
        self.restart_under(Limits::default());
    }

    fn restart_under(&mut self, limits: Limits) {
        let checkpoint = Checkpoint::read(&self.room.checkpoint(self.now)).unwrap();
        self.room = Room::restore(checkpoint, Arc::new(limits), BotPool::new(1000));
        self.attached.clear();
        self.inboxes.clear();
    }
}

fn match_under_way() -> Table {
    let mut table =
        Table::new(Setup { mode: "survival".into(), bots: 2, ..Setup::default() }, &[ADA, BOB, EVE]);
    let eves_seat = table.players().iter().find(|player| player.name == "P3").unwrap().seat;
    table.say(ADA, ClientMessage::Kick(eves_seat));
    table.say(ADA, ClientMessage::Start);
    table.until(|table| table.status().round == 2 && table.room.board().tick() == Tick(5));
    table
}

#[test]
fn tokens_give_back_the_same_seats_owner_kicks_round_and_board() {
    let mut table = match_under_way();
    let (players, board) = (table.players().to_vec(), table.room.board().clone());
    table.restart();
    table.resume(BOB).unwrap();
    table.wait(10 * SECOND);
    assert_eq!(table.status().phase, Phase::Paused, "it waits for Ada");
    table.resume(ADA).unwrap();
    assert_eq!((table.players(), table.room.board()), (&players[..], &board));
    assert_eq!((table.status().phase, table.status().round), (Phase::Countdown, 2));
    assert_eq!(table.join(EVE), Err(Reason::Kicked));
}

#[test]
fn the_wait_is_bounded_and_a_latecomer_still_finds_their_seat() {
    let mut table = match_under_way();
    table.restart();
    table.resume(BOB).unwrap();
    table.wait(24 * SECOND);
    assert!(table.status().phase == Phase::Playing && table.players()[0].away);
    table.wait(20 * SECOND);
    table.resume(ADA).unwrap();
    assert!(table.players()[0].owner);
}

#[test]
fn a_room_to_which_nobody_returns_saves_its_results_and_a_whole_replay() {
    let mut table = match_under_way();
    let sum = table.room.board().check_sum();
    table.restart();
    table.until(|table| table.room.is_abandoned());
    assert_eq!(table.results.len(), 2);
    assert_eq!(Replay::read(&table.replays[0]).unwrap().final_sum, Some(sum));
}

#[test]
fn a_solo_game_that_was_paused_stays_so() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    table.say(ADA, ClientMessage::Pause(true));
    table.restart();
    table.wait(300 * SECOND);
    table.resume(ADA).unwrap();
    table.wait(30 * SECOND);
    assert_eq!(table.status().phase, Phase::Paused);
    table.say(ADA, ClientMessage::Pause(false));
    assert_eq!(table.status().phase, Phase::Countdown);
}

#[test]
fn a_checkpoint_holds_no_token_and_any_damage_to_it_is_noticed() {
    let table = match_under_way();
    let bytes = table.room.checkpoint(table.now);
    assert!(!bytes.windows(7).any(|window| window == b"token 1"));
    for position in (11..bytes.len()).step_by(37) {
        let mut damaged = bytes.clone();
        damaged[position] ^= 4;
        assert!(matches!(Checkpoint::read(&damaged), Err(RestoreError::Damaged(_))));
        assert!(matches!(Checkpoint::read(&bytes[..position]), Err(RestoreError::Damaged(_))));
    }
    let mut newer = bytes;
    newer[10] = 2;
    assert_eq!(Checkpoint::read(&newer).err(), Some(RestoreError::Newer(2)));
}

#[test]
fn a_restored_room_takes_up_the_hosts_new_mode_and_word_list() {
    let mut table = Table::quick_play("arena", &[ADA, BOB]);
    table.say(BOB, ClientMessage::Rename(vec!["Idiot".into()]));
    let quick_play = Some(Setup { mode: "survival".into(), ..Setup::default() });
    let mut blocked_words = crate::WordList::default();
    blocked_words.add("idiot");
    table.restart_under(Limits { quick_play, blocked_words, ..Limits::default() });
    table.resume(ADA).unwrap();
    table.resume(BOB).unwrap();
    assert_eq!(table.roster_for(ADA).setup.mode, "survival");
    assert!(table.players().iter().all(|player| player.name != "Idiot"));
}

#[test]
fn the_queue_gets_no_seat_that_a_change_of_mode_takes_away() {
    let mut table = Table::of("survival", &[ADA, BOB, EVE, LinkId(4)]);
    let watcher = LinkId(5);
    table.greet(watcher, Hello::default()).unwrap();
    table.restart();
    table.resume(ADA).unwrap();
    table.resume(watcher).unwrap();
    table.say(watcher, ClientMessage::Queue(vec!["Wen".into()]));
    table.say(ADA, ClientMessage::Configure(Setup { mode: "classic".into(), ..Setup::default() }));
    assert_eq!((table.room.people(), table.room.names_on(watcher)), (4, Vec::new()));
    table.say(watcher, ClientMessage::Leave);
    assert_eq!(table.room.people(), 4);
}
