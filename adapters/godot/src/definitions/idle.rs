//! Settings that are sound but can do nothing. The editor shows them on a node, and a world warns of each once.

use super::{ThrongKind, title};
use godot::prelude::*;

/// What the checks need to know of the world.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Scene {
    pub lacks_regions: bool,
}

/// A Resource's properties, by name.
struct Settings<'a>(&'a Gd<Resource>, Scene);

impl Settings<'_> {
    /// Whether it is neither zero nor `null`.
    fn has(&self, name: &str) -> bool {
        self.0.get(name).booleanize()
    }

    fn int(&self, name: &str) -> i64 {
        self.0.get(name).try_to().unwrap_or(0)
    }

    fn part(&self, name: &str, test: impl Fn(Settings) -> bool) -> bool {
        self.0.get(name).try_to().is_ok_and(|part| test(Settings(&part, self.1)))
    }
}

/// A class, a test for the fault, and what to say.
type Check = (&'static str, fn(&Settings) -> bool, &'static str);

const CHECKS: &[Check] = &[
    ("ThrongContact", |it| !it.has("victims"), "victims has no layer, so it hurts no one"),
    ("ThrongContact", |it| !it.has("attackers"), "attackers has no layer, so it hurts no one"),
    ("ThrongContact", |it| it.has("victims") && !it.has("damage"), "it has no damage, so a touch does no harm"),
    (
        "ThrongKind",
        |it| it.part("contact", |rule| rule.has("attackers") && rule.int("attackers") & it.int("layers") == 0),
        "it is on none of the layers of its contact's attackers, so its touch does nothing",
    ),
    (
        "ThrongKind",
        |it| it.1.lacks_regions && it.int("offscreen") != ThrongKind::OFFSCREEN_STAY,
        "offscreen does nothing until the world has an active_size and a goal, or a call of set_active_regions",
    ),
    ("ThrongVitals", |it| it.has("loot") && !it.has("loot_chance"), "loot_chance is 0, so its loot never drops"),
    ("ThrongVitals", |it| it.has("splits_into") && !it.has("pieces"), "pieces is 0, so it splits into nothing"),
    (
        "ThrongWeapon",
        |it| !it.has("shots") && (it.has("projectile") || it.has("area")),
        "shots is 0, so it sends no projectile and no area",
    ),
    ("ThrongAim", |it| !it.has("layers"), "layers has no layer, so it finds no target"),
    ("ThrongAim", |it| !it.has("count"), "count is 0, so it takes no target"),
    ("ThrongProjectile", |it| it.has("chains") && !it.has("seek_range"), "seek_range is 0, so it never chains"),
    ("ThrongArea", |it| !it.has("max_victims"), "max_victims is 0, so it hits no one"),
    ("ThrongArea", |it| it.has("beam") && it.has("shape"), "its shape does nothing, as it has a beam"),
    ("ThrongPattern", |it| it.has("ring") && it.has("spread"), "spread does nothing, as it is a ring"),
    ("ThrongPattern", |it| !it.has("repeats") && !it.has("endless"), "repeats is 0, so it sends nothing"),
    ("ThrongSpawnGroup", |it| !it.has("count") && !it.has("rate"), "count and rate are 0, so it spawns no one"),
    ("ThrongEffect", |it| !it.has("chance"), "chance is 0, so it never takes"),
    (
        "ThrongState",
        |it| it.has("steering") && it.int("movement") != super::behavior::ThrongState::MOVEMENT_STEER,
        "its steering does nothing unless its movement is Steer",
    ),
    ("ThrongMagnet", |it| !it.has("layers"), "layers has no layer, so it collects nothing"),
    ("ThrongPickup", |it| !it.has("layers"), "layers has no layer, so no magnet collects it"),
    ("ThrongLook", |it| it.has("palette_row") && !it.has("palette"), "palette_row does nothing, as it has no palette"),
    ("ThrongBurst", |it| !it.has("count"), "count is 0, so it shows nothing"),
    ("ThrongLook", |it| it.has("sheet") && it.has("sprite_frames"), "its sheet is not drawn, as it has sprite_frames"),
];

/// For a Resource and then the parts in it: the part that has each fault, the fault, and a warning that says where.
pub fn idle_settings<'a>(
    parts: impl Iterator<Item = &'a Gd<Resource>>,
    scene: Scene,
) -> Vec<(InstanceId, &'static str, String)> {
    let (parts, mut found) = (Vec::from_iter(parts), Vec::new());
    for &part in &parts {
        let class = part.get_class().to_string();
        for &(_, _, fault) in CHECKS.iter().filter(|(own, test, _)| *own == class && test(&Settings(part, scene))) {
            let owner = if part == parts[0] { String::new() } else { format!(" of the {}", title(parts[0])) };
            found.push((part.instance_id(), fault, format!("In the {}{owner}, {fault}.", title(part))));
        }
    }
    found
}
