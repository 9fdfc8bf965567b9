//! Previews at the top of the inspector. Godot finds the plug-in in the library, so there is nothing to enable.
//!
//! To give another class one, write a [`Subject`] for it and add a line to [`subject_of`].

mod look;
mod pattern;
mod preview;
mod shape;

use crate::definitions::{ThrongPattern, ThrongWeapon};
use godot::classes::{EditorInspectorPlugin, EditorPlugin, IEditorInspectorPlugin, IEditorPlugin};
use godot::prelude::*;
use preview::{Subject, ThrongPreview};

fn subject_of(object: Gd<Object>) -> Option<Box<dyn Subject>> {
    fn of<T: Inherits<Object>, S: Subject + From<Gd<T>> + 'static>(object: &Gd<Object>) -> Option<Box<dyn Subject>> {
        Some(Box::new(S::from(object.clone().try_cast().ok()?)))
    }
    let subjects = [
        of::<_, look::Animations>,
        of::<_, shape::Outline>,
        of::<ThrongPattern, pattern::Volleys>,
        of::<ThrongWeapon, pattern::Volleys>,
    ];
    subjects.iter().find_map(|of| of(&object))
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct ThrongEditorPlugin {
    base: Base<EditorPlugin>,
    inspector: Option<Gd<ThrongInspectorPlugin>>,
}

#[godot_api]
impl IEditorPlugin for ThrongEditorPlugin {
    fn enter_tree(&mut self) {
        let inspector = ThrongInspectorPlugin::new_gd();
        self.base_mut().add_inspector_plugin(&inspector);
        self.inspector = Some(inspector);
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorInspectorPlugin)]
struct ThrongInspectorPlugin {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for ThrongInspectorPlugin {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.and_then(subject_of).is_some()
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        if let Some(subject) = object.and_then(subject_of) {
            self.base_mut().add_custom_control(&ThrongPreview::of(subject));
        }
    }
}
