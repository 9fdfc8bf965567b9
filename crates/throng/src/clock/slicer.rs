//! Spreads a system's work over the steps of a period.

use crate::error::{Error, check, check_at_most, check_count, check_saved};
use serde::Serialize;

const MAX_PERIOD: usize = u16::MAX as usize;

/// One id's turn in a sliced system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is.
    pub id: u32,
    /// Steps since its last turn, or since it was inserted, this one included.
    pub elapsed_steps: u32,
}

checked_state! {
    /// Gives each of its ids one turn in every period of steps, and each step an even share of them.
    ///
    /// An id's turns are exactly a period apart. Only when removals leave one step with an eighth more than its share
    /// are ids moved to other steps; they still get one turn in that period, and are told the true time.
    ///
    /// ```
    /// let mut growth = throng::clock::Slicer::new(20)?;
    /// (0..1000).try_for_each(|id| growth.insert(id).map(drop))?;
    ///
    /// let mut age = [0; 1000];
    /// for _ in 0..40 {
    ///     growth.step(|turn| age[turn.id as usize] += turn.elapsed_steps);
    /// }
    /// assert!(age.iter().all(|&steps| steps > 20 && steps <= 40));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct Slicer {
        /// One for each step of the period.
        pub(super) slices: Vec<Vec<Member>>,
        /// By id: its slice, and its place there.
        pub(super) places: Vec<Option<(u16, u32)>>,
        pub(super) len: u32,
        /// The slice whose turn is next.
        pub(super) next: u16,
        /// The slice that takes new ids while it has room.
        pub(super) filling: u16,
        /// Steps taken, wrapping.
        pub(super) now: u32,
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Member {
    pub(super) id: u32,
    pub(super) last_turn: u32,
}

impl Member {
    #[inline]
    fn take_turn(&mut self, now: u32) -> Turn {
        Turn { id: self.id, elapsed_steps: now.wrapping_sub(std::mem::replace(&mut self.last_turn, now)) }
    }
}

impl Slicer {
    /// An empty slicer with a period of `period` steps.
    ///
    /// # Errors
    /// `period` is 0 or over 65,535.
    pub fn new(period: u32) -> Result<Self, Error> {
        check(period > 0, "period", 0.0, "1 or more")?;
        check_at_most("period", period as usize, MAX_PERIOD)?;
        let slices = vec![Vec::new(); period as usize];
        Ok(Self { slices, places: Vec::new(), len: 0, next: 0, filling: 0, now: 0 })
    }

    /// Steps in a period.
    pub fn period(&self) -> u32 {
        self.slices.len() as u32
    }

    /// How many ids it has.
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether it has no ids.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it has `id`.
    pub fn contains(&self, id: u32) -> bool {
        matches!(self.places.get(id as usize), Some(Some(_)))
    }

    /// Its ids, in a repeatable order.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.slices.iter().flatten().map(|member| member.id)
    }

    /// Makes room for every id below `ids`, so that neither inserting them nor stepping allocates.
    ///
    /// # Errors
    /// `ids` is 2^24 or more.
    pub fn reserve(&mut self, ids: usize) -> Result<(), Error> {
        check_count("ids", ids)?;
        let Self { slices, places, .. } = self;
        let room = rejoining_room(ids, slices.len());
        places.reserve_exact(ids.saturating_sub(places.len()));
        slices.iter_mut().for_each(|slice| slice.reserve_exact(room.saturating_sub(slice.len())));
        Ok(())
    }

    /// Adds `id`, whose first turn comes within a period. Returns false, and changes nothing, if it was there.
    /// Memory follows the highest id.
    ///
    /// # Errors
    /// `id` is 2^24 or more.
    pub fn insert(&mut self, id: u32) -> Result<bool, Error> {
        check_count("id", id as usize)?;
        if self.contains(id) {
            return Ok(false);
        }
        let beside = if (id as usize) < self.places.len() { self.slice_beside(id) } else { None };
        let slice = beside.unwrap_or_else(|| self.slice_with_room());
        self.places.resize(self.places.len().max(id as usize + 1), None);
        self.put(slice, Member { id, last_turn: self.now });
        self.len += 1;
        Ok(true)
    }

    /// Takes `id` out, and returns whether it was there.
    pub fn remove(&mut self, id: u32) -> bool {
        let Some((slice, place)) = self.places.get_mut(id as usize).and_then(Option::take) else { return false };
        let members = &mut self.slices[usize::from(slice)];
        members.swap_remove(place as usize);
        if let Some(moved) = members.get(place as usize) {
            self.places[moved.id as usize] = Some((slice, place));
        }
        self.len -= 1;
        true
    }

    /// Takes one step, and calls `visit` for each id whose turn it is, in a repeatable order.
    pub fn step(&mut self, mut visit: impl FnMut(Turn)) {
        let (slice, now) = (self.next, self.now.wrapping_add(1));
        (self.next, self.now) = (self.after(slice), now);
        self.even_out(slice, &mut visit);
        self.slices[usize::from(slice)].iter_mut().for_each(|member| visit(member.take_turn(now)));
    }
}

/// How full a slice is filled. It is above the mean, so some slice always has room, and by enough that ids added
/// together share a slice: its system then reads runs of memory, where dealing ids out one by one would touch every
/// cache line in every step.
fn room(len: usize, period: usize) -> usize {
    let mean = len / period;
    mean + 1 + mean / 64
}

fn rejoining_room(len: usize, period: usize) -> usize {
    let mean = len / period;
    mean + 1 + mean / 12
}

impl Slicer {
    fn after(&self, slice: u16) -> u16 {
        (slice + 1) % self.slices.len() as u16
    }

    /// The slice of a neighbouring id, so that an id which is used again rejoins its run. A slice takes these even
    /// when it is a little too full for others.
    fn slice_beside(&self, id: u32) -> Option<u16> {
        let places = [id.wrapping_sub(1), id + 1].into_iter().filter_map(|id| *self.places.get(id as usize)?);
        let room = rejoining_room(self.len as usize, self.slices.len());
        places.map(|(slice, _)| slice).find(|&slice| self.slices[usize::from(slice)].len() < room)
    }

    fn slice_with_room(&mut self) -> u16 {
        let room = room(self.len as usize, self.slices.len());
        while self.slices[usize::from(self.filling)].len() >= room {
            self.filling = self.after(self.filling);
        }
        self.filling
    }

    fn put(&mut self, slice: u16, member: Member) {
        let members = &mut self.slices[usize::from(slice)];
        self.places[member.id as usize] = Some((slice, members.len() as u32));
        members.push(member);
    }

    /// Moves the excess out of a slice whose turn has come. An id that moves to an earlier step of the period takes
    /// its turn first, and one that moves to a later step takes it there.
    fn even_out(&mut self, slice: u16, visit: &mut impl FnMut(Turn)) {
        let (len, period) = (self.len as usize, self.slices.len());
        let size = self.slices[usize::from(slice)].len();
        if size <= len / period * 9 / 8 + 1 {
            return;
        }
        for _ in room(len, period)..size {
            let Some(mut member) = self.slices[usize::from(slice)].pop() else { return };
            let destination = self.slice_with_room();
            if destination < slice {
                visit(member.take_turn(self.now));
            }
            self.put(destination, member);
        }
    }

    fn check_loaded(&self) -> Result<(), Error> {
        let (period, len) = (self.slices.len(), self.len as usize);
        let is_placed = |(members, slice): (&Vec<Member>, u16)| {
            let place_of = |member: &Member| self.places.get(member.id as usize).copied().flatten();
            members.iter().zip(0..).all(|(member, place)| place_of(member) == Some((slice, place)))
        };
        let holds = period <= MAX_PERIOD
            && usize::from(self.next.max(self.filling)) < period
            && self.slices.iter().map(Vec::len).sum::<usize>() == len
            && self.places.iter().flatten().count() == len
            && self.slices.iter().zip(0..=u16::MAX).all(is_placed);
        check_saved(holds, "time slices")
    }
}
