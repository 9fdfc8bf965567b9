//! What the fingers on the screen mean: taps, drags, a stick and a pinch. All is in points.

use eframe::egui::{Pos2, TouchId, TouchPhase, Vec2};
use throng_games::Drag;

/// A finger that strays no further than this from where it landed is tapping.
pub(super) const TAP_DISTANCE: f32 = 12.0;
/// From the stick's middle to its rim. A finger beyond the rim pulls the stick along.
pub(super) const STICK_RADIUS: f32 = 44.0;
/// The part of that radius in which the stick does nothing.
const DEAD_ZONE: f32 = 0.15;

#[derive(Clone, Default)]
pub(super) struct Gestures {
    fingers: Vec<Finger>,
    pub(super) frame: Frame,
}

/// What they did in one frame.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// On the world, in order. `None` calls a drag off.
    pub(super) clicks: Vec<Option<Pos2>>,
    /// Where a finger that points left the world.
    lifted: Option<Pos2>,
    pub(super) pan: Vec2,
    /// In powers of two.
    pub(super) pinch: f32,
    /// Taps on the interface while another finger was down. egui follows only the first finger.
    pub(super) second_taps: Vec<Pos2>,
}

#[derive(Clone, Copy)]
struct Finger {
    id: TouchId,
    /// Where it landed, or the middle of its stick.
    origin: Pos2,
    position: Pos2,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// On the world, and still a tap.
    Resting,
    Dragging(Drag),
    Pinching,
    /// On the interface, while another finger was down.
    SecondTap,
    /// It is egui's, or one too many.
    Ignored,
}

impl Gestures {
    /// `drag` is what a drag from `position` would do, or `None` if the world is not there to be touched.
    pub(super) fn take(&mut self, id: TouchId, phase: TouchPhase, position: Pos2, drag: Option<Drag>) {
        let place = self.fingers.iter().position(|finger| finger.id == id);
        match (phase, place) {
            (TouchPhase::Start, _) => {
                // A finger whose end was never told is gone once its id comes again.
                place.into_iter().for_each(|place| self.lift(place, false));
                self.land(id, position, drag.is_some());
            }
            (TouchPhase::Move, Some(place)) => self.slide(place, position, drag),
            (TouchPhase::End, Some(place)) => {
                self.slide(place, position, drag);
                self.lift(place, true);
            }
            (TouchPhase::Cancel, Some(place)) => self.lift(place, false),
            (_, None) => {}
        }
    }

    fn land(&mut self, id: TouchId, position: Pos2, is_on_world: bool) {
        let is_pinching = self.in_role(Role::Pinching).is_some();
        // The thumb on the stick walks on, whatever the other hand does.
        let pairs = |role| matches!(role, Role::Resting | Role::Dragging(Drag::Pan | Drag::Aim | Drag::Draw));
        let is_alone = self.fingers.is_empty();
        let role = match self.fingers.iter_mut().find(|finger| pairs(finger.role)) {
            _ if !is_on_world && !is_alone => Role::SecondTap,
            _ if !is_on_world || is_pinching => Role::Ignored,
            None => Role::Resting,
            Some(partner) => {
                if std::mem::replace(&mut partner.role, Role::Pinching) == Role::Dragging(Drag::Draw) {
                    self.frame.clicks.push(None);
                }
                Role::Pinching
            }
        };
        self.fingers.push(Finger { id, origin: position, position, role });
    }

    fn slide(&mut self, place: usize, position: Pos2, drag: Option<Drag>) {
        let (has_stick, id) = (self.stick().is_some(), self.fingers[place].id);
        let partner = self.fingers.iter().find(|other| other.role == Role::Pinching && other.id != id).copied();
        let finger = &mut self.fingers[place];
        let (before, stray) = (std::mem::replace(&mut finger.position, position), position - finger.origin);
        match (finger.role, partner) {
            (Role::SecondTap, _) if stray.length() > TAP_DISTANCE => finger.role = Role::Ignored,
            (Role::Resting, _) if stray.length() > TAP_DISTANCE => {
                finger.role = drag.filter(|_| !has_stick).map_or(Role::Ignored, Role::Dragging);
                match finger.role {
                    Role::Dragging(Drag::Pan) => self.frame.pan += stray,
                    Role::Dragging(Drag::Draw) => self.frame.clicks.push(Some(finger.origin)),
                    _ => {}
                }
            }
            (Role::Dragging(Drag::Pan), _) => self.frame.pan += position - before,
            (Role::Pinching, Some(partner)) => {
                let gap = |from: Pos2| from.distance(partner.position).max(TAP_DISTANCE);
                self.frame.pinch += (gap(position) / gap(before)).log2();
                self.frame.pan += (position - before) / 2.0;
            }
            _ => {}
        }
        if finger.role == Role::Dragging(Drag::Walk) && stray.length() > STICK_RADIUS {
            finger.origin = position - stray.normalized() * STICK_RADIUS;
        }
    }

    /// `is_meant` is false if the system took the touch away, as for a call or a swipe from the edge.
    fn lift(&mut self, place: usize, is_meant: bool) {
        let Finger { origin, position, role, .. } = self.fingers.remove(place);
        match role {
            Role::Dragging(Drag::Draw) if is_meant => self.frame.lifted = Some(position),
            Role::Dragging(Drag::Draw) => self.frame.clicks.push(None),
            Role::Resting | Role::Dragging(Drag::Aim) if is_meant => {
                let point = if role == Role::Resting { origin } else { position };
                self.frame.clicks.push(Some(point));
                self.frame.lifted = Some(point);
            }
            Role::SecondTap if is_meant => self.frame.second_taps.push(origin),
            _ => {}
        }
    }

    /// The finger that a pinch leaves behind walks or pans. It never builds.
    pub(super) fn end_lone_pinch(&mut self, drag: Option<Drag>) {
        let walks = drag == Some(Drag::Walk) && self.stick().is_none();
        let mut pinching = self.fingers.iter_mut().filter(|finger| finger.role == Role::Pinching);
        if let (Some(finger), None) = (pinching.next(), pinching.next()) {
            (finger.origin, finger.role) =
                (finger.position, Role::Dragging(if walks { Drag::Walk } else { Drag::Pan }));
        }
    }

    fn in_role(&self, role: Role) -> Option<&Finger> {
        self.fingers.iter().find(|finger| finger.role == role)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.fingers.is_empty()
    }

    /// The stick's middle, and the finger on it.
    pub(super) fn stick(&self) -> Option<[Pos2; 2]> {
        self.in_role(Role::Dragging(Drag::Walk)).map(|finger| [finger.origin, finger.position])
    }

    /// No longer than 1.
    pub(super) fn movement(&self) -> Vec2 {
        let tilt = self.stick().map_or(Vec2::ZERO, |[middle, finger]| (finger - middle) / STICK_RADIUS);
        tilt.normalized() * ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
    }

    /// The finger that points, or the middle of a pinch.
    pub(super) fn pointer(&self) -> Option<Pos2> {
        let points = |role| matches!(role, Role::Resting | Role::Pinching | Role::Dragging(Drag::Aim | Drag::Draw));
        let positions = self.fingers.iter().filter(|finger| points(finger.role)).map(|finger| finger.position);
        self.frame.lifted.or(positions.reduce(|first, second| first.lerp(second, 0.5)))
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.in_role(Role::Dragging(Drag::Draw)).is_some()
    }
}
