//! A line of text that can be edited.

use crate::input::Input;
use crate::paint::{Canvas, Rect, Theme, vec2};

pub(super) struct Field {
    pub value: String,
    pub placeholder: String,
    /// In characters.
    pub longest: usize,
    pub secret: bool,
}

/// How many characters follow the caret. Counted from the end, it stays there when a screen changes the text.
#[derive(Clone, Copy, Default)]
pub(super) struct Caret(usize);

impl Field {
    /// The text after an input, unless that input is no part of editing.
    pub(super) fn edit(&self, input: &Input, Caret(after): &mut Caret) -> Option<String> {
        let mut letters: Vec<char> = self.value.chars().collect();
        let mut at = letters.len().saturating_sub(*after);
        match input {
            Input::Typed(letter) if letters.len() < self.longest => {
                letters.insert(at, *letter);
                at += 1;
            }
            // What is pasted here is a whole address, invite or password.
            Input::Pasted(text) => {
                letters = self.fitted(text.trim()).chars().collect();
                at = letters.len();
            }
            Input::Key { name, .. } => match name.as_str() {
                "Backspace" => {
                    at = at.checked_sub(1)?;
                    letters.remove(at);
                }
                "Delete" if at < letters.len() => _ = letters.remove(at),
                "Left" => at = at.saturating_sub(1),
                "Right" => at = letters.len().min(at + 1),
                "Home" => at = 0,
                "End" => at = letters.len(),
                // It is typed too, and must not press the row.
                "Space" => {}
                _ => return None,
            },
            _ => return None,
        }
        *after = letters.len() - at;
        Some(letters.into_iter().collect())
    }

    /// As much of a text as the field takes.
    pub(super) fn fitted(&self, text: &str) -> String {
        text.chars().filter(|letter| !letter.is_control()).take(self.longest).collect()
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        well: Rect,
        caret: Option<Caret>,
        theme: &Theme,
        time: f32,
    ) {
        canvas.rounded(well, theme.radius * 0.6, theme.backdrop);
        let line = Rect { x: well.x + 8.0, w: well.w - 16.0, ..well };
        let pen = theme.pen(16.0);
        let length = self.value.chars().count();
        let shown = if self.secret { "*".repeat(length) } else { self.value.clone() };
        let before: String = shown.chars().take(length.saturating_sub(caret.unwrap_or_default().0)).collect();
        // Long text scrolls, so that the caret stays in view.
        let width = canvas.measure(&before, pen);
        let x = line.x + width.min(line.w);
        canvas.clipped(line, |canvas| canvas.text(&shown, vec2(x - width, line.center().y), pen));
        if length == 0 {
            let faint = theme.pen(15.0).color(theme.dim.faded(0.7));
            canvas.label(&self.placeholder, line.offset(vec2(4.0, 0.0)), faint);
        }
        if caret.is_some() && time.fract() < 0.6 {
            canvas.rect(Rect::new(x, line.y + 5.0, 2.0, line.h - 10.0), theme.accent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A single character is typed, and anything longer is a key.
    fn edited(value: &str, keys: &str) -> String {
        let mut field = Field { value: value.into(), placeholder: String::new(), longest: 6, secret: false };
        let mut caret = Caret::default();
        for key in keys.split(' ') {
            let input = key.parse().map_or(Input::Key { name: key.into(), repeat: false }, Input::Typed);
            field.value = field.edit(&input, &mut caret).unwrap_or(field.value);
        }
        field.value
    }

    #[test]
    fn a_slip_is_mended_where_it_is() {
        assert_eq!(edited("Joao", "Left Backspace ã End !"), "João!");
        assert_eq!(edited("ñAna", "Home Backspace Left Delete Right Right Right Right Delete s"), "Anas");
    }

    #[test]
    fn a_full_field_keeps_its_end() {
        assert_eq!(edited("abcde", "Home x y"), "xabcde");
    }
}
