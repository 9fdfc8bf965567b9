//! The clock, its governor, the effects budget and the slicer.

mod effects_budget;
mod fixed_step;
mod governor;
mod one_outcome;
mod slicer;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

const FRAME: f32 = 1.0 / 60.0;

fn clock_at(speed: f32, settings: throng::clock::ClockSettings) -> throng::clock::Clock {
    let mut clock = throng::clock::Clock::new(settings).unwrap();
    clock.set_speed(speed).unwrap();
    clock
}
