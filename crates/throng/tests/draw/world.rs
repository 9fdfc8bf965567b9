//! Drawing a world.

use proptest::prelude::*;
use throng::combat::{
    Aim, Area, Behavior, Effect, Movement, Pickup, Projectile, Shot, State, Statuses, Vitals, Weapon,
};
use throng::draw::{Bar, Camera, Clip, DrawList, Facing, Flips, Instance, Look, LookId, PaletteId, Pose, Sprite};
use throng::exec::Serial;
use throng::random::Random;
use throng::{Handle, Kind, KindId, Layers, Looks, Offscreen, Selection, Shape, Snapshot, Steering, Style, World};

use crate::scene::*;

const CHARGE: Pose = Pose(16);

struct Game {
    world: World,
    looks: Looks,
    list: DrawList,
    kind: KindId,
}

impl Game {
    fn new(kind: Kind, look: Look) -> Self {
        let ((list, look), mut world, mut looks) = (list_with(look), World::default(), Looks::default());
        let kind = world.add_kind(kind).unwrap();
        looks.set_kind(kind, look).unwrap();
        Self { world, looks, list, kind }
    }

    /// Agents with 10 health, and a clip of two frames and 0.2 seconds for each pose.
    fn fighters(vitals: Vitals) -> Self {
        let clip = |pose: Pose| Clip::new([0, 1].map(|frame| square(u16::from(pose.0) * 10 + frame, 8)), 10.0);
        let poses = [Pose::IDLE, Pose::MOVE, Pose::ATTACK, Pose::HURT, Pose::STUNNED, Pose::DEATH, CHARGE];
        let look = poses
            .into_iter()
            .fold(Look::default(), |look, pose| look.pose(pose, clip(pose).looping(pose != Pose::DEATH)));
        let mut game = Self::new(Kind::default(), look.facing(Facing::Right).bar(Bar::new(square(900, 1))));
        game.world.set_vitals(game.kind, vitals).unwrap();
        game
    }

    fn spawn(&mut self, position: [f32; 2]) -> Handle {
        self.world.spawn(self.kind, position).unwrap()
    }

    fn steps(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.world.step(&Serial);
            self.looks.observe(&self.world, &self.list);
        }
        self
    }

    fn frame_from(&mut self, camera: &Camera, alpha: f32) -> &[Instance] {
        self.list.begin(camera, alpha).unwrap();
        self.world.draw(&mut self.looks, &mut self.list).unwrap();
        self.list.finish();
        self.list.instances()
    }

    fn frame(&mut self) -> &[Instance] {
        self.frame_from(&camera(), 0.5)
    }

    fn pose(&mut self) -> Pose {
        Pose((self.frame()[0].source[0] / 10) as u8)
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn the_indexes_find_what_adding_every_agent_does(seed: u64, y_up: bool, zoom in 0.5f32..3.0, alpha in 0.0f32..1.0) {
        let mut random = Random::new(seed);
        let walker = Kind::default().radius(2.0).speed(300.0).steering(Steering::seek([90.0, 0.0]));
        let mut game = Game::new(walker, Look::new(square(0, 8)));
        let tree = game.world.add_kind(Kind::default().radius(1.0).offscreen(Offscreen::Sleep)).unwrap();
        let tall = game.list.add_look(Look::new(square(8, 90).pivot([45.0, 90.0]))).unwrap();
        game.looks.set_kind(tree, tall).unwrap();
        game.world.set_active_regions(&[[[-50.0, -50.0], [50.0, 50.0]]], 0.0).unwrap();
        for kind in [game.kind, tree] {
            let points: Vec<_> = (0..600).map(|_| random.in_circle([0.0, 0.0], 700.0)).collect();
            game.world.spawn_many(kind, &points).unwrap();
        }
        game.steps(3);
        // Edits since the last step count too.
        game.world.despawn(Shape::circle([100.0, 100.0], 40.0));
        let giant = game.world.spawn(tree, [0.0, if y_up { -500.0 } else { 500.0 }]).unwrap();
        game.looks.set_style(&game.world, giant, Style::default().scale(7.0)).unwrap();

        let (camera, hash) = (camera().center(random.in_circle([0.0, 0.0], 200.0)).zoom(zoom).y_up(y_up), game.world.hash());
        let found = game.frame_from(&camera, alpha).to_vec();
        game.list.begin(&camera, alpha).unwrap();
        game.list.add_all(game.world.agents().map(|agent| {
            let sprite = Sprite::new(LookId(agent.kind.0), agent.position).moved_from(agent.previous_position);
            sprite.id(agent.handle.to_bits()).scale(if agent.handle == giant { 7.0 } else { 1.0 })
        })).unwrap();
        game.list.finish();
        prop_assert!(game.world.agents().any(|agent| !agent.is_awake) && found.len() > 5);
        prop_assert!(found == game.list.instances());
        prop_assert_eq!(game.world.hash(), hash);
    }
}

#[test]
fn agents_at_equal_y_keep_their_order_as_others_come_and_go() {
    let mut game = Game::new(Kind::default().collides(Layers::NONE), Look::new(square(0, 8)));
    let others = game.world.spawn_in(game.kind, 300, Shape::circle([0.0, 0.0], 100.0)).unwrap().to_vec();
    for (number, x) in [(1, 40.0), (2, -40.0), (3, 0.0)] {
        game.world.despawn(others[usize::from(3 - number)]);
        let agent = game.spawn([x, 10.0]);
        game.looks.set_tint(&game.world, agent, [number, 0, 0, 255]);
    }
    for leaving in others.chunks(50) {
        game.world.despawn(leaving);
        game.steps(1).frame();
        assert_eq!(numbers(&game.list).into_iter().filter(|&number| number <= 3).collect::<Vec<_>>(), [1, 2, 3]);
    }
}

#[test]
fn a_step_is_interpolated_and_a_teleport_is_not() {
    let mut game = Game::new(Kind::default().steering(Steering::Velocity([60.0, 0.0])), Look::new(square(0, 8)));
    let agent = game.spawn([0.0, 0.0]);
    assert!((game.steps(1).frame()[0].position[0] - 0.5).abs() < 1e-4);
    game.world.teleport(agent, [100.0, 50.0]).unwrap();
    assert_eq!(game.frame()[0].position, [100.0, 50.0]);
}

#[test]
fn kinds_inherit_looks_and_styles_end_with_their_agents() {
    let mut game = Game::new(Kind::default(), Look::new(square(0, 8)).palette(PaletteId(0)));
    let child = game.world.add_kind(Kind::default().parent(game.kind)).unwrap();
    let unseen = game.world.add_kind(Kind::default()).unwrap();
    let [first, second] = [0.0, 30.0].map(|y| game.world.spawn(child, [0.0, y]).unwrap());
    game.world.spawn(unseen, [0.0, 60.0]).unwrap();
    assert_eq!(game.looks.set_palette_row(&game.world, child, 2), 2);
    game.looks.set_tint(&game.world, second, [9; 4]);
    let styles = |game: &mut Game| game.frame().iter().map(|quad| (quad.palette_row, quad.tint[0])).collect::<Vec<_>>();
    assert_eq!(styles(&mut game), [(2, 255), (2, 9)]);

    game.world.despawn(second);
    assert_eq!(game.spawn([0.0, 30.0]).slot(), second.slot());
    game.looks.set_style(&game.world, first, Style::default().hidden(true)).unwrap();
    assert_eq!(styles(&mut game), [(0, 255)]);
    assert!(game.looks.set_style(&game.world, first, Style::default().scale(f32::NAN)).is_err());
}

#[test]
fn an_agent_keeps_facing_the_way_it_went_and_trembling_does_not_turn_it() {
    let mut game = Game::fighters(Vitals::new(10.0));
    let agent = game.spawn([0.0, 0.0]);
    let mut go = |velocity: [f32; 2], steps| {
        game.world.steer(agent, Steering::Velocity(velocity)).unwrap();
        (0..steps).map(|_| (game.steps(1).pose(), game.frame()[0].flips)).last().unwrap()
    };
    assert_eq!(go([-60.0, 0.0], 2), (Pose::MOVE, Flips::HORIZONTAL));
    assert_eq!(go([1.0, 60.0], 30), (Pose::MOVE, Flips::HORIZONTAL));
    assert_eq!(go([0.0, 0.0], 2), (Pose::IDLE, Flips::HORIZONTAL));
    for turn in 0..20 {
        assert_eq!(go([if turn % 2 == 0 { 12.0 } else { -12.0 }, 0.0], 1), (Pose::IDLE, Flips::HORIZONTAL));
    }
    assert_eq!(go([60.0, 0.0], 2), (Pose::MOVE, Flips::NONE));
    game.world.face(agent, Some([-1.0, 0.0])).unwrap();
    assert_eq!(game.frame()[0].flips, Flips::HORIZONTAL);
}

#[test]
fn facings_and_styles_survive_a_stream_of_passers_by() {
    let mut game = Game::new(Kind::default().collides(Layers::NONE), Look::new(square(0, 8)).facing(Facing::Right));
    let [watcher, away] = [[0.0, -100.0], [9000.0, 0.0]].map(|point| game.spawn(point));
    game.looks.set_tint(&game.world, away, [7; 4]);
    game.world.steer(watcher, Steering::Velocity([-60.0, 0.0])).unwrap();
    game.steps(1).frame();
    game.world.steer(watcher, Steering::Idle).unwrap();
    let crowd = Shape::circle([0.0, 50.0], 50.0);
    let mut pass_by = || {
        game.world.despawn(crowd);
        game.world.spawn_in(game.kind, 100, crowd).unwrap();
        game.steps(1);
        throng_alloc::allocated_by(|| assert_eq!(game.frame()[0].flips, Flips::HORIZONTAL))
    };
    let allocated: Vec<_> = (0..120).map(|_| pass_by()).collect();
    assert_eq!(allocated[60..], [0; 60]);
    game.world.teleport(away, [0.0, -120.0]).unwrap();
    assert_eq!(game.frame()[0].tint, [7; 4]);
}

#[test]
fn poses_flashes_and_bars_follow_the_fight() {
    let mut game = Game::fighters(Vitals::new(10.0));
    let states =
        [State::new("wait", Movement::Stand), State::new("charge", Movement::Stand).animation(CHARGE.0.into())];
    game.world.set_behavior(game.kind, Behavior::default().states(states)).unwrap();
    let agent = game.spawn([0.0, 0.0]);
    assert_eq!((game.steps(5).pose(), game.frame().len()), (Pose::IDLE, 1));

    game.world.damage(agent, 5.0).unwrap();
    assert_eq!(game.steps(1).pose(), Pose::HURT);
    assert!(game.frame()[0].flash > 128);
    assert_eq!(game.frame()[2].size, [7.0, 2.0]);
    assert_eq!((game.steps(15).pose(), game.frame()[0].flash), (Pose::IDLE, 0));

    game.world.set_state(agent, "charge").unwrap();
    assert_eq!(game.steps(1).frame()[0].source[0], 160);
    game.world.apply_effect(agent, Effect::stun(0.1)).unwrap();
    assert_eq!(game.steps(1).pose(), Pose::STUNNED);
    game.looks.play(&game.world, agent, Pose::ATTACK);
    assert_eq!([game.steps(10).pose(), game.steps(3).pose()], [Pose::ATTACK, CHARGE]);
}

#[test]
fn a_tower_turns_to_its_target_as_it_strikes() {
    let mut game = Game::fighters(Vitals::new(10.0));
    let prey = game.world.add_kind(Kind::default().layers(Layers(2))).unwrap();
    let weapon = game.world.add_weapon(Weapon::striking(5.0, Aim::within(99.0, Layers(2)), 1.0)).unwrap();
    game.world.set_weapons(game.kind, &[weapon]).unwrap();
    game.spawn([0.0, 0.0]);
    game.world.spawn(prey, [-50.0, 0.0]).unwrap();
    while game.steps(1).world.events().attacks().is_empty() {
        assert!(game.world.steps() < 400);
    }
    assert_eq!((game.steps(4).pose(), game.frame()[0].flips), (Pose::ATTACK, Flips::HORIZONTAL));
    assert_eq!((game.steps(20).pose(), game.frame()[0].flips), (Pose::IDLE, Flips::HORIZONTAL));
}

#[test]
fn a_death_clip_outlives_its_agent_but_not_a_rollback() {
    let mut game = Game::fighters(Vitals::new(10.0));
    let agent = game.spawn([5.0, 6.0]);
    game.looks.set_tint(&game.world, agent, [7; 4]);
    let mut before = Snapshot::default();
    game.steps(1).world.snapshot(&mut before);
    game.world.damage(agent, 10.0).unwrap();
    let shown = |game: &mut Game| {
        game.frame().iter().map(|quad| (quad.source[0], quad.position, quad.tint)).collect::<Vec<_>>()
    };
    assert_eq!(shown(game.steps(3)), [(50, [5.0, 6.0], [7; 4])]);
    assert_eq!(shown(game.steps(6)), [(51, [5.0, 6.0], [7; 4])]);
    assert!(game.world.is_empty());

    game.world.restore(&before);
    assert_eq!((game.pose(), game.frame().len()), (Pose::IDLE, 1));
    game.world.damage(agent, 10.0).unwrap();
    assert_eq!([game.steps(1).frame().len(), game.steps(13).frame().len()], [1, 0]);
}

#[test]
fn the_dead_that_are_kept_lie_on_their_last_frame() {
    let mut game = Game::fighters(Vitals::new(10.0).despawns(false));
    game.spawn([0.0, 0.0]);
    game.world.damage(Selection::all(), 10.0).unwrap();
    let lefts = |game: &mut Game| game.frame().iter().map(|quad| quad.source[0]).collect::<Vec<_>>();
    assert_eq!([lefts(game.steps(1)), lefts(game.steps(99))], [[50], [51]]);
}

#[test]
fn projectiles_areas_and_pickups_are_drawn() {
    let mut game = Game::new(Kind::default(), Look::new(square(0, 8)));
    let [arrow, pool, gem] =
        [1, 2, 3].map(|left| game.list.add_look(Look::new(square(left, 8)).facing(Facing::Turn)).unwrap());
    let projectile = game.world.projectiles_mut().define(Projectile::new(600.0, 1.0).sprite(1)).unwrap();
    let area =
        game.world.areas_mut().define(Area::new(Shape::circle([0.0, 0.0], 9.0), 1.0).lifetime(5.0).sprite(2)).unwrap();
    let pickup = game.world.pickups_mut().define(Pickup::default().sprite(3)).unwrap();
    game.looks.set_sprite(1, arrow).unwrap();
    game.looks.set_sprite(2, pool).unwrap();
    game.looks.set_sprite(3, gem).unwrap();
    game.world.projectiles_mut().launch(projectile, Shot::new([0.0, 0.0], [0.0, 1.0])).unwrap();
    game.world.areas_mut().cast(area, Shot::new([0.0, 40.0], [1.0, 0.0])).unwrap();
    for x in [0.0, 5000.0] {
        game.world.pickups_mut().drop_at(pickup, [x, 80.0], 1).unwrap();
    }
    let shown: Vec<_> =
        game.steps(2).frame().iter().map(|quad| (quad.source[0], quad.position[1].round(), quad.rotation)).collect();
    assert_eq!(shown, [(1, 15.0, std::f32::consts::FRAC_PI_2), (2, 40.0, 0.0), (3, 80.0, 0.0)]);

    game.looks.set_sprite(3, LookId(99)).unwrap();
    game.list.begin(&camera(), 1.0).unwrap();
    assert_eq!(game.world.draw(&mut game.looks, &mut game.list).unwrap_err().to_string(), "there is no look 99");
    assert_eq!(game.list.finish().visible, 0);
}

#[test]
fn a_warm_frame_of_a_world_allocates_nothing() {
    let mut game = Game::fighters(Vitals::new(10.0));
    game.world.spawn_in(game.kind, 2000, Shape::circle([0.0, 0.0], 140.0)).unwrap();
    game.world.damage(Selection::all(), 1.0).unwrap();
    (0..3).for_each(|_| _ = game.steps(1).frame());
    for _ in 0..20 {
        game.steps(1);
        assert_eq!(throng_alloc::allocated_by(|| _ = game.frame()), 0);
    }
}

#[test]
fn a_large_crowd_is_drawn_in_135_bytes_an_agent() {
    const AGENTS: usize = 70_000;
    let mut game = Game::new(Kind::default().radius(0.1), Look::new(square(0, 8)));
    let points: Vec<_> =
        (0..AGENTS).map(|number| [(number % 350) as f32 - 175.0, (number / 350) as f32 - 100.0]).collect();
    game.world.spawn_many(game.kind, &points).unwrap();
    let allocated = throng_alloc::allocated_by(|| assert_eq!(game.frame().len(), AGENTS));
    assert!(allocated < 135 * AGENTS as u64, "{allocated} bytes");
}

#[test]
fn a_status_tints_for_as_long_as_it_lasts() {
    let mut game = Game::new(Kind::default(), Look::new(square(0, 8)));
    game.world.set_vitals(game.kind, Vitals::new(10.0)).unwrap();
    let agent = game.spawn([0.0, 0.0]);
    game.looks.set_status_tints(&[(Statuses::STUN, [255, 255, 0, 255]), (Statuses::SLOW, [0, 255, 255, 255])]);
    game.world.apply_effect(agent, Effect::slow(0.5, 0.2)).unwrap();
    assert_eq!(game.steps(1).frame()[0].tint, [0, 255, 255, 255]);
    game.world.apply_effect(agent, Effect::stun(0.1)).unwrap();
    game.looks.set_tint(&game.world, agent, [100, 255, 255, 255]);
    assert_eq!(game.steps(1).frame()[0].tint, [100, 255, 0, 255]);
    assert_eq!(game.steps(20).frame()[0].tint, [100, 255, 255, 255]);
}

#[test]
fn a_replaced_look_changes_for_all_that_name_it() {
    let mut game = Game::new(Kind::default(), Look::new(square(0, 8)));
    let other = game.list.add_look(Look::new(square(5, 8))).unwrap();
    let [_, styled] = [[0.0, 0.0], [0.0, 20.0]].map(|place| game.spawn(place));
    game.looks.set_style(&game.world, styled, Style::default().look(other)).unwrap();
    let lefts = |game: &mut Game| game.frame().iter().map(|quad| quad.source[0]).collect::<Vec<_>>();
    game.list.replace_look(LookId(0), Look::new(square(1, 8)).pose(Pose::DEATH, square(2, 8))).unwrap();
    assert_eq!(lefts(&mut game), [1, 5]);
    game.list.replace_look(other, Look::new(square(7, 8))).unwrap();
    assert!(game.list.replace_look(other, Look::default()).is_err());
    assert!(game.list.replace_look(LookId(2), Look::new(square(9, 8))).is_err());
    assert_eq!(lefts(&mut game), [1, 7]);
}
