//! The modern snake: a rounded, patterned body whose head and tail slide.

use crate::board::{Figure, Viewport};
use crate::paint::{Canvas, Color, Vec2, vec2};
use snake_protocol::rules::{Cell, Grid};

/// Radii, in cells.
const BODY: f32 = 0.38;
const HEAD: f32 = 0.47;
/// How many cells behind the head a correction still bends.
const BENT_CELLS: f32 = 3.0;

/// The way from one cell of a body to the next nearer the head. Across an edge or a portal it
/// is two lines, one leaving and one arriving, so that nothing is drawn in between.
struct Segment {
    lines: [(Vec2, Vec2); 2],
    count: usize,
}

impl Segment {
    fn new(viewport: &Viewport, grid: &Grid, from: Cell, to: Cell) -> Self {
        let start = viewport.centre(from);
        let end = viewport.centre(to);
        if start.distance(end) < 1.2 * viewport.cell {
            return Self { lines: [(start, end); 2], count: 1 };
        }
        let step =
            grid.direction(from, to).map_or(Vec2::ZERO, |direction| viewport.way(direction)) * viewport.cell;
        Self { lines: [(start, start + step), (end - step, end)], count: 2 }
    }

    fn lines(&self) -> &[(Vec2, Vec2)] {
        &self.lines[..self.count]
    }
}

struct Body<'a> {
    viewport: &'a Viewport,
    figure: &'a Figure<'a>,
    /// From the head back. A head alone has one segment of no length.
    segments: Vec<Segment>,
    /// Where the head and the tail's tip are, in cells behind the head's own cell.
    head: f32,
    tail: f32,
}

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid, figure: &Figure) {
    let snake = figure.snake;
    let cells: Vec<Cell> = snake.cells.iter().copied().chain(snake.vacated).collect();
    let mut segments: Vec<_> =
        cells.windows(2).map(|pair| Segment::new(viewport, grid, pair[1], pair[0])).collect();
    let behind =
        |moved: Option<Cell>| if moved.is_some() && cells.len() > 1 { 1.0 - figure.slide } else { 0.0 };
    if segments.is_empty() {
        segments.push(Segment {
            lines: [(viewport.centre(snake.head()), viewport.centre(snake.head())); 2],
            count: 1,
        });
    }
    let head = behind(snake.came_from).min(segments.len() as f32);
    let tail = ((snake.cells.len() - 1) as f32 + behind(snake.vacated).min(1.0)).max(head);
    let body = Body { viewport, figure, segments, head, tail };

    let theme = &viewport.theme;
    let detailed = viewport.cell * canvas.scale() >= 9.0;
    if detailed && figure.faded == 0.0 {
        let shadow = theme.floor.mix(Color::BLACK, 0.35);
        body.fill(canvas, vec2(0.0, 0.12 * viewport.cell), 0.0, &|_| shadow);
    }
    if snake.is_boosting {
        let halo = |at: f32| {
            theme.floor.mix(figure.skin.color, 0.3 + 0.12 * (at * 1.5 - viewport.time * 25.0).sin())
        };
        body.fill(canvas, Vec2::ZERO, viewport.cell * 0.2, &halo);
    }
    if figure.skin.mine {
        let outline = Color::WHITE.mix(theme.floor, figure.faded);
        body.fill(canvas, Vec2::ZERO, (viewport.cell * 0.06).max(1.2), &|_| outline);
    }
    body.fill(canvas, Vec2::ZERO, 0.0, &|at| body.color(at));
    body.decorate(canvas);
    body.draw_face(canvas);
}

impl Body<'_> {
    fn radius(&self, at: f32) -> f32 {
        let taper = ((self.tail - at) / 3.0).clamp(0.0, 1.0);
        self.viewport.cell * BODY * (0.62 + 0.38 * taper)
    }

    fn color(&self, at: f32) -> Color {
        let shade = 0.1 * (at - self.head) / (self.tail - self.head).max(6.0);
        self.figure.color(at as usize, &self.viewport.theme).mix(self.viewport.theme.floor, shade)
    }

    /// The point `at` cells behind the head's cell, on one line of the n-th segment.
    fn point(&self, number: usize, (from, to): (Vec2, Vec2), at: f32) -> Vec2 {
        let point = to.lerp(from, at - number as f32);
        let bend = 1.0 - (at - self.head) / BENT_CELLS;
        if bend <= 0.0 {
            return point;
        }
        point + self.viewport.orientation.vector(self.figure.drift) * self.viewport.cell * bend
    }

    /// Each place where that point shows, with the way towards the head.
    fn places(&self, at: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
        let number = (at as usize).min(self.segments.len() - 1);
        let place =
            move |&line: &(Vec2, Vec2)| (self.point(number, line, at), (line.1 - line.0).normalize_or_zero());
        self.segments[number].lines().iter().map(place).filter(|place| self.viewport.shows(place.0, 1.0))
    }

    fn fill(&self, canvas: &mut Canvas, offset: Vec2, swell: f32, color: &dyn Fn(f32) -> Color) {
        for (number, segment) in self.segments.iter().enumerate().rev() {
            let back = (number as f32 + 1.0).min(self.tail);
            let front = (number as f32).max(self.head);
            for &line in segment.lines() {
                if back < front || !self.viewport.shows(line.0, 2.0) {
                    continue;
                }
                let end =
                    |at: f32| (self.point(number, line, at) + offset, self.radius(at) + swell, color(at));
                let (centre, radius, shade) = end(back);
                canvas.disc(centre, radius, shade);
                canvas.band([(centre, radius, shade), end(front)]);
            }
        }
        for (centre, _) in self.places(self.head) {
            canvas.disc(centre + offset, self.viewport.cell * HEAD + swell, color(self.head));
        }
    }

    /// The pattern travels with the body, which shows its speed.
    fn decorate(&self, canvas: &mut Canvas) {
        let spots = (1..).map(|position| (position, self.head + position as f32));
        for (position, at) in spots.take_while(|&(_, at)| at <= self.tail + 0.01) {
            let size = self.radius(at);
            let base = self.color(at);
            let strength = 0.68 * (1.0 - self.figure.faded);
            let dark = base.mix(Color::BLACK, strength);
            for (centre, ahead) in self.places(at) {
                let along = ahead * size;
                let across = ahead.perp() * size;
                let mut bar = |reach: Vec2, radius: f32, color| {
                    canvas.band([(centre - reach, radius, color), (centre + reach, radius, color)]);
                };
                match self.figure.skin.pattern {
                    1 => canvas.disc(centre, size * 0.5, dark),
                    2 => bar(across * 0.85, size * 0.26, dark),
                    3 => canvas.chevron(centre, ahead, size * 0.55, dark),
                    4 => bar(along * 0.65, size * 0.26, dark),
                    5 => {
                        canvas.disc(centre, size * 0.75, dark);
                        canvas.disc(centre, size * 0.4, base.mix(Color::WHITE, strength));
                    }
                    6 => {
                        for side in [-0.5, 0.5] {
                            canvas.disc(centre + across * side, size * 0.34, dark);
                        }
                    }
                    7 if position % 2 == 0 => bar((along + across) * 0.3, size * 0.42, dark),
                    _ => {}
                }
            }
        }
    }

    fn draw_face(&self, canvas: &mut Canvas) {
        let size = self.viewport.cell;
        let figure = self.figure;
        let floor = self.viewport.theme.floor;
        let ahead = self.viewport.way(figure.snake.heading);
        let gaze = self.viewport.way(figure.facing);
        let white = Color::WHITE.mix(floor, figure.faded * 0.7);
        let pupil = self.viewport.theme.backdrop;
        for (centre, _) in self.places(self.head) {
            for side in [-1.0, 1.0] {
                let eye = centre + (ahead * 0.08 + gaze * 0.05 + ahead.perp() * side * 0.22) * size;
                canvas.disc(eye, size * 0.19, white);
                if figure.dead {
                    for slant in [vec2(0.1, 0.1) * size, vec2(0.1, -0.1) * size] {
                        canvas.stroke(&[eye - slant, eye + slant], size * 0.04, pupil);
                    }
                } else {
                    canvas.disc(eye + gaze * size * 0.075, size * 0.11, pupil);
                }
            }
        }
    }
}
