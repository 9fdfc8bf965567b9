//! Damage numbers and particles.

use throng::clock::EffectsBudget;
use throng::draw::{Burst, DamageNumbers, DrawList, Font, Glyph, Instance, Look, NumberStyle, Particles, Popup};

use crate::scene::*;

fn shown(numbers: &DamageNumbers, y_up: bool) -> Vec<Instance> {
    let mut list = DrawList::default();
    list.begin(&camera().y_up(y_up), 1.0).unwrap();
    numbers.draw(&mut list).unwrap();
    list.finish();
    list.instances().to_vec()
}

fn text(instances: &[Instance]) -> String {
    instances.iter().map(|instance| (instance.source[0] - FIRST_DIGIT).to_string()).collect()
}

#[test]
fn a_number_is_centred_rises_fades_and_ends() {
    let mut numbers = DamageNumbers::new(NumberStyle::new(digits()).spacing(1.0).lifetime(1.0), 8).unwrap();
    assert_eq!(numbers.show(Popup::new([10.0, 0.0], 406.7).scale(2.0), &mut EffectsBudget::default()), Ok(true));
    let fresh = shown(&numbers, false);
    assert_eq!(text(&fresh), "407");
    assert_eq!(fresh.iter().map(|digit| digit.position).collect::<Vec<_>>(), [[0.0, 0.0], [10.0, 0.0], [20.0, 0.0]]);
    numbers.advance(0.9).unwrap();
    let (late, late_y_up) = (shown(&numbers, false)[0], shown(&numbers, true)[0]);
    assert!(late.position[1] < -19.0 && late_y_up.position[1] > 19.0 && late.tint[3] < 128);
    numbers.advance(0.2).unwrap();
    assert!(numbers.is_empty());
}

#[test]
fn a_font_gives_digits_that_keep_their_line() {
    let mut font = Font::new(8.0, 6.0).unwrap();
    for (digit, frame) in ('0'..='9').zip(digits()) {
        assert!(NumberStyle::from_font(&font).unwrap_err().to_string().ends_with(digit));
        font.set_glyph(digit, Glyph::new(frame, [0.0, if digit == '9' { 3.0 } else { 1.0 }], 6.0)).unwrap();
    }
    let mut numbers = DamageNumbers::new(NumberStyle::from_font(&font).unwrap(), 1).unwrap();
    numbers.show(Popup::new([0.0, 0.0], 19.0), &mut EffectsBudget::default()).unwrap();
    assert_eq!(
        shown(&numbers, false).iter().map(|digit| digit.position).collect::<Vec<_>>(),
        [[-3.0, 0.0], [3.0, 2.0]]
    );
}

#[test]
fn the_oldest_numbers_make_way_and_the_newest_is_in_front() {
    let mut numbers = DamageNumbers::new(NumberStyle::new(digits()), 3).unwrap();
    for (y, amount) in [(0.0, 5.0), (30.0, 0.0), (20.0, 0.2), (10.0, 1e9)] {
        numbers.show(Popup::new([0.0, y], amount), &mut EffectsBudget::default()).unwrap();
    }
    assert_eq!(text(&shown(&numbers, false)), "011000000000");
}

#[test]
fn particles_fly_fall_shrink_and_end() {
    let (mut list, look) = list_with(Look::new(square(0, 4)));
    let burst = Burst::new(look).count(5).direction([-2.0, 0.0]).spread(0.0).speed([10.0; 2]).lifetime([1.0; 2]);
    let burst = burst.acceleration([0.0, 8.0]).scale([2.0, 0.0]);
    let mut particles = Particles::new(100).unwrap();
    assert_eq!(particles.emit(&burst, [1.0, 1.0], &mut EffectsBudget::default()), Ok(5));
    particles.advance(0.5).unwrap();
    list.begin(&camera(), 1.0).unwrap();
    particles.draw(&mut list).unwrap();
    assert_eq!(list.finish().drawn, 5);
    let particle = list.instances()[0];
    assert_eq!((particle.position, particle.size, particle.tint[3]), ([-4.0, 3.0], [4.0, 4.0], 127));
    particles.advance(0.5).unwrap();
    assert!(particles.is_empty());
}

#[test]
fn the_budget_limits_both() {
    let mut budget = EffectsBudget::new(40.0).unwrap();
    let mut particles = Particles::new(100).unwrap();
    let mut numbers = DamageNumbers::new(NumberStyle::new(digits()), 100).unwrap();
    particles.emit(&Burst::default().count(7), [0.0, 0.0], &mut budget).unwrap();
    for _ in 0..50 {
        numbers.show(Popup::new([0.0, 0.0], 1.0), &mut budget).unwrap();
    }
    assert_eq!(particles.emit(&Burst::default(), [0.0, 0.0], &mut budget), Ok(0));
    assert_eq!((particles.len(), numbers.len()), (7, 3));
}

#[test]
fn bad_effects_are_refused() {
    let budget = &mut EffectsBudget::default();
    let mut particles = Particles::new(8).unwrap();
    let mut numbers = DamageNumbers::new(NumberStyle::new(digits()), 8).unwrap();
    assert!(particles.emit(&Burst::default().speed([0.0, f32::NAN]), [0.0, 0.0], budget).is_err());
    assert!(particles.emit(&Burst::default(), [f32::INFINITY, 0.0], budget).is_err());
    assert!(numbers.show(Popup::new([0.0, 0.0], -1.0), budget).is_err());
    assert!(particles.advance(f32::NAN).is_err() && Particles::new(usize::MAX).is_err());
    assert!(particles.is_empty() && numbers.is_empty());
}
