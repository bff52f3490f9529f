//! Enums whose variants an input port can pick by name or by index.

/// Defines an enum with `ALL`, its variants, and `NAMES`, their names in ship files. A port lists
/// `NAMES` and its machine picks from `ALL` by the same index, so the two come from one list.
macro_rules! choices {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $variant_name:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const NAMES: &[&str] = &[$($variant_name),*];
        }
    };
}

pub(crate) use choices;
