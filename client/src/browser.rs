//! Where the game starts in a browser, as `cli` is on the desktop.

use crate::link::{Link, query_value};
use crate::platform::Platform;
use crate::platform::web::Browser;
use crate::screens::Opening;
use std::process::ExitCode;

/// Opens the room, map, replay or device's code that the page's address names, or else the menu.
pub fn main() -> ExitCode {
    let mut browser = Browser::new();
    let opening = match opening(&mut browser) {
        Ok(opening) => opening,
        Err(error) => {
            browser.alert(&format!("This link is damaged: {error}."));
            browser.show_room(None);
            Opening::Menu
        }
    };
    crate::window::run(Box::new(browser), opening.into());
    ExitCode::SUCCESS
}

fn opening(browser: &mut Browser) -> Result<Opening, String> {
    let invite = browser.address().map_err(|error| error.to_string())?;
    if let Some(code) = query_value(&browser.location(), "link") {
        // The code works once, so a reload must not try it again.
        browser.show_room(None);
        return Ok(Opening::Link(invite.to_room(None), code));
    }
    Ok(match Link::parse(&browser.location()).transpose()? {
        Some(link) => Opening::Shared(link, Some(invite)),
        None if invite.room.is_some() => Opening::Invited(invite),
        None => Opening::Menu,
    })
}
