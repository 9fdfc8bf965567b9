//! `throng replay`: plays a recording with no window, and checks its hashes.

use super::report::{Check, Report};
use super::{HEADLESS_VIEWPORT, usual_options};
use crate::failure::Failure;
use crate::output;
use std::path::PathBuf;
use throng_assets::Source;
use throng_games::files::{Document, Replay};
use throng_games::{Drift, Playback, find_game};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What `throng play --record` wrote
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn main(Arguments { file, json }: &Arguments) -> Result<String, Failure> {
    let replay = Replay::from_bytes(&file.display().to_string(), &Source::disk().bytes(file)?)?;
    let progress = output::progress(Some(replay.steps()));
    let played = find_game(&replay.setup.game)
        .and_then(|info| Playback::run(info, &replay, usual_options(), |steps| progress.set_position(steps)));
    progress.finish_and_clear();
    let Playback { mut session, drift, may_drift } = played.map_err(|cause| Failure::in_file(file, cause))?;

    if may_drift {
        let cause = "it was recorded on another version of the simulation or the rules, so it may drift";
        let verdict = drift.map_or("every hash agrees all the same".into(), |Drift { step, .. }| {
            format!("its hashes differ from step {step} on, so do not take this report for the recorded result")
        });
        output::note(format_args!("{}: {cause}; {verdict}", file.display()));
    } else if let Some(drift) = drift {
        return Err(Failure::in_file(file, drift));
    }
    session.draw(HEADLESS_VIEWPORT)?;
    let mut report = Report::of(&session);
    report.check = Some(Check { may_drift, first_difference: drift.map(|drift| drift.step) });
    Ok(report.printed(*json))
}
