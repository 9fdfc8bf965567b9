//! Questions of space. Every `filter` may be null.

use super::*;
use throng::{Filter, Handle, index::Hit};

/// An agent that a query found.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongQueryHit {
    /// Who.
    pub agent: ThrongHandle,
    /// From the point to its rim, or how far a cast came before it touched. It is 0 from inside.
    pub distance: f32,
    /// Where a cast touches it, or its nearest point.
    pub point: ThrongPoint,
    /// The shortest way out of it at `point`, of length 1.
    pub normal: ThrongPoint,
}

record!(ThrongQueryHit from Hit<Handle> { distance, point, normal } |hit, context| { agent: context.export(hit.id) });

/// Two agents that overlap.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongPair {
    /// The earlier spawned, or the one that passes the first of two filters.
    pub first: ThrongHandle,
    /// The other.
    pub second: ThrongHandle,
}

fn read_filter(filter: In<ThrongFilter>, context: Context) -> Outcome<Filter> {
    filter.import("filter", context)
}

/// Gives the agents that overlap a shape, in spawn order.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_overlapping(
    world: Object<ThrongWorld>,
    shape: ThrongShape,
    filter: In<ThrongFilter>,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        world.overlapping_into(shape.import("shape", context)?, read_filter(filter, context)?, &mut scratch.found);
        Buffer::plain(out, capacity, count)?.fill(exported(&scratch.found, context))
    })
}

/// Counts the agents that overlap a shape.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_count_overlapping(
    world: Object<ThrongWorld>,
    shape: ThrongShape,
    filter: In<ThrongFilter>,
    out: Out<usize>,
) -> ThrongStatus {
    world.with(|world, context| {
        out.put(world.count_overlapping(shape.import("shape", context)?, read_filter(filter, context)?))
    })
}

/// Finds the agent whose rim is nearest to `point`, and no farther than `max_distance`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_nearest(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    max_distance: f32,
    filter: In<ThrongFilter>,
    found: Out<ThrongQueryHit>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        let hit = world.nearest(
            point.checked("point")?,
            number("max_distance", max_distance)?,
            read_filter(filter, context)?,
        );
        found.record(item_size, Export::export(&answer(hit, "no agent is in range")?, context))
    })
}

/// Gives up to `k` agents no farther than `max_distance`, nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_k_nearest(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    k: usize,
    max_distance: f32,
    filter: In<ThrongFilter>,
    out: Out<ThrongQueryHit>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        let (point, max_distance) = (point.checked("point")?, number("max_distance", max_distance)?);
        world.k_nearest(point, k.min(world.len()), max_distance, read_filter(filter, context)?, &mut scratch.hits);
        Buffer::new(out, item_size, capacity, count)?.fill(exported(&scratch.hits, context))
    })
}

/// Finds the first agent touched by a circle that moves from `from` to `to`. A radius of 0 makes a ray. Walls do not
/// stop it: cut `to` short with `throng_world_cast_walls`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_cast(
    world: Object<ThrongWorld>,
    from: ThrongPoint,
    to: ThrongPoint,
    radius: f32,
    filter: In<ThrongFilter>,
    found: Out<ThrongQueryHit>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        let hit = world.cast(
            from.checked("from")?,
            to.checked("to")?,
            number("radius", radius)?,
            read_filter(filter, context)?,
        );
        found.record(item_size, Export::export(&answer(hit, "the cast touches no agent")?, context))
    })
}

/// Gives every agent that such a cast touches, in the order it meets them.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_cast_all(
    world: Object<ThrongWorld>,
    from: ThrongPoint,
    to: ThrongPoint,
    radius: f32,
    filter: In<ThrongFilter>,
    out: Out<ThrongQueryHit>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        let (from, to, radius) = (from.checked("from")?, to.checked("to")?, number("radius", radius)?);
        world.cast_all(from, to, radius, read_filter(filter, context)?, &mut scratch.hits);
        Buffer::new(out, item_size, capacity, count)?.fill(exported(&scratch.hits, context))
    })
}

/// Pairs on their way out. A heap of agents has too many to hold, so those that the caller has no room for are only
/// counted.
#[derive(Default)]
pub(crate) struct Pairs {
    /// Past `len` it holds an earlier call's pairs: writing over them takes one test, where a push takes two.
    kept: Vec<[Handle; 2]>,
    room: usize,
    len: usize,
}

impl Pairs {
    fn start(&mut self, room: usize) -> &mut Self {
        self.kept.truncate(room);
        (self.room, self.len) = (room, 0);
        self
    }

    #[inline]
    fn add(&mut self, first: Handle, second: Handle) {
        let place = self.len;
        if let Some(kept) = self.kept.get_mut(place) {
            *kept = [first, second];
        } else if place < self.room {
            self.kept.push([first, second]);
        }
        self.len = place.saturating_add(1);
    }

    fn give(&self, out: &Buffer<ThrongPair>, context: Context) -> Outcome {
        let export = |&[a, b]: &[Handle; 2]| ThrongPair { first: context.export(a), second: context.export(b) };
        out.fill_counted(self.len, self.kept.iter().map(export))
    }
}

/// Gives each two agents that pass `filter` and overlap, once.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_pairs(
    world: Object<ThrongWorld>,
    filter: In<ThrongFilter>,
    out: Out<ThrongPair>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        let (out, pairs) = (Buffer::plain(out, capacity, count)?, scratch.pairs.start(capacity));
        world.pairs(read_filter(filter, context)?, |a, b| pairs.add(a, b));
        pairs.give(&out, context)
    })
}

/// Gives each agent that passes `first` with each other that passes `second` and overlaps it.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_pairs_between(
    world: Object<ThrongWorld>,
    first: In<ThrongFilter>,
    second: In<ThrongFilter>,
    out: Out<ThrongPair>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with_scratch(|world, context, scratch| {
        let (out, pairs) = (Buffer::plain(out, capacity, count)?, scratch.pairs.start(capacity));
        world.pairs_between(read_filter(first, context)?, read_filter(second, context)?, |a, b| pairs.add(a, b));
        pairs.give(&out, context)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_beyond_the_callers_room_are_counted_and_not_kept() {
        let mut world = throng::World::new(throng::Settings::default()).unwrap();
        let kind = world.add_kind(throng::Kind::default()).unwrap();
        world.spawn_many(kind, &[[0.0; 2]; 100]).unwrap();
        let mut pairs = Pairs::default();
        for room in [0, 10, 3] {
            pairs.start(room);
            world.pairs(Filter::default(), |a, b| pairs.add(a, b));
            assert_eq!([pairs.len, pairs.kept.len()], [4950, room]);
        }
    }
}
