//! The awake agents as slices. The store's own columns are lent as they lie, and the rest are gathered on demand.

use super::World;
use super::reading::velocity;
use super::state::State;
use crate::store::{Handle, HandleMark, KindId};
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

/// Vacant rows are few, so they are looked for in blocks of this many, which vectors pass over.
const ROWS_PER_LOOK: usize = 32;

/// The memory that columns are gathered into. It is no part of the state, and stays empty until one is asked for.
#[derive(Debug, Default)]
pub(super) struct Gathered {
    runs: Vec<Range<usize>>,
    x: Vec<f32>,
    y: Vec<f32>,
    velocities: Vec<[f32; 2]>,
    health: Vec<f32>,
    kinds: Vec<KindId>,
    handles: Vec<Handle>,
    marked_handles: Vec<u64>,
}

heap_bytes!(Gathered { runs, x, y, velocities, health, kinds, handles, marked_handles });

/// A list that is filled the first time that it is read.
struct Lazy<'a, T> {
    unfilled: Cell<Option<&'a mut Vec<T>>>,
    filled: Cell<&'a [T]>,
}

impl<'a, T> Lazy<'a, T> {
    fn new(memory: &'a mut Vec<T>) -> Self {
        Self { unfilled: Cell::new(Some(memory)), filled: Cell::new(&[]) }
    }

    fn get(&self, fill: impl FnOnce(&mut Vec<T>)) -> &'a [T] {
        if let Some(memory) = self.unfilled.take() {
            memory.clear();
            fill(memory);
            self.filled.set(memory);
        }
        self.filled.get()
    }
}

/// The awake agents' values as slices, from [`World::columns`]. All are equally long and in one order, which any step
/// or edit may change.
///
/// | columns | are |
/// |---|---|
/// | `x`, `y` | The world's own memory. While the world has gaps, they are copied without those |
/// | The rest | Gathered in one pass, when first asked for |
///
/// An agent that dies, or is removed, moved or resized by an edit, leaves a gap until the next step. Among agents
/// [at rest](World::resting) a gap lasts longer. Copies go to memory that the world keeps and uses again.
pub struct AgentColumns<'a> {
    state: &'a State,
    /// The index's radius for each of the first rows, which is negative in a vacant one.
    indexed_radii: &'a [f32],
    /// The runs of rows between the vacant ones.
    runs: Lazy<'a, Range<usize>>,
    x: Lazy<'a, f32>,
    y: Lazy<'a, f32>,
    velocities: Lazy<'a, [f32; 2]>,
    health: Lazy<'a, f32>,
    kinds: Lazy<'a, KindId>,
    handles: Lazy<'a, Handle>,
    marked_handles: Lazy<'a, u64>,
}

impl World {
    /// Lends the awake agents' values as slices, with nothing sorted. It takes `&mut self` only for the memory that it
    /// gathers into, and changes neither the hash nor any step.
    ///
    /// ```
    /// let mut world = throng::World::default();
    /// let kind = world.add_kind(throng::Kind::default())?;
    /// let bat = world.spawn(kind, [1.0, 2.0])?;
    /// let columns = world.columns();
    /// assert_eq!((columns.handles(), columns.x(), columns.y()), (&[bat][..], &[1.0][..], &[2.0][..]));
    /// # Ok::<(), throng::Error>(())
    /// ```
    pub fn columns(&mut self) -> AgentColumns<'_> {
        let memory = &mut self.gathered;
        AgentColumns {
            state: &self.state,
            indexed_radii: &self.indexes.awake.rows().radius[..self.state.indexed_rows],
            runs: Lazy::new(&mut memory.runs),
            x: Lazy::new(&mut memory.x),
            y: Lazy::new(&mut memory.y),
            velocities: Lazy::new(&mut memory.velocities),
            health: Lazy::new(&mut memory.health),
            kinds: Lazy::new(&mut memory.kinds),
            handles: Lazy::new(&mut memory.handles),
            marked_handles: Lazy::new(&mut memory.marked_handles),
        }
    }
}

impl<'a> AgentColumns<'a> {
    /// The x of each one's centre.
    pub fn x(&self) -> &'a [f32] {
        self.lend(&self.state.agents.rows.x, &self.x)
    }

    /// The y of each one's centre.
    pub fn y(&self) -> &'a [f32] {
        self.lend(&self.state.agents.rows.y, &self.y)
    }

    /// How each really moved in the last step, in world units a second.
    pub fn velocities(&self) -> &'a [[f32; 2]] {
        let (rows, seconds) = (&self.state.agents.rows, self.state.settings.step_seconds);
        self.gather(&self.velocities, |run, out| {
            let moves = rows.x[run.clone()].iter().zip(&rows.y[run.clone()]).zip(&rows.previous[run]);
            out.extend(moves.map(|((&x, &y), &previous)| velocity(previous, [x, y], seconds)));
        })
    }

    /// The health that each has left. It is infinite for one that has no vitals, and so never dies.
    pub fn health(&self) -> &'a [f32] {
        let (agents, combat) = (&self.state.agents, &self.state.combat);
        self.by_slot(&self.health, |slot| combat.health(agents.handle_of(slot)).map_or(f32::INFINITY, |it| it.current))
    }

    /// Each one's kind.
    pub fn kinds(&self) -> &'a [KindId] {
        self.by_slot(&self.kinds, |slot| self.state.agents.kind_of(slot))
    }

    /// Each one's handle.
    pub fn handles(&self) -> &'a [Handle] {
        self.by_slot(&self.handles, |slot| self.state.agents.handle_of(slot))
    }

    /// The handles as the numbers that a binding gives out. Slices that were taken before stay good.
    pub fn into_marked_handles(self, mark: HandleMark) -> &'a [u64] {
        self.by_slot(&self.marked_handles, |slot| mark.apply(self.state.agents.handle_of(slot)))
    }

    fn has_gaps(&self) -> bool {
        self.state.agents.rows.len() > self.state.agents.awake_len()
    }

    fn lend(&self, column: &'a [f32], copy: &Lazy<'a, f32>) -> &'a [f32] {
        if self.has_gaps() { self.gather(copy, |run, out| out.extend_from_slice(&column[run])) } else { column }
    }

    fn by_slot<T>(&self, column: &Lazy<'a, T>, value: impl Fn(u32) -> T) -> &'a [T] {
        let movers = &self.state.agents.rows.movers;
        self.gather(column, |run, out| out.extend(movers[run].iter().map(|mover| value(mover.slot))))
    }

    /// Gathering an unchanged world again moves no memory, which the C library's pointers rely on.
    fn gather<T>(&self, column: &Lazy<'a, T>, append: impl Fn(Range<usize>, &mut Vec<T>)) -> &'a [T] {
        column.get(|out| {
            out.reserve(self.state.agents.awake_len());
            self.runs().iter().for_each(|run| append(run.clone(), out));
        })
    }

    fn runs(&self) -> &'a [Range<usize>] {
        self.runs.get(|runs| {
            let mut start = 0;
            let mut end_run = |end: usize| {
                runs.extend((start < end).then_some(start..end));
                start = end + 1;
            };
            if self.has_gaps() {
                self.each_vacant_row(&mut end_run);
            }
            end_run(self.state.agents.rows.len());
        })
    }

    /// In order. The index tells the sorted ones at an eighth of the reading.
    fn each_vacant_row(&self, mut visit: impl FnMut(usize)) {
        for (radii, first) in self.indexed_radii.chunks(ROWS_PER_LOOK).zip((0..).step_by(ROWS_PER_LOOK)) {
            if radii.iter().fold(false, |any, &radius| any | (radius < 0.0)) {
                (first..).zip(radii).filter(|(_, radius)| **radius < 0.0).for_each(|(row, _)| visit(row));
            }
        }
        let movers = &self.state.agents.rows.movers;
        (self.indexed_radii.len()..movers.len()).filter(|&row| movers[row].is_vacant()).for_each(visit);
    }
}

impl fmt::Debug for AgentColumns<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "AgentColumns({} agents)", self.state.agents.awake_len())
    }
}
