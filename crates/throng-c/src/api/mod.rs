//! The ABI. The header lists it in the order of these modules; blank lines keep rustfmt from sorting them.

mod status;
pub use status::*;

mod values;
pub use values::*;

mod shapes;
pub use shapes::*;

mod world;
pub use world::*;

mod selections;
pub use selections::*;

mod steering;
pub use steering::*;

mod kinds;
pub use kinds::*;

mod agents;
pub use agents::*;

mod agent_columns;
pub use agent_columns::*;

mod editing;
pub use editing::*;

mod columns;
pub use columns::*;

mod queries;
pub use queries::*;

mod walls;
pub use walls::*;

mod obstacles;
pub use obstacles::*;

mod structures;
pub use structures::*;

mod navigation;
pub use navigation::*;

mod orders;
pub use orders::*;

mod fog;
pub use fog::*;

mod sleep;
pub use sleep::*;

mod effects;
pub use effects::*;

mod damage;
pub use damage::*;

mod health;
pub use health::*;

mod contacts;
pub use contacts::*;

mod aims;
pub use aims::*;

mod projectiles;
pub use projectiles::*;

mod projectile_filters;
pub use projectile_filters::*;

mod areas;
pub use areas::*;

mod weapons;
pub use weapons::*;

mod behavior;
pub use behavior::*;

mod pickups;
pub use pickups::*;

mod pools;
pub use pools::*;

mod sources;
pub use sources::*;

mod waves;
pub use waves::*;

mod updating;
pub use updating::*;

mod saves;
pub use saves::*;

mod random;
pub use random::*;

mod profile;
pub use profile::*;

mod clock;
pub use clock::*;

mod clips;
pub use clips::*;

mod looks;
pub use looks::*;

mod styles;
pub use styles::*;

mod quads;
pub use quads::*;

mod sprites;
pub use sprites::*;

mod drawing;
pub use drawing::*;

mod vertices;
pub use vertices::*;

mod separator;
pub use separator::*;

#[rustfmt::skip]
mod mirrors;
pub use mirrors::*;

// What nearly every topic uses.
use crate::context::{Context, living, stale};
use crate::convert::{Export, Import, ImportList, exported, required};
use crate::failure::{Failure, Outcome, answer, at_most, number};
use crate::object::{Opaque, create};
use crate::pointer::{Buffer, Twin, definition, init, write_definition};
use crate::{Flag, In, Object, Out, Unchecked};
use std::ffi::c_char;
