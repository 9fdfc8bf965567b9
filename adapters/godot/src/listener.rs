//! Hears a Resource's `changed`. In the editor gdext keeps each connected closure for good, and warns of it at the exit.

use godot::prelude::*;

/// Godot disconnects it when it is dropped.
#[derive(GodotClass)]
#[class(no_init, tool, internal)]
pub struct ThrongListener {
    base: Base<RefCounted>,
    on_change: Box<dyn Fn()>,
}

#[godot_api]
impl ThrongListener {
    #[func]
    fn hear(&self) {
        (self.on_change)();
    }
}

impl ThrongListener {
    pub fn to(resource: &Gd<impl Inherits<Resource>>, on_change: impl Fn() + 'static) -> Gd<Self> {
        let listener = Gd::from_init_fn(|base| Self { base, on_change: Box::new(on_change) });
        resource.clone().upcast::<Resource>().connect("changed", &listener.callable("hear"));
        listener
    }
}
