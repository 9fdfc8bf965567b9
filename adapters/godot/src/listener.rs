//! Hears a Resource's `changed`. A closure will not do: in the editor gdext keeps each for good, and warns at the exit.

use crate::definitions::Inbox;
use godot::prelude::*;
use std::sync::Arc;

/// Posts a Resource to an inbox whenever it changes, for as long as this lives.
#[derive(GodotClass)]
#[class(no_init, tool, internal)]
pub struct ThrongListener {
    inbox: Arc<Inbox>,
    resource: InstanceId,
}

#[godot_api]
impl ThrongListener {
    #[func]
    fn hear(&self) {
        self.inbox.post(self.resource);
    }
}

impl ThrongListener {
    pub fn to(mut resource: Gd<Resource>, inbox: &Arc<Inbox>) -> Gd<Self> {
        let listener = Gd::from_object(Self { inbox: inbox.clone(), resource: resource.instance_id() });
        resource.connect("changed", &listener.callable("hear"));
        listener
    }
}
