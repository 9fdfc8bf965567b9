//! The `ThrongAgent2D` nodes of a world. They outlast its game, and join each one that it starts or loads.

use super::ThrongWorld2D;
use crate::agent::ThrongAgent2D;
use crate::convert::alive;
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Member {
    /// The `ThrongAgent2D` or the `ThrongStructure2D`.
    pub node: InstanceId,
    /// Its parent.
    pub body: InstanceId,
}

impl ThrongWorld2D {
    /// It does not start the world, whose properties a `_ready` further up may yet set.
    pub fn enroll(&mut self, member: Member) {
        if !self.members.contains(&member) {
            self.members.push(member);
        }
    }

    pub fn dismiss(&mut self, node: InstanceId) {
        for member in self.members.extract_if(.., |member| member.node == node) {
            self.game.iter_mut().for_each(|game| game.unlink(member.body));
            self.scene.sources.inbox.push(member.body);
        }
    }

    /// Has each take the properties that its agent has, after a load or a restore.
    pub(super) fn rewind_members(&mut self) {
        let Some(game) = &self.game else { return };
        let nodes = self.members.iter().filter_map(|member| alive::<ThrongAgent2D>(Some(member.node)));
        nodes.for_each(|mut node| node.bind_mut().agree_with(game));
    }

    /// Joins those that the game knows nothing of. One that died in it stays dead.
    pub(super) fn admit_members(&mut self) {
        let Some(game) = &mut self.game else { return };
        for member in &self.members {
            if let Some(node) = alive::<ThrongAgent2D>(Some(member.node)).filter(|_| !game.knows(member.body)) {
                node.bind().enter(game);
            }
        }
    }
}
