//! The last wave of holdout, beside the siege.

use crate::frames::{Game, usual_siege};
use crate::kit::{Report, cpu_seconds, grouped, percentile, time};
use throng_games::{Controls, Input, Options, Outcome, Session, find_game};

/// As the siege's. Zoomed right out, it holds the whole map.
const VIEWPORT: [f32; 2] = [2048.0; 2];
const NOTCHES_OUT: f32 = 2.0;
const LAST_WAVE: usize = 100_000;
/// After each so many frames of the wave, the siege plays `SIEGE_FRAMES`.
const ROUND: usize = 300;
const SIEGE_FRAMES: usize = 20;

fn start() -> Session {
    let info = find_game("holdout").expect("a built-in game");
    let setup = info.setup(None, 1).expect("it has a stage");
    Session::start(info, &setup, Options::default()).expect("it starts")
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// Every frame is timed from the wave's coming to the end, with all of it in view. The dearest five seconds count.
pub fn run(report: &mut Report) {
    let (mut session, mut siege, mut still) = (start(), usual_siege(), start());
    while session.is_running() && session.game().world().len() < LAST_WAVE {
        session.step_autopilot().expect("a step");
    }
    session.control(&Controls { scroll: -NOTCHES_OUT, ..Controls::default() });
    let (mut rounds, mut of_siege) = (Vec::new(), Vec::new());
    while session.is_running() {
        let (mut frames, mut sprites) = (Vec::new(), 0);
        while session.is_running() && frames.len() < ROUND {
            let mut input = Input::default();
            session.game().autopilot(&mut input);
            frames.push(cpu_seconds(|| {
                session.step(&input).expect("a step");
                sprites = session.draw(VIEWPORT).expect("a frame").visible as usize;
            }));
        }
        rounds.push((frames, sprites));
        of_siege.extend((0..SIEGE_FRAMES).map(|_| cpu_seconds(|| siege.frame())));
    }
    while still.is_running() {
        still.step(&Input::default()).expect("a step");
    }
    report.require("The autopilot wins holdout", session.game().outcome() == Outcome::Won);
    report.require("Standing still loses it", still.game().outcome() == Outcome::Lost);

    let Some((dearest, sprites)) = rounds.iter().max_by(|a, b| mean(&a.0).total_cmp(&mean(&b.0))) else { return };
    let whole: Vec<_> = rounds.iter().flat_map(|(frames, _)| frames).copied().collect();
    let rows = [
        ("holdout's last wave".to_owned(), &whole),
        (format!("its dearest five seconds, with {} sprites", grouped(*sprites)), dearest),
        ("the siege".to_owned(), &of_siege),
    ];
    let rows = rows.map(|(name, frames)| [name, time(mean(frames)), time(percentile(frames, 99))]);
    report.table(["one thread", "mean frame", "99th percentile"], rows);
    report.at_most("The dearest five seconds over the siege", mean(dearest) / mean(&of_siege), 1.5);
}
