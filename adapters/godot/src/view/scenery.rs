//! The viewports that show a world, and the lights that fall on it.

use super::lights::MOST_LIGHTS;
use crate::convert::alive;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{PointLight2D, SubViewport, Viewport, Window};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

/// What is seen of a world in one frame, in its own space.
#[derive(Default)]
pub struct Sight {
    /// One for each viewport.
    pub views: Vec<Rect2>,
    /// Round all the views.
    pub bounds: Rect2,
    /// The lights in view. They are not listed while the whole tree has no more than an item can take.
    pub lights: Vec<Rect2>,
    pub snaps: bool,
}

#[derive(Default)]
struct Known {
    viewports: HashSet<InstanceId>,
    lights: HashSet<InstanceId>,
}

impl Known {
    fn note(&mut self, node: Gd<Node>) {
        let id = node.instance_id();
        match node.try_cast::<PointLight2D>() {
            Ok(_) => self.lights.insert(id),
            Err(node) => node.try_cast::<Viewport>().is_ok() && self.viewports.insert(id),
        };
    }
}

/// Godot lists neither, so this keeps track of them as they enter the tree.
pub struct Scenery {
    pub sight: Sight,
    known: Rc<RefCell<Known>>,
    connection: (Signal, Callable),
}

impl Scenery {
    pub fn new(world: &Node2D) -> Self {
        let (tree, mut known) = (world.get_tree(), Known::default());
        if let Some(root) = tree.get_root() {
            for class in ["Viewport", "PointLight2D"] {
                let found = root.find_children_ex("*").type_(class).owned(false).done();
                found.iter_shared().for_each(|node| known.note(node));
            }
            known.note(root.upcast());
        }
        let known = Rc::new(RefCell::new(known));
        let shared = known.clone();
        let note = Callable::from_fn("Throng", move |arguments| {
            arguments.iter().flat_map(|node| node.try_to()).for_each(|node| shared.borrow_mut().note(node));
        });
        let added = Signal::from_object_signal(&tree, "node_added");
        added.connect(&note);
        Self { sight: Sight::default(), known, connection: (added, note) }
    }

    /// Brings the views of `sight` up to date, whether or not the world is hidden.
    pub fn find_views(&mut self, world: &Node2D) {
        let (Sight { views, snaps, .. }, known) = (&mut self.sight, &mut *self.known.borrow_mut());
        let to_global = world.get_global_transform();
        let Some(own) = world.get_viewport() else { return };
        views.clear();
        *snaps = false;
        known.viewports.retain(|&id| {
            let Some(viewport) = in_tree::<Viewport>(id) else { return false };
            let to_screen = if viewport == own {
                Some(world.get_global_transform_with_canvas())
            } else {
                shows(&viewport, world).then(|| viewport.get_canvas_transform() * to_global)
            };
            if let Some(to_screen) = to_screen.filter(|it| it.determinant().is_normal()) {
                views.push(to_screen.affine_inverse() * viewport.get_visible_rect());
                *snaps |= viewport.is_snap_2d_transforms_to_pixel_enabled();
            }
            true
        });
    }

    /// Brings `sight` up to date, and tells whether anything of the world is in it.
    pub fn look(&mut self, world: &Node2D) -> bool {
        if !world.is_visible_in_tree() {
            return false;
        }
        self.find_views(world);
        let (Sight { views, bounds, lights, .. }, known) = (&mut self.sight, &mut *self.known.borrow_mut());
        let to_global = world.get_global_transform();
        let Some(all) = views.iter().copied().reduce(Rect2::merge) else { return false };
        *bounds = all;
        lights.clear();
        if known.lights.len() > MOST_LIGHTS {
            let (to_local, mask) = (to_global.affine_inverse(), world.get_light_mask());
            known.lights.retain(|&id| {
                let Some(light) = in_tree::<PointLight2D>(id) else { return false };
                let rect = rect_of(&light, mask).map(|rect| to_local * light.get_global_transform() * rect);
                lights.extend(rect.filter(|rect| rect.intersects(all)));
                true
            });
        }
        true
    }
}

impl Drop for Scenery {
    fn drop(&mut self) {
        let (signal, callable) = &self.connection;
        if signal.object().is_some() {
            signal.disconnect(callable);
        }
    }
}

fn in_tree<T: Inherits<Node>>(id: InstanceId) -> Option<Gd<T>> {
    alive::<T>(Some(id)).filter(|node| node.upcast_ref::<Node>().is_inside_tree())
}

/// Whether a viewport other than the world's own draws it.
fn shows(viewport: &Gd<Viewport>, world: &Node2D) -> bool {
    let is_off =
        viewport.clone().try_cast::<SubViewport>().is_ok_and(|it| it.get_update_mode() == UpdateMode::DISABLED)
            || viewport.clone().try_cast::<Window>().is_ok_and(|window| !window.is_visible());
    !is_off
        && viewport.get_canvas_cull_mask() & world.get_visibility_layer() != 0
        && viewport.find_world_2d().is_some_and(|shown| shown.get_canvas() == world.get_canvas())
}

/// What a light reaches, in its own space, if it is on for items with this mask.
fn rect_of(light: &PointLight2D, mask: i32) -> Option<Rect2> {
    let is_on = light.is_enabled() && light.is_visible_in_tree() && light.get_item_cull_mask() & mask != 0;
    let size = light.get_texture().filter(|_| is_on)?.get_size() * light.get_texture_scale();
    Some(Rect2::new(light.get_texture_offset() - size / 2.0, size))
}
