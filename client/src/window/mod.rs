//! The macroquad shell: it feeds the app its input in order, and shows what the app draws.

mod events;
mod icon;
mod keyboard;
mod renderer;

use crate::app::{App, Launch};
use crate::paint::Canvas;
use crate::platform::Platform;
use events::Events;
use icon::icon;
use macroquad::input::{self, utils};
use macroquad::miniquad::{self, window};
use renderer::Renderer;
use std::sync::atomic::{AtomicBool, Ordering};

const USUAL_SIZE: (u16, u16) = (1024, 700);
/// The size in points on a dense display. It is smaller, so that it fits a laptop's 1920 by 1080 at 150%.
const DENSE_SIZE: (f32, f32) = (960.0, 600.0);

static OPENED: AtomicBool = AtomicBool::new(false);

/// [`run`], with an error in place of the panic by which macroquad says that there is no display or no OpenGL.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn try_run(platform: Box<dyn Platform>, launch: Launch) -> anyhow::Result<()> {
    use std::panic::{self, AssertUnwindSafe};
    crate::paint::find_system_fonts();
    let usual = panic::take_hook();
    let has_opened = || OPENED.load(Ordering::Relaxed);
    panic::set_hook(Box::new(move |panic| {
        if has_opened() || std::thread::current().name() != Some("main") {
            usual(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| run(platform, launch))) {
        Ok(()) => Ok(()),
        Err(panic) if has_opened() => panic::resume_unwind(panic),
        Err(_) => {
            anyhow::bail!("cannot open a window: there is no display with OpenGL (snake-server needs none)")
        }
    }
}

/// Opens the window and plays until it closes. In a browser it returns at once, and the page drives it.
pub(crate) fn run(platform: Box<dyn Platform>, launch: Launch) {
    let chosen_size = launch.size;
    let (width, height) = chosen_size.unwrap_or(USUAL_SIZE);
    let app = App::new(platform, launch);
    let conf = miniquad::conf::Conf {
        window_title: "Snake".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        icon: Some(icon()),
        platform: miniquad::conf::Platform { linux_wm_class: "snake", ..Default::default() },
        ..Default::default()
    };
    macroquad::Window::from_config(conf, frames(app, chosen_size.is_none()));
}

/// Windows and X11 take a new window's size in pixels, and tell the display's scale only once it is open.
fn enlarge_for_display() {
    let scale = window::dpi_scale();
    if cfg!(any(windows, target_os = "linux")) && scale > 1.2 {
        window::set_window_size((DENSE_SIZE.0 * scale) as u32, (DENSE_SIZE.1 * scale) as u32);
        // Windows has placed it for its old size, so it might now reach past the bottom.
        if cfg!(windows) {
            window::set_window_position((40.0 * scale) as u32, (20.0 * scale) as u32);
        }
    }
}

async fn frames(mut app: App, has_usual_size: bool) {
    OPENED.store(true, Ordering::Relaxed);
    if has_usual_size {
        enlarge_for_display();
    }
    // On Windows miniquad keeps opening the input method, which would swallow the letters that steer.
    if cfg!(windows) {
        window::set_ime_enabled(false);
    }
    // macroquad's own key state is an unordered set, which would scramble a quick U-turn.
    let subscriber = utils::register_input_subscriber();
    input::simulate_mouse_with_touch(false);
    input::prevent_quit();
    let renderer = Renderer::new();
    let mut canvas = Canvas::default();
    let mut events = Events::default();
    while app.is_running() && !input::is_quit_requested() {
        events.scale = canvas.scale();
        utils::repeat_all_miniquad_input(&mut events, subscriber);
        events.deliver(&mut app);
        app.update();
        let (width, height) = window::screen_size();
        canvas.begin(width, height, window::dpi_scale());
        app.draw(&mut canvas);
        renderer.show(&mut canvas, width, height);
        app.pace();
        macroquad::window::next_frame().await;
    }
}
