//! A host's own files, good and bad, and rooms' settings.

use super::*;
use snake_protocol::wire::Setup;
use std::fs;

fn setup(mode: &str, map: Option<&str>) -> Setup {
    Setup { mode: mode.into(), map: map.map(String::from), ..Setup::default() }
}

/// Loads a data folder of these files, and returns the errors less the folder's path.
fn load(files: &[(&str, &[u8])]) -> (Catalog, Vec<String>) {
    let data = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let file = data.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    let mut catalog = Catalog::default();
    let errors = catalog.load_folder(data.path()).into_iter();
    let shorten = |error: LoadError| LoadError { file: error.file.file_name().unwrap().into(), ..error };
    (catalog, errors.map(|error| shorten(error).to_string()).collect())
}

#[test]
fn only_an_unchanged_built_in_mode_is_a_preset() {
    let (catalog, _) = load(&[("modes/copy.toml", b"preset = 'classic'")]);
    let is_preset = |setup| catalog.resolve(&setup).unwrap().is_preset;
    assert!(is_preset(setup(" Classic ", None)));
    assert!(!is_preset(setup("copy", None)));
    assert!(!is_preset(setup("classic", Some("garden"))));
    assert!(!is_preset(Setup { speed: 50, ..setup("classic", None) }));
}

#[test]
fn a_map_sets_the_size_and_the_seats() {
    let rules = Catalog::default().resolve(&setup("survival", Some("GARDEN"))).unwrap().rules;
    assert_eq!((rules.width, rules.height, rules.seats, rules.map.as_deref()), (24, 18, 16, Some("garden")));
}

#[test]
fn a_bad_setting_is_named() {
    let error = |setup| Catalog::default().resolve(&setup).unwrap_err().to_string();
    assert!(error(setup("chess", None)).starts_with("there is no mode \"chess\"; the modes are classic, "));
    assert!(error(setup("arena", Some("moon"))).starts_with("there is no map \"moon\""));
    assert!(error(Setup { speed: 201, ..Setup::default() }).contains("from 50 to 200"));
}

#[test]
fn files_load_as_people_save_them() {
    let (catalog, errors) = load(&[
        ("maps/Yard.TXT", b"\xef\xbb\xbf\r\n..... \r\n.>...\r\n.....\r\n\r\n"),
        ("maps/._Yard.txt", b"\x00\x05\x16\x07"),
        ("modes/Fast.toml", b"\xef\xbb\xbfPreset = \"Classic\"\r\nmap = \"YARD.txt\" \r\n"),
        ("modes/faster.toml", b"preset = 'fast'\nstep_ms = 50"),
    ]);
    assert_eq!(errors, [""; 0]);
    let rules = catalog.resolve(&setup("FASTER", None)).unwrap().rules;
    assert_eq!((rules.width, rules.step_us(0), rules.map.as_deref()), (5, 50_000, Some("yard")));
}

#[test]
fn a_bad_file_is_named_with_line_and_cause_and_stops_nothing() {
    let huge = vec![b'.'; 70_000];
    let cases: [(&str, &[u8], &str); 9] = [
        ("maps/a.txt", b"...\n..\n...", "a.txt, line 2: this row has 2 cells"),
        ("maps/a.txt", b"\n###\n#.#\n###", "a.txt, line 2: no room to start"),
        ("maps/a.txt", b"...\n; note\n.>#\n...", "a.txt, line 3: no room to start"),
        ("modes/a.toml.txt", b"food = 2", "a.toml.txt: only .toml files are read here"),
        ("maps/a.txt", &huge, "a.txt: the file is larger than 64 KiB"),
        ("modes/a.toml", b"food = 2\nmap = 'moon'", "a.toml, line 2: there is no map \"moon\""),
        ("modes/a.toml", b"width = 3\nheight = 3\nseats = 9", "a.toml, line 3: no room to start"),
        ("modes/a.toml", b"\nstart_cell = [99, 0]", "a.toml, line 2: no room to start: start_cell [99, 0]"),
        ("modes/a.toml", b"food = 2\n# caf\xe9", "a.toml, line 2: this is not UTF-8"),
    ];
    for (name, bytes, message) in cases {
        let (catalog, errors) = load(&[(name, bytes), ("modes/z.toml", b"food = 3")]);
        assert!(matches!(&errors[..], [error] if error.starts_with(message)), "{errors:?}");
        assert_eq!(catalog.resolve(&setup("z", None)).unwrap().rules.food, 3);
        assert_eq!(catalog.resolve(&setup("arena", None)).unwrap().rules.food, 6);
    }
}

#[test]
fn a_hosts_file_takes_the_place_of_a_built_in_one_and_does_not_rank() {
    let (catalog, errors) = load(&[
        ("maps/garden.txt", b".....\n.>...\n....."),
        ("modes/Classic.toml", b"preset = 'classic'\nfood = 2"),
        ("modes/tiny.toml", b"preset = 'classic'\nmap = 'garden'"),
    ]);
    assert_eq!(errors, [""; 0]);
    let [classic, tiny] = ["classic", "tiny"].map(|mode| catalog.resolve(&setup(mode, None)).unwrap());
    assert_eq!((classic.rules.food, classic.rules.start_length, classic.is_preset), (2, 1, false));
    assert_eq!((tiny.rules.food, tiny.rules.width), (2, 5));
    assert_eq!(catalog.mode_names().iter().filter(|&name| name == "classic").count(), 1);
}
