//! A line of text that can be edited.

use super::cursor::Cursor;
use crate::input::{Editing, Input};
use crate::paint::{Canvas, Content, Rect, Theme, vec2};

pub(super) struct Field {
    pub value: String,
    pub placeholder: String,
    /// In characters.
    pub longest: usize,
    pub content: Content,
}

impl Field {
    /// The text after an input, unless that input is no part of editing. With `shift`, moving selects.
    pub(super) fn edit(&self, input: &Input, shift: bool, cursor: &mut Cursor) -> Option<String> {
        let length = self.value.chars().count();
        let selection = cursor.selection(length);
        let caret = cursor.caret(length);
        match input {
            Input::Typed(letter) => return Some(self.replace_selection(&letter.to_string(), cursor)),
            // What is pasted is nearly always a whole address, invite or password.
            Input::Pasted(text) if !cursor.is_placed() => return Some(self.fitted(text.trim())),
            Input::Pasted(text) => return Some(self.replace_selection(text.trim(), cursor)),
            Input::Edit(Editing::Cut) => return Some(self.replace_selection("", cursor)),
            Input::Edit(Editing::SelectAll) => {
                cursor.move_to(0, length, false);
                cursor.move_to(length, length, true);
            }
            Input::Key { name, .. } => match name.as_str() {
                "Backspace" | "Delete" => {
                    if selection.is_empty() {
                        let end = if name == "Delete" { caret + 1 } else { caret.saturating_sub(1) };
                        cursor.move_to(end, length, true);
                    }
                    return Some(self.replace_selection("", cursor));
                }
                "Left" if shift || selection.is_empty() => {
                    cursor.move_to(caret.saturating_sub(1), length, shift)
                }
                "Right" if shift || selection.is_empty() => cursor.move_to(caret + 1, length, shift),
                "Left" => cursor.move_to(selection.start, length, false),
                "Right" => cursor.move_to(selection.end, length, false),
                "Home" => cursor.move_to(0, length, shift),
                "End" => cursor.move_to(length, length, shift),
                // It is typed too, and must not press the row.
                "Space" => {}
                _ => return None,
            },
            _ => return None,
        }
        Some(self.value.clone())
    }

    /// The selected text, if there is any that may be copied.
    pub(super) fn selected(&self, cursor: &Cursor) -> Option<String> {
        let selection = cursor.selection(self.value.chars().count());
        if self.content == Content::Password || selection.is_empty() {
            return None;
        }
        Some(self.value.chars().skip(selection.start).take(selection.len()).collect())
    }

    /// Puts as much of `text` as fits in place of the selection, and the caret after it.
    fn replace_selection(&self, text: &str, cursor: &mut Cursor) -> String {
        let mut letters: Vec<char> = self.value.chars().collect();
        let selection = cursor.selection(letters.len());
        let following = letters.len() - selection.end;
        let room = self.longest.saturating_sub(letters.len() - selection.len());
        letters.splice(selection, text.chars().filter(|letter| !letter.is_control()).take(room));
        cursor.move_to(letters.len() - following, letters.len(), false);
        letters.into_iter().collect()
    }

    /// As much of a text as the field takes.
    pub(super) fn fitted(&self, text: &str) -> String {
        text.chars().filter(|letter| !letter.is_control()).take(self.longest).collect()
    }

    /// It has a `cursor` while it has the focus.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        well: Rect,
        cursor: Option<&mut Cursor>,
        theme: &Theme,
        time: f32,
    ) {
        canvas.rounded(well, theme.radius * 0.6, theme.backdrop);
        let line = Rect { x: well.x + 8.0, w: well.w - 16.0, ..well };
        let pen = theme.pen(16.0);
        let length = self.value.chars().count();
        let shown = if self.content == Content::Password { "*".repeat(length) } else { self.value.clone() };
        if length == 0 {
            let faint = theme.pen(15.0).color(theme.dim.faded(0.7));
            canvas.label(&self.placeholder, line.offset(vec2(4.0, 0.0)), faint);
        }
        let Some(cursor) = cursor else {
            return canvas.clipped(line, |canvas| canvas.text(&shown, vec2(line.x, line.center().y), pen));
        };

        let mut edges = vec![0.0];
        for (at, letter) in shown.char_indices() {
            edges.push(canvas.measure(&shown[..at + letter.len_utf8()], pen));
        }
        let left = cursor.lay_out(&edges, line);
        let selection = cursor.selection(length);
        let band = |from: f32, width: f32| Rect::new(left + from, line.y + 4.0, width, line.h - 8.0);
        canvas.clipped(line, |canvas| {
            let width = edges[selection.end] - edges[selection.start];
            if width > 0.0 {
                canvas.rect(band(edges[selection.start], width), theme.accent.faded(0.45));
            }
            canvas.text(&shown, vec2(left, line.center().y), pen);
        });
        if time.fract() < 0.6 {
            canvas.rect(band(edges[cursor.caret(length)], 2.0), theme.accent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A single character is typed, `+KEY` is a key with Shift, and `=TEXT` is pasted.
    fn edited(value: &str, keys: &str) -> String {
        let mut field =
            Field { value: value.into(), placeholder: String::new(), longest: 6, content: Content::Words };
        let mut cursor = Cursor::default();
        for key in keys.split(' ') {
            let input = match (key, key.parse()) {
                (_, Ok(letter)) => Input::Typed(letter),
                ("all", _) => Input::Edit(Editing::SelectAll),
                ("cut", _) => Input::Edit(Editing::Cut),
                _ if key.starts_with('=') => Input::Pasted(key[1..].into()),
                _ => Input::Key { name: key.trim_start_matches('+').into(), repeat: false },
            };
            field.value = field.edit(&input, key.starts_with('+'), &mut cursor).unwrap_or(field.value);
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

    #[test]
    fn a_selection_is_replaced_or_deleted_as_a_whole() {
        assert_eq!(edited("abcdef", "all x y"), "xy");
        assert_eq!(edited("abcdef", "+Left +Left +Left +Right Backspace"), "abcd");
        assert_eq!(edited("abcdef", "Home Right +End cut"), "a");
        assert_eq!(edited("abcd", "Left +Home Right x"), "abcxd");
    }

    #[test]
    fn a_paste_replaces_the_text_unless_the_caret_has_been_placed() {
        assert_eq!(edited("old", "=new =newer"), "newer");
        assert_eq!(edited("ad", "Left =bc"), "abcd");
        assert_eq!(edited("abcd", "Left +Left =123456"), "ab123d");
    }
}
