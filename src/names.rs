//! Choices that users spell out: one list of names serves flags, logs, help texts and errors.

use std::fmt;

/// A closed set of choices, each with the name that flags and frame logs use.
pub trait Named: Copy + PartialEq + 'static {
    /// What one of these is called in a message, such as "mode".
    const KIND: &'static str;
    /// Every choice, in the order that lists show them.
    const ALL: &'static [Self];

    /// The name of this choice.
    fn name(self) -> &'static str;

    /// The choice with this name, in any letter case.
    fn from_name(name: &str) -> Result<Self, UnknownName> {
        let found = Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownName::new(Self::KIND, name, Self::ALL.iter().map(|choice| choice.name())))
    }
}

/// A name that is not among the known ones. The message lists those, and suggests the closest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    kind: &'static str,
    given: String,
    known: Vec<&'static str>,
}

impl UnknownName {
    /// `given` is not a `kind` of thing; those are `known`.
    pub fn new(kind: &'static str, given: &str, known: impl IntoIterator<Item = &'static str>) -> Self {
        Self { kind, given: given.chars().take(80).collect(), known: known.into_iter().collect() }
    }

    pub(crate) fn closest(&self) -> Option<&'static str> {
        let given = self.given.to_lowercase();
        let scored = self.known.iter().map(|&name| (strsim::jaro(&given, name), name));
        scored.filter(|&(score, _)| score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.kind, self.given)?;
        if let Some(closest) = self.closest() {
            write!(f, " (did you mean {closest:?}?)")?;
        }
        write!(f, "; choose from {}", self.known.join(", "))
    }
}

impl std::error::Error for UnknownName {}

/// Gives an enum [`Named`], `Display` and `FromStr` from one list of its variants' names.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($type:ty, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $crate::Named for $type {
            const KIND: &'static str = $kind;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }

        impl ::std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> ::std::result::Result<Self, Self::Err> {
                $crate::Named::from_name(name)
            }
        }
    };
}
