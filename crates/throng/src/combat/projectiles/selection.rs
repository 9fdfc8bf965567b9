//! Acting on many projectiles at once.

use super::columns::Columns;
use super::integrate::CHUNK;
use super::{Flight, Projectiles};
use crate::combat::time::{NEVER, after};
use crate::combat::{PickupKind, Pickups, ProjectileKind, Removal, WeaponId};
use crate::error::{check, check_range};
use crate::index::Body;
use crate::index::cells::{GROUP, pack_flags, set_bits};
use crate::store::Handle;
use crate::{Error, Layers, Shape};

definition! {
    /// Which projectiles are meant. By default, all.
    #[derive(Copy)]
    pub struct ProjectileFilter {
        /// Only those of this kind.
        pub kind: Option<ProjectileKind> = None => into,
        /// Only those of this weapon, with all that its pattern and their bursts launch.
        pub weapon: Option<WeaponId> = None => into,
        /// Only those of this owner, unless it is none.
        pub owner: Handle = Handle::NONE,
        /// Only those that hit one of these layers. The enemies' bullets are those that hit the player's.
        pub layers: Layers = Layers::ALL,
        /// Only those that touch this shape.
        pub shape: Option<Shape> = None => into,
    }
}

impl ProjectileFilter {
    /// Those that hit one of these layers.
    pub fn hitting(layers: Layers) -> Self {
        Self::default().layers(layers)
    }

    /// Those that touch a shape.
    pub fn inside(shape: Shape) -> Self {
        Self::default().shape(shape)
    }
}

/// A bit for each row of a chunk.
type Members = [u64; CHUNK / GROUP];

fn rows_of(first: usize, members: Members) -> impl Iterator<Item = usize> {
    members
        .into_iter()
        .zip((first..).step_by(GROUP))
        .flat_map(|(bits, first)| set_bits(bits).map(move |bit| first + bit))
}

impl Projectiles {
    /// How many the filter means.
    pub fn count(&self, filter: &ProjectileFilter) -> usize {
        self.chunks().flat_map(|first| self.members(filter, first)).map(|bits| bits.count_ones() as usize).sum()
    }

    /// Those that the filter means, oldest first.
    pub fn select(&self, filter: &ProjectileFilter) -> impl Iterator<Item = Flight> {
        self.chunks().flat_map(|first| rows_of(first, self.members(filter, first))).map(|row| self.flight(row))
    }

    /// Takes them away as a bomb does, with no hit, burst or event, and counts them. In a `World`, a weapon's endless
    /// orbit comes back in the next step.
    pub fn clear(&mut self, filter: &ProjectileFilter) -> usize {
        self.change(filter, |pool, row| {
            if pool.columns.ends_at[row] == NEVER {
                pool.ledger.removals.push(Removal { owner: pool.columns.owner[row], kind: pool.columns.kind[row] });
            }
            pool.ledger.end(row);
            true
        })
    }

    /// As [`clear`](Self::clear), and drops a pickup of this `value` where each one was. One whose pickup the cap
    /// refuses is still taken away.
    ///
    /// # Errors
    /// There is no such kind of pickup.
    pub fn turn_into(
        &mut self,
        filter: &ProjectileFilter,
        pickups: &mut Pickups,
        kind: PickupKind,
        value: u32,
    ) -> Result<usize, Error> {
        pickups.definition(kind).ok_or(Error::Unknown { name: "kind of pickup", id: kind.0.into() })?;
        for row in self.chunks().flat_map(|first| rows_of(first, self.members(filter, first))) {
            // The pool counts what it refuses.
            _ = pickups.drop_at(kind, self.columns.position[row], value);
        }
        Ok(self.clear(filter))
    }

    /// Sends them back the way they came, with a whole lifetime, to hit `layers` for a new `owner`; and counts them.
    /// Their target is then their old owner. Those that orbit, or that this agent owns already, are passed over.
    ///
    /// # Errors
    /// `layers` is empty.
    pub fn reflect(&mut self, filter: &ProjectileFilter, owner: Handle, layers: Layers) -> Result<usize, Error> {
        if layers == Layers::NONE {
            return Err(Error::Invalid("reflected projectiles need a layer to hit".into()));
        }
        self.reflected = self.reflected | layers;
        let mut known = (u32::MAX, false, 0);
        Ok(self.change(filter, |pool, row| {
            let Columns { kind, owner: owners, target, heading, ends_at, .. } = &mut pool.columns;
            if known.0 != kind[row] {
                let definition = &pool.definitions[kind[row] as usize];
                known = (kind[row], definition.orbit != 0.0, after(pool.now, definition.lifetime));
            }
            let is_reflected = !known.1 && (owners[row] != owner || owner == Handle::NONE);
            if is_reflected {
                (target[row], owners[row]) = (owners[row], owner);
                (heading[row], ends_at[row], pool.columns.layers[row]) =
                    (heading[row].map(|part| -part), known.2, layers);
            }
            is_reflected
        }))
    }

    /// Has their time pass at this `pace`, from 0 to 1, for so many `seconds`; and counts them. They keep to their paths,
    /// and live longer. It replaces an earlier slowing, so a field can call it in every step.
    ///
    /// # Errors
    /// The pace or the time is out of range. The time may be infinite.
    pub fn slow(&mut self, filter: &ProjectileFilter, pace: f32, seconds: f32) -> Result<usize, Error> {
        check((0.0..=1.0).contains(&pace), "the projectiles' pace", pace, "between 0 and 1")?;
        check_range("the time that projectiles are slowed", seconds)?;
        let until = if pace == 1.0 { 0 } else { after(self.now, seconds) };
        Ok(self.change(filter, |pool, row| {
            let payload = &mut pool.columns.payload[row];
            (payload.pace, payload.slowed_until, pool.any_slowed) = (pace, until, true);
            true
        }))
    }

    fn chunks(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.row_count()).step_by(CHUNK)
    }

    /// Counts the rows for which `change` says so.
    #[inline(always)]
    fn change(&mut self, filter: &ProjectileFilter, mut change: impl FnMut(&mut Self, usize) -> bool) -> usize {
        let mut count = 0;
        for first in self.chunks() {
            rows_of(first, self.members(filter, first)).for_each(|row| count += usize::from(change(self, row)));
        }
        count
    }

    /// The rows that the filter means, of the chunk that begins at `first`. Each test reads only its own column.
    fn members(&self, filter: &ProjectileFilter, first: usize) -> Members {
        let (rows, columns, mut flags) = (first..self.row_count().min(first + CHUNK), &self.columns, [0_u8; CHUNK]);
        let (kinds, meant) = (&columns.kind[rows.clone()], &mut flags[..rows.len()]);
        meant.iter_mut().zip(&self.ledger.live()[rows.clone()]).for_each(|(meant, &is_live)| *meant = is_live.into());
        if let Some(wanted) = filter.kind {
            meant.iter_mut().zip(kinds).for_each(|(meant, &kind)| *meant &= u8::from(kind == wanted.0));
        }
        if filter.weapon.is_some() {
            let is_its = |kind: u32| self.weapon_of(ProjectileKind(kind)) == filter.weapon;
            meant.iter_mut().zip(kinds).for_each(|(meant, &kind)| *meant &= u8::from(is_its(kind)));
        }
        if filter.owner != Handle::NONE {
            let owners = &columns.owner[rows.clone()];
            meant.iter_mut().zip(owners).for_each(|(meant, &owner)| *meant &= u8::from(owner == filter.owner));
        }
        if filter.layers != Layers::ALL {
            for ((meant, &kind), &own) in meant.iter_mut().zip(kinds).zip(&columns.layers[rows.clone()]) {
                let layers = if own == Layers::NONE { self.definitions[kind as usize].hits() } else { own };
                *meant &= u8::from(layers.matches(filter.layers));
            }
        }
        if let Some(shape) = &filter.shape {
            for ((meant, &kind), &position) in meant.iter_mut().zip(kinds).zip(&columns.position[rows]) {
                let is_inside = || shape.overlaps(Body::circle(position, self.definitions[kind as usize].radius));
                *meant = u8::from(*meant != 0 && is_inside());
            }
        }
        std::array::from_fn(|group| pack_flags(&flags.as_chunks().0[group]))
    }
}
