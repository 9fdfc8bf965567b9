use crate::convert::{alive, required};
use crate::definitions::ThrongOrder;
use crate::reports::ThrongEvents;
use crate::world::{ThrongWorld2D, report};
use godot::classes::{IMarker2D, Marker2D};
use godot::prelude::*;

/// A place in the level that agents are ordered to: a rally point, a post to guard or the end of a patrol.
#[derive(GodotClass)]
#[class(init, tool, base = Marker2D)]
pub struct ThrongOrder2D {
    base: Base<Marker2D>,
    /// The world whose agents it orders.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<ThrongWorld2D>>>,
    /// What they are told, with this node's place as its `point`. With none they move here.
    #[export]
    order: Option<Gd<ThrongOrder>>,
    world_id: Option<InstanceId>,
    /// The ids of its orders that are not finished.
    given: Vec<i64>,
}

#[godot_api]
impl ThrongOrder2D {
    /// No agent has one of its orders any longer. `agents` is how many carried it out.
    #[signal]
    fn finished(order: i64, agents: i64);

    /// Gives agents the order, as `ThrongWorld2D.order` does, and returns its id.
    #[func]
    fn give(&mut self, agents: Variant) -> i64 {
        let world = required(self.get_world(), "the world").map_err(|error| report(&self.base(), "give", error));
        let Ok(mut world) = world else { return -1 };
        let point = world.to_local(self.base().get_global_position());
        let id = world.bind_mut().order_to(&agents, self.order.clone().unwrap_or_else(ThrongOrder::new_gd), point);
        let listener = self.base().callable("_on_stepped");
        if id >= 0 && !world.is_connected("stepped", &listener) {
            world.connect("stepped", &listener);
        }
        self.given.extend((id >= 0).then_some(id));
        id
    }

    #[func(gd_self, rename = _on_stepped)]
    fn on_stepped(mut this: Gd<Self>, events: Gd<ThrongEvents>) {
        let list = |name: &str| events.get(name).try_to_relaxed::<AnyArray>().ok();
        let Some((orders, counts)) = list("finished_order_orders").zip(list("finished_order_agents")) else { return };
        for (order, count) in orders.iter_shared().zip(counts.iter_shared()) {
            let is_own =
                |this: &mut Gd<Self>| this.bind_mut().given.extract_if(.., |id| order == id.to_variant()).count() > 0;
            if this.is_instance_valid() && is_own(&mut this) {
                this.emit_signal("finished", &[order, count]);
            }
        }
    }

    #[func]
    fn get_world(&self) -> Option<Gd<ThrongWorld2D>> {
        alive(self.world_id)
    }

    #[func]
    fn set_world(&mut self, world: Option<Gd<ThrongWorld2D>>) {
        let listener = self.base().callable("_on_stepped");
        let old = self.get_world().filter(|old| Some(old) != world.as_ref() && old.is_connected("stepped", &listener));
        if let Some(mut old) = old {
            old.disconnect("stepped", &listener);
            self.given.clear();
        }
        self.world_id = world.map(|world| world.instance_id());
        self.base_mut().update_configuration_warnings();
    }
}

#[godot_api]
impl IMarker2D for ThrongOrder2D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_world().is_none().then(|| GString::from("Set the world.")).into_iter().collect()
    }
}
