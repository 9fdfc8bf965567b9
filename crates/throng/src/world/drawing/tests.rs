//! The frame made in blocks and on threads, against one made a sprite at a time.

use glam::Vec2;
use proptest::prelude::*;

use super::agents::least_speed;
use super::poses::Moment;
use super::{Looks, Style};
use crate::combat::{
    Aim, Behavior, Damage, Effect, Movement, Projectile, ProjectileKind, Shot, State, Statuses, Vitals, Weapon,
};
use crate::draw::{
    Bar, Burying, Camera, Clip, DrawList, DrawSettings, Facing, Frame, Look, LookId, PaletteId, Pose, Sprite, TextureId,
};
use crate::exec::{Executor, Serial, Simd};
use crate::random::Random;
use crate::{Error, Kind, KindId, Layers, Offscreen, Shape, Steering, World};

const SHOOT: Pose = Pose(16);
const KINDS: u32 = 6;

/// A thread for each task, the last started first.
struct Threads(usize);

impl Executor for Threads {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| (0..tasks).rev().for_each(|index| drop(scope.spawn(move || task(index)))));
    }

    fn threads(&self) -> usize {
        self.0
    }
}

/// The plain twin of `World::draw`. It uses no index, and asks everything of every agent.
fn draw_plainly(world: &World, looks: &mut Looks, list: &mut DrawList) -> Result<(), Error> {
    looks.observe(world, list);
    let (now, reach) = (Moment::new(world, list.alpha()), looks.prepare(world, list)?);
    looks.candidates.find(world, list.camera(), reach);
    looks.kind_looks.iter_mut().for_each(|kind| kind.follows_states = true);
    let sources = world.agent_sprites(looks, now);
    for agent in world.agents().filter(|agent| looks.candidates.holds(agent.position)) {
        let (position, mut state) = (Vec2::from(agent.position), looks.states.get(agent.handle, now.steps));
        let motion = position - Vec2::from(agent.previous_position);
        state.follow(motion, least_speed(agent.radius, agent.speed) * now.step_seconds, now.steps);
        looks.states.by_slot[agent.handle.slot() as usize].set(state);
        let condition = sources.appearances.condition(agent.handle);
        list.add_all(sources.sprite(agent.handle, [position, motion], condition, |look| list.look(look).unwrap()))?;
    }
    looks.aftermath.draw(&now, None, list)?;
    list.add_all(world.projectiles().iter().filter_map(|flight| {
        let sprite = Sprite::new(looks.sprites.get(flight.sprite)?, flight.position).heading(flight.direction);
        let sprite = sprite.moved_from(flight.previous_position).time(now.shown_age(flight.age));
        Some(sprite.id(super::pools::PROJECTILE | flight.handle.0))
    }))?;
    world.draw_pools(looks, &now, list)
}

fn any_look(random: &mut Random, number: u16, has_bars: bool) -> Look {
    let mut one_in = |count| random.below(count) == 0;
    let (texture, pivot) = (TextureId(one_in(12).into()), if one_in(2) { [8.0, 8.0] } else { [5.0, 15.0] });
    let frame = |left, top| Frame::new(texture, [left, top, 16, 16]).pivot(pivot).core([2, 2, 12, 12]);
    let mut look = Look::default().layer(if one_in(3) { 30 * number as u8 } else { 100 }).never_buried(one_in(4));
    for pose in [0, 1, 2, 3, 4, 5, SHOOT.0] {
        // The fast ones have played more frames than an `f32` counts.
        let rate = if one_in(12) { 7e5 } else { 23.0 + f32::from(pose) };
        let clip = Clip::new((0..1 + number).map(|left| frame(left, number * 20 + u16::from(pose))), rate);
        if pose == 0 || !one_in(4) {
            look = look.pose(Pose(pose), clip.looping(!one_in(4)));
        }
    }
    look.shadow = one_in(3).then(|| frame(900, 0));
    look.bar = (has_bars && one_in(2)).then(|| Bar::new(frame(901, 0)).show_when_full(one_in(3)));
    look.palette = one_in(5).then_some(PaletteId(0));
    let facing = [Facing::Fixed, Facing::Right, Facing::Left, Facing::Turn][random.below(4) as usize];
    look.facing(facing).tint([255, 255 - number as u8, 255, 255]).palette_row(1)
}

/// Two sides that shoot at each other, and sleepers round them. The last kind has no look.
fn any_fight(random: &mut Random, agents: usize) -> Result<(World, Looks, DrawList), Error> {
    let (mut world, mut looks, mut list) = (World::default(), Looks::default(), DrawList::default());
    let has_bars = random.below(2) == 0;
    for number in 0..KINDS {
        let (look, (own, foe)) =
            (any_look(random, number as u16, has_bars), (Layers(1 << (number % 2)), Layers(2 >> (number % 2))));
        let kind = Kind::default().radius([3.0, 4.0, 12.0][number as usize % 3]).layers(own);
        let kind = kind.speed(40.0 * number as f32).steering(Steering::Wander(80.0));
        let kind = world.add_kind(if number == 2 { kind.offscreen(Offscreen::Sleep) } else { kind })?;
        let look = list.add_look(look)?;
        looks.set_kind(kind, (number + 1 < KINDS).then_some(look))?;
        looks.set_sprite(number, (number + 1 < KINDS).then_some(look))?;
        let bolt = Projectile::new(200.0, 4.0).lifetime(0.02 * (1 + number) as f32).sprite(number);
        world.projectiles_mut().define(bolt.clone())?;
        if number > 0 {
            world.set_vitals(kind, Vitals::new(10.0).regeneration(number as f32).despawns(number != 3))?;
        }
        if number >= 3 {
            let shoot = State::new("shoot", Movement::Stand).animation(SHOOT.0.into());
            let states = [
                State::new("walk", Movement::Ordered).within(8.0, "shoot"),
                shoot.attack(Weapon::launching(0.1, Aim::within(40.0, foe), bolt)).beyond(9.0, "walk"),
            ];
            world.set_behavior(kind, Behavior::new(Aim::within(40.0, foe), states))?;
        }
    }
    if random.below(2) == 0 {
        looks.set_status_tints(&[(Statuses::STUN, [255, 255, 0, 255]), (Statuses::SLOW, [0, 128, 255, 255])]);
    }
    world.set_active_regions(&[[[-500.0, -400.0], [500.0, 400.0]]], 0.0)?;
    for _ in 0..agents {
        world.spawn(KindId(random.below(KINDS)), random.in_circle([0.0, 0.0], 900.0))?;
    }
    Ok((world, looks, list))
}

/// What a game might do between steps, to the world and to each of the looks alike.
fn meddle(random: &mut Random, world: &mut World, looks: &mut [Looks; 2], shots: usize) -> Result<(), Error> {
    let mut patch = || Shape::circle(random.in_circle([0.0, 0.0], 500.0), 150.0);
    world.despawn(patch());
    world.spawn_in(KindId(1), 20, patch())?;
    world.damage(patch(), Damage::new(6.0))?;
    world.apply_effect(patch(), Effect::stun(0.05))?;
    world.apply_effect(patch(), Effect::slow(0.5, 0.05))?;
    world.set_health(patch(), 3.0, 9.0)?;
    world.face(patch(), Some([-1.0, 2.0]))?;
    let (restyled, tinted, played) = (patch(), patch(), patch());
    let style = Style::default().look(LookId(random.below(KINDS))).pose(SHOOT).scale(random.between(0.5, 3.0));
    let style = style.hidden(random.below(4) == 0).palette_row(2);
    for looks in looks {
        looks.set_style(world, restyled, style)?;
        looks.set_tint(world, tinted, [200, 100, 50, 255]);
        looks.play(world, played, Pose::ATTACK);
    }
    for number in 0..shots {
        // Half start on a few lines, where only their ids order them.
        let ([x, y], spacing) = (random.in_circle([0.0, 0.0], 900.0), [1e-3, 50.0][number % 2]);
        let shot = Shot::new([x, (y / spacing).round() * spacing], random.in_circle([0.0, 0.0], 1.0));
        world.projectiles_mut().launch(ProjectileKind(random.below(KINDS)), shot)?;
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn blocks_on_threads_draw_what_single_sprites_do(seed: u64, agents in prop_oneof![0..300usize, Just(9000)]) {
        let mut random = Random::new(seed);
        let (mut world, looks, mut list) = any_fight(&mut random, agents)?;
        let settings = DrawSettings::default().shadow_layer([50, 100, 250][random.below(3) as usize]);
        let settings = settings.bar_layer([200, 100, 10][random.below(3) as usize]).teleport_distance(3.0);
        list.set_settings(settings.burying((seed % 4 == 0).then(Burying::default)))?;
        let (mut looks, mut lists, levels) = ([looks.clone(), looks], [list.clone(), list], Simd::all());
        for frame in 0..10 {
            // Some frames follow no step, and some follow two.
            for _ in 0..[1, 1, 0, 2][frame % 4] {
                world.step(&Serial);
                looks.iter_mut().for_each(|looks| looks.observe(&world, &lists[0]));
            }
            meddle(&mut random, &mut world, &mut looks, agents / 4)?;
            if frame == 6 {
                world = World::load(&world.save())?;
            }
            world.set_simd(levels[frame % levels.len()]);
            let camera = Camera::new(random.in_circle([0.0, 0.0], 300.0), [1600.0, 1200.0]);
            let (camera, alpha) = (camera.zoom(random.between(0.7, 2.0)).y_up(seed % 3 == 0), random.unit());
            for list in &mut lists {
                list.begin(&camera, alpha)?;
                list.cut(100, camera.center[1], 7)?;
            }
            let ([fast, plain], threads) = (&mut lists, Threads(1 + frame % 3));
            world.draw_on(&mut looks[0], fast, &threads)?;
            draw_plainly(&world, &mut looks[1], plain)?;
            let (ours, theirs) = (fast.finish_on(&threads), plain.finish());
            prop_assert_eq!((ours.visible, ours.drawn), (theirs.visible, theirs.drawn));
            prop_assert!(ours.visible as usize >= agents / 20);
            let words = [&fast, &plain].map(|list| bytemuck::cast_slice::<_, [u32; 10]>(list.instances()));
            let differing = words[0].iter().zip(words[1]).position(|(ours, theirs)| ours != theirs);
            prop_assert_eq!(differing.map(|place| [fast.instances()[place], plain.instances()[place]]), None);
            prop_assert_eq!(fast.batches(), plain.batches());
        }
    }
}
