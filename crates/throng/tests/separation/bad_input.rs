//! A refused call names the value and leaves the output alone.

use crate::Discs;
use throng::Layers;
use throng::crowd::{Crowd, Separator};
use throng::exec::Serial;

fn refusal(crowd: Crowd<'_>, out_len: usize) -> String {
    let mut out = vec![[7.0; 2]; out_len];
    let error = Separator::default().separate(crowd, &Serial, &mut out).unwrap_err();
    assert!(out.iter().all(|&push| push == [7.0; 2]));
    error.to_string()
}

#[test]
fn bad_numbers_are_named_wherever_they_lie() {
    for place in [0, 13, 40] {
        for value in [f32::NAN, f32::INFINITY, -1.5e9, 1.5e9] {
            for field in 0..3 {
                let mut discs = Discs::default().with(41, 8.0, [0.0; 2], 50.0);
                *discs.positions[place].get_mut(field).unwrap_or(&mut discs.radii[place]) = value;
                let name = if field < 2 { "position" } else { "radius" };
                let message = refusal(Crowd::new(&discs.positions, &discs.radii), 41);
                assert!(message.starts_with(&format!("{name} of item {place} is {value:?}")), "{message}");
            }
        }
    }
}

#[test]
fn bad_masses_and_lengths_are_named() {
    let crowd = Crowd::new(&[[0.0; 2]; 2], &[1.0; 2]);
    assert_eq!(refusal(crowd.masses(&[1.0, 0.0]), 2), "mass of item 1 is 0.0, but must be above 0");
    assert_eq!(refusal(crowd.masses(&[f32::NAN, 1.0]), 2), "mass of item 0 is NaN, but must be above 0");
    assert_eq!(refusal(crowd, 3), "out has 3 items, but must have 2");
    assert_eq!(refusal(crowd.layers(&[Layers(1)]), 2), "layers has 1 items, but must have 2");
    assert_eq!(refusal(Crowd::new(&[[0.0; 2]; 2], &[1.0]), 2), "radii has 1 items, but must have 2");
}

#[test]
fn the_limits_themselves_are_taken() {
    let discs = Discs {
        positions: vec![[-1e9, 1e9], [1e9, -1e9], [0.0, -0.0], [1e-40, 0.0]],
        radii: vec![1e9, 1e9, -0.0, 1e-40],
    };
    assert!(discs.pushes(&mut Separator::default()).as_flattened().iter().all(|part| part.is_finite()));
    assert!(Discs::default().pushes(&mut Separator::default()).is_empty());
}
