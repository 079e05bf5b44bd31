//! Where the game starts in a browser, as `cli` is on the desktop.

use crate::platform::Platform;
use crate::platform::web::Browser;
use crate::screens::Opening;
use std::process::ExitCode;

/// Opens the room that the page's address names, or else the menu.
pub fn main() -> ExitCode {
    let mut browser = Browser::new();
    let opening = match browser.address() {
        Ok(invite) if invite.room.is_some() => Opening::Invited(invite),
        Ok(_) => Opening::Menu,
        Err(error) => {
            browser.alert(&format!("This link is damaged: {error}."));
            browser.show_room(None);
            Opening::Menu
        }
    };
    crate::window::run(Box::new(browser), opening.into());
    ExitCode::SUCCESS
}
