//! Who exists and where each one's values lie: awake in a row, or parked among the sleepers.

use super::columns::Stray;
use super::permute::ReorderScratch;
use super::{Filter, GameColumns, Handle, Kind, KindId, Kinds, Mover, Presence, Row, Rows};
use crate::error::{ID_LIMIT, check_saved};
use crate::exec::{Workers, prefetch_at};
use crate::index::cells::{Cells, Discs, Source, Uniform};
use crate::macros::{Scratch, reserve_total};
use crate::{Error, Layers};
use serde::Serialize;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Set in a place that counts among the sleepers and not the rows.
const ASLEEP: u32 = 1 << 31;
/// Up to this many places stay in a core's own cache while rows stream through it.
const CACHED_PLACES: usize = 1 << 18;
/// Where they are more, so many are asked for before the first is written.
const PLACED_AT_ONCE: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Awake(usize),
    Asleep(usize),
}

/// One slot's place. Atomic only so that tasks can each write their own rows' places.
#[derive(Debug, Default)]
struct SharedPlace(AtomicU32);

heap_bytes!(SharedPlace(place));

impl Clone for SharedPlace {
    #[inline]
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Relaxed)))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Sleeper {
    pub(crate) row: Row,
    /// The world's step count when it fell asleep.
    pub(crate) since: u64,
}

/// All that drawing needs of who is in a slot, in few enough bytes to stay in the cache.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Stamp {
    pub(crate) kind: u16,
    /// See [`Handle::generation`].
    #[serde(skip)]
    pub(crate) generation: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    awake: u32,
    asleep: u32,
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(crate) struct Agents {
        pub(crate) kinds: Kinds,
        pub(crate) rows: Rows,
        pub(crate) sleepers: Vec<Sleeper>,
        pub(crate) game_columns: GameColumns,
        /// By slot; `Handle::NONE` in a free one.
        pub(super) handles: Vec<Handle>,
        /// By slot.
        pub(super) stamps: Vec<Stamp>,
        /// By slot, as far as any has been set.
        pub(super) user_data: Vec<u64>,
        /// Free slots; the last is used first.
        pub(super) free: Vec<u32>,
        pub(super) spawns: u64,
        /// By slot.
        #[serde(skip)]
        places: Vec<SharedPlace>,
        /// By kind, with the kinds below it.
        #[serde(skip)]
        counts: Vec<Count>,
        #[serde(skip)]
        reordering: Scratch<ReorderScratch<Stray>>,
        /// A bit for each of the first rows, which rest: whether it has been written to since a step looked.
        #[serde(skip)]
        pub(crate) edited: Vec<u64>,
    }
}

impl Agents {
    pub(crate) fn len(&self) -> usize {
        self.handles.len() - self.free.len()
    }

    pub(crate) fn awake_len(&self) -> usize {
        self.len() - self.sleepers.len()
    }

    /// One more than the highest slot ever used.
    #[inline]
    pub(crate) fn slots(&self) -> usize {
        self.handles.len()
    }

    /// How many more can be spawned before handles run out, after a million million of them.
    pub(crate) fn handles_left(&self) -> u64 {
        Handle::SERIAL_LIMIT - 1 - self.spawns
    }

    #[inline]
    pub(crate) fn contains(&self, agent: Handle) -> bool {
        agent != Handle::NONE && self.handles.get(agent.slot() as usize) == Some(&agent)
    }

    #[inline]
    pub(crate) fn place(&self, agent: Handle) -> Option<Place> {
        self.contains(agent).then(|| self.place_of(agent.slot()))
    }

    /// The row of an agent that is alive and awake.
    #[inline]
    pub(crate) fn row_of(&self, agent: Handle) -> Option<usize> {
        match self.place(agent)? {
            Place::Awake(row) => Some(row),
            Place::Asleep(_) => None,
        }
    }

    /// A living agent's centre and radius. It reads no mover, so it works while those are lent to the steering.
    #[inline]
    pub(crate) fn disc(&self, agent: Handle) -> Option<([f32; 2], f32)> {
        Some(match self.place(agent)? {
            Place::Awake(row) => (self.rows.position(row), self.rows.radius[row]),
            Place::Asleep(bed) => (self.sleepers[bed].row.position(), self.sleepers[bed].row.radius),
        })
    }

    /// `slot` must be in use.
    #[inline]
    pub(crate) fn place_of(&self, slot: u32) -> Place {
        let place = self.places[slot as usize].0.load(Relaxed);
        if place & ASLEEP == 0 { Place::Awake(place as usize) } else { Place::Asleep((place ^ ASLEEP) as usize) }
    }

    /// `Handle::NONE` for a free slot.
    #[inline]
    pub(crate) fn handle_of(&self, slot: u32) -> Handle {
        self.handles[slot as usize]
    }

    /// By slot.
    #[inline]
    pub(crate) fn stamps(&self) -> &[Stamp] {
        &self.stamps
    }

    #[inline(always)]
    pub(crate) fn prefetch_handle(&self, slot: u32) {
        prefetch_at(&self.handles, slot as usize);
    }

    /// `row` must not be vacant.
    #[inline]
    pub(crate) fn handle_in(&self, row: usize) -> Handle {
        self.handle_of(self.rows.movers[row].slot)
    }

    #[inline]
    pub(crate) fn kind_of(&self, slot: u32) -> KindId {
        KindId(self.stamps[slot as usize].kind.into())
    }

    #[inline]
    pub(crate) fn user_data_of(&self, slot: u32) -> u64 {
        self.user_data.get(slot as usize).copied().unwrap_or(0)
    }

    pub(crate) fn set_user_data(&mut self, slot: u32, data: u64) {
        if self.user_data.len() <= slot as usize {
            self.user_data.reserve(self.handles.capacity() - self.user_data.len());
            self.user_data.resize(slot as usize + 1, 0);
        }
        self.user_data[slot as usize] = data;
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: Place) -> Row {
        match place {
            Place::Awake(row) => self.rows.get(row),
            Place::Asleep(bed) => self.sleepers[bed].row,
        }
    }

    #[inline]
    pub(crate) fn mover(&self, place: Place) -> &Mover {
        match place {
            Place::Awake(row) => &self.rows.movers[row],
            Place::Asleep(bed) => &self.sleepers[bed].row.movers,
        }
    }

    #[inline]
    pub(crate) fn mover_mut(&mut self, place: Place) -> &mut Mover {
        match place {
            Place::Awake(row) => {
                self.note_edit(row);
                &mut self.rows.movers[row]
            }
            Place::Asleep(bed) => &mut self.sleepers[bed].row.movers,
        }
    }

    #[inline]
    pub(crate) fn note_edit(&mut self, row: usize) {
        self.edited.get_mut(row / 64).into_iter().for_each(|word| *word |= 1 << (row % 64));
    }

    /// Every living agent, in slot order.
    pub(crate) fn handles(&self) -> impl Iterator<Item = Handle> {
        self.handles.iter().copied().filter(|&agent| agent != Handle::NONE)
    }

    /// Whether the agent in `slot` is of the filter's kind, if it names one.
    #[inline]
    pub(crate) fn is_of_kind(&self, slot: u32, filter: &Filter) -> bool {
        filter.kind.is_none_or(|kind| self.kinds.is_a(self.kind_of(slot), kind))
    }

    #[inline]
    pub(crate) fn passes(&self, slot: u32, filter: &Filter) -> bool {
        self.is_of_kind(slot, filter)
            && match self.place_of(slot) {
                Place::Awake(row) => {
                    // Every agent is on some layer, so most filters need not read the row.
                    filter.presence.takes_awake()
                        && (filter.layers == Layers::ALL || filter.layers.matches(Layers(self.rows.layers[row])))
                }
                Place::Asleep(bed) => {
                    filter.presence.takes_asleep() && filter.layers.matches(Layers(self.sleepers[bed].row.layers))
                }
            }
    }

    /// In constant time.
    pub(crate) fn count(&self, kind: Option<KindId>, presence: Presence) -> usize {
        let all = Count { awake: self.awake_len() as u32, asleep: self.sleepers.len() as u32 };
        let count = kind.map_or(all, |kind| self.counts.get(kind.index()).copied().unwrap_or_default());
        (u32::from(presence.takes_awake()) * count.awake + u32::from(presence.takes_asleep()) * count.asleep) as usize
    }

    /// Takes a slot for a new agent, which the caller must then give a row or a bed.
    pub(crate) fn admit(&mut self, kind: KindId) -> Handle {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.handles.push(Handle::NONE);
            self.stamps.push(Stamp::default());
            self.places.push(SharedPlace::default());
            self.handles.len() as u32 - 1
        });
        self.spawns += 1;
        let agent = Handle::new(self.spawns, slot);
        self.handles[slot as usize] = agent;
        self.stamps[slot as usize] = Stamp { kind: kind.0 as u16, generation: agent.generation() };
        if let Some(data) = self.user_data.get_mut(slot as usize) {
            *data = 0;
        }
        self.game_columns.reset(slot);
        agent
    }

    /// Frees the slot of an agent that has left its row or bed.
    pub(crate) fn release(&mut self, slot: u32) {
        self.handles[slot as usize] = Handle::NONE;
        self.free.push(slot);
    }

    pub(crate) fn push_row(&mut self, row: Row) -> usize {
        let place = self.rows.len();
        self.rows.push(row);
        self.note(row.movers.slot, Place::Awake(place));
        place
    }

    /// The row keeps its position, which a load needs to rebuild the same index.
    #[inline(always)]
    pub(crate) fn vacate_row(&mut self, row: usize) -> Row {
        let values = self.rows.get(row);
        self.rows.movers[row].slot = Mover::VACANT;
        self.recount(values.movers.slot, |count| count.awake -= 1);
        values
    }

    pub(crate) fn push_sleeper(&mut self, sleeper: Sleeper) {
        self.note(sleeper.row.movers.slot, Place::Asleep(self.sleepers.len()));
        self.sleepers.push(sleeper);
    }

    pub(crate) fn take_sleeper(&mut self, bed: usize) -> Sleeper {
        let sleeper = self.sleepers.swap_remove(bed);
        if let Some(moved) = self.sleepers.get(bed) {
            self.places[moved.row.movers.slot as usize].0.store(bed as u32 | ASLEEP, Relaxed);
        }
        self.recount(sleeper.row.movers.slot, |count| count.asleep -= 1);
        sleeper
    }

    fn note(&mut self, slot: u32, place: Place) {
        let (bits, awake) = match place {
            Place::Awake(row) => (row as u32, 1),
            Place::Asleep(bed) => (bed as u32 | ASLEEP, 0),
        };
        self.places[slot as usize].0.store(bits, Relaxed);
        self.recount(slot, |count| *count = Count { awake: count.awake + awake, asleep: count.asleep + 1 - awake });
    }

    fn recount(&mut self, slot: u32, change: impl Fn(&mut Count)) {
        self.fit_counts();
        self.kinds.lineage(self.kind_of(slot)).for_each(|kind| change(&mut self.counts[kind.index()]));
    }

    /// Adds the agent in `slot` to the counts of its kind and of those above it, or with `u32::MAX` takes it off.
    fn tally(&mut self, slot: u32, change: u32) {
        match self.place_of(slot) {
            Place::Awake(_) => self.recount(slot, |count| count.awake = count.awake.wrapping_add(change)),
            Place::Asleep(_) => self.recount(slot, |count| count.asleep = count.asleep.wrapping_add(change)),
        }
    }

    pub(crate) fn update_kind(&mut self, id: KindId, kind: Kind) -> Result<(), Error> {
        let has_new_parent = self.kinds.get(id)?.parent != kind.parent;
        self.kinds.update(id, kind)?;
        if has_new_parent {
            self.counts.fill(Count::default());
            Vec::from_iter(self.handles()).into_iter().for_each(|agent| self.tally(agent.slot(), 1));
        }
        Ok(())
    }

    pub(crate) fn change_kind(&mut self, slot: u32, kind: KindId) {
        self.tally(slot, u32::MAX);
        self.stamps[slot as usize].kind = kind.0 as u16;
        self.tally(slot, 1);
    }

    pub(crate) fn fit_counts(&mut self) {
        self.counts.resize(self.kinds.all().len(), Count::default());
    }

    /// Puts the rows from `first` on in the order that the index found for them, and runs `aside` meanwhile.
    pub(crate) fn reorder(
        &mut self,
        cells: &Cells,
        first: usize,
        workers: Workers<'_>,
        aside: &mut (dyn FnMut() + Send),
    ) {
        let (places, order) = (self.places.as_slice(), &cells.order()[first..]);
        let Discs { x, y, radius, layers } = cells.rows().part(first..cells.len());
        let is_one_size = cells.len() == self.rows.len() && cells.only_radius().is_some();
        let old = std::mem::replace(&mut self.rows.uniform, cells.uniform());
        let [old, kept] = [old, old.and(cells.uniform())].map(|run| run.within(first..self.rows.len()));
        let held = |has_one_value: bool| if has_one_value { Uniform::new(0..order.len()) } else { kept };
        let (radius, layers) = ((radius, held(is_one_size)), (layers, held(cells.sole_layers().is_some())));
        let (order, sorted) = ((order, [old, kept]), ((x, Uniform::NONE), (y, Uniform::NONE), radius, layers));
        self.rows.tail_mut(first).reorder(order, sorted, &mut self.reordering.0, (workers, aside), |first, movers| {
            for (batch, first) in movers.chunks(PLACED_AT_ONCE).zip((first as u32..).step_by(PLACED_AT_ONCE)) {
                if places.len() > CACHED_PLACES {
                    batch.iter().for_each(|mover| prefetch_at(places, mover.slot as usize));
                }
                for (mover, row) in batch.iter().zip(first..) {
                    places[mover.slot as usize].0.store(row, Relaxed);
                }
            }
        });
        self.rows.truncate(cells.len());
    }

    /// Makes room for `agents` agents, and for `rows` rows, vacant ones among them.
    pub(crate) fn reserve(&mut self, agents: usize, rows: usize) {
        let more = agents.saturating_sub(self.handles.len());
        self.handles.reserve(more);
        self.stamps.reserve(more);
        self.places.reserve(more);
        reserve_total(&mut self.free, agents);
        self.game_columns.reserve(agents);
        self.rows.reserve(rows);
        self.reordering.0.reserve(rows);
        reserve_total(&mut self.edited, rows.div_ceil(64));
    }

    /// Checks that every slot is free, in a row or asleep, exactly once, and works out the places and counts.
    pub(crate) fn finish_loading(&mut self) -> Result<(), Error> {
        let slots = self.handles.len();
        self.kinds.check_loaded()?;
        self.game_columns.check_loaded(slots)?;
        let lengths_agree = self.stamps.len() == slots && self.user_data.len() <= slots;
        let within_limits = slots < ID_LIMIT && self.rows.len() < ID_LIMIT && self.spawns < Handle::SERIAL_LIMIT;
        check_saved(lengths_agree && within_limits && self.rows.columns_agree_in_length(), "agents")?;
        let is_sound = |agent: Handle, slot: usize| {
            let named = agent.slot() as usize == slot && (1..=self.spawns).contains(&agent.serial());
            agent == Handle::NONE || named && self.kinds.get(self.kind_of(agent.slot())).is_ok()
        };
        check_saved(self.handles.iter().zip(0..).all(|(&agent, slot)| is_sound(agent, slot)), "handles")?;

        self.stamps.iter_mut().zip(&self.handles).for_each(|(stamp, agent)| stamp.generation = agent.generation());

        let mut claimed = vec![false; slots];
        let mut claim = |handles: &[Handle], slot: u32, alive: bool| {
            let fits = handles.get(slot as usize).is_some_and(|&agent| alive == (agent != Handle::NONE));
            check_saved(fits && !std::mem::replace(&mut claimed[slot as usize], true), "slots")
        };
        self.free.iter().try_for_each(|&slot| claim(&self.handles, slot, false))?;
        self.places = vec![SharedPlace::default(); slots];
        self.fit_counts();
        for place in (0..self.rows.len()).map(Place::Awake).chain((0..self.sleepers.len()).map(Place::Asleep)) {
            let row = self.get(place);
            check_saved(row.check().is_ok(), "agents' values")?;
            if !(row.movers.is_vacant() && matches!(place, Place::Awake(_))) {
                claim(&self.handles, row.movers.slot, true)?;
                self.note(row.movers.slot, place);
            }
        }
        check_saved(!claimed.contains(&false), "slots")
    }
}
