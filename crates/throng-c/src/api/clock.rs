use super::*;
use throng::clock::{Clock, Limit};

/// Says how many fixed steps each frame should run. Speed changes how many, never how long, so no result changes.
pub struct ThrongClock(Clock);

impl Opaque for ThrongClock {
    const NAME: &str = "clock";
}

/// Why the governor holds the speed down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongLimit {
    /// It does not.
    Nothing = 0,
    /// Steps take too long.
    StepCost = 1,
    /// There are too many agents.
    Agents = 2,
}

choices!(ThrongLimit { Nothing, StepCost, Agents });

/// A clock's state.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongClockInfo {
    /// Steps handed out so far.
    pub steps: u64,
    /// Steps that the caps on catching up have left out so far.
    pub dropped_steps: u64,
    /// How far time has gone towards the next step, from 0 to 1: the `alpha` to draw with.
    pub fraction: f32,
    /// The speed that it runs at when it is not paused.
    pub speed: f32,
    /// The speed last set.
    pub wanted_speed: f32,
    /// How much of what the governor allows the present speed uses: 1 is all of it.
    pub load: f32,
    /// Why the speed is below the wanted one.
    pub limit: Unchecked<ThrongLimit>,
    /// Whether it is paused.
    pub is_paused: Flag,
}

/// Makes a running clock at speed 1. `settings` and `message` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_new(
    settings: In<ThrongClockSettings>,
    out: Out<Object<ThrongClock>>,
    message: Out<ThrongMessage>,
) -> ThrongStatus {
    create(out, message, || Ok(ThrongClock(Clock::new(settings.import("settings", Context::default())?)?)))
}

/// Frees a clock. Null is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_free(clock: Object<ThrongClock>) -> ThrongStatus {
    clock.free()
}

/// Takes the real seconds since the last frame, and gives how many steps to run now.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_advance(clock: Object<ThrongClock>, frame_time: f32, out: Out<u32>) -> ThrongStatus {
    clock.call(|clock| Ok(clock.0.advance(frame_time).map(|steps| out.offer(steps))?))
}

/// Sets the speed that the player wants, from 0.25 to 16.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_set_speed(clock: Object<ThrongClock>, speed: f32) -> ThrongStatus {
    clock.call(|clock| Ok(clock.0.set_speed(speed)?))
}

/// Stops or restarts the clock. Time spent paused is not caught up.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_set_paused(clock: Object<ThrongClock>, paused: Flag) -> ThrongStatus {
    clock.call(|clock| {
        clock.0.set_paused(paused.into());
        Ok(())
    })
}

/// Pauses, and has the next frame run one step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_single_step(clock: Object<ThrongClock>) -> ThrongStatus {
    clock.call(|clock| {
        clock.0.single_step();
        Ok(())
    })
}

/// Tells the governor, once a frame after its steps, the mean seconds that one took and how many agents there are.
/// Gives whether it changed the speed. Without this call the speed is never lowered.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_govern(
    clock: Object<ThrongClock>,
    step_cost: f32,
    agents: usize,
    out: Out<Flag>,
) -> ThrongStatus {
    clock.call(|clock| Ok(clock.0.govern(step_cost, agents).map(|change| out.offer(change.is_some().into()))?))
}

/// Gives the clock's state.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clock_info(
    clock: Object<ThrongClock>,
    out: Out<ThrongClockInfo>,
    item_size: usize,
) -> ThrongStatus {
    clock.call(|ThrongClock(clock)| {
        let info = ThrongClockInfo {
            steps: clock.steps(),
            dropped_steps: clock.dropped_steps(),
            fraction: clock.fraction(),
            speed: clock.speed(),
            wanted_speed: clock.wanted_speed(),
            load: clock.load(),
            limit: match clock.limit() {
                None => ThrongLimit::Nothing.into(),
                Some(Limit::StepCost) => ThrongLimit::StepCost.into(),
                Some(Limit::Agents) => ThrongLimit::Agents.into(),
                Some(_) => Unchecked::UNKNOWN,
            },
            is_paused: clock.is_paused().into(),
        };
        out.record(item_size, info)
    })
}
