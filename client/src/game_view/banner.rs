//! Messages and buttons over the board.

use crate::paint::{Canvas, Rect, Theme, inset};

const NARROWEST: f32 = 220.0;
/// The places to try, as shares of the way across and down, the best first.
const ACROSS: [f32; 3] = [0.5, 0.25, 0.75];
const DOWN: [f32; 9] = [0.5, 0.18, 0.82, 0.4, 0.6, 0.3, 0.7, 0.0, 1.0];

/// One line of a banner. The first is bright, and the others are dim.
pub(crate) struct BannerLine {
    text: String,
    size: f32,
    is_bright: bool,
}

impl BannerLine {
    pub(crate) fn new(text: String, size: f32) -> Self {
        Self { text, size, is_bright: false }
    }

    /// A line that is bright wherever it stands.
    pub(crate) fn bright(text: String, size: f32) -> Self {
        Self { text, size, is_bright: true }
    }
}

/// What a banner should leave in sight. Where it cannot avoid everything, it hides the road first, then the others.
#[derive(Default)]
pub(crate) struct KeepClear {
    pub own: Vec<Rect>,
    pub others: Vec<Rect>,
    /// The cells that the player's snakes are about to cross.
    pub road: Vec<Rect>,
}

/// Draws lines of text on a panel, as near the middle of `over` as it can be without hiding `keep_clear`, or else
/// under it. Returns where the panel went.
pub(crate) fn draw_banner(
    canvas: &mut Canvas,
    theme: &Theme,
    over: Rect,
    keep_clear: &KeepClear,
    lines: &[BannerLine],
) -> Rect {
    let window = canvas.area();
    let pen = |number, line: &BannerLine| {
        if number == 0 || line.is_bright { theme.pen(line.size) } else { theme.dim_pen(line.size) }.centred()
    };
    let lines = || lines.iter().enumerate().map(|(number, line)| (&line.text, pen(number, line)));
    let widest = lines().map(|(text, pen)| canvas.measure(text, pen)).fold(0.0, f32::max);
    let width = (widest + 2.0).min(window.w - 56.0).min((over.w - 52.0).clamp(NARROWEST, 480.0));
    let height: f32 =
        lines().map(|(text, pen)| canvas.wrap(text, width, pen).len() as f32 * pen.leading()).sum();
    let panel_at = |across: f32, down: f32| {
        let x = (over.x + over.w * across - width / 2.0).min(window.w - width - 22.0).max(22.0);
        let y = (over.y + over.h * down - height / 2.0).min(window.h - height - 16.0).max(14.0);
        Rect::new(x - 18.0, y - 10.0, width + 36.0, height + 20.0)
    };
    let count = |places: &[Rect], panel: &Rect| places.iter().filter(|place| place.overlaps(panel)).count();
    let hidden = |panel: &Rect| {
        [&keep_clear.own, &keep_clear.others, &keep_clear.road].map(|places| count(places, panel))
    };
    let places = ACROSS.into_iter().flat_map(|across| DOWN.map(|down| panel_at(across, down)));
    let underneath = panel_at(0.5, 1.0 + (height / 2.0 + 20.0) / over.h);
    let panel = places.chain([underneath]).min_by_key(hidden).unwrap_or(over);
    theme.panel(canvas, panel);
    let x = panel.x + 18.0;
    let mut top = panel.y + 10.0;
    for (text, pen) in lines() {
        top += canvas.paragraph(text, Rect::new(x, top, width, 0.0), pen);
    }
    panel
}

/// Hides all that has been drawn so far, from screen readers too.
pub(crate) fn cover_window(canvas: &mut Canvas, theme: &Theme) {
    canvas.rect(canvas.area(), theme.backdrop);
    canvas.outline.parts.clear();
}

/// Takes the place for a square button from the right end of `corner`.
pub(crate) fn take_button(canvas: &Canvas, corner: &mut Rect) -> Rect {
    let side = canvas.least_target();
    corner.w -= side;
    Rect::new(corner.right(), corner.center().y - side / 2.0, side, side)
}

/// Draws the surface of a button that takes taps in all of `place`, and names it for screen readers.
pub(crate) fn draw_button(canvas: &mut Canvas, place: Rect, label: &str, theme: &Theme) {
    theme.panel(canvas, inset(place, 3.0));
    canvas.outline.button(label, place);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::USUAL_LOOK;

    #[test]
    fn a_banner_takes_the_middle_unless_that_would_hide_something() {
        let mut canvas = Canvas::default();
        canvas.begin(800.0, 600.0, 1.0);
        let window = canvas.area();
        let mut place = |own: &[Rect], others: &[Rect], road: &[Rect]| {
            draw_banner(
                &mut canvas,
                &Theme::of(USUAL_LOOK),
                window,
                &KeepClear { own: own.to_vec(), others: others.to_vec(), road: road.to_vec() },
                &[BannerLine::new("3".into(), 40.0)],
            )
        };
        assert!(place(&[], &[], &[]).center().distance(window.center()) < 1.0);
        let snakes = [50.0, 240.0, 430.0].map(|y| Rect::new(340.0, y, 120.0, 120.0));
        let panel = place(&[], &snakes, &[]);
        assert!(snakes.iter().all(|snake| !snake.overlaps(&panel)), "{panel:?}");

        let own = Rect::new(0.0, 0.0, 800.0, 400.0);
        let crowd = [Rect::new(0.0, 400.0, 800.0, 200.0); 15];
        assert!(!place(&[own], &crowd, &[]).overlaps(&own));

        let (top, bottom) = (own, crowd);
        assert!(!place(&[], &[], &[top]).overlaps(&top));
        assert!(!place(&[], &[top], &bottom).overlaps(&top));
    }
}
