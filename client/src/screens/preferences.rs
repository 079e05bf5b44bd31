//! The settings screen.

use super::keys::Keys;
use super::outfit_rows::Garment;
use super::setup_rows::{name_row, on_off};
use super::{Demo, Go, Screen};
use crate::context::{Context, Device};
use crate::controls::Scheme;
use crate::input::Input;
use crate::lang::{Language, t};
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle, cycle_or_none};
use crate::paint::{Canvas, Theme};
use snake_protocol::rules::SeatId;
use snake_protocol::wire::Outfit;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Name,
    Language,
    Look,
    Volume,
    Sound,
    Motion,
    Fullscreen,
    Outfit(Garment),
    WholeBoard,
    Steering,
    Vibration,
    Keys,
}

#[derive(Default)]
pub(super) struct Preferences {
    page: Page<Action>,
}

fn rows(cx: &Context) -> Vec<Row<Action>> {
    let settings = &cx.settings;
    let language = match settings.language {
        None => t!(cx, "language-system"),
        Some(_) => t!(cx, "language-name"),
    };
    let look = match settings.look {
        Some(look) => cx.lang.name("look", &format!("{look:?}").to_lowercase()),
        None => t!(cx, "look-of-mode"),
    };
    let mut rows = Vec::new();
    if let Some(fault) = cx.settings_fault() {
        rows.push(Row::warning(fault));
    }
    rows.push(name_row(Action::Name, 0, cx));
    if cx.device == Device::Touch || cx.platform.is_touch() {
        rows.extend(touch_rows(cx));
    }
    rows.extend([
        Row::choice(Action::Language, t!(cx, "language"), language),
        Row::choice(Action::Look, t!(cx, "look"), look),
        Row::choice(Action::Sound, t!(cx, "sound"), on_off(!settings.muted, cx)),
        Row::choice(Action::Volume, t!(cx, "volume"), format!("{}%", settings.volume.min(100))),
        Row::choice(
            Action::Motion,
            t!(cx, "motion"),
            if settings.reduced_motion { t!(cx, "motion-reduced") } else { t!(cx, "motion-full") },
        ),
    ]);
    if cx.platform.has_fullscreen() {
        rows.push(Row::choice(Action::Fullscreen, t!(cx, "fullscreen"), on_off(settings.fullscreen, cx)));
    }
    let large_boards = if settings.whole_board { t!(cx, "view-whole") } else { t!(cx, "view-follow") };
    rows.push(Row::choice(Action::WholeBoard, t!(cx, "view"), large_boards));
    rows.extend(Garment::ALL.map(|garment| garment.row(Action::Outfit, outfit(cx), cx)));
    rows.push(Row::button(Action::Keys, t!(cx, "keys")));
    if cx.device == Device::Keyboard {
        rows.push(Row::note(t!(cx, "shortcuts")));
    }
    rows
}

fn outfit(cx: &Context) -> Outfit {
    cx.settings.outfit.unwrap_or(Outfit::of_seat(SeatId(0)))
}

fn touch_rows(cx: &Context) -> Vec<Row<Action>> {
    let touch = cx.settings.touch;
    let steering = match touch.steering {
        Scheme::Swipe => t!(cx, "steering-swipe"),
        Scheme::Pad => t!(cx, "steering-pad"),
        Scheme::Thumbs => t!(cx, "steering-thumbs"),
    };
    let mut rows = vec![Row::choice(Action::Steering, t!(cx, "steering"), steering)];
    if cx.platform.can_vibrate() {
        rows.push(Row::choice(Action::Vibration, t!(cx, "vibration"), on_off(touch.vibrates, cx)));
    }
    rows
}

impl Screen for Preferences {
    fn state(&self) -> String {
        "settings".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        let did = self.page.input(&rows(cx), input, cx);
        let settings = &mut cx.settings;
        match did {
            Did::Back => return Go::Back,
            Did::Use(Action::Keys, _) => return Go::to(Keys::default()),
            Did::Use(Action::Name, Use::Edit(name)) => cx.set_name(0, name),
            Did::Use(Action::Language, Use::Step(by)) => {
                settings.language = cycle_or_none(&Language::ALL, &settings.language, by);
                cx.load_language();
            }
            Did::Use(Action::Look, Use::Step(by)) => {
                settings.look = cycle_or_none(&Theme::ALL.map(|theme| theme.look), &settings.look, by);
            }
            Did::Use(Action::Volume, Use::Step(by)) => {
                settings.volume = settings.volume.min(100).saturating_add_signed(10 * by as i8).min(100);
            }
            Did::Use(Action::Steering, Use::Step(by)) => {
                settings.touch.steering = cycle(&Scheme::ALL, &settings.touch.steering, by);
            }
            Did::Use(Action::Outfit(garment), Use::Step(by)) => {
                cx.settings.outfit = Some(garment.step(outfit(cx), by, &[]))
            }
            Did::Use(Action::Vibration, _) => settings.touch.vibrates ^= true,
            Did::Use(Action::WholeBoard, _) => settings.whole_board ^= true,
            Did::Use(Action::Sound, _) => settings.muted ^= true,
            Did::Use(Action::Motion, _) => settings.reduced_motion ^= true,
            Did::Use(Action::Fullscreen, _) => settings.fullscreen ^= true,
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.88);
        self.page.draw(canvas, &t!(cx, "settings"), &rows(cx), &PageLayout::plain(canvas), &cx.theme(), cx);
    }
}
