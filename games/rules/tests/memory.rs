//! One test, alone in its program, since it reads the heap of the whole process.

use throng_games::{Options, Outcome, Session, find_game};

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

/// What fills up whatever the swarm's size: the cache of tile chunks, and the pools of gems and sparks.
const FIXED_BYTES: usize = 1 << 20;
/// If a change to the simulation loses it, `throng play survivors --headless --seed N` tells which seeds win.
const WINNING_SEED: u64 = 2;

/// Plays up to `steps` steps, drawing now and then, and shows each drawn frame's session to `watch`.
fn play(steps: u64, mut watch: impl FnMut(&Session)) {
    let info = find_game("survivors").unwrap();
    let mut session =
        Session::start(info, &info.setup(None, WINNING_SEED).unwrap(), Options { threads: 1, ..Options::default() })
            .unwrap();
    while session.is_running() && session.steps() < steps {
        (0..100).for_each(|_| session.step_autopilot().unwrap());
        session.draw([1280.0, 720.0]).unwrap();
        watch(&session);
    }
}

#[test]
fn a_won_run_takes_memory_by_its_agents_and_restarts_leave_nothing_behind() {
    play(100, |_| {});
    let after_the_first = throng_alloc::in_use();
    (0..50).for_each(|_| play(100, |_| {}));
    assert_eq!(throng_alloc::in_use(), after_the_first);

    let (mut start, mut end, mut most_each) = (None, (Outcome::Running, 0), 0);
    play(u64::MAX, |session| {
        let (bytes, agents) = (throng_alloc::in_use(), session.peak_agents());
        most_each = most_each.max(bytes.saturating_sub(*start.get_or_insert(bytes) + FIXED_BYTES) / agents);
        end = (session.game().outcome(), agents);
    });
    assert_eq!(throng_alloc::in_use(), after_the_first);
    println!("at most {most_each} bytes an agent over the start; {end:?}");
    assert_eq!(end.0, Outcome::Won);
    // Vectors double, and the draw list and combat keep their own values beside the world's.
    assert!(end.1 > 21_000 && most_each < 1200);
}
