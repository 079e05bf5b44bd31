//! Short-lived decorations. Each is a function of its age, so nothing is simulated.

use super::Viewport;
use crate::paint::{Canvas, Color, Rect, Vec2, vec2};
use snake_protocol::rules::Cell;
use snake_protocol::time::Moment;
use std::time::Duration;

const LIFETIME: Duration = Duration::from_millis(600);
const MOST: usize = 400;

/// Something that plays once at a cell.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// So many crumbs fly out.
    Burst(u8),
    /// A ring spreads.
    Ripple,
    /// Points won float up.
    Points(u16),
}

struct Playing {
    effect: Effect,
    cell: Cell,
    color: Color,
    began: Moment,
}

/// The effects that are playing.
#[derive(Default)]
pub(crate) struct Effects(Vec<Playing>);

impl Effects {
    pub(crate) fn add(&mut self, effect: Effect, cell: Cell, color: Color, now: Moment) {
        self.0.retain(|playing| now.since(playing.began) < LIFETIME);
        if self.0.len() < MOST {
            self.0.push(Playing { effect, cell, color, began: now });
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, now: Moment) {
        for &Playing { effect, cell, color, began } in &self.0 {
            let age = now.since(began).div_duration_f32(LIFETIME);
            if !(0.0..1.0).contains(&age) {
                continue;
            }
            let centre = viewport.centre(cell);
            let size = viewport.cell;
            let spread = 1.0 - (1.0 - age).powi(3);
            let color = viewport.theme.tint(color);
            let round = viewport.theme.traits.smooth;
            match effect {
                Effect::Burst(crumbs) => {
                    for crumb in (0..crumbs).map(f32::from) {
                        // Steps of the golden angle scatter evenly without a random generator.
                        let out = Vec2::from_angle(crumb * 2.4 + f32::from(cell.x) * 1.3 + f32::from(cell.y));
                        let at = centre + out * size * spread * (0.7 + (crumb * 0.37).fract() * 0.9);
                        let radius = size * 0.14 * (1.0 - age);
                        if round {
                            canvas.disc(at, radius, color);
                        } else {
                            canvas.rect(
                                Rect::new(at.x - radius, at.y - radius, 2.0 * radius, 2.0 * radius),
                                color,
                            );
                        }
                    }
                }
                Effect::Ripple if round => {
                    canvas.ring(centre, size * (0.5 + spread), size * 0.1, color.faded(1.0 - age));
                }
                Effect::Ripple => {}
                Effect::Points(points) => {
                    let pen = viewport.theme.pen(16.0).color(color.faded(2.0 - 2.0 * age)).centred();
                    canvas.text(&format!("+{points}"), centre - vec2(0.0, size * 0.6 + 18.0 * spread), pen);
                }
            }
        }
    }
}
