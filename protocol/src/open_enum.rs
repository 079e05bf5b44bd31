//! Enums that a later server may extend without breaking today's clients.

/// Defines an enum that is one byte in bincode and a name in JSON, and that decodes
/// any other value as `Unknown`. Codes and names are part of the protocol: never reuse one.
macro_rules! open_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $code:literal $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)*
            /// A value from a later version, with its code.
            Unknown(u8),
        }

        impl $name {
            /// Every value that this version knows.
            pub const KNOWN: &[Self] = &[$(Self::$variant),*];

            /// The value's byte in the binary encoding.
            pub fn code(self) -> u8 {
                match self {
                    $(Self::$variant => $code,)*
                    Self::Unknown(code) => code,
                }
            }

            /// The value's name in the JSON encoding.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Unknown(_) => "unknown",
                }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.serialize_str(self.name())
                } else {
                    serializer.serialize_u8(self.code())
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut known = Self::KNOWN.iter().copied();
                Ok(if deserializer.is_human_readable() {
                    let name = String::deserialize(deserializer)?;
                    known.find(|value| value.name() == name).unwrap_or(Self::Unknown(u8::MAX))
                } else {
                    let code = u8::deserialize(deserializer)?;
                    known.find(|value| value.code() == code).unwrap_or(Self::Unknown(code))
                })
            }
        }
    };
}

pub(crate) use open_enum;
