//! Finds which Resources have been edited, however deep. It knows no class: all that a property holds is a part.
//!
//! An assignment posts its Resource to the inbox, which each call of a world empties. Nothing tells of a list that is
//! edited in place, so a step also hashes every list, and a call those of the Resource that it is given.

use crate::definitions::{Field, Inbox, Watched, mix};
use crate::listener::ThrongListener;
use godot::classes::SpriteFrames;
use godot::prelude::*;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

/// Which parts to look at, besides those in the inbox.
#[derive(Clone, Copy)]
pub enum Reach {
    Posted,
    Within(InstanceId),
    All,
}

/// One of the add-on's Resources as it was at some time.
#[derive(Clone)]
pub struct Values {
    pub resource: Gd<Resource>,
    pub fields: Rc<[(&'static str, Variant)]>,
    fingerprint: u64,
}

enum Probe {
    /// With the lists and dictionaries that it holds, each with its hash.
    Own(DynGd<Resource, dyn Watched>, Vec<(Variant, u32)>),
    /// With its animations. It emits `changed` for their frames, but not for their speeds, loops or names.
    Frames(Gd<SpriteFrames>, Vec<StringName>),
    /// Any other of Godot's, which is trusted to emit `changed`.
    Other,
}

struct Part {
    values: Values,
    probe: Probe,
    /// The Resources that it holds.
    held: Vec<Gd<Resource>>,
    _listener: Option<Gd<ThrongListener>>,
}

/// A Resource that is watched for its own sake.
struct Whole {
    resource: Gd<Resource>,
    /// Itself first.
    parts: Vec<InstanceId>,
}

#[derive(Default)]
pub struct Watch {
    inbox: Arc<Inbox>,
    parts: HashMap<InstanceId, Part>,
    /// In the order in which they were added, so that edits reach a world in the same order on every machine.
    wholes: Vec<Whole>,
    /// What [`values`](Self::values) last gave, until anything changes.
    values: Option<Rc<[Values]>>,
}

/// The same Resource, if it is one of the add-on's.
pub fn as_own(resource: &Gd<Resource>) -> Option<DynGd<Resource, dyn Watched>> {
    resource.clone().try_dynify().ok()
}

/// Calls `visit` with each Resource in a value, which may be a list or a dictionary.
fn each_resource(value: &Variant, visit: &mut impl FnMut(Gd<Resource>)) {
    match value.get_type() {
        VariantType::OBJECT => value.try_to().into_iter().for_each(visit),
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().for_each(|item| each_resource(&item, visit)),
        VariantType::DICTIONARY => each_resource(&value.call("values", &[]), visit),
        _ => {}
    }
}

/// Whether it can be edited in place.
fn is_shared(value: &Variant) -> bool {
    matches!(value.get_type(), VariantType::ARRAY | VariantType::DICTIONARY)
}

/// A value that later edits in place do not reach.
fn detached(value: Variant) -> Variant {
    if is_shared(&value) { value.call("duplicate", &[]) } else { value }
}

/// Sets a property, unless it has that value. A list keeps the type of its items.
pub fn assign(resource: &mut Gd<Resource>, name: &str, value: &Variant) {
    let old = resource.get(name);
    if [old.get_type(), value.get_type()] == [VariantType::ARRAY; 2] && old != *value {
        let list = detached(old);
        list.call("assign", std::slice::from_ref(value));
        resource.set(name, &list);
    } else if old.get_type() != value.get_type() || old != *value {
        resource.set(name, &detached(value.clone()));
    }
}

impl Values {
    /// Gives the Resource these values again.
    pub fn put_back(&self) {
        self.fields.iter().for_each(|(name, value)| assign(&mut self.resource.clone(), name, value));
    }
}

impl Part {
    fn new(resource: &Gd<Resource>, inbox: &Arc<Inbox>) -> Self {
        let (id, mut listener) = (resource.instance_id(), None);
        let probe = if let Some(own) = as_own(resource) {
            own.dyn_bind().watchers().add(inbox, id);
            Probe::Own(own, Vec::new())
        } else {
            listener = Some(ThrongListener::to(resource.clone(), inbox));
            resource.clone().try_cast().map_or(Probe::Other, |frames| Probe::Frames(frames, Vec::new()))
        };
        let values = Values { resource: resource.clone(), fields: Rc::default(), fingerprint: 0 };
        let mut part = Self { values, probe, held: Vec::new(), _listener: listener };
        part.read();
        part
    }

    fn fingerprint(&self) -> u64 {
        match &self.probe {
            Probe::Own(own, _) => own.dyn_bind().fingerprint(),
            Probe::Frames(frames, names) => mix(names.iter().map(|name| match frames.has_animation(name) {
                true => mix([frames.get_animation_speed(name).bits(), frames.get_animation_loop(name).bits()]),
                false => 0,
            })),
            Probe::Other => 0,
        }
    }

    /// Whether it has changed in a way that posts nothing.
    fn is_edited(&self) -> bool {
        match &self.probe {
            Probe::Own(_, lists) => lists.iter().any(|(list, hash)| list.hash_u32() != *hash),
            Probe::Frames(..) => self.fingerprint() != self.values.fingerprint,
            Probe::Other => false,
        }
    }

    /// Tells whether it may differ from what was last read.
    fn read(&mut self) -> bool {
        let (resource, held) = (&self.values.resource, &mut self.held);
        held.clear();
        match &mut self.probe {
            Probe::Own(own, lists) => {
                let names = own.dyn_bind().fields();
                let fields = Vec::from_iter(names.iter().map(|&name| (name, resource.get(name))));
                *lists =
                    fields.iter().filter(|it| is_shared(&it.1)).map(|it| (it.1.clone(), it.1.hash_u32())).collect();
                self.values.fields = fields.into_iter().map(|(name, value)| (name, detached(value))).collect();
                self.values.fields.iter().for_each(|(_, value)| each_resource(value, &mut |it| held.push(it)));
            }
            Probe::Frames(frames, names) => {
                *names = frames.get_animation_names().as_slice().iter().map(StringName::from).collect();
                each_resource(&frames.get("animations"), &mut |it| held.push(it));
            }
            Probe::Other => {}
        }
        let fingerprint = self.fingerprint();
        let is_same = std::mem::replace(&mut self.values.fingerprint, fingerprint) == fingerprint;
        !(is_same && matches!(self.probe, Probe::Own(..)))
    }
}

impl Watch {
    /// Watches a Resource and all that is in it.
    pub fn add(&mut self, resource: &Gd<Resource>) {
        if self.whole(resource.instance_id()).is_none() {
            let parts = self.walk(resource);
            self.wholes.push(Whole { resource: resource.clone(), parts });
        }
    }

    /// Watches these and no others.
    pub fn keep_to<'a>(&mut self, resources: impl Iterator<Item = &'a Gd<Resource>>) {
        self.wholes.clear();
        resources.for_each(|resource| self.add(resource));
        self.drop_orphans();
    }

    /// The Resources that were added, and have been edited since they were last given here.
    pub fn edited(&mut self, reach: Reach) -> Vec<Gd<Resource>> {
        let mut edited = self.inbox.take();
        match reach {
            Reach::Posted => {}
            Reach::Within(id) => {
                let within = self.whole(id).into_iter().flat_map(|whole| &whole.parts);
                edited.extend(within.filter(|id| self.parts[id].is_edited()));
            }
            Reach::All => edited.extend(self.parts.iter().filter(|(_, part)| part.is_edited()).map(|(id, _)| id)),
        }
        edited.retain(|id| self.parts.get_mut(id).is_some_and(Part::read));
        if edited.is_empty() {
            return Vec::new();
        }
        let (edited, mut wholes) = (HashSet::<_>::from_iter(edited), std::mem::take(&mut self.wholes));
        let (mut found, mut is_rearranged) = (Vec::new(), false);
        for whole in wholes.iter_mut().filter(|whole| whole.parts.iter().any(|id| edited.contains(id))) {
            let parts = self.walk(&whole.resource);
            is_rearranged |= parts != whole.parts;
            whole.parts = parts;
            found.push(whole.resource.clone());
        }
        self.wholes = wholes;
        if is_rearranged {
            self.drop_orphans();
        }
        found
    }

    /// A Resource that was added, and all that is in it.
    pub fn parts_of(&self, resource: InstanceId) -> impl Iterator<Item = &Gd<Resource>> {
        self.whole(resource).into_iter().flat_map(|whole| &whole.parts).map(|id| &self.parts[id].values.resource)
    }

    /// Every part as it was when last looked at.
    pub fn values(&mut self) -> Rc<[Values]> {
        self.values.get_or_insert_with(|| self.parts.values().map(|part| part.values.clone()).collect()).clone()
    }

    /// Undoes the edits since [`values`](Self::values) gave these. Call [`edited`](Self::edited) before and after.
    pub fn put_back(&self, values: &Rc<[Values]>) {
        if self.values.as_ref().is_some_and(|present| Rc::ptr_eq(present, values)) {
            return;
        }
        let present = |then: &Values| self.parts.get(&then.resource.instance_id()).map(|it| it.values.fingerprint);
        values.iter().filter(|then| present(then) != Some(then.fingerprint)).for_each(Values::put_back);
    }

    fn whole(&self, resource: InstanceId) -> Option<&Whole> {
        self.wholes.iter().find(|whole| whole.parts[0] == resource)
    }

    /// Lists the parts of a Resource, and begins to watch those that are new.
    fn walk(&mut self, resource: &Gd<Resource>) -> Vec<InstanceId> {
        let (mut found, mut seen, mut due) = (Vec::new(), HashSet::new(), vec![resource.clone()]);
        while let Some(resource) = due.pop() {
            let id = resource.instance_id();
            if seen.insert(id) {
                let part = self.parts.entry(id).or_insert_with(|| Part::new(&resource, &self.inbox));
                due.extend(part.held.iter().cloned());
                found.push(id);
            }
        }
        self.values = None;
        found
    }

    fn drop_orphans(&mut self) {
        let used: HashSet<_> = self.wholes.iter().flat_map(|whole| &whole.parts).collect();
        self.parts.retain(|id, _| used.contains(id));
        self.values = None;
    }
}
