//! Hears of the nodes that change, so that those which do not are left alone.
//!
//! Godot tells only a node itself that it has moved. So each that is watched gets a hidden, internal child.

use crate::convert::alive;
use godot::classes::CanvasItem;
use godot::classes::node::InternalMode;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

/// A list that Godot's callbacks add to while the world is in use.
#[derive(Clone, Default)]
pub struct Inbox(Arc<Mutex<Vec<InstanceId>>>);

impl Inbox {
    pub fn push(&self, node: InstanceId) {
        let mut nodes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A world that is paused does not empty it.
        if nodes.len() == nodes.capacity() {
            let mut seen = std::collections::HashSet::new();
            nodes.retain(|&node| seen.insert(node));
            let room = nodes.len();
            nodes.reserve(room);
        }
        nodes.push(node);
    }

    pub fn take(&self) -> Vec<InstanceId> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// While it lives, `subject` is put in an inbox whenever `target` moves, is freed, or enters or leaves the tree.
pub struct Watch {
    subject: InstanceId,
    pub target: InstanceId,
    inbox: Inbox,
    /// Signals of the target's that tell of an edit, and the inbox for those.
    edits: (&'static [&'static str], Inbox),
    watcher: OnceLock<InstanceId>,
}

/// Watches that are not at work yet.
#[derive(Default)]
pub struct NewWatches(Vec<Weak<Watch>>);

impl NewWatches {
    pub fn add(
        &mut self,
        subject: InstanceId,
        target: InstanceId,
        inbox: &Inbox,
        (signals, edits): (&'static [&'static str], &Inbox),
    ) -> Arc<Watch> {
        let (inbox, edits) = (inbox.clone(), (signals, edits.clone()));
        let watch = Arc::new(Watch { subject, target, inbox, edits, watcher: OnceLock::new() });
        self.0.push(Arc::downgrade(&watch));
        watch
    }

    /// Adding a child runs scripts, and is refused in a `_ready`. So this is for the start of a frame.
    pub fn begin(self) {
        for watch in self.0.iter().filter_map(Weak::upgrade) {
            // It may have changed since it was read.
            watch.edits.1.push(watch.subject);
            let Some(mut target) = alive::<CanvasItem>(Some(watch.target)) else { continue };
            let mut watcher = Gd::from_init_fn(|base| ThrongWatcher { base, watch: Arc::downgrade(&watch) });
            _ = watch.watcher.set(watcher.instance_id());
            watcher.hide();
            watcher.set_notify_transform(true);
            for &signal in watch.edits.0 {
                target.connect(signal, &watcher.callable("_tell_of_edit"));
            }
            target.add_child_ex(&watcher).internal(InternalMode::BACK).done();
            watcher.get_global_transform();
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        alive::<Node>(self.watcher.get().copied()).into_iter().for_each(|mut watcher| watcher.queue_free());
    }
}

/// Tells a `ThrongWorld2D` that its parent has changed. The world adds and frees it.
#[derive(GodotClass)]
#[class(init, internal, base = Node2D)]
struct ThrongWatcher {
    base: Base<Node2D>,
    watch: Weak<Watch>,
}

#[godot_api]
impl ThrongWatcher {
    #[func(rename = _tell_of_edit)]
    fn tell_of_edit(&self) {
        self.watch.upgrade().into_iter().for_each(|watch| watch.edits.1.push(watch.subject));
    }

    fn tell(&self) {
        self.watch.upgrade().into_iter().for_each(|watch| watch.inbox.push(watch.subject));
    }
}

#[godot_api]
impl INode2D for ThrongWatcher {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        use CanvasItemNotification as Note;
        match what {
            Note::TRANSFORM_CHANGED => {
                // Godot tells of the next move only once this one has been asked for.
                self.base().get_global_transform();
                self.tell();
            }
            Note::ENTER_TREE | Note::EXIT_TREE | Note::DISABLED | Note::ENABLED | Note::PREDELETE => self.tell(),
            _ => {}
        }
    }
}

/// Nodes that take turns to be looked at, for the changes that Godot does not tell of.
#[derive(Default)]
pub struct Turns {
    next: usize,
}

impl Turns {
    /// The next `count` of a list, or all of a shorter one.
    pub fn take<'a, T>(&mut self, all: &'a [T], count: usize) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let (first, count) = (if all.len() > count { self.next % all.len() } else { 0 }, count.min(all.len()));
        self.next = first + count;
        all[first..].iter().chain(all).take(count)
    }
}
