//! Parsing one setting, the same way from a flag, a variable and the file.

use super::addresses::parse_listen_address;
use super::networks::Networks;
use serde::de::{Deserialize, Deserializer, Error};
use std::fmt::Debug;
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use toml::Value;

/// A type that a setting can have.
pub(crate) trait ParseSetting: Sized + Debug {
    /// Whether the file may give it without quotes.
    const IS_BARE: bool = false;

    fn parse_setting(text: &str) -> Result<Self, String>;

    /// The value as one would type it.
    fn to_text(&self) -> String {
        format!("{self:?}").trim_matches('"').to_owned()
    }
}

macro_rules! numbers {
    ($($type:ty: $range:literal),*) => {$(
        impl ParseSetting for $type {
            const IS_BARE: bool = true;

            fn parse_setting(text: &str) -> Result<Self, String> {
                text.trim().parse().map_err(|_| concat!("expected a whole number ", $range, ", in digits alone").into())
            }
        }
    )*};
}

numbers!(u8: "up to 255", u32: "such as 500", u64: "such as 500", usize: "such as 500", NonZeroU32: "above 0");

impl ParseSetting for bool {
    const IS_BARE: bool = true;

    fn parse_setting(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Ok(true),
            "off" | "false" | "no" | "0" => Ok(false),
            _ => Err("expected on or off".into()),
        }
    }

    fn to_text(&self) -> String {
        if *self { "on" } else { "off" }.to_owned()
    }
}

impl ParseSetting for String {
    fn parse_setting(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }
}

impl ParseSetting for PathBuf {
    fn parse_setting(text: &str) -> Result<Self, String> {
        if text.is_empty() {
            return Err("expected a path".into());
        }
        if text.split(['/', '\\']).next() == Some("~") {
            return Err("only a shell knows ~, so give the whole path".into());
        }
        Ok(text.into())
    }
}

impl ParseSetting for SocketAddr {
    fn parse_setting(text: &str) -> Result<Self, String> {
        parse_listen_address(text).map_err(String::from)
    }
}

impl ParseSetting for Networks {
    fn parse_setting(text: &str) -> Result<Self, String> {
        text.parse()
    }
}

pub(crate) fn from_file<'de, D: Deserializer<'de>, T: ParseSetting>(file: D) -> Result<Option<T>, D::Error> {
    let text = match Value::deserialize(file)? {
        Value::String(text) => text,
        other if T::IS_BARE => other.to_string(),
        _ => return Err(D::Error::custom("expected one text in quotes")),
    };
    T::parse_setting(&text).map(Some).map_err(D::Error::custom)
}
