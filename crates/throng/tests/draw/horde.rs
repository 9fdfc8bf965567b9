//! A whole frame of a fight: its draw calls and its allocations.

use throng::clock::EffectsBudget;
use throng::draw::{
    Bar, Burst, Burying, DamageNumbers, DrawList, DrawSettings, DrawStats, Look, LookId, NumberStyle, PaletteId,
    Particles, Popup, Sprite, TextureId,
};
use throng::random::Random;

use crate::scene::*;

struct Fight {
    list: DrawList,
    looks: [LookId; 2],
    positions: Vec<[f32; 2]>,
    numbers: DamageNumbers,
    particles: Particles,
    random: Random,
}

impl Fight {
    fn new(settings: DrawSettings, second_sheet: TextureId) -> Self {
        let (mut list, mut random) = (DrawList::new(settings).unwrap(), Random::new(3));
        let plain = Look::new(disc()).shadow(square(40, 8)).bar(Bar::new(square(32, 1)));
        let swapped = plain.clone().palette(PaletteId(0)).clips(vec![disc().texture(second_sheet).into()]);
        Self {
            looks: [plain, swapped].map(|look| list.add_look(look).unwrap()),
            list,
            positions: (0..5000).map(|_| random.in_circle([0.0, 0.0], 300.0)).collect(),
            numbers: DamageNumbers::new(NumberStyle::new(digits()), 64).unwrap(),
            particles: Particles::new(256).unwrap(),
            random,
        }
    }

    fn frame(&mut self, speed: f32) -> DrawStats {
        let Self { list, looks, positions, numbers, particles, random } = self;
        let budget = &mut EffectsBudget::default();
        for _ in 0..20 {
            let point = random.in_circle([0.0, 0.0], 100.0);
            numbers.show(Popup::new(point, 125.0), budget).unwrap();
            particles.emit(&Burst::new(looks[0]), point, budget).unwrap();
        }
        numbers.advance(0.01).unwrap();
        particles.advance(0.01).unwrap();
        list.begin(&camera(), 0.5).unwrap();
        list.add_all(positions.iter().enumerate().map(|(id, &home)| {
            let sprite = Sprite::new(looks[id % 2], random.in_circle(home, speed));
            sprite.id(id as u64).health(0.5).palette_row(id as u8 % 3)
        }))
        .unwrap();
        numbers.draw(list).unwrap();
        particles.draw(list).unwrap();
        list.finish()
    }
}

#[test]
fn a_horde_with_shadows_bars_and_numbers_takes_four_draw_calls() {
    for burying in [None, Some(Burying::default())] {
        let mut fight = Fight::new(DrawSettings::default().burying(burying), SHEET);
        assert!(fight.frame(0.0).visible > 2000);
        assert_eq!(fight.list.batches().iter().map(|batch| batch.layer).collect::<Vec<_>>(), [50, 100, 200, 220]);
    }
    assert_eq!(Fight::new(DrawSettings::default().join_layers(true), SHEET).frame(0.0).batches, 1);
}

#[test]
fn a_warm_frame_allocates_nothing() {
    for (burying, second_sheet) in [(None, SHEET), (Some(Burying::default()), SHEET), (None, TextureId(1))] {
        let mut fight = Fight::new(DrawSettings::default().burying(burying), second_sheet);
        // Calm spells and busy ones, so that both sorts run.
        let mut play = || (0..40).for_each(|frame| _ = fight.frame(if frame < 5 { 9.0 } else { 0.0 }));
        play();
        assert_eq!(throng_alloc::allocated_by(play), 0);
    }
}
