//! How a run went.

use crate::output::{self, StepTimes};
use serde::Serialize;
use throng_games::{Outcome, Session, Setup, clock_text};

#[derive(Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    setup: Setup,
    outcome: Outcome,
    steps: u64,
    score: u64,
    hash: String,
    peak_agents: usize,
    threads: usize,
    step_ms: StepTimes,
    draw: Drawn,
    #[serde(flatten)]
    pub(super) check: Option<Check>,
}

/// The counts of the last frame.
#[derive(Serialize)]
struct Drawn {
    visible: u32,
    drawn: u32,
    batches: u32,
}

/// What a replay adds.
#[derive(Serialize)]
pub(super) struct Check {
    pub(super) may_drift: bool,
    pub(super) first_difference: Option<u64>,
}

impl Report {
    pub(super) fn of(session: &Session) -> Self {
        let (game, stats) = (session.game(), session.scene().list.stats());
        Self {
            setup: session.setup().clone(),
            outcome: game.outcome(),
            steps: session.steps(),
            score: game.score(),
            hash: output::hash(game.hash()),
            peak_agents: session.peak_agents(),
            threads: session.switches().threads,
            step_ms: session.profiler().summary().into(),
            draw: Drawn { visible: stats.visible, drawn: stats.drawn, batches: stats.batches },
            check: None,
        }
    }

    pub(super) fn printed(&self, as_json: bool) -> String {
        if as_json {
            return output::json(self);
        }
        let Self { setup: Setup { game, stage, seed }, steps, score, hash, peak_agents, threads, .. } = self;
        let (StepTimes { mean, p50, p99, max }, Drawn { visible, drawn, batches }) = (&self.step_ms, &self.draw);
        let outcome = match self.outcome {
            Outcome::Running => "still running",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        };
        let check = self.check.as_ref().map(|check| match check.first_difference {
            None => "replay      every hash agrees\n".to_owned(),
            Some(step) => format!("replay      first differs at step {step}\n"),
        });
        let (time, check) = (clock_text(*steps), check.unwrap_or_default());
        format!(
            "{game}, {stage}, seed {seed}: {outcome} after {steps} steps ({time})\n\
             score       {score}\n\
             agents      {peak_agents} at most\n\
             threads     {threads}\n\
             step        mean {mean:.2} ms, p50 {p50:.2}, p99 {p99:.2}, max {max:.2}\n\
             last frame  {visible} sprites visible, {drawn} drawn, batches: {batches}\n\
             hash        {hash}\n\
             {check}"
        )
    }
}
