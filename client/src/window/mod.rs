//! The macroquad shell: it feeds the app its input in order, and shows what the app draws.

mod events;
mod icon;
mod keyboard;

use crate::app::{App, Launch};
use crate::paint::{ATLAS_SIDE, Canvas};
use crate::platform::Platform;
use events::Events;
use icon::icon;
use macroquad::input::{self, utils};
use macroquad::miniquad::{self, window};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{Image, Texture2D};
use std::sync::atomic::{AtomicBool, Ordering};

/// Quads in one draw call, whose indices are 16 bits.
const BATCH: usize = 4000;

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
    let miniquad_conf = miniquad::conf::Conf {
        window_title: "Snake".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        icon: Some(icon()),
        platform: miniquad::conf::Platform { linux_wm_class: "snake", ..Default::default() },
        ..Default::default()
    };
    let conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: 4 * BATCH + 1,
        draw_call_index_capacity: 6 * BATCH + 1,
        ..miniquad_conf.into()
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
    let side = ATLAS_SIDE as u16;
    let texture = Texture2D::from_image(&Image::gen_image_color(side, side, macroquad::color::BLANK));
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture.clone()) };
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
        present(&mut canvas, &texture, &mut mesh);
        app.pace();
        macroquad::window::next_frame().await;
    }
}

fn present(canvas: &mut Canvas, texture: &Texture2D, mesh: &mut Mesh) {
    if let Some(rows) = canvas.atlas.take_changed_rows().filter(|rows| !rows.is_empty()) {
        let bytes = canvas.atlas.texels(rows.clone()).into_flattened();
        let image = Image { bytes, width: ATLAS_SIDE as u16, height: rows.len() as u16 };
        texture.update_part(&image, 0, rows.start as i32, image.width.into(), image.height.into());
    }
    let [red, green, blue, _] = canvas.background.0;
    macroquad::window::clear_background([red, green, blue, 255].into());
    let display_scale = window::dpi_scale();
    for batch in canvas.quads.chunks(BATCH) {
        mesh.vertices.clear();
        mesh.vertices.extend(batch.as_flattened().iter().map(|corner| Vertex {
            position: (corner.at / display_scale).extend(0.0),
            uv: corner.texel / ATLAS_SIDE as f32,
            color: corner.color.0,
            normal: Default::default(),
        }));
        mesh.indices.clear();
        mesh.indices
            .extend((0..batch.len() as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|i| 4 * quad + i)));
        draw_mesh(mesh);
    }
}
