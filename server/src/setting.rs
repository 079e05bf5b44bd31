//! Reading one setting, the same way from a flag, a variable and the file.

use crate::addresses::parse_listen_address;
use crate::networks::Networks;
use serde::de::{Deserialize, Deserializer, Error};
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use toml::Value;

pub(crate) trait Setting: Sized {
    /// Whether the file may give it without quotes.
    const IS_NUMBER: bool = false;

    fn read(text: &str) -> Result<Self, String>;
}

macro_rules! numbers {
    ($($type:ty: $range:literal),*) => {$(
        impl Setting for $type {
            const IS_NUMBER: bool = true;

            fn read(text: &str) -> Result<Self, String> {
                text.trim().parse().map_err(|_| concat!("expected a whole number ", $range, ", in digits alone").into())
            }
        }
    )*};
}

numbers!(u8: "up to 255", u32: "such as 500", u64: "such as 500", usize: "such as 500", NonZeroU32: "above 0");

impl Setting for String {
    fn read(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }
}

impl Setting for PathBuf {
    fn read(text: &str) -> Result<Self, String> {
        match text.split(['/', '\\']).next() {
            _ if text.is_empty() => Err("expected a path".into()),
            Some("~") => Err("only a shell knows ~, so give the whole path".into()),
            _ => Ok(text.into()),
        }
    }
}

impl Setting for SocketAddr {
    fn read(text: &str) -> Result<Self, String> {
        parse_listen_address(text).map_err(String::from)
    }
}

impl Setting for Networks {
    fn read(text: &str) -> Result<Self, String> {
        text.parse()
    }
}

pub(crate) fn from_file<'de, D: Deserializer<'de>, T: Setting>(file: D) -> Result<Option<T>, D::Error> {
    let text = match Value::deserialize(file)? {
        Value::String(text) => text,
        other if T::IS_NUMBER => other.to_string(),
        _ => return Err(D::Error::custom("expected one text in quotes")),
    };
    T::read(&text).map(Some).map_err(D::Error::custom)
}
