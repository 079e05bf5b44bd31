//! Entering and leaving full screen, and noticing when the system leaves it for us.

use macroquad::miniquad::window;

/// Tells from a window's size when full screen has ended, since miniquad does not say.
#[derive(Default)]
struct SizeWatch {
    largest_area: f32,
}

impl SizeWatch {
    /// A window only grows on its way into full screen, so one that shrinks has left it.
    fn has_shrunk(&mut self, (width, height): (f32, f32)) -> bool {
        let area = width * height;
        self.largest_area = self.largest_area.max(area);
        // Windows gives a minimised window a size of one pixel.
        area > 1.0 && area < self.largest_area
    }
}

/// Where the window was before full screen. On Windows, miniquad does not put it back.
#[cfg(windows)]
struct Placement {
    position: (u32, u32),
    size: (f32, f32),
}

#[derive(Default)]
pub(super) struct Fullscreen {
    /// It is there while full screen is on.
    watch: Option<SizeWatch>,
    #[cfg(windows)]
    before: Option<Placement>,
}

impl Fullscreen {
    /// Enters or leaves as `wanted`, and returns whether the window is now in full screen.
    pub(super) fn follow(&mut self, wanted: bool) -> bool {
        let has_left = self.watch.as_mut().is_some_and(|watch| watch.has_shrunk(window::screen_size()));
        let is_on = wanted && !has_left;
        if is_on != self.watch.is_some() {
            self.watch = is_on.then(SizeWatch::default);
            // macOS and X11 have done the leaving themselves.
            if !has_left || cfg!(windows) {
                self.switch(is_on);
            }
        }
        is_on
    }

    fn switch(&mut self, on: bool) {
        window::set_fullscreen(on);
        #[cfg(windows)]
        if on {
            self.before =
                Some(Placement { position: window::get_window_position(), size: window::screen_size() });
        } else if let Some(Placement { position: (x, y), size: (width, height) }) = self.before.take() {
            window::set_window_size(width as u32, height as u32);
            window::set_window_position(x, y);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_window_that_shrinks_has_left_full_screen() {
        let mut watch = SizeWatch::default();
        let sizes =
            [(800.0, 600.0), (1400.0, 900.0), (1920.0, 1080.0), (1.0, 1.0), (1920.0, 1080.0), (800.0, 600.0)];
        assert_eq!(sizes.map(|size| watch.has_shrunk(size)), [false, false, false, false, false, true]);
    }
}
