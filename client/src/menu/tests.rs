//! Rows that come and go do not take a click or a tap that was meant for another.

use super::*;
use crate::paint::vec2;
use crate::platform::headless::Headless;

/// A page or a dialog with a button for each letter.
struct Bench {
    page: Page<char>,
    is_dialog: bool,
    letters: &'static str,
    canvas: Canvas,
    cx: Context,
}

impl Bench {
    /// One of each.
    fn both(letters: &'static str) -> [Self; 2] {
        [false, true].map(|is_dialog| {
            let cx = Context::new(Box::new(Headless::new(Default::default())));
            let mut bench = Self { page: Page::default(), is_dialog, letters, canvas: Canvas::default(), cx };
            bench.show(letters);
            bench
        })
    }

    fn rows(&self) -> Vec<Row<char>> {
        self.letters.chars().map(|letter| Row::button(letter, letter.to_string())).collect()
    }

    fn show(&mut self, letters: &'static str) {
        self.letters = letters;
        let rows = self.rows();
        let Self { page, canvas, cx, .. } = self;
        canvas.begin(800.0, 600.0, 1.0);
        if self.is_dialog {
            page.draw_dialog(canvas, "Title", &rows, &cx.theme(), cx);
        } else {
            page.draw(canvas, "Title", &rows, &PageLayout::plain(canvas), &cx.theme(), cx);
        }
    }

    fn middle_of(&self, letter: char) -> Option<Vec2> {
        self.canvas
            .texts
            .iter()
            .find(|(text, _)| *text == letter.to_string())
            .map(|(_, place)| place.center())
    }

    fn point(&mut self, motion: Motion, at: Vec2, touch: bool) -> Option<char> {
        let did = self.page.input(&self.rows(), &Input::Pointer { motion, at, touch }, &mut self.cx);
        self.show(self.letters);
        if let Did::Use(letter, _) = did { Some(letter) } else { None }
    }

    fn press(&mut self, at: Vec2, touch: bool) -> Option<char> {
        self.point(Motion::Down, at, touch);
        self.point(Motion::Up, at, touch)
    }
}

#[test]
fn the_row_under_the_mouse_stays_there_whatever_comes_and_goes() {
    for mut bench in Bench::both("abc") {
        let at = bench.middle_of('b').unwrap();
        bench.point(Motion::Move, at, false);
        for letters in ["axbc", "b", "abcdefghijklmnop", "defghijklmnopabc", "abc"] {
            bench.show(letters);
            assert!(bench.middle_of('b').unwrap().distance(at) < 0.1, "{letters}");
            assert_eq!(bench.press(at, false), Some('b'), "{letters}");
        }
    }
}

#[test]
fn rows_that_were_pushed_out_of_a_short_list_come_back_when_the_mouse_leaves_it() {
    let [mut page, _] = Bench::both("abc");
    let first = page.middle_of('a').unwrap();
    page.point(Motion::Move, first, false);
    page.show("xyabc");
    assert_eq!(page.middle_of('x'), None);
    page.point(Motion::Move, vec2(1.0, 1.0), false);
    assert!(page.middle_of('x').is_some());
}

#[test]
fn a_list_returns_to_its_top_when_the_mouse_rests_and_a_click_just_then_presses_no_other_row() {
    let [mut page, _] = Bench::both("abcdefghijklmnop");
    let at = page.middle_of('a').unwrap();
    page.point(Motion::Move, at, false);
    page.show("xyabcdefghijklmnop");
    assert_eq!(page.middle_of('x'), None);
    page.cx.now += Duration::from_secs(4);
    page.show(page.letters);
    assert!(page.middle_of('x').is_some());
    assert_eq!(page.press(at, false), None);
}

#[test]
fn a_row_that_comes_moves_none_above_it() {
    for mut bench in Bench::both("abc") {
        let before = bench.middle_of('b');
        bench.show("abxc");
        assert_eq!(bench.middle_of('b'), before);
    }
}

#[test]
fn a_tap_that_was_on_its_way_to_a_row_does_not_press_the_one_that_took_its_place() {
    for mut bench in Bench::both("abc") {
        let at = bench.middle_of('c').unwrap();
        bench.show("abxc");
        assert_eq!(bench.press(at, true), None);
        bench.cx.now += Duration::from_secs(1);
        assert_eq!(bench.press(at, true), Some('x'));
    }
}

#[test]
fn a_finger_that_is_down_keeps_its_row() {
    for mut bench in Bench::both("abc") {
        let at = bench.middle_of('c').unwrap();
        bench.point(Motion::Down, at, true);
        bench.show("abxc");
        assert_eq!(bench.point(Motion::Up, at, true), Some('c'));
    }
}
