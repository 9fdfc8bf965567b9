//! Steering for many rows at once. Those that are far from a point, an agent or the end of a field are done in the
//! lanes, and only the rest one at a time.

use super::desired::{CROWDED_REACH, Surroundings};
use super::move_flags::MoveFlags;
use crate::exec::{prefetch_stream, read_ahead};
use crate::index::cells::{GROUP, pack_flags, set_bits};
use crate::store::{FieldId, Flags, Handle, Mover, Steering, Target};
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use std::hint::select_unpredictable;

/// Rows steered and then normalised at a time, so that the second pass finds them in the first-level cache.
pub(super) const BATCH: usize = 512;
/// Rows that are checked together for seeking one target.
const BLOCK: usize = 16;
/// Rows are asked for this many before they are steered.
const AHEAD: usize = 3 * GROUP;
const NO_FIELD: FieldId = FieldId(u32::MAX);
const NO_AIM: [f32; 3] = [f32::NAN; 3];

/// What steering reads and writes of a run of rows.
pub(super) struct SteerRows<'a> {
    /// The x, y and radius.
    pub(super) discs: [&'a [f32]; 3],
    pub(super) movers: &'a mut [Mover],
    /// The x and y of the way that it wants to go, of any length, and its stride.
    pub(super) desired: [&'a mut [f32]; 3],
    pub(super) flags: &'a mut [MoveFlags],
}

impl SteerRows<'_> {
    /// Takes away up to `rows` of the first rows.
    #[inline(always)]
    pub(super) fn take(&mut self, rows: usize) -> Option<Self> {
        let len = Some(rows.min(self.movers.len())).filter(|&len| len > 0)?;
        let ([x, y, radius], [way_x, way_y, stride]) = (&mut self.discs, &mut self.desired);
        Some(Self {
            discs: [x.split_off(..len)?, y.split_off(..len)?, radius.split_off(..len)?],
            movers: self.movers.split_off_mut(..len)?,
            desired: [way_x.split_off_mut(..len)?, way_y.split_off_mut(..len)?, stride.split_off_mut(..len)?],
            flags: self.flags.split_off_mut(..len)?,
        })
    }

    #[inline(always)]
    fn borrowed(&mut self) -> SteerRows<'_> {
        let desired = self.desired.each_mut().map(|column| &mut **column);
        SteerRows { discs: self.discs, movers: self.movers, desired, flags: self.flags }
    }
}

/// Where each of a group makes for. The x is NaN where that takes more to find.
struct Aims {
    x: [f32; GROUP],
    y: [f32; GROUP],
    /// The radius of what is there, or minus infinity where reaching it is no arrival.
    rim: [f32; GROUP],
}

impl Surroundings<'_> {
    /// Gives each row what `desire` does.
    pub(super) fn steer_batch(&mut self, rows: &mut SteerRows<'_>, level: Level) {
        let (mut rows, mut usual) = (rows.borrowed(), None);
        read_ahead(rows.movers, 0, BATCH);
        while let Some(mut group) = rows.take(GROUP) {
            group.discs.iter().for_each(|column| prefetch_stream(column, AHEAD, GROUP));
            group.desired.iter().for_each(|column| prefetch_stream(column, AHEAD, GROUP));
            prefetch_stream(group.flags, AHEAD, GROUP);
            let exceptions = match group.movers.len() {
                GROUP if self.seek_together(&mut group) => 0,
                GROUP => self.steer_far_rows(&mut group, &mut usual, level),
                len => (1 << len) - 1,
            };
            set_bits(exceptions).for_each(|row| self.steer_row(&mut group, row));
        }
    }

    #[inline(always)]
    fn steer_row(&mut self, rows: &mut SteerRows<'_>, row: usize) {
        let ([x, y, radius], [way_x, way_y, strides], mover) = (rows.discs, &mut rows.desired, &mut rows.movers[row]);
        let others_want = std::mem::take(&mut self.wants_search);
        let desired = self.desire(mover, Vec2::new(x[row], y[row]), radius[row]).unwrap_or_default();
        (way_x[row], way_y[row], strides[row]) = (desired.way.x, desired.way.y, desired.stride);
        rows.flags[row] = MoveFlags::of(mover).wanting_search(self.wants_search);
        self.wants_search |= others_want;
    }

    /// The quickest case: a whole group seeks one target and is far from it. If not, what it wrote means nothing.
    #[inline(always)]
    fn seek_together(&mut self, group: &mut SteerRows<'_>) -> bool {
        let (is_likely, mut rows) = (group.movers[0].steering == group.movers[GROUP / 2].steering, group.borrowed());
        is_likely && std::iter::from_fn(|| rows.take(BLOCK)).all(|block| self.seek_block(block).is_some())
    }

    #[inline(always)]
    fn seek_block(&mut self, rows: SteerRows<'_>) -> Option<()> {
        let (movers, flags) = (rows.movers.first_chunk::<BLOCK>()?, rows.flags.first_chunk_mut::<BLOCK>()?);
        let ([x, y, radius], [way_x, way_y, strides]) = (rows.discs, rows.desired);
        let Steering::Seek(target) = movers[0].steering else { return None };
        prefetch_stream(movers, AHEAD, BLOCK);
        let is_uniform = match target {
            Target::Point(point) => movers.iter().all(|mover| {
                matches!(mover.steering, Steering::Seek(Target::Point(own)) if bytemuck::cast::<_, u64>(own) == bytemuck::cast(point))
            }),
            Target::Agent(agent) => movers.iter().all(|mover| matches!(mover.steering, Steering::Seek(Target::Agent(own)) if own == agent)),
        };
        let (center, rim) = self.locate(Some(target).filter(|_| is_uniform)?)?;
        let (x, y, radius) = (x.first_chunk::<BLOCK>()?, y.first_chunk::<BLOCK>()?, radius.first_chunk::<BLOCK>()?);
        let stride: [f32; BLOCK] = std::array::from_fn(|row| movers[row].speed * movers[row].pace * self.seconds);
        let (across, down) = (x.map(|x| center.x - x), y.map(|y| center.y - y));
        *flags = std::array::from_fn(|row| MoveFlags::of_seeker(&movers[row]));
        (*way_x.first_chunk_mut()?, *way_y.first_chunk_mut()?, *strides.first_chunk_mut()?) = (across, down, stride);
        let all_far =
            (0..BLOCK).fold(true, |all, row| all & is_far([across[row], down[row]], radius[row], rim, stride[row]));
        (all_far && !MoveFlags::any_has(flags, Flags::ARRIVED)).then_some(())
    }

    /// Steers those of a whole group that are idle, or far from a point, an agent or the end of the `usual` field.
    /// Returns a bit for each of the others, and takes a field that it sees as the usual one.
    #[inline(never)]
    fn steer_far_rows(&mut self, rows: &mut SteerRows<'_>, usual: &mut Option<FieldId>, level: Level) -> u64 {
        fn whole<T>(column: &mut [T]) -> &mut [T; GROUP] {
            column.try_into().expect("the group is whole")
        }
        let [x, y, radius] = rows.discs.map(|column| <&[f32; GROUP]>::try_from(column).expect("the group is whole"));
        let [way_x, way_y, strides] = rows.desired.each_mut().map(|column| whole(column));
        let (movers, flags) = (&*whole(rows.movers), whole(rows.flags));
        let sample = [0, GROUP / 3, 2 * GROUP / 3].map(|row| &movers[row].steering);
        for steering in sample {
            if let Steering::Field(field) = *steering {
                *usual = Some(field);
            }
        }
        let mut aims = Aims { x: [f32::NAN; GROUP], y: [0.0; GROUP], rim: [0.0; GROUP] };
        let (mut idle, mut recent, seconds) = ([0; GROUP], (Handle::NONE, NO_AIM), self.seconds);
        if usual.is_none() && sample.iter().all(|steering| matches!(steering, Steering::Seek(_))) {
            // Packs that chase different agents lie side by side, so rows come in runs with one aim.
            let mut row = 0;
            while row < GROUP {
                let (steering, aim) = (movers[row].steering, self.sought_by(&movers[row], &mut recent));
                let quarry = if let Steering::Seek(Target::Agent(agent)) = steering { agent } else { Handle::NONE };
                loop {
                    let mover = &movers[row];
                    prefetch_stream(movers, row + AHEAD, 1);
                    [aims.x[row], aims.y[row], aims.rim[row]] = aim;
                    (strides[row], flags[row]) = (mover.speed * mover.pace, MoveFlags::of_seeker(mover));
                    row += 1;
                    let is_next_alike =
                        |next: &Mover| matches!(next.steering, Steering::Seek(Target::Agent(own)) if own == quarry);
                    if quarry == Handle::NONE || !movers.get(row).is_some_and(is_next_alike) {
                        break;
                    }
                }
            }
        } else {
            if let Some(field) = usual.and_then(|field| self.ground.leading_chart(field)) {
                field.aim_all(level, [x, y], [&mut aims.x, &mut aims.y, &mut aims.rim]);
                let widest = field.widest();
                aims.x.iter_mut().zip(radius).for_each(|(x, &radius)| *x = if radius > widest { f32::NAN } else { *x });
            }
            // No field has this id either.
            let (usual, mut fields) = (usual.map_or(NO_FIELD.0 - 1, |field| field.0), [0; GROUP]);
            for (row, mover) in movers.iter().enumerate() {
                prefetch_stream(movers, row + AHEAD, 1);
                // A choice between values would be compiled as a branch.
                let field = if let Steering::Field(field) = &mover.steering { field } else { &NO_FIELD };
                fields[row] = select_unpredictable(matches!(mover.steering, Steering::Field(_)), field, &NO_FIELD).0;
                idle[row] = u8::from(matches!(mover.steering, Steering::Idle));
                (strides[row], flags[row]) = (mover.speed * mover.pace, MoveFlags::of_seeker(mover));
            }
            let others = fields.map(|field| u8::from(field != usual));
            // In a loop of their own, since a mix of steerings defeats the prediction of branches.
            for row in set_bits(pack_flags(&others) & !pack_flags(&idle)) {
                [aims.x[row], aims.y[row], aims.rim[row]] = self.sought_by(&movers[row], &mut recent);
            }
        }
        let mut exceptions = [0; GROUP];
        dispatch!(level, _simd => {
            for row in 0..GROUP {
                let (way, is_idle) = ([aims.x[row] - x[row], aims.y[row] - y[row]], idle[row] != 0);
                strides[row] *= seconds;
                let is_usual = is_far(way, radius[row], aims.rim[row], strides[row]) & !flags[row].has_flag(Flags::ARRIVED);
                exceptions[row] = u8::from(!(is_usual | is_idle));
                [way_x[row], way_y[row], strides[row]] = if is_idle { [0.0; 3] } else { [way[0], way[1], strides[row]] };
            }
        });
        pack_flags(&exceptions)
    }

    /// One row of `Aims`. `recent` is the last agent that was sought, and the answer for it.
    #[inline(always)]
    fn sought_by(&self, mover: &Mover, recent: &mut (Handle, [f32; 3])) -> [f32; 3] {
        match mover.steering {
            Steering::Seek(Target::Agent(agent)) => {
                if agent != recent.0 {
                    *recent = (agent, self.agents.disc(agent).map_or(NO_AIM, |([x, y], rim)| [x, y, rim]));
                }
                recent.1
            }
            Steering::Seek(Target::Point([x, y])) => [x, y, 0.0],
            _ => NO_AIM,
        }
    }
}

/// Whether an agent cannot arrive in this step at what lies at `way`. It is false for a NaN.
#[inline(always)]
fn is_far([across, down]: [f32; 2], radius: f32, rim: f32, stride: f32) -> bool {
    let near = CROWDED_REACH * radius + rim + stride;
    let near = if near > 0.0 { near } else { 0.0 };
    across * across + down * down > near * near
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exec::Simd;
    use crate::nav::FieldOptions;
    use crate::random::Random;
    use crate::tiles::Walls;
    use crate::{Kind, World};

    #[test]
    fn a_batch_desires_what_each_of_its_rows_does() {
        const ROWS: usize = 2 * GROUP + 5;
        let (mut world, mut random, mut far_rows) = (World::default(), Random::new(1), 0);
        let is_solid = |x: u32, y: u32| x % 7 == 3 && !y.is_multiple_of(5);
        world.set_walls(Walls::from_fn(30, 30, 40.0, is_solid).unwrap().with_origin([-600.0; 2]).unwrap());
        let kind = world.add_kind(Kind::default().radius(20.0)).unwrap();
        let quarry = world.spawn(kind, [5.0, 5.0]).unwrap();
        let goals = [&[quarry.into()][..], &[[9.0, 300.0].into(), quarry.into()]];
        let [one, two] = goals.map(|goals| Steering::Field(world.add_field(goals, FieldOptions::default()).unwrap()));
        let [chase, seek, lost] = [Steering::seek(quarry), Steering::seek([0.0, 9.0]), Steering::seek(Handle::NONE)];
        let orders = [chase, seek, lost, one, two, Steering::Host, Steering::Idle, Steering::Velocity([3.0, 4.0])];
        for simd in Simd::all().into_iter().cycle().take(2000) {
            let (usual, spread) = (orders[random.below(8) as usize], random.between(50.0, 2000.0));
            let rarity = [2, 9, 900][random.below(3) as usize];
            let mut movers = [(); ROWS].map(|()| {
                let steering = if random.below(rarity) == 0 { orders[random.below(8) as usize] } else { usual };
                let mut mover =
                    Mover { steering, speed: random.between(0.0, 900.0), pace: random.unit(), ..Mover::default() };
                mover.flags.set(Flags::ARRIVED, random.below(rarity) == 0);
                [Flags::JOSTLED, Flags::DESPAWNS_ON_ARRIVAL]
                    .into_iter()
                    .for_each(|flag| mover.flags.set(flag, random.below(2) == 0));
                mover
            });
            let [x, y, radius] = [(-spread, spread), (-spread, spread), (0.0, 30.0)]
                .map(|(low, high)| [(); ROWS].map(|()| random.between(low, high)));
            let (mut surroundings, mut plain) = (world.state.surroundings(1.0 / 60.0), movers);
            let (mut columns, mut flags) = ([[0.0; ROWS]; 3], [MoveFlags::default(); ROWS]);
            let desired = columns.each_mut().map(|column| &mut column[..]);
            let mut rows = SteerRows { discs: [&x, &y, &radius], movers: &mut movers, desired, flags: &mut flags };
            let first_group = &mut rows.borrowed().take(GROUP).unwrap();
            far_rows += surroundings.steer_far_rows(first_group, &mut None, simd.level()).count_zeros();
            surroundings.steer_batch(&mut rows, simd.level());
            for row in 0..ROWS {
                surroundings.wants_search = false;
                let desired =
                    surroundings.desire(&mut plain[row], Vec2::new(x[row], y[row]), radius[row]).unwrap_or_default();
                assert_eq!(columns.map(|column| column[row]), [desired.way.x, desired.way.y, desired.stride]);
                let plain_flags = MoveFlags::of(&plain[row]).wanting_search(surroundings.wants_search);
                assert_eq!((movers[row].flags, flags[row]), (plain[row].flags, plain_flags));
            }
        }
        assert!(far_rows > 30_000, "{far_rows}");
    }
}
