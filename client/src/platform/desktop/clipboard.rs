//! The system's clipboard. miniquad's own does nothing on macOS, and on X11 browsers cannot paste from it.

/// It is opened at its first use and then kept, because on X11 copied text lasts only as long as its owner.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub(super) fn copy(&mut self, text: &str) -> Result<(), arboard::Error> {
        self.open()?.set_text(text)
    }

    pub(super) fn paste(&mut self) -> Result<String, arboard::Error> {
        self.open()?.get_text()
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = match self.0.take() {
            Some(clipboard) => clipboard,
            None => arboard::Clipboard::new()?,
        };
        Ok(self.0.insert(clipboard))
    }
}
