//! Hands a frame's quads to the graphics card as they are. macroquad's meshes would copy each corner twice.

use crate::paint::{ATLAS_SIDE, Canvas, Quad};
use macroquad::miniquad::{
    Bindings, BlendFactor, BlendState, BlendValue, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta, ShaderSource,
    TextureParams, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute,
    VertexFormat,
};

/// Quads in one draw call, whose indices are 16 bits.
const BATCH: usize = 16_000;

/// `Sizes` has the width and height of the window, and then those of the texture.
const VERTEX_SHADER: &str = "#version 100
attribute vec2 at;
attribute vec2 texel;
attribute vec4 color;
uniform vec4 Sizes;
varying vec2 place;
varying lowp vec4 tint;
void main() {
    gl_Position = vec4(at / Sizes.xy * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    place = texel / Sizes.zw;
    tint = color / 255.0;
}";

/// A phone's lower precisions cannot tell the texels of so large a texture apart.
const FRAGMENT_SHADER: &str = "#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D Atlas;
varying vec2 place;
varying lowp vec4 tint;
void main() {
    gl_FragColor = tint * texture2D(Atlas, place);
}";

pub(super) struct Renderer {
    pipeline: Pipeline,
    bindings: Bindings,
}

impl Renderer {
    pub(super) fn new() -> Self {
        with_backend(|backend| {
            let mut indices = Vec::with_capacity(6 * BATCH);
            for first in (0..4 * BATCH as u16).step_by(4) {
                indices.extend([first, first + 1, first + 2, first, first + 2, first + 3]);
            }
            let index_buffer = backend.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&indices),
            );
            let corners = BufferSource::empty::<Quad>(BATCH);
            let vertex_buffer = backend.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, corners);
            let side = ATLAS_SIDE as u32;
            let atlas =
                backend.new_render_texture(TextureParams { width: side, height: side, ..Default::default() });
            let bindings =
                Bindings { vertex_buffers: vec![vertex_buffer], index_buffer, images: vec![atlas] };
            Self { pipeline: new_pipeline(backend), bindings }
        })
    }

    /// Shows a frame in a window of so many physical pixels.
    pub(super) fn show(&self, canvas: &mut Canvas, width: f32, height: f32) {
        with_backend(|backend| {
            if let Some(rows) = canvas.atlas.take_changed_rows().filter(|rows| !rows.is_empty()) {
                let texels = canvas.atlas.texels(rows.clone());
                let (top, count) = (rows.start as i32, rows.len() as i32);
                let atlas = self.bindings.images[0];
                backend.texture_update_part(atlas, 0, top, ATLAS_SIDE as i32, count, texels.as_flattened());
            }
            let [red, green, blue, _] = canvas.background.0.map(|channel| f32::from(channel) / 255.0);
            backend.begin_default_pass(PassAction::clear_color(red, green, blue, 1.0));
            backend.apply_pipeline(&self.pipeline);
            backend.apply_uniforms(UniformsSource::table(&[
                width,
                height,
                ATLAS_SIDE as f32,
                ATLAS_SIDE as f32,
            ]));
            for batch in canvas.quads.chunks(BATCH) {
                backend.buffer_update(self.bindings.vertex_buffers[0], BufferSource::slice(batch));
                backend.apply_bindings(&self.bindings);
                backend.draw(0, 6 * batch.len() as i32, 1);
            }
            backend.end_render_pass();
        });
    }
}

fn new_pipeline(backend: &mut dyn RenderingBackend) -> Pipeline {
    let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
    let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("Sizes", UniformType::Float4)] };
    let meta = ShaderMeta { uniforms, images: vec!["Atlas".into()] };
    let shader =
        backend.new_shader(source, meta).expect("the shaders are valid wherever macroquad's own are");
    let attributes = [
        VertexAttribute::new("at", VertexFormat::Float2),
        VertexAttribute::new("texel", VertexFormat::Float2),
        VertexAttribute::new("color", VertexFormat::Byte4),
    ];
    let opacity = BlendValue::SourceAlpha;
    let params = PipelineParams {
        color_blend: Some(BlendState::new(
            Equation::Add,
            BlendFactor::Value(opacity),
            BlendFactor::OneMinusValue(opacity),
        )),
        // The window stays opaque, or a browser would let the page shine through.
        alpha_blend: Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        ..Default::default()
    };
    backend.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}

#[allow(unsafe_code)]
fn with_backend<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad's state is borrowed on its own thread, and the work calls nothing else of macroquad's.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}
