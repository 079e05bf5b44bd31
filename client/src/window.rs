//! The macroquad shell: it feeds the app its input in order, and shows what the app draws.

use crate::app::{App, Launch};
use crate::input::{Input, Motion};
use crate::paint::{ATLAS_SIDE, Canvas, Vec2, vec2};
use crate::platform::Platform;
use macroquad::input::{self, utils};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{Image, Texture2D};
use std::sync::atomic::{AtomicBool, Ordering};

/// Quads in one draw call, whose indices are 16 bits.
const BATCH: usize = 4000;

static OPENED: AtomicBool = AtomicBool::new(false);

/// Whether [`run`] got as far as a window.
pub fn has_opened() -> bool {
    OPENED.load(Ordering::Relaxed)
}

/// Opens the window and plays until it closes. In a browser it returns at once, and the page drives it.
pub fn run(platform: Box<dyn Platform>, launch: Launch) {
    let app = App::new(platform, launch);
    let miniquad_conf = miniquad::conf::Conf {
        window_title: "Snake".into(),
        window_width: app.window_size().0.into(),
        window_height: app.window_size().1.into(),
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
    macroquad::Window::from_config(conf, frames(app));
}

async fn frames(mut app: App) {
    OPENED.store(true, Ordering::Relaxed);
    // macroquad's own key state is an unordered set, which would scramble a quick U-turn.
    let subscriber = utils::register_input_subscriber();
    input::simulate_mouse_with_touch(false);
    input::prevent_quit();
    let side = ATLAS_SIDE as u16;
    let texture = Texture2D::from_image(&Image::gen_image_color(side, side, macroquad::color::BLANK));
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture.clone()) };
    let (mut canvas, mut events, mut fullscreen) = (Canvas::default(), Events::default(), false);
    while app.is_running() && !input::is_quit_requested() {
        events.scale = canvas.scale();
        utils::repeat_all_miniquad_input(&mut events, subscriber);
        events.inputs.drain(..).for_each(|input| app.input(&input));
        app.update();
        if fullscreen != app.is_fullscreen() {
            fullscreen = !fullscreen;
            window::set_fullscreen(fullscreen);
        }
        let (width, height) = window::screen_size();
        canvas.begin(width, height, window::dpi_scale());
        app.draw(&mut canvas);
        show(&mut canvas, &texture, &mut mesh);
        app.pace();
        macroquad::window::next_frame().await;
    }
}

fn show(canvas: &mut Canvas, texture: &Texture2D, mesh: &mut Mesh) {
    if let Some(rows) = canvas.atlas.take_changed_rows().filter(|rows| !rows.is_empty()) {
        let opacity = &canvas.atlas.opacity[rows.start * ATLAS_SIDE..rows.end * ATLAS_SIDE];
        let bytes = opacity.iter().map(|&alpha| [255, 255, 255, alpha]).collect::<Vec<_>>().into_flattened();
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

/// Gathers the window's events as inputs.
#[derive(Default)]
struct Events {
    inputs: Vec<Input>,
    scale: f32,
    /// Only the latest finger to land is followed.
    finger: u64,
}

impl Events {
    fn point(&mut self, motion: Motion, x: f32, y: f32, touch: bool) {
        self.inputs.push(Input::Pointer { motion, at: vec2(x, y) / self.scale, touch });
    }
}

/// Windows reports AltGr, which types characters, as Ctrl with Alt.
fn is_shortcut(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        if (code == KeyCode::V && is_shortcut(mods)) || (code == KeyCode::Insert && mods.shift) {
            return self.inputs.extend(window::clipboard_get().map(Input::Pasted));
        }
        let name = match (code, self.inputs.last()) {
            // X11 has no code for a key of a non-Latin layout, but reports its character just before.
            (KeyCode::Unknown, Some(Input::Typed(letter))) => letter.to_uppercase().collect(),
            _ => format!("{code:?}").trim_start_matches("Key").to_owned(),
        };
        self.inputs.push(Input::Key { name, repeat });
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _repeat: bool) {
        // macOS reports arrows and function keys as characters of the private use area.
        if !is_shortcut(mods) && !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.inputs.push(Input::Typed(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.point(Motion::Move, x, y, false);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point(Motion::Down, x, y, false);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point(Motion::Up, x, y, false);
        }
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        // Platforms disagree on the unit by a factor of 120.
        self.inputs.push(Input::Wheel(-y.clamp(-1.0, 1.0)));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        match phase {
            TouchPhase::Started => {
                self.finger = finger;
                self.point(Motion::Down, x, y, true);
            }
            _ if finger != self.finger => {}
            TouchPhase::Moved => self.point(Motion::Move, x, y, true),
            TouchPhase::Ended | TouchPhase::Cancelled => self.point(Motion::Up, x, y, true),
        }
    }

    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::FocusLost);
    }
}

/// A snake in the shape of an S.
fn icon() -> miniquad::conf::Icon {
    fn paint<const BYTES: usize>() -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt();
        let path =
            [(0.78, 0.2), (0.22, 0.2), (0.22, 0.5), (0.78, 0.5), (0.78, 0.8), (0.22, 0.8)].map(Vec2::from);
        std::array::from_fn(|byte| {
            let at = (vec2((byte / 4 % side) as f32, (byte / 4 / side) as f32) + 0.5) / side as f32;
            let gaps =
                path.windows(2).map(|ends| at.distance(at.clamp(ends[0].min(ends[1]), ends[0].max(ends[1]))));
            let opacity = (((0.115 - gaps.fold(1.0, f32::min)) * side as f32 + 0.5) * 255.0) as u8;
            let is_eye = at.distance(path[0]) < 0.05;
            (if is_eye { [11, 16, 28, 255] } else { [47, 214, 160, opacity] })[byte % 4]
        })
    }
    miniquad::conf::Icon { small: paint(), medium: paint(), big: paint() }
}
