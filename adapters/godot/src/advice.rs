//! A node's configuration warnings about the Resources that it holds.

use crate::definitions::{Scene, idle_settings};
use crate::game::{Reach, Watch};
use crate::world::ThrongWorld2D;
use godot::prelude::*;

/// The editor asks for warnings only when it is told to, so a node keeps one of these to know when.
pub struct Advice {
    resources: Vec<Gd<Resource>>,
    scene: Scene,
    watch: Watch,
}

fn scene_of(world: Option<Gd<ThrongWorld2D>>) -> Scene {
    Scene { lacks_regions: world.is_some_and(|world| !world.get("active_size").booleanize()) }
}

impl Advice {
    pub fn new(resources: Vec<Gd<Resource>>, world: Option<Gd<ThrongWorld2D>>) -> Self {
        let mut watch = Watch::default();
        resources.iter().for_each(|resource| watch.add(resource));
        Self { resources, scene: scene_of(world), watch }
    }

    /// One for each setting that can do nothing.
    pub fn warnings(&self) -> Vec<String> {
        let idle = |resource: &Gd<Resource>| idle_settings(self.watch.parts_of(resource.instance_id()), self.scene);
        self.resources.iter().flat_map(idle).map(|(_, _, warning)| warning).collect()
    }

    /// Brings `known` up to date, and tells whether anything had changed.
    pub fn refresh(
        known: &mut Option<Box<Self>>,
        resources: Vec<Gd<Resource>>,
        world: Option<Gd<ThrongWorld2D>>,
    ) -> bool {
        let is_current = known.as_mut().is_some_and(|it| {
            it.resources == resources && it.scene == scene_of(world.clone()) && it.watch.edited(Reach::All).is_empty()
        });
        if !is_current {
            *known = Some(Box::new(Self::new(resources, world)));
        }
        !is_current
    }
}
