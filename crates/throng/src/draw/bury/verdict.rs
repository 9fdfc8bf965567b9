//! How much of a sprite is drawn.

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::draw) enum Verdict {
    Hidden = 1,
    WithoutBar = 2,
    Whole = 3,
}
