//! `throng play`: a game in a window, or played by its autopilot with none.

use super::report::Report;
use super::{HEADLESS_VIEWPORT, usual_options};
use crate::failure::Failure;
use crate::{output, output_paths};
use std::path::PathBuf;
use throng_assets::write_atomically;
use throng_games::files::{Document, Folder, Storage};
use throng_games::{GameInfo, Options, Session, find_game, paint};

#[derive(clap::Args, Clone)]
pub(crate) struct Arguments {
    /// survivors, defense, island or holdout
    game: String,
    /// Which stage; defense has campaign, endless and pileup [default: the game's first]
    #[arg(long, value_name = "NAME")]
    pub(super) stage: Option<String>,
    /// Where all chance comes from [default: a new one, or 0 with --headless]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,
    /// Game speed, from 0.25 to 16; it never changes the result
    #[arg(long, value_name = "X", default_value_t = 1.0, allow_negative_numbers = true)]
    speed: f32,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Open no window: the autopilot plays as fast as it can, and your saves and scores are left alone
    #[arg(long)]
    headless: bool,
    /// Stop after this many steps, 60 to a second [default: at the end of the game]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) steps: Option<u64>,
    /// Write a replay, for `throng replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the last frame, without its HUD
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn main(arguments: &Arguments) -> Result<String, Failure> {
    let info = find_game(&arguments.game)?;
    let (threads, record) = (arguments.threads.unwrap_or(0), arguments.record.is_some());
    let options = Options { threads, record, speed: arguments.speed, ..usual_options() };
    output_paths::check(&[&arguments.record, &arguments.png], &player_files())?;
    if arguments.headless {
        return play_headless(info, options, arguments);
    }
    #[cfg(feature = "games")]
    return super::window::play(info, options, arguments);
    #[cfg(not(feature = "games"))]
    Err(Failure::new("this program was built with no window; add --headless"))
}

/// The saves, scores and preferences, which a game in a window reads.
fn player_files() -> Vec<(PathBuf, &'static str)> {
    let entries = Folder::for_user().and_then(|folder| std::fs::read_dir(folder.locate("")).ok());
    entries.into_iter().flatten().flatten().map(|entry| (entry.path(), "in the games' data folder")).collect()
}

fn play_headless(info: &'static GameInfo, options: Options, arguments: &Arguments) -> Result<String, Failure> {
    let setup = info.setup(arguments.stage.as_deref(), arguments.seed.unwrap_or(0))?;
    let stage = info.stages.iter().find(|stage| stage.name == setup.stage);
    let limit = arguments.steps.or(stage.and_then(|stage| stage.headless_steps));
    let mut session = Session::start(info, &setup, options)?;
    let progress = output::progress(limit);
    while session.is_running() && limit.is_none_or(|limit| session.steps() < limit) {
        session.step_autopilot()?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    session.draw(HEADLESS_VIEWPORT)?;
    finish(&session, arguments)
}

/// Writes the files asked for, and returns the report.
pub(super) fn finish(session: &Session, arguments: &Arguments) -> Result<String, Failure> {
    if let Some((path, replay)) = arguments.record.as_ref().zip(session.replay()) {
        write_atomically(path, replay.to_bytes()?)?;
    }
    if let Some(path) = &arguments.png {
        write_atomically(path, paint(session.scene())?.to_png()?)?;
    }
    Ok(Report::of(session).printed(arguments.json))
}
