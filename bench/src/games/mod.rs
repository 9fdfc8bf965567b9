//! Three of the games, played by their autopilots. Holdout is among the routes.

use crate::kit::{Benchmark, Report, cpu_seconds, grouped, percentile, time};
use std::collections::BTreeMap;
use throng_games::{Input, Options, Outcome, Session, find_game};

pub const BENCHMARKS: &[Benchmark] = &[("pileup", pileup), ("autopilot", autopilot), ("worst", worst_ten_seconds)];

const VIEWPORT: [f32; 2] = [1280.0, 720.0];
const FRAME: f64 = 1.0 / 60.0;

fn start(game: &str, stage: &str, seed: u64, speed: f32) -> Session {
    let info = find_game(game).expect("a built-in game");
    let (setup, options) = (
        info.setup(Some(stage), seed).expect("one of its stages"),
        Options { speed, threads: 1, ..Options::default() },
    );
    Session::start(info, &setup, options).expect("it starts")
}

fn pileup(report: &mut Report) {
    let (mut session, mut frames, mut at_960) = (start("defense", "pileup", 1, 16.0), Vec::new(), None);
    for _ in 0..240 {
        frames.push(cpu_seconds(|| {
            (0..16).for_each(|_| session.step(&Input::default()).expect("a step"));
            let drawn = session.draw(VIEWPORT).expect("a frame");
            at_960 = at_960.or((session.steps() == 960).then_some(drawn));
        }));
    }
    let ([usual, worst], drawn) =
        ([50, 99].map(|percent| percentile(&frames, percent)), at_960.expect("step 960 was drawn"));
    report.table(
        ["`pileup` at 16×, one thread", "16 steps and the draw list"],
        [["median".into(), time(usual)], ["99th percentile".into(), time(worst)]],
    );
    report.at_most("The 99th percentile over a 60 Hz frame", worst / FRAME, 1.0);
    let figure = format!(
        "At step 960, {} of {} visible sprites are drawn, in {} batches",
        grouped(drawn.drawn as usize),
        grouped(drawn.visible as usize),
        drawn.batches
    );
    report
        .require(&format!("{figure} (at most a fifth, and 8)"), drawn.drawn * 5 <= drawn.visible && drawn.batches <= 8);
}

fn autopilot(report: &mut Report) {
    let play = |game, stage, seed, is_still: bool| {
        let mut session = start(game, stage, seed, 1.0);
        while session.is_running() && session.steps() < 60_000 {
            if is_still { session.step(&Input::default()) } else { session.step_autopilot() }.expect("a step");
        }
        session
    };
    let mut rows = Vec::new();
    let mut verdicts = Vec::new();
    for (game, stage, seeds) in [("survivors", "moor", 3), ("defense", "campaign", 3), ("island", "castaway", 1)] {
        let runs: Vec<_> = (1..=seeds).map(|seed| play(game, stage, seed, false)).collect();
        let wins = runs.iter().filter(|run| run.game().outcome() == Outcome::Won).count() as u64;
        let (summary, peak) = (runs[0].profiler().summary(), runs[0].peak_agents());
        rows.push([
            game.into(),
            format!("{wins} of {seeds}"),
            grouped(peak),
            time(summary.mean.into()),
            time(summary.p99.into()),
        ]);
        verdicts.push((format!("The autopilot wins {game} on most seeds"), 2 * wins > seeds));
        if game != "island" {
            let loses = (1..=seeds).all(|seed| play(game, stage, seed, true).game().outcome() == Outcome::Lost);
            verdicts.push((format!("Standing still loses {game}"), loses));
        }
    }
    report.table(["game", "wins", "most agents", "mean step", "99th percentile"], rows);
    verdicts.iter().for_each(|(figure, holds)| report.require(figure, *holds));
}

/// Finds the ten seconds of each game whose steps take longest, and shows where that time goes.
fn worst_ten_seconds(report: &mut Report) {
    const STEPS: u64 = 600;
    let mut rows = Vec::new();
    for (game, stage) in [("survivors", "moor"), ("defense", "campaign"), ("defense", "pileup"), ("island", "castaway")]
    {
        let (mut session, mut worst) = (start(game, stage, 1, 1.0), (0.0, 0, Vec::new()));
        while session.load().expect("it loads") < 1.0 {}
        let totals = |session: &Session| -> BTreeMap<String, f64> {
            let sections = session.game().world().profiler().sections();
            sections.map(|section| (section.name.into(), f64::from(section.mean) * section.calls as f64)).collect()
        };
        while session.is_running() && session.steps() < 60_000 {
            let (before, first) = (totals(&session), session.steps());
            let mut seconds = 0.0;
            while session.is_running() && session.steps() < first + STEPS {
                let mut input = Input::default();
                session.game().autopilot(&mut input);
                seconds += cpu_seconds(|| session.step(&input).expect("a step"));
            }
            if seconds > worst.0 {
                let spent = |(name, total): (String, f64)| (total - before.get(&name).unwrap_or(&0.0), name);
                worst = (seconds, session.game().world().len(), totals(&session).into_iter().map(spent).collect());
            }
        }
        let (seconds, agents, mut sections) = worst;
        sections.sort_by(|a, b| b.0.total_cmp(&a.0));
        let shares = sections.iter().take(4).map(|(spent, name)| format!("{name} {:.0}%", 100.0 * spent / seconds));
        let shares = shares.collect::<Vec<_>>().join(", ");
        rows.push([format!("{game}, {stage}"), grouped(agents), time(seconds / STEPS as f64), shares]);
    }
    report.table(["The worst ten seconds", "agents", "mean step", "largest stages"], rows);
}
