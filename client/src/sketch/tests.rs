use super::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_room::catalog::Catalog;

/// Rows are separated by spaces.
fn sketch(rows: &str) -> Sketch {
    Sketch::parse(&rows.replace(' ', "\n")).unwrap()
}

fn pressed(rows: &str, tool: Tool, mirror: Mirror, cells: &[(u8, u8)]) -> String {
    let mut sketch = sketch(rows);
    for &cell in cells {
        Brush { tool, mirror }.press(&mut sketch, cell.into());
    }
    sketch.text().trim().replace('\n', " ")
}

#[test]
fn a_file_is_written_back_with_its_comments_in_their_places() {
    let text = "; A yard, by Inês\n\n#.a.#\n; the > start\n.>..~\n..a..\n\n; the end\n";
    assert_eq!(Sketch::parse(text).unwrap().text(), text);
    let from_windows = format!("\u{feff}{}\r\n", text.replace("..a..", " . A.. ").replace('\n', "\r\n"));
    assert_eq!(Sketch::parse(&from_windows).unwrap().text(), text);
}

#[test]
fn a_file_that_is_no_drawing_is_refused_with_its_line() {
    for (text, line, words) in
        [("...\n..\n...", 2, "2 cells"), ("...\n...\n.?.", 3, "'?'"), ("", 1, "no drawing")]
    {
        let error = Sketch::parse(text).unwrap_err();
        assert!(error.line == line && error.cause.contains(words), "{text:?} gave {error}");
    }
}

#[test]
fn resizing_keeps_the_drawing_in_the_middle_and_loses_no_comment() {
    let small = Sketch::parse(";top\n#..\n;middle\n.>.\n..~\n;end\n").unwrap();
    let large = small.resized(5, 5);
    assert_eq!(large.text(), ";top\n.....\n.#...\n;middle\n..>..\n...~.\n.....\n;end\n");
    assert_eq!(large.resized(3, 3), small);
    let tall = Sketch::parse(&(0..7).map(|row| format!(";{row}\n...\n")).collect::<String>()).unwrap();
    assert_eq!(tall.resized(3, 3).text(), ";0\n;1\n;2\n...\n;3\n...\n;4\n...\n;5\n;6\n");
}

#[test]
fn each_mirror_repeats_a_press_and_turns_its_starts() {
    let empty = "..... ..... .....";
    for (mirror, after) in [
        (Mirror::Off, ">.... ..... ....."),
        (Mirror::LeftRight, ">...< ..... ....."),
        (Mirror::TopBottom, ">.... ..... >...."),
        (Mirror::FourWays, ">...< ..... >...<"),
        (Mirror::HalfTurn, ">.... ..... ....<"),
    ] {
        assert_eq!(pressed(empty, Tool::Start, mirror, &[(0, 0)]), after);
    }
    assert_eq!(pressed(empty, Tool::Start, Mirror::TopBottom, &[(0, 0), (0, 0)]), "v.... ..... ^....");
}

#[test]
fn portals_come_in_pairs_and_a_second_press_takes_a_tile_away() {
    let empty = "..... ..... .....";
    assert_eq!(pressed(empty, Tool::Portal, Mirror::Off, &[(0, 0), (2, 0), (4, 1)]), "a.a.. ....b .....");
    assert_eq!(pressed(empty, Tool::Portal, Mirror::FourWays, &[(1, 0)]), ".a.b. ..... .b.a.");
    assert_eq!(
        pressed("a.a.. ..... .....", Tool::Portal, Mirror::Off, &[(2, 0), (2, 2)]),
        "a.... ..... ..a.."
    );
    assert_eq!(pressed("#~... ..... .....", Tool::Wall, Mirror::Off, &[(0, 0), (1, 0)]), ".#... ..... .....");
}

#[test]
fn a_stroke_is_undone_and_redone_whole() {
    let mut history = History::new(sketch("..... ..... ....."));
    Brush::default().drag(&mut history.present, Tile::Wall, Cell::new(0, 1), Cell::new(4, 1));
    history.undo();
    assert_eq!(history.present, sketch("..... ..... ....."));
    history.redo();
    assert_eq!(history.present, sketch("..... ##### ....."));
    history.undo();
    Brush::default().press(&mut history.present, Cell::new(0, 0));
    history.redo();
    assert_eq!(history.present, sketch("#.... ..... ....."), "a new stroke leaves nothing to redo");
}

#[test]
fn every_fault_is_found_on_its_own_cell() {
    let faults = |rows| Survey::of(&sketch(rows)).faults;
    let at = |x, y, fault| (Cell::new(x, y), fault);
    assert_eq!(faults("a.... .>#.. ....."), [at(0, 0, Fault::LonePortal), at(1, 1, Fault::BlockedStart)]);
    assert_eq!(faults("a...a ..... ....."), [0, 4].map(|x| at(x, 0, Fault::TouchingPortals)));
    assert_eq!(faults("a.a.a. ...... ......"), [0, 2, 4].map(|x| at(x, 0, Fault::CrowdedPortal)));
    assert_eq!(faults(">a... ..a#. ....."), [at(0, 0, Fault::BlockedStart)]);
    assert_eq!(faults("### ### ###"), [at(1, 1, Fault::NoRoom)]);
    assert_eq!(Survey::of(&sketch(">..#. ..#.# ...#.")).cut_off, [Cell::new(3, 1)]);
}

#[test]
fn a_sketch_has_no_faults_exactly_when_a_server_takes_its_file() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(19);
    let mut verdicts = [0, 0];
    for _ in 0..1500 {
        let mut sketch = Sketch::empty(rng.random_range(3..9), rng.random_range(3..9));
        for _ in 0..rng.random_range(0..12) {
            let brush = Brush {
                tool: Tool::ALL[rng.random_range(0..5)],
                mirror: Mirror::ALL[rng.random_range(0..5)],
            };
            let cell =
                Cell::new(rng.random_range(0..sketch.grid.width), rng.random_range(0..sketch.grid.height));
            brush.press(&mut sketch, cell);
        }
        let text = sketch.text();
        let is_taken = Map::parse(&text).is_ok_and(|map| Catalog::default().add_map("drawn", &map).is_ok());
        assert_eq!(Survey::of(&sketch).faults.is_empty(), is_taken, "{text}");
        assert_eq!(Sketch::parse(&text).unwrap(), sketch);
        verdicts[usize::from(is_taken)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
