//! Plays a battle that uses every system, and prints its hash, which is the same on every platform.
//!
//! `cargo run --release --package throng --example battle -- [ENEMIES [STEPS]]`

#[path = "../tests/battle/scene.rs"]
mod scene;
#[path = "../tests/battle/tour.rs"]
mod tour;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut number = |default: u32| {
        arguments.next().map_or(Ok(default), |text| text.parse().map_err(|_| format!("`{text}` is not a count")))
    };
    let (enemies, steps) = (number(5000)?, number(600)?);

    #[expect(clippy::disallowed_types, reason = "it times the simulation from outside")]
    let start = std::time::Instant::now();
    let world = tour::tour(enemies as usize, steps.into())?;
    let (hash, simd, milliseconds) = (world.hash(), world.simd().name(), start.elapsed().as_millis());
    println!(r#"{{"hash": "{hash:016x}", "simd": "{simd}", "milliseconds": {milliseconds}}}"#);
    Ok(())
}
