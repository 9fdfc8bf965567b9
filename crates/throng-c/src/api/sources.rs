//! What deals hits.

use super::*;
use throng::combat::Source;

/// The sorts of thing that deal hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongSourceKind {
    /// The game, by a call.
    Host = 0,
    /// A projectile, by touch.
    Projectile = 1,
    /// A projectile's splash.
    Splash = 2,
    /// An area.
    Area = 3,
    /// A weapon's strike.
    Strike = 4,
    /// Contact with the attacker.
    Contact = 5,
    /// A dose of damage over time.
    Effect = 6,
}

choices!(ThrongSourceKind { Host, Projectile, Splash, Area, Strike, Contact, Effect });

/// What dealt a hit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSource {
    /// Its sort.
    pub kind: Unchecked<ThrongSourceKind>,
    /// The kind of the projectile or area, or the id of the weapon or rule; otherwise `THRONG_NONE`.
    pub id: u32,
}

impl Export<Source> for ThrongSource {
    #[inline]
    fn export(source: &Source, _: Context) -> Self {
        let (kind, id) = match *source {
            Source::Host => (ThrongSourceKind::Host, THRONG_NONE),
            Source::Projectile(kind) => (ThrongSourceKind::Projectile, kind.0),
            Source::Splash(kind) => (ThrongSourceKind::Splash, kind.0),
            Source::Area(kind) => (ThrongSourceKind::Area, kind.0),
            Source::Strike(weapon) => (ThrongSourceKind::Strike, weapon.0),
            Source::Contact(rule) => (ThrongSourceKind::Contact, rule.0),
            Source::Effect => (ThrongSourceKind::Effect, THRONG_NONE),
            _ => return Self { kind: Unchecked::UNKNOWN, id: THRONG_NONE },
        };
        Self { kind: kind.into(), id }
    }
}
