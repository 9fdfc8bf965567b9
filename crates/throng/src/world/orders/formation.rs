//! Where the places of a formation lie. They spread from its middle over the ground that can be walked to, so one
//! that does not fit takes the ground's shape.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Formation;
use super::look::Look;
use super::task::Task;
use crate::geometry::within_limits;
use crate::store::{Mover, Steering};
use crate::tiles::Walls;
use crate::world::World;
use glam::Vec2;

/// A line of `n` has the square root of `n` over this many ranks.
const LINE_ASPECT: f32 = 8.0;

/// A file and a rank. Rank 0 is the front.
type Slot = [i32; 2];

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// Each is how far a slot lies outside the formation's outline, whether it is in its last rank, and the moves to it.
    open: BinaryHeap<Reverse<(i32, bool, u32, Slot)>>,
    is_seen: Vec<bool>,
    slots: Vec<Slot>,
    members: Vec<u32>,
}

heap_bytes!(Layout { open, is_seen, slots, members });

/// The files and ranks for so many agents.
fn outline(formation: Formation, count: usize) -> Slot {
    let side = (count.max(1) as f32).sqrt();
    let ranks = if formation == Formation::Line { (side / LINE_ASPECT).ceil() } else { side.round() } as usize;
    [count.max(1).div_ceil(ranks) as i32, ranks as i32]
}

/// From the middle of a task's formation to its farthest place, on open ground.
pub(super) fn extent(task: &Task) -> f32 {
    if task.order.formation == Formation::AsTheyStand {
        return task.members.iter().fold(0.0, |most, member| most.max(Vec2::from(member.offset).length()));
    }
    let [files, ranks] = outline(task.order.formation, task.members.len());
    0.5 * task.spacing() * Vec2::new((files - 1) as f32, (ranks - 1) as f32).length()
}

/// The rows and columns of places.
#[derive(Clone, Copy)]
struct Grid {
    /// Where the middle slot lies.
    middle: (Slot, Vec2),
    /// From one rank to the one before it.
    forward: Vec2,
}

impl Grid {
    fn point(&self, [file, rank]: Slot) -> Vec2 {
        let ([middle_file, middle_rank], middle) = self.middle;
        within_limits(
            middle + self.forward.perp() * (file - middle_file) as f32 + self.forward * (middle_rank - rank) as f32,
        )
    }
}

impl World {
    /// Gives each member a place. Those with at most `near` left have come near, and there is one.
    pub(super) fn lay_out(&self, task: &mut Task, (looks, near): (&[Look], f32), layout: &mut Layout) {
        let staying = || (0..looks.len()).filter(|&member| !looks[member].is_passing);
        let Some(first) = staying().min_by(|&a, &b| looks[a].left.total_cmp(&looks[b].left)) else { return };
        let walls = self.state.ground.walls.as_ref().filter(|_| looks.iter().any(|look| look.minds_walls));
        let (end, widest) = (self.end_of_way(task, first, &looks[first]), task.widest);
        let with_room =
            |point: Vec2| walls.and_then(|walls| walls.nearest_free(point, widest)).map_or(point, Vec2::from);
        let anchor = with_room(end);
        if task.order.formation == Formation::AsTheyStand {
            task.members
                .iter_mut()
                .for_each(|member| member.place = with_room(within_limits(anchor + Vec2::from(member.offset))).into());
            return task.reach = Some(extent(task));
        }

        let arriving = staying().filter(|&member| looks[member].left <= near);
        let facing = arriving.map(|member| anchor - looks[member].position).sum::<Vec2>().normalize_or(Vec2::X);
        let (size, forward) = (outline(task.order.formation, staying().count()), facing * task.spacing());
        // An even number of files or ranks has no slot at its very middle.
        let [aside, behind] = size.map(|count| 0.5 * (1 - count % 2) as f32);
        let centred = anchor + forward.perp() * aside - forward * behind;
        let middle = if joins(walls, anchor, centred, widest) { centred } else { anchor };
        let grid = Grid { middle: (size.map(|count| count / 2), middle), forward };
        let moves = layout.spread(&grid, size, staying().count(), |from, to| joins(walls, from, to, widest));
        task.reach = Some(moves as f32 * task.spacing());

        // The first to come go farthest, and within a rank they keep their order from side to side, so no ways cross.
        let Layout { slots, members, .. } = layout;
        members.clear();
        members.extend(staying().map(|member| member as u32));
        let behind = |look: &Look| {
            if look.left <= near { (false, -facing.dot(look.position - anchor)) } else { (true, look.left) }
        };
        members.sort_unstable_by(|&a, &b| {
            let (own, theirs) = (behind(&looks[a as usize]), behind(&looks[b as usize]));
            own.0.cmp(&theirs.0).then(own.1.total_cmp(&theirs.1)).then(a.cmp(&b))
        });
        // Where the ground holds too few, they share.
        (0..members.len() - slots.len()).for_each(|extra| slots.push(slots[extra]));
        slots.sort_unstable_by_key(|&[file, rank]| (rank, file));
        let (mut rest, aside) =
            (&mut members[..], |member: u32| facing.perp_dot(looks[member as usize].position - anchor));
        for rank in slots.chunk_by(|a, b| a[1] == b[1]) {
            let Some(row) = rest.split_off_mut(..rank.len()) else { break };
            row.sort_unstable_by(|&a, &b| aside(a).total_cmp(&aside(b)).then(a.cmp(&b)));
            row.iter()
                .zip(rank)
                .for_each(|(&member, &slot)| task.members[member as usize].place = grid.point(slot).into());
        }
    }

    /// The order's point, or the nearest to it that a member's way comes.
    fn end_of_way(&self, task: &Task, member: usize, look: &Look) -> Vec2 {
        let (state, point) = (&self.state, task.order.point);
        let end = state.agents.place(task.members[member].agent).and_then(|place| {
            let mover = Mover { steering: Steering::route(point), ..*state.agents.mover(place) };
            let (walls, key) = state.surroundings(0.0).route_of(&mover, look.radius)?;
            let last = state.routes.end_of(walls, key, look.position.into()).unwrap_or(look.position.into());
            walls.cast(last, point, 0.0).map(|_| last)
        });
        end.unwrap_or(point).into()
    }
}

/// Whether an agent has room at `to`, and no wall lies between that and `from`.
fn joins(walls: Option<&Walls>, from: Vec2, to: Vec2, radius: f32) -> bool {
    walls.is_none_or(|walls| walls.fits(to, radius) && walls.is_walkable(from, to))
}

impl Layout {
    /// Lists up to `count` slots, and at least the middle one. Returns the most moves from that to any of them.
    fn spread(&mut self, grid: &Grid, size: Slot, count: usize, joins: impl Fn(Vec2, Vec2) -> bool) -> u32 {
        let margin = 2 * (count as f32).sqrt() as i32 + 8;
        let [width, height] = size.map(|side| side + 2 * margin);
        let index = |[file, rank]: Slot| {
            let (x, y) = (file + margin, rank + margin);
            ((0..width).contains(&x) && (0..height).contains(&y)).then(|| y as usize * width as usize + x as usize)
        };
        self.is_seen.clear();
        self.is_seen.resize(width as usize * height as usize, false);
        self.slots.clear();
        self.open.clear();
        self.open.push(Reverse((0, false, 0, grid.middle.0)));
        index(grid.middle.0).into_iter().for_each(|middle| self.is_seen[middle] = true);
        let mut most = 0;
        while self.slots.len() < count
            && let Some(Reverse((_, _, moves, slot))) = self.open.pop()
        {
            self.slots.push(slot);
            most = most.max(moves);
            for next in [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|[x, y]| [slot[0] + x, slot[1] + y]) {
                if let Some(place) = index(next).filter(|&place| !self.is_seen[place])
                    && joins(grid.point(slot), grid.point(next))
                {
                    let outside = |axis: usize| (-next[axis]).max(next[axis] + 1 - size[axis]).max(0);
                    self.is_seen[place] = true;
                    self.open.push(Reverse((outside(0).max(outside(1)), next[1] == size[1] - 1, moves + 1, next)));
                }
            }
        }
        most
    }
}
