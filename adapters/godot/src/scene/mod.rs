//! The scene as the level: its static bodies, its tiles, and the props that stand among the crowd.
//!
//! Each node is read when it is first met, and again when it tells of a change. A few more take their turn in each
//! step, for the changes that Godot does not tell of. So a step's cost does not grow with the scene.

mod props;
mod shapes;
mod sources;
mod tiles;
mod watch;

pub use shapes::{have_one_outline, shapes_of};
pub use tiles::Tiles;
pub use watch::NewWatches;

use crate::game::Fill;
use godot::classes::{CollisionPolygon2D, CollisionShape2D, StaticBody2D, TileMapLayer};
use godot::prelude::*;
use props::Props;
use sources::Sources;
use watch::Inbox;

/// The world's properties that say what is a wall.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rules {
    pub walls: Option<InstanceId>,
    pub is_open: bool,
    pub finds_walls: bool,
    pub collision_mask: u32,
    pub shot_mask: u32,
}

impl Rules {
    /// What a shape on some physics layers is to the crowd, if anything.
    fn fill_for(self, layers: u32) -> Option<Fill> {
        (layers & self.collision_mask != 0).then_some(if layers & self.shot_mask != 0 {
            Fill::Wall
        } else {
            Fill::Water
        })
    }
}

/// How hard to look for changes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Depth {
    /// At those that were told of. It costs nothing if there are none, so every call to the world does it.
    Told,
    /// At those whose turn it is too.
    Step,
    All,
}

/// The world's space, for one look at the scene.
#[derive(Clone, Copy, PartialEq)]
struct Space(Transform2D);

impl Space {
    fn of(world: &Gd<Node2D>) -> Self {
        let own = world.get_global_transform();
        Self(if own.determinant().is_normal() { own.affine_inverse() } else { own })
    }

    fn placement(self, node: &Node2D) -> Transform2D {
        self.0 * node.get_global_transform()
    }
}

/// It lasts through resets and loads.
#[derive(Default)]
pub struct Scene {
    pub sources: Sources,
    pub props: Props,
    pub new_watches: NewWatches,
    /// The nodes that have entered the tree.
    added: Inbox,
    connection: Option<(Signal, Callable)>,
}

impl Scene {
    pub fn leave_tree(&mut self) {
        let connection = self.connection.take().filter(|(signal, _)| signal.object().is_some());
        connection.into_iter().for_each(|(signal, callable)| signal.disconnect(&callable));
    }

    /// Hands the nodes that have entered the tree to those whom they concern.
    pub fn meet_new_nodes(&mut self, world: &Gd<Node2D>) {
        if self.connection.is_none() && world.is_inside_tree() {
            let (added, signal) = (self.added.clone(), Signal::from_object_signal(&world.get_tree(), "node_added"));
            let callable = Callable::from_fn("Throng", move |node| added.push(node[0].to::<Gd<Node>>().instance_id()));
            signal.connect(&callable);
            self.connection = Some((signal, callable));
            self.sources.forget_rules();
        }
        for node in self.added.take().into_iter().filter_map(|id| Gd::<Node2D>::try_from_instance_id(id).ok()) {
            self.props.meet(node.instance_id());
            let is_shape = is::<CollisionShape2D>(&node) || is::<CollisionPolygon2D>(&node);
            let holder = if is_shape { node.get_parent() } else { Some(node.upcast()) };
            holder.filter(is_source).into_iter().for_each(|source| self.sources.inbox.push(source.instance_id()));
        }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        self.leave_tree();
    }
}

fn is<T: GodotClass>(node: &Gd<impl GodotClass>) -> bool {
    Gd::<T>::try_from_instance_id(node.instance_id()).is_ok()
}

fn is_source(node: &Gd<Node>) -> bool {
    is::<StaticBody2D>(node) || is::<TileMapLayer>(node)
}

/// Whether two placements differ by no more than rounding does, as when the world and a node move together.
fn is_near(a: Transform2D, b: Transform2D) -> bool {
    let slack = 1e-3 + 1e-6 * a.origin.length();
    a.origin.distance_to(b.origin) <= slack && a.a.distance_to(b.a) + a.b.distance_to(b.b) <= 1e-6
}
