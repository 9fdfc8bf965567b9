//! The games in a window.

use super::play::{Arguments, finish};
use super::usual_options;
use crate::failure::Failure;
use crate::output;
use std::cell::RefCell;
use std::rc::Rc;
use throng_games::files::{Folder, Memory};
use throng_games::{GameInfo, Options};
use throng_shell::{Launch, Platform, WindowError};

/// Opens the menu. Returns false, having said why, if there can be no window.
pub(crate) fn open_menu() -> Result<bool, Failure> {
    match throng_shell::run(platform(usual_options()), None) {
        Ok(()) => Ok(true),
        Err(lost @ WindowError::GpuLost(_)) => Err(Failure::new(lost)),
        Err(cause) => {
            output::note(format_args!("{cause}, so the built-in horde runs in place of the games' menu"));
            Ok(false)
        }
    }
}

/// The report and the files are those of the last run played before the window closed.
pub(super) fn play(info: &'static GameInfo, options: Options, arguments: &Arguments) -> Result<String, Failure> {
    options.check()?;
    let mut platform = Platform { step_limit: arguments.steps, ..platform(options) };
    let setup = info.setup(arguments.stage.as_deref(), arguments.seed.unwrap_or_else(platform.new_seed))?;
    let launch = Launch { info, setup, resume: arguments.seed.is_none() };

    let report = Rc::new(RefCell::new(Ok(String::new())));
    let (latest, arguments) = (Rc::clone(&report), arguments.clone());
    platform.on_run_end = Box::new(move |session| *latest.borrow_mut() = finish(session, &arguments));
    throng_shell::run(platform, Some(launch)).map_err(|cause| match cause {
        WindowError::GpuLost(_) => Failure::new(cause),
        _ => Failure::new(format_args!("{cause}; with --headless the autopilot plays without a window")),
    })?;
    report.replace(Ok(String::new()))
}

fn platform(options: Options) -> Platform {
    let platform = Folder::for_user().map_or_else(
        || {
            output::note("the system names no data folder, so saves and scores will not be kept");
            Platform::new(Memory::default())
        },
        Platform::new,
    );
    Platform { options, ..platform }
}
