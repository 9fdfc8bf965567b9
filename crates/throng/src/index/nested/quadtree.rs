use super::block::{Entry, NONE};
use super::buckets::{Bucket, Buckets, Place};
use super::walk::Nested;
use crate::error::Error;
use crate::geometry::{Body, Bounds, Layers, Shape};
use crate::index::{Cell, SpatialIndex, check_bodies, check_body};

/// A leaf with more bodies than this splits.
const SPLIT_ABOVE: u32 = 48;
/// A branch with no more bodies than this becomes a leaf again.
const MERGE_AT: u32 = 16;
/// Half the side of the smallest node, in world units. The root stays under 2³⁴, so this bounds the depth at 50 and
/// keeps every centre exact in an `f64`.
const SMALLEST_HALF: f64 = 1.0 / 65536.0;

state! {
    /// A dynamic tree of squares, for scenes where little moves and both density and size vary widely.
    ///
    /// A body lives in the deepest node that holds its centre and is at least as wide as it. The tree grows a new
    /// root when a body leaves the old one, splits full leaves, and prunes and reuses the nodes that empty. It is
    /// never more than 50 deep.
    ///
    /// ```
    /// use throng::index::{Body, Quadtree, SpatialIndex};
    ///
    /// let mut scenery = Quadtree::default();
    /// scenery.set(0, Body::rect([0.0, 0.0], [4000.0, 16.0]))?;
    /// scenery.set(1, Body::circle([1e6, -1e6], 2.0))?;
    /// assert_eq!(scenery.nearest([50.0, 20.0], f32::INFINITY, throng::Layers::ALL).unwrap().distance, 4.0);
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug, Default)]
    pub struct Quadtree {
        buckets: Buckets,
        nodes: Vec<Node>,
        /// Pruned nodes, for reuse.
        spare: Vec<u32>,
        root: Option<u32>,
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The square, grown by `reach`.
    bounds: Bounds,
    /// Of all that is in or below the node, and perhaps of bodies that have left.
    layers: Layers,
    /// By quadrant: bit 0 is the upper half in x, and bit 1 in y.
    children: [u32; 4],
    bucket: Bucket,
    square: Square,
    /// At least that of every body in or below the node, and at most half the square's side.
    reach: f32,
    parent: u32,
    /// Bodies in or below the node.
    total: u32,
    is_split: bool,
}

/// Holds its lower edges but not its upper ones.
#[derive(Clone, Copy, Debug)]
struct Square {
    center: [f64; 2],
    half: f64,
}

impl Square {
    #[inline]
    fn takes(&self, entry: &Entry) -> bool {
        let holds = |axis: usize| {
            let value = f64::from(entry.center[axis]);
            (self.center[axis] - self.half <= value) & (value < self.center[axis] + self.half)
        };
        holds(0) & holds(1) & (f64::from(entry.reach()) <= self.half)
    }

    fn quadrant(&self, point: [f64; 2]) -> usize {
        usize::from(point[0] >= self.center[0]) | usize::from(point[1] >= self.center[1]) << 1
    }

    fn shifted(&self, quadrant: usize, by: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.center[axis] + if quadrant >> axis & 1 == 0 { -by } else { by })
    }

    fn quarter(&self, quadrant: usize) -> Self {
        Self { center: self.shifted(quadrant, self.half * 0.5), half: self.half * 0.5 }
    }

    fn doubled_towards(&self, point: [f64; 2]) -> Self {
        Self { center: self.shifted(self.quadrant(point), self.half), half: self.half * 2.0 }
    }

    /// The lowest and highest corners.
    fn corners(&self) -> [[f32; 2]; 2] {
        [0, 3].map(|quadrant| self.shifted(quadrant, self.half).map(|value| value as f32))
    }
}

impl Node {
    fn leaf(square: Square, parent: u32) -> Self {
        let (children, bucket, layers) = ([NONE; 4], Bucket::EMPTY, Layers::NONE);
        let mut leaf = Self {
            bounds: Bounds::EMPTY,
            layers,
            children,
            bucket,
            square,
            reach: 0.0,
            parent,
            total: 0,
            is_split: false,
        };
        leaf.set_reach(0.0);
        leaf
    }

    fn set_reach(&mut self, reach: f32) {
        let [min, max] = self.square.corners();
        (self.reach, self.bounds) = (reach, Bounds { min, max }.grown(reach));
    }

    /// Whether a body that the square takes stops here.
    #[inline]
    fn keeps(&self, entry: &Entry) -> bool {
        !self.is_split | (f64::from(entry.reach()) > self.square.half * 0.5)
    }

    fn children(&self) -> impl Iterator<Item = u32> + use<> {
        self.children.into_iter().filter(|&child| child != NONE)
    }
}

impl Quadtree {
    fn node(&mut self, number: u32) -> &mut Node {
        &mut self.nodes[number as usize]
    }

    fn add_node(&mut self, node: Node) -> u32 {
        if let Some(number) = self.spare.pop() {
            *self.node(number) = node;
            return number;
        }
        self.nodes.push(node);
        // Pruning must find room without allocating.
        self.spare.reserve(self.nodes.capacity());
        self.nodes.len() as u32 - 1
    }

    fn insert(&mut self, entry: Entry) {
        let root = self.root_for(&entry);
        self.sink(root, entry);
    }

    /// Grows the tree upwards until its root takes `entry`.
    fn root_for(&mut self, entry: &Entry) -> u32 {
        let point = entry.center.map(f64::from);
        let first = || Node::leaf(Square { center: point.map(f64::round), half: 1.0 }, NONE);
        let mut root = self.root.unwrap_or_else(|| self.add_node(first()));
        while !self.node(root).square.takes(entry) {
            let old = *self.node(root);
            let square = old.square.doubled_towards(point);
            if old.is_split {
                let mut children = [NONE; 4];
                children[square.quadrant(old.square.center)] = root;
                let above = self.add_node(Node { children, bucket: Bucket::EMPTY, ..old });
                self.node(root).parent = above;
                root = above;
            }
            self.node(root).square = square;
            self.node(root).set_reach(old.reach);
        }
        *self.root.insert(root)
    }

    /// Files `entry` in or below a node whose square takes it.
    fn sink(&mut self, mut number: u32, entry: Entry) {
        loop {
            let node = &mut self.nodes[number as usize];
            node.total += 1;
            node.layers = node.layers | entry.layers;
            if entry.reach() > node.reach {
                node.set_reach(entry.reach());
            }
            if node.keeps(&entry) {
                self.buckets.push(&mut node.bucket, number, entry);
                if !node.is_split && node.bucket.len > SPLIT_ABOVE && node.square.half > SMALLEST_HALF {
                    self.split(number);
                }
                return;
            }
            let quadrant = node.square.quadrant(entry.center.map(f64::from));
            if node.children[quadrant] == NONE {
                let leaf = Node::leaf(node.square.quarter(quadrant), number);
                self.node(number).children[quadrant] = self.add_node(leaf);
            }
            number = self.node(number).children[quadrant];
        }
    }

    fn split(&mut self, number: u32) {
        let node = self.node(number);
        let mut bodies = std::mem::replace(&mut node.bucket, Bucket::EMPTY);
        (node.is_split, node.total) = (true, 0);
        while let Some(entry) = self.buckets.pop(&mut bodies) {
            self.sink(number, entry);
        }
    }

    fn take_out(&mut self, place: Place) {
        let owner = self.buckets.owner(place);
        self.buckets.remove(&mut self.nodes[owner as usize].bucket, place);
        let mut number = owner;
        while number != NONE {
            let node = self.node(number);
            node.total -= 1;
            let Node { parent, total, is_split, .. } = *node;
            if is_split && total <= MERGE_AT {
                self.merge(number, number);
            }
            if total == 0 {
                self.prune(number, parent);
            }
            number = parent;
        }
        self.lower_root();
    }

    /// Moves all that is below one node into the bucket of `into`.
    fn merge(&mut self, number: u32, into: u32) {
        let children = self.node(number).children();
        (self.node(number).children, self.node(number).is_split) = ([NONE; 4], false);
        for child in children {
            while let Some(entry) = self.buckets.pop(&mut self.nodes[child as usize].bucket) {
                self.buckets.push(&mut self.nodes[into as usize].bucket, into, entry);
            }
            self.merge(child, into);
            self.spare.push(child);
        }
    }

    fn prune(&mut self, number: u32, parent: u32) {
        self.spare.push(number);
        match self.nodes.get_mut(parent as usize) {
            Some(parent) => parent.children = parent.children.map(|child| if child == number { NONE } else { child }),
            None => self.root = None,
        }
    }

    /// Drops roots that only lead to one child, as a body that has been far away leaves behind.
    fn lower_root(&mut self) {
        while let Some(root) = self.root
            && self.node(root).bucket.len == 0
            && let mut children = self.node(root).children()
            && let (Some(only), None) = (children.next(), children.next())
        {
            self.spare.push(root);
            self.node(only).parent = NONE;
            self.root = Some(only);
        }
    }

    fn visit_cells(&self, number: u32, level: u32, visit: &mut impl FnMut(Cell)) {
        let node = &self.nodes[number as usize];
        let [min, max] = node.square.corners();
        visit(Cell { min, max, bodies: node.bucket.len as usize, level });
        node.children().for_each(|child| self.visit_cells(child, level + 1, visit));
    }
}

impl SpatialIndex for Quadtree {
    fn rebuild(&mut self, bodies: &[Body]) -> Result<(), Error> {
        check_bodies(bodies)?;
        self.buckets.clear();
        self.nodes.clear();
        self.spare.clear();
        self.root = None;
        for (id, body) in (0..).zip(bodies) {
            let entry = self.buckets.admit(id, body);
            self.insert(entry);
        }
        Ok(())
    }

    #[inline]
    fn set(&mut self, id: u32, body: Body) -> Result<(), Error> {
        check_body(id, &body)?;
        let entry = self.buckets.admit(id, &body);
        if let Some(place) = self.buckets.place(id) {
            let node = &self.nodes[self.buckets.owner(place) as usize];
            let is_covered = (entry.reach() <= node.reach) & (node.layers | entry.layers == node.layers);
            if is_covered & node.square.takes(&entry) & node.keeps(&entry) {
                self.buckets.overwrite(place, entry);
                return Ok(());
            }
            self.take_out(place);
        }
        self.insert(entry);
        Ok(())
    }

    fn remove(&mut self, id: u32) -> bool {
        self.buckets.place(id).map(|place| self.take_out(place)).is_some()
    }

    fn get(&self, id: u32) -> Option<Body> {
        self.buckets.get(id)
    }

    fn len(&self) -> usize {
        self.buckets.len()
    }

    fn cells(&self, mut visit: impl FnMut(Cell)) {
        if let Some(root) = self.root {
            self.visit_cells(root, 0, &mut visit);
        }
    }

    fn count_tests(&self, shape: Shape) -> usize {
        self.count_candidates(&shape)
    }
}

impl Nested for Quadtree {
    type Node = u32;

    #[inline]
    fn buckets(&self) -> &Buckets {
        &self.buckets
    }

    #[inline]
    fn root(&self) -> Option<u32> {
        self.root
    }

    #[inline]
    fn open(&self, node: u32, layers: Option<Layers>, mut child: impl FnMut(u32, Bounds)) -> Bucket {
        let node = &self.nodes[node as usize];
        if layers.is_some_and(|layers| !layers.matches(node.layers)) {
            return Bucket::EMPTY;
        }
        if node.is_split {
            node.children().for_each(|number| child(number, self.nodes[number as usize].bounds));
        }
        node.bucket
    }
}
