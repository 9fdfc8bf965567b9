//! How the engine calls a world that is in the tree: each frame, before each drawing, and for its monitors.

use super::ThrongWorld2D;
use crate::convert::alive;
use godot::classes::{Performance, RenderingServer};
use godot::prelude::*;

/// Each monitor's title, and its key in `get_stats`.
const MONITORS: [(&str, &str); 7] = [
    ("Agents", "agents"),
    ("Projectiles", "projectiles"),
    ("Pickups", "pickups"),
    ("Step (ms)", "step_ms"),
    ("Sprites drawn", "drawn"),
    ("Batches", "batches"),
    ("Memory (MB)", "memory_mb"),
];

/// Dropping it disconnects them all.
pub struct Hooks {
    connections: Vec<(Signal, Callable)>,
    monitors: Vec<StringName>,
}

impl Hooks {
    pub fn new(world: &Gd<ThrongWorld2D>) -> Self {
        let id = world.instance_id();
        // Nothing is borrowed while these run, so a signal's handler may free the world.
        let each = |work: fn(Gd<ThrongWorld2D>)| {
            Callable::from_fn("Throng", move |_| alive(Some(id)).into_iter().for_each(work))
        };
        let connections = vec![
            (Signal::from_object_signal(&world.get_tree(), "process_frame"), each(ThrongWorld2D::run_frame)),
            (
                Signal::from_object_signal(&RenderingServer::singleton(), "frame_pre_draw"),
                each(|mut world| world.bind_mut().update_drawing()),
            ),
        ];
        for (signal, callable) in &connections {
            signal.connect(callable);
        }

        let mut performance = Performance::singleton();
        let monitor = |(title, key): (&'static str, &'static str)| {
            let name = |suffix: &str| StringName::from(&format!("Throng {}{suffix}/{title}", world.get_name()));
            let name = if performance.has_custom_monitor(&name("")) { name(&format!(" {id}")) } else { name("") };
            let read = move || alive::<ThrongWorld2D>(Some(id))?.bind().get_stats().get(key);
            performance.add_custom_monitor(&name, &Callable::from_fn(title, move |_| read().unwrap_or(0.to_variant())));
            name
        };
        Self { connections, monitors: MONITORS.map(monitor).into() }
    }
}

impl Drop for Hooks {
    fn drop(&mut self) {
        for (signal, callable) in self.connections.iter().filter(|(signal, _)| signal.object().is_some()) {
            signal.disconnect(callable);
        }
        self.monitors.iter().for_each(|name| Performance::singleton().remove_custom_monitor(name));
    }
}
