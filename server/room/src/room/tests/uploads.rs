//! A map and rules that the owner brings along.

use super::*;
use snake_protocol::wire::{FileKind, Piece, SharedFile};

const YARD: &str = "; a yard\n#########\n#>......#\n#.......#\n#......<#\n#########\n";

fn file(kind: FileKind, name: &str, text: &str) -> SharedFile {
    SharedFile { kind, name: name.into(), text: text.into() }
}

impl Table {
    /// Sends a file, and then the settings that name it.
    fn upload(&mut self, link: LinkId, file: &SharedFile) {
        for piece in file.pieces() {
            self.say(link, ClientMessage::Upload(piece));
        }
        let mut setup = self.roster_for(link).setup.clone();
        match file.kind {
            FileKind::Map => setup.map = Some(file.setup_name()),
            _ => setup.mode = file.setup_name(),
        }
        self.say(link, ClientMessage::Configure(setup));
    }

    fn latest_file(&self, link: LinkId) -> SharedFile {
        self.latest(link, |message| match message {
            ServerMessage::File(file) => Some(file.clone()),
            _ => None,
        })
    }

    fn latest_denial(&self, link: LinkId) -> String {
        self.latest(link, |message| match message {
            ServerMessage::Denied(why) => Some(why.detail.clone()),
            _ => None,
        })
    }
}

#[test]
fn everyone_gets_the_map_it_outlasts_a_restart_and_it_does_not_rank() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    // It takes several pieces, which must not be cut within a letter.
    let yard = file(FileKind::Map, "yard", &format!(";{}\n{YARD}", "é".repeat(3000)));
    table.upload(ADA, &yard);
    assert_eq!(table.latest_file(BOB), yard);

    table.restart_and_resume();
    assert_eq!(table.latest_file(BOB), yard);
    table.say(ADA, ClientMessage::Configure(Setup { speed: 200, ..table.roster_for(ADA).setup.clone() }));
    table.say(ADA, ClientMessage::Configure(Setup { speed: 100, ..table.roster_for(ADA).setup.clone() }));
    assert_eq!(table.denials(), []);
    assert_eq!(table.room.board().grid().area(), 45);
    table.all_say(&ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    assert_eq!(table.rankings(ADA).last(), Some(&(Some(Unranked::Changed), false)));
}

#[test]
fn a_preset_under_its_own_name_does_not_rank_either() {
    let mut table = Table::of("classic", &[ADA]);
    table.upload(ADA, &file(FileKind::Rules, "classic", "preset = \"classic\""));
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    assert_eq!(table.rankings(ADA).last(), Some(&(Some(Unranked::Changed), false)));
}

#[test]
fn a_file_at_fault_or_past_a_limit_is_refused_and_changes_nothing() {
    let wide = format!("{}\n", ".".repeat(100)).repeat(67);
    for (kind, text, words) in [
        (FileKind::Map, YARD.replace('<', "a"), "map own: line 5: portal 'a'"),
        (FileKind::Map, "###\n###\n###".into(), "map own: "),
        (FileKind::Map, wide, "6700 cells"),
        (FileKind::Rules, "food = 2\nfod = 3".into(), "rules own: line 2"),
        (FileKind::Rules, "preset = \"crowd\"\nstep_ms = 50".into(), "moves a second"),
    ] {
        let mut table = Table::of("survival", &[ADA, BOB]);
        let before = table.roster_for(BOB).clone();
        table.upload(ADA, &file(kind, "own", &text));
        assert!(table.latest_denial(ADA).contains(words), "{}", table.latest_denial(ADA));
        assert_eq!(*table.roster_for(BOB), before);
        assert!(!table.inbox(BOB).iter().any(|message| matches!(message, ServerMessage::File(_))));
    }
}

#[test]
fn pieces_come_from_the_owner_in_order_and_up_to_a_size() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    let piece = |offset, bytes| {
        ClientMessage::Upload(Piece { kind: FileKind::Rules, offset, text: "#".repeat(bytes) })
    };
    table.say(BOB, piece(0, 1));
    for (offset, bytes) in [(5, 1), (0, 2048), (2048, 2048), (4096, 1)] {
        table.say(ADA, piece(offset, bytes));
    }
    assert_eq!(table.denials(), [(ADA, Reason::Malformed), (ADA, Reason::TooLarge), (BOB, Reason::NotYours)]);
}

#[test]
fn a_host_can_turn_uploads_off() {
    let mut table = Table::of("survival", &[ADA, BOB]);
    table.room.limits = Arc::new(Limits { uploads: false, ..Limits::default() });
    assert!(!table.room.limits.offers().has_request("upload"));
    table.upload(ADA, &file(FileKind::Map, "yard", YARD));
    assert!(table.latest_denial(ADA).contains("takes no maps"));
}
