//! The picture of each emote.

use crate::paint::{Canvas, Color, Theme, Vec2, vec2};
use snake_protocol::wire::Emote;

/// Draws a face. One from a later version has only its eyes.
pub(super) fn draw_face(canvas: &mut Canvas, emote: Emote, centre: Vec2, radius: f32, theme: &Theme) {
    let skin = if emote == Emote::Angry { 0xff7a59 } else { 0xffd257 };
    canvas.disc(centre, radius, theme.tint(Color::hex(skin)));
    let ink = theme.backdrop;
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let line = radius * 0.075;
    for side in [-1.0, 1.0] {
        let eye = at(0.36 * side, -0.22);
        match emote {
            Emote::Laugh => canvas.chevron(eye, vec2(-side, 0.0), radius * 0.2, ink),
            Emote::Wow => canvas.disc(eye, radius * 0.18, ink),
            Emote::Oops => {
                for slant in [vec2(0.14, 0.14) * radius, vec2(0.14, -0.14) * radius] {
                    canvas.stroke(&[eye - slant, eye + slant], line, ink);
                }
            }
            Emote::Angry => {
                canvas.disc(eye + vec2(0.0, 0.12 * radius), radius * 0.12, ink);
                canvas.stroke(&[at(0.6 * side, -0.45), at(0.15 * side, -0.22)], line, ink);
            }
            Emote::GoodGame => {
                canvas.disc(eye, radius * 0.29, ink);
                canvas.stroke(&[at(0.85 * side, -0.38), at(0.0, -0.34)], line, ink);
            }
            _ => canvas.disc(eye, radius * 0.13, ink),
        }
    }
    match emote {
        Emote::Hello | Emote::GoodGame => {
            canvas.arc(at(0.0, 0.05), radius * 0.52, 2.0 * line, 0.33..0.67, ink)
        }
        Emote::Laugh => canvas.arc(at(0.0, 0.14), radius * 0.28, radius * 0.56, 0.25..0.75, ink),
        Emote::Wow => canvas.disc(at(0.0, 0.42), radius * 0.25, ink),
        Emote::Oops => {
            canvas.stroke(&[at(-0.4, 0.48), at(-0.14, 0.34), at(0.14, 0.48), at(0.4, 0.34)], line, ink)
        }
        Emote::Angry => canvas.arc(at(0.0, 0.78), radius * 0.45, 2.0 * line, -0.14..0.14, ink),
        _ => {}
    }
}
