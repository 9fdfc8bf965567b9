//! Makes a view's draw list, as a game does for its renderer.

use throng::combat::WeaponId;
use throng::draw::{Camera, Clip, DrawList, Facing, Frame, Look, Pose, TextureId};
use throng::exec::Rayon;
use throng::{Error, KindId, Looks, World};

/// The edge of a frame, in texels.
const FRAME_SIDE: u16 = 16;
/// Frames are drawn half way between two steps, so that they pay for interpolation as a game's do.
const ALPHA: f32 = 0.5;

pub(super) struct Canvas {
    camera: Camera,
    looks: Looks,
    list: DrawList,
}

impl Canvas {
    /// Gives every kind an animated look, and one more to all that weapons send out. No texture is needed.
    pub(super) fn new(camera: Camera, world: &World) -> Result<Self, Error> {
        let clip = |row: u16| {
            let frame = |column| Frame::new(TextureId(0), [column, row, 1, 1].map(|cells| cells * FRAME_SIDE));
            Clip::new((0..6).map(frame), 10.0)
        };
        let (mut looks, mut list) = (Looks::default(), DrawList::default());
        for (kind, id) in world.kinds().iter().zip(0..) {
            let look = Look::new(clip(0)).pose(Pose::MOVE, clip(1)).pose(Pose::ATTACK, clip(2).looping(false));
            let look = look.pose(Pose::DEATH, clip(3).looping(false)).facing(Facing::Right);
            let scale = 2.0 * kind.radius / f32::from(FRAME_SIDE);
            looks.set_kind(KindId(id), list.add_look(look.scale(scale))?)?;
        }
        let shot = list.add_look(Look::new(clip(4)).facing(Facing::Turn).layer(120))?;
        let carried = (0..).map_while(|id| world.weapon(WeaponId(id)));
        let behaviors = (0..world.kinds().len() as u32).filter_map(|id| world.behavior(KindId(id)));
        let attacks = behaviors.flat_map(|behavior| &behavior.states).filter_map(|state| state.attack.as_ref());
        for weapon in carried.chain(attacks) {
            let sprites = [weapon.projectile.as_ref().map(|it| it.sprite), weapon.area.as_ref().map(|it| it.sprite)];
            sprites.into_iter().flatten().try_for_each(|sprite| looks.set_sprite(sprite, shot))?;
        }
        Ok(Self { camera, looks, list })
    }

    /// Returns how many sprites are in the finished list.
    pub(super) fn draw(&mut self, world: &World, executor: &Rayon) -> Result<u32, Error> {
        self.list.begin(&self.camera, ALPHA)?;
        world.draw_on(&mut self.looks, &mut self.list, executor)?;
        Ok(self.list.finish_on(executor).instances)
    }
}
