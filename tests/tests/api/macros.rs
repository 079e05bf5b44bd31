//! Checks on the shape of a type, made by the compiler. A function is checked by a typed pointer to it.

/// The type implements these traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            check::<$type>();
        };
    };
}

/// The struct has these public fields, of exactly these types.
///
/// Without a closing `..` it has no others, so that a program can write it as a literal.
macro_rules! fields {
    ($name:ident { $($field:ident: $type:ty,)+ .. }) => {
        const _: fn(&$name) = |value| {
            let $name { $($field,)+ .. } = value;
            // Unlike a reference, a pointer is never coerced through `Deref`.
            $(let _: *const $type = std::ptr::from_ref($field);)+
        };
    };
    ($name:ident { $($field:ident: $type:ty),+ }) => {
        fields! { $name { $($field: $type,)+ .. } }
        const _: fn($($type),+) -> $name = |$($field),+| $name { $($field),+ };
    };
}

/// The enum has these variants.
///
/// Without a closing `..` it has no others, so that a program can match it without a wildcard.
macro_rules! variants {
    ($name:ident { $($variant:ident $(($($tuple:tt)+))? $({ $($named:tt)+ })?,)+ .. }) => {
        $(variant! { $name::$variant $(($($tuple)+))? $({ $($named)+ })? })+
    };
    ($name:ident { $($variant:ident $(($($tuple:tt)+))? $({ $($named:tt)+ })?),+ }) => {
        variants! { $name { $($variant $(($($tuple)+))? $({ $($named)+ })?,)+ .. } }
        const _: fn(&$name) = |value| match value {
            $($name::$variant { .. })|+ => {}
        };
    };
}

/// The variant can be made from exactly these values.
macro_rules! variant {
    ($name:ident::$variant:ident) => {
        const _: fn() -> $name = || $name::$variant;
    };
    ($name:ident::$variant:ident($($type:ty),+)) => {
        const _: fn($($type),+) -> $name = $name::$variant;
    };
    ($name:ident::$variant:ident { $($field:ident: $type:ty),+ }) => {
        const _: fn($($type),+) -> $name = |$($field),+| $name::$variant { $($field),+ };
    };
}
