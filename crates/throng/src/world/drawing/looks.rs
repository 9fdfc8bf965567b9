use super::Style;
use super::aftermath::Aftermath;
use super::agents::KindLook;
use super::candidates::Candidates;
use super::states::SpriteStates;
use crate::Error;
use crate::combat::Statuses;
use crate::draw::{DrawList, LookId, Pose, ReelId};
use crate::error::{check_at_most, check_size};
use crate::store::{Handle, KindId, Selection, SlotSet};
use crate::world::{FogId, World};

/// How a world's things look. It lies outside the simulation: nothing in it is saved or hashed, or can change a step.
///
/// ```
/// use throng::draw::{Camera, DrawList, Frame, Look, TextureId};
/// use throng::{Kind, Looks, World};
///
/// let (mut world, mut looks, mut list) = (World::default(), Looks::default(), DrawList::default());
/// let bat = world.add_kind(Kind::default())?;
/// looks.set_kind(bat, list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 16, 16])))?)?;
/// let leader = world.spawn(bat, [0.0, 0.0])?;
/// looks.set_tint(&world, leader, [255, 0, 0, 255]);
///
/// list.begin(&Camera::default(), 1.0)?;
/// world.draw(&mut looks, &mut list)?;
/// list.finish();
/// assert_eq!(list.instances()[0].tint, [255, 0, 0, 255]);
/// # Ok::<(), throng::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Looks {
    kinds: Table,
    pub(super) sprites: Table,
    pub(super) states: SpriteStates,
    /// The looks and the largest scale that any style has had.
    own_looks: Vec<LookId>,
    largest_scale: f32,
    pub(super) aftermath: Aftermath,
    pub(super) fog: Option<FogId>,
    pub(super) status_tints: Vec<(Statuses, [u8; 4])>,
    /// By kind. Made anew for each frame, like the three below.
    pub(super) kind_looks: Vec<KindLook>,
    /// By kind of projectile.
    pub(super) projectile_reels: Vec<ReelId>,
    pub(super) candidates: Candidates,
    pub(super) marked: SlotSet,
}

impl Looks {
    /// Gives a look to the agents of a kind, and of the kinds below it that have none. With none, they are not drawn.
    ///
    /// # Errors
    /// The kind's number is over 65,535.
    pub fn set_kind(&mut self, kind: KindId, look: impl Into<Option<LookId>>) -> Result<(), Error> {
        self.kinds.set(kind.0, look.into())
    }

    /// Gives a look to the projectiles, areas and pickups whose definitions have this `sprite` number, those of
    /// weapons too. Its first clip plays from a launch or a casting, and an area is drawn at the origin of its shape.
    /// A beam's image points right, and is stretched to its length and width.
    ///
    /// # Errors
    /// The number is over 65,535.
    pub fn set_sprite(&mut self, sprite: u32, look: impl Into<Option<LookId>>) -> Result<(), Error> {
        self.sprites.set(sprite, look.into())
    }

    /// Draws the world as one side sees it: other agents, and death clips, show only on its visible tiles. Those that
    /// nothing can push, such as buildings, show on explored ones too. `None`, as at first, shows all.
    pub fn set_fog(&mut self, fog: impl Into<Option<FogId>>) {
        self.fog = fog.into();
    }

    /// Tints each agent by the first of these pairs whose statuses it has any of, on top of its style's tint.
    pub fn set_status_tints(&mut self, tints: &[(Statuses, [u8; 4])]) {
        tints.clone_into(&mut self.status_tints);
    }

    /// How an agent is drawn otherwise than its kind.
    pub fn style(&self, agent: Handle) -> Style {
        self.states.style(agent).copied().unwrap_or_default()
    }

    /// Replaces the style of a selection's agents, for as long as they live, and returns how many there were.
    ///
    /// # Errors
    /// The scale is negative or NaN.
    pub fn set_style<'a>(
        &mut self,
        world: &World,
        agents: impl Into<Selection<'a>>,
        style: Style,
    ) -> Result<usize, Error> {
        check_size("a style's scale", style.scale)?;
        self.largest_scale = self.largest_scale.max(style.scale);
        self.own_looks.extend(style.look.filter(|look| !self.own_looks.contains(look)));
        Ok(self.restyle(world, agents.into(), |old| *old = style))
    }

    /// Sets only the tint of their style.
    pub fn set_tint<'a>(&mut self, world: &World, agents: impl Into<Selection<'a>>, tint: [u8; 4]) -> usize {
        self.restyle(world, agents.into(), |style| style.tint = tint)
    }

    /// Sets only the outline of their style.
    pub fn set_outline<'a>(&mut self, world: &World, agents: impl Into<Selection<'a>>, outline: [u8; 4]) -> usize {
        self.restyle(world, agents.into(), |style| style.outline = outline)
    }

    /// Sets only the palette row of their style.
    pub fn set_palette_row<'a>(&mut self, world: &World, agents: impl Into<Selection<'a>>, row: u8) -> usize {
        self.restyle(world, agents.into(), |style| style.palette_row = row)
    }

    /// Plays a pose's clip once, from now, on those of a selection whose look has one. Returns the selection's size.
    pub fn play<'a>(&mut self, world: &World, agents: impl Into<Selection<'a>>, pose: Pose) -> usize {
        self.for_each(world, agents.into(), |states, agent| states.play(agent, pose, None, world.steps()))
    }

    /// Forgets all that it knows of single agents, and keeps the looks of kinds. Call it before drawing another world.
    pub fn forget_agents(&mut self) {
        (self.states, self.aftermath, self.own_looks, self.largest_scale) = Default::default();
    }

    fn restyle(&mut self, world: &World, agents: Selection<'_>, change: impl Fn(&mut Style)) -> usize {
        self.for_each(world, agents, |states, agent| change(states.style_mut(agent)))
    }

    fn for_each(&mut self, world: &World, agents: Selection<'_>, visit: impl Fn(&mut SpriteStates, Handle)) -> usize {
        let mut count = 0;
        world.visit_selected(&agents, |agent| {
            visit(&mut self.states, agent);
            count += 1;
        });
        count
    }

    /// The kind's own look, or else its nearest ancestor's.
    pub(super) fn of_kind(&self, kind: KindId, world: &World) -> Option<LookId> {
        let kinds = &world.state.agents.kinds;
        kinds.get(kind).ok().and_then(|_| kinds.lineage(kind).find_map(|kind| self.kinds.get(kind.0)))
    }

    /// Gets ready for a frame, and says how far from its position any agent's sprite can reach.
    pub(super) fn prepare(&mut self, world: &World, list: &mut DrawList) -> Result<f32, Error> {
        self.kind_looks.clear();
        for kind in 0..world.kinds().len() as u32 {
            self.kind_looks.push(KindLook::new(self.of_kind(KindId(kind), world), world.appearances(), list));
        }
        let scale = self.largest_scale.max(1.0);
        let mut looks = self.kind_looks.iter().filter_map(|kind| kind.look).chain(self.own_looks.iter().copied());
        looks.try_fold(0.0, |farthest, look| {
            list.expect(look)?;
            Ok(list.reach(look, scale)?.max(farthest))
        })
    }
}

/// Looks by the number of a kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Table(Vec<Option<LookId>>);

impl Table {
    #[inline]
    pub(super) fn get(&self, kind: u32) -> Option<LookId> {
        *self.0.get(kind as usize)?
    }

    fn set(&mut self, kind: u32, look: Option<LookId>) -> Result<(), Error> {
        let kind = kind as usize;
        check_at_most("the number of a kind", kind, u16::MAX.into())?;
        self.0.resize(self.0.len().max(kind + 1), None);
        self.0[kind] = look;
        Ok(())
    }
}
