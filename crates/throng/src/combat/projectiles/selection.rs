//! Acting on many projectiles at once.

use super::chunk::{CHUNK, replace};
use super::columns::Columns;
use super::{Flight, Projectile, Projectiles};
use crate::combat::time::{NEVER, after};
use crate::combat::{PickupKind, Pickups, ProjectileKind, Removal, WeaponId};
use crate::error::{check, check_range};
use crate::exec::Simd;
use crate::index::Body;
use crate::index::cells::{GROUP, pack_flags, set_bits};
use crate::store::Handle;
use crate::{Error, Layers, Shape};
use fearless_simd::dispatch;
use std::hint::select_unpredictable;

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

/// 1 for each row of a chunk that is meant, and 0 for the others.
type Flags = [u8; CHUNK];

fn rows_of(first: usize, flags: Flags) -> impl Iterator<Item = usize> {
    (0..CHUNK / GROUP).flat_map(move |group| {
        set_bits(pack_flags(&flags.as_chunks().0[group])).map(move |member| first + group * GROUP + member)
    })
}

#[inline(always)]
fn count_of(flags: &Flags) -> usize {
    flags.iter().map(|&flag| u16::from(flag)).sum::<u16>().into()
}

/// Clears the flags of the discs that do not touch a shape. Against a circle, only those near its rim need the exact test.
#[inline(always)]
fn keep_inside(flags: &mut [u8], shape: &Shape, positions: &[[f32; 2]], radii: &[f32; CHUNK]) {
    const UNSURE: u8 = 2;
    if let Some(([x, y], radius)) = shape.as_circle().filter(|&(_, radius)| radius > 1e-6) {
        for ((flag, position), &own) in flags.iter_mut().zip(positions).zip(radii) {
            let (across, down, reach) = (position[0] - x, position[1] - y, radius + own);
            let (square, limit) = (across * across + down * down, reach * reach);
            *flag *= u8::from(square <= limit * 1.0001) * (UNSURE - u8::from(square < limit * 0.9999));
        }
    } else {
        flags.iter_mut().for_each(|flag| *flag *= UNSURE);
    }
    if flags.contains(&UNSURE) {
        for ((flag, &position), &radius) in flags.iter_mut().zip(positions).zip(radii).filter(|row| *row.0.0 == UNSURE)
        {
            *flag = shape.overlaps(Body::circle(position, radius)).into();
        }
    }
}

impl Projectiles {
    /// How many the filter means.
    pub fn count(&self, filter: &ProjectileFilter) -> usize {
        self.chunks().map(|first| count_of(&self.members(filter, first))).sum()
    }

    /// Those that the filter means, oldest first.
    pub fn select(&self, filter: &ProjectileFilter) -> impl Iterator<Item = Flight> {
        self.chunks().flat_map(|first| rows_of(first, self.members(filter, first))).map(|row| self.flight(row))
    }

    /// Takes them away as a bomb does, with no hit, burst or event, and counts them. In a `World`, a weapon's endless
    /// orbit comes back in the next step.
    pub fn clear(&mut self, filter: &ProjectileFilter) -> usize {
        let before = self.len();
        for first in self.chunks() {
            self.take_away(first, self.members(filter, first));
        }
        before - self.len()
    }

    /// Ends the flagged rows of the chunk that begins at `first`.
    #[inline]
    fn take_away(&mut self, first: usize, flags: Flags) {
        let Columns { ends_at, owner, kind, .. } = &self.columns;
        let own_ends = ends_at[first..].iter().take(CHUNK);
        if dispatch!(Simd::auto().level(), _simd => own_ends.fold(false, |any, &at| any | (at == NEVER))) {
            let endless = rows_of(first, flags).filter(|&row| ends_at[row] == NEVER);
            self.ledger.removals.extend(endless.map(|row| Removal { owner: owner[row], kind: kind[row] }));
        }
        self.ledger.end_flagged(first, &flags);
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
        let before = self.len();
        for first in self.chunks() {
            let flags = self.members(filter, first);
            for row in rows_of(first, flags) {
                // The pool counts what it refuses.
                _ = pickups.drop_at(kind, self.columns.position[row], value);
            }
            self.take_away(first, flags);
        }
        Ok(before - self.len())
    }

    /// Sends them back the way they came, with a whole lifetime, to hit `layers` for a new `owner`; and counts them.
    /// Those that home or aim then go for their old owner. Those that orbit, or that this agent owns already, are
    /// passed over.
    ///
    /// # Errors
    /// `layers` is empty.
    pub fn reflect(&mut self, filter: &ProjectileFilter, owner: Handle, layers: Layers) -> Result<usize, Error> {
        if layers == Layers::NONE {
            return Err(Error::Invalid("reflected projectiles need a layer to hit".into()));
        }
        self.reflected = self.reflected | layers;
        let (mut count, level) = (0, Simd::auto().level());
        for first in self.chunks() {
            let flags = self.members(filter, first);
            if flags != [0; CHUNK] {
                count += dispatch!(level, _simd => self.reflect_chunk(first, flags, owner, layers));
            }
        }
        Ok(count)
    }

    #[inline(always)]
    fn reflect_chunk(&mut self, first: usize, mut flags: Flags, owner: Handle, layers: Layers) -> usize {
        let rows = first..self.row_count().min(first + CHUNK);
        let flies = self.by_kind(&self.columns.kind[rows.clone()], |kind| u8::from(kind.orbit == 0.0));
        let ends = self.by_kind(&self.columns.kind[rows.clone()], |kind| after(self.now, kind.lifetime));
        let seeks = self.by_kind(&self.columns.kind[rows.clone()], |kind| u8::from(kind.minds_target()));
        let (columns, is_nobodys) = (&mut self.columns, owner == Handle::NONE);
        let owners = &mut columns.owner[rows.clone()];
        for ((flag, &old), flies) in flags.iter_mut().zip(&*owners).zip(flies) {
            *flag &= flies & u8::from(is_nobodys | (old != owner));
        }
        // The time goes in reading and writing memory, so a column that most bullets never read is left alone.
        if seeks.contains(&1) {
            let seekers = std::array::from_fn(|place| flags[place] & seeks[place]);
            replace(&mut columns.target[first..][..owners.len()], (&seekers, 1), |place, _| owners[place]);
        }
        replace(owners, (&flags, 1), |_, _| owner);
        let headings: &mut [[u32; 2]] = bytemuck::cast_slice_mut(&mut columns.heading[rows.clone()]);
        for (heading, &flag) in headings.iter_mut().zip(&flags) {
            *heading = heading.map(|bits| bits ^ u32::from(flag) << 31);
        }
        replace(&mut columns.ends_at[rows.clone()], (&flags, 1), |place, _| ends[place]);
        replace(&mut columns.layers[rows], (&flags, 1), |_, _| layers);
        count_of(&flags)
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
        let mut count = 0;
        for first in self.chunks() {
            for row in rows_of(first, self.members(filter, first)) {
                let payload = &mut self.columns.payload[row];
                (payload.pace, payload.slowed_until, count) = (pace, until, count + 1);
            }
        }
        self.any_slowed |= count > 0;
        Ok(count)
    }

    fn chunks(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.row_count()).step_by(CHUNK)
    }

    /// The rows that the filter means, of the chunk that begins at `first`.
    #[inline(never)]
    fn members(&self, filter: &ProjectileFilter, first: usize) -> Flags {
        dispatch!(Simd::auto().level(), _simd => self.test_each(filter, first))
    }

    /// Each test reads only its own column.
    #[inline(always)]
    fn test_each(&self, filter: &ProjectileFilter, first: usize) -> Flags {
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
            let of_kinds = self.by_kind(kinds, Projectile::hits);
            for ((meant, &own), &of_kind) in meant.iter_mut().zip(&columns.layers[rows.clone()]).zip(&of_kinds) {
                *meant &= u8::from(select_unpredictable(own == Layers::NONE, of_kind, own).matches(filter.layers));
            }
        }
        if let Some(shape) = &filter.shape {
            keep_inside(meant, shape, &columns.position[rows], &self.by_kind(kinds, |kind| kind.radius));
        }
        flags
    }

    /// A value of each row's kind, for at most a chunk of rows. Most chunks are of one kind.
    #[inline(always)]
    fn by_kind<T: Copy>(&self, kinds: &[u32], value: impl Fn(&Projectile) -> T) -> [T; CHUNK] {
        let mut values = [value(&self.definitions[kinds[0] as usize]); CHUNK];
        if kinds.iter().fold(false, |is_mixed, &kind| is_mixed | (kind != kinds[0])) {
            values.iter_mut().zip(kinds).for_each(|(own, &kind)| *own = value(&self.definitions[kind as usize]));
        }
        values
    }
}
