//! Settings for a server inside a test.

use snake_server::Config;
use std::path::Path;

/// The defaults, with some changed.
pub fn configured(change: impl FnOnce(&mut Config)) -> Config {
    let mut config = Config::default();
    change(&mut config);
    config
}

/// The defaults, on a free port of the loopback interface and with this data folder.
pub fn on_loopback(data: &Path) -> Config {
    configured(|config| {
        config.listen = ([127, 0, 0, 1], 0).into();
        config.data = data.into();
    })
}
