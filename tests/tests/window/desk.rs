//! A real `snake` window on an X server of its own, driven by real key presses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(90);

/// A process that is killed when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One person's computer.
pub(crate) struct Desk {
    game: Option<Running>,
    trace: Receiver<String>,
    passed: Vec<String>,
    display: String,
    home: tempfile::TempDir,
    _screen: Running,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -screen 0 800x600x24 -nolisten tcp".split(' '));
        let mut screen = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number = BufReader::new(screen.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let home = tempfile::tempdir().unwrap();
        Self { game: None, trace: mpsc::channel().1, passed: Vec::new(), display, home, _screen: screen }
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).env("LANG", "C.UTF-8");
        command.env("SNAKE_NO_DISCOVERY", "1");
        command
    }

    /// Runs a tool on this display, and returns what it printed.
    pub(crate) fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = self.command(program).args(arguments.split(' ')).output().expect(program);
        assert!(
            output.status.success(),
            "{program} {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// Starts the game, in place of any that is running, and gives it the keyboard.
    pub(crate) fn launch(&mut self, arguments: &str) {
        self.launch_unfocused(arguments);
        self.focus();
    }

    pub(crate) fn launch_unfocused(&mut self, arguments: &str) {
        self.game = None;
        self.launch_at_any_size(&format!("--size 800x600 {arguments}"));
    }

    pub(crate) fn launch_at_any_size(&mut self, arguments: &str) {
        let mut command = self.command(snake_tests::binary("snake"));
        command.args("--trace --max-fps 20".split(' ').chain(arguments.split_whitespace()));
        let mut game = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
        let (sender, trace) = mpsc::channel();
        std::thread::spawn(move || {
            for line in lines.map_while(Result::ok) {
                let _ = sender.send(line);
            }
        });
        self.game = Some(game);
        self.trace = trace;
        // The first line comes with the first frame, so the window is there.
        self.wait_for("");
    }

    pub(crate) fn focus(&self) {
        self.run("xdotool", "search --sync --onlyvisible --name ^Snake$ windowfocus --sync");
    }

    pub(crate) fn keys(&self, names: &str) {
        self.run("xdotool", &format!("key --delay 1 {names}"));
    }

    /// Waits for a traced line that contains `part`, and returns it.
    pub(crate) fn wait_for(&mut self, part: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.trace.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let line = line.unwrap_or_else(|_| panic!("no {part:?} after {:#?}", self.passed));
            self.passed.push(line.clone());
            if line.contains(part) {
                return line;
            }
        }
    }

    /// Whether any line that has been waited past contains `part`.
    pub(crate) fn has_traced(&self, part: &str) -> bool {
        self.passed.iter().any(|line| line.contains(part))
    }

    /// Waits until the leftmost `width` pixels of the window show a patch of about this colour.
    pub(crate) fn wait_to_see(&self, rgb: [u8; 3], width: u16) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let pixels =
                self.run("import", &format!("-silent -window root -crop {width}x600+0+0 -depth 8 rgb:-"));
            let near = |pixel: &&[u8]| pixel.iter().zip(rgb).all(|(&have, want)| have.abs_diff(want) < 40);
            if pixels.chunks(3).filter(near).count() > 60 {
                return;
            }
            assert!(Instant::now() < deadline, "{rgb:?} never showed");
        }
    }

    /// The formats in which the clipboard is on offer. A browser asks for these before it pastes.
    pub(crate) fn clipboard_formats(&self) -> String {
        String::from_utf8(self.run("xclip", "-out -selection clipboard -target TARGETS")).unwrap()
    }

    pub(crate) fn clipboard(&self) -> String {
        String::from_utf8(self.run("xclip", "-out -selection clipboard")).unwrap()
    }

    /// Pastes text with Ctrl+V. What is returned serves the clipboard until it is dropped.
    pub(crate) fn paste(&self, text: &str) -> impl Drop + use<> {
        let mut command = self.command("xclip");
        command.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut owner = Running(command.spawn().expect("xclip"));
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let deadline = Instant::now() + PATIENCE;
        while self.command("xclip").args(["-out", "-selection", "clipboard"]).output().unwrap().stdout
            != text.as_bytes()
        {
            assert!(Instant::now() < deadline, "xclip never took the clipboard");
        }
        self.keys("ctrl+v");
        owner
    }

    /// Waits until what `read` returns contains `part`.
    pub(crate) fn wait_until(&self, part: &str, read: impl Fn(&Self) -> String) {
        let deadline = Instant::now() + PATIENCE;
        while !read(self).contains(part) {
            assert!(Instant::now() < deadline, "no {part:?} in {}", read(self));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// A file in the game's data folder, or nothing if it is not there yet.
    pub(crate) fn data_file(&self, path: &str) -> String {
        std::fs::read_to_string(self.home.path().join(".local/share/snake").join(path)).unwrap_or_default()
    }

    pub(crate) fn write_settings(&self, text: &str) {
        let folder = self.home.path().join(".config/snake");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("settings.toml"), text).unwrap();
    }

    pub(crate) fn settings(&self) -> String {
        std::fs::read_to_string(self.home.path().join(".config/snake/settings.toml")).unwrap()
    }
}
