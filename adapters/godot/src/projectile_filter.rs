use crate::definitions::{ThrongProjectile, ThrongWeapon};
use crate::given::Given;
use godot::prelude::*;

/// Which projectiles a call means.
///
/// A method that takes `projectiles` also takes layers, a `ThrongWeapon`, a `ThrongProjectile`, a `ThrongShape` or a
/// `Rect2`. This class is for an owner, and for several of them at once:
/// `ThrongProjectileFilter.hitting(PLAYER).shape(blast)`.
#[derive(GodotClass, Clone, Default)]
#[class(no_init)]
pub struct ThrongProjectileFilter {
    /// A world refuses what is of the wrong type, and so for the others.
    pub kind: Option<Given<ThrongProjectile>>,
    pub weapon: Option<Given<ThrongWeapon>>,
    pub owner: Option<Variant>,
    pub layers: Option<i64>,
    pub shape: Option<Variant>,
}

#[godot_api]
impl ThrongProjectileFilter {
    /// Every projectile.
    #[func]
    fn all() -> Gd<Self> {
        Gd::from_object(Self::default())
    }

    /// Those that hit one of these layers. The enemies' bullets are those that hit the player's.
    #[func]
    fn hitting(layers: i64) -> Gd<Self> {
        Self::default().layers(layers)
    }

    /// Those that touch a `ThrongShape` or a `Rect2`.
    #[func]
    fn inside(shape: Variant) -> Gd<Self> {
        Self::default().shape(shape)
    }

    /// A copy that keeps those of this Resource, whichever weapon, pattern, burst or call launched them.
    #[func]
    fn kind(&self, projectile: Given<ThrongProjectile>) -> Gd<Self> {
        Gd::from_object(Self { kind: Some(projectile), ..self.clone() })
    }

    /// A copy that keeps those of this weapon or attack of a state, with all that its pattern and their bursts launch.
    #[func]
    fn weapon(&self, weapon: Given<ThrongWeapon>) -> Gd<Self> {
        Gd::from_object(Self { weapon: Some(weapon), ..self.clone() })
    }

    /// A copy that keeps those of this agent: a node, or a handle, which may be stale.
    #[func]
    fn owner(&self, agent: Variant) -> Gd<Self> {
        Gd::from_object(Self { owner: Some(agent), ..self.clone() })
    }

    /// A copy that keeps those that hit one of these layers.
    #[func]
    fn layers(&self, layers: i64) -> Gd<Self> {
        Gd::from_object(Self { layers: Some(layers), ..self.clone() })
    }

    /// A copy that keeps those that touch a `ThrongShape` or a `Rect2`.
    #[func]
    fn shape(&self, shape: Variant) -> Gd<Self> {
        Gd::from_object(Self { shape: Some(shape), ..self.clone() })
    }
}

impl ThrongProjectileFilter {
    /// The parts of anything that may be a filter. They are checked when a world uses them.
    pub fn read(projectiles: &Variant) -> Self {
        let all = Self::default();
        if let Ok(filter) = projectiles.try_to::<Gd<Self>>() {
            filter.bind().clone()
        } else if let Ok(weapon) = projectiles.try_to::<Gd<ThrongWeapon>>() {
            Self { weapon: Some(weapon.into()), ..all }
        } else if let Ok(projectile) = projectiles.try_to::<Gd<ThrongProjectile>>() {
            Self { kind: Some(projectile.into()), ..all }
        } else if let Ok(layers) = projectiles.try_to() {
            Self { layers: Some(layers), ..all }
        } else {
            Self { shape: Some(projectiles.clone()).filter(|it| !it.is_nil()), ..all }
        }
    }
}
