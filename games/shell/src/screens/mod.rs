//! The states of the shell. Only the top one takes input; a dialog shows its run, standing still, behind it.

mod ending;
mod level_up;
mod loading;
mod menu;
mod pause;
mod play;
mod replace;
mod scenery;
mod scores;

pub(crate) use loading::Loading;
pub(crate) use menu::Menu;
pub(crate) use replace::Replace;

use crate::app::Shared;
use eframe::egui::Ui;
use ending::Ending;
use level_up::LevelUp;
use pause::Pause;
use play::Play;
use scores::Scores;
use throng_games::Session;

pub(crate) enum Screen {
    Menu(Menu),
    Scores(Scores),
    Loading(Loading),
    Play(Box<Play>),
    Pause(Pause),
    LevelUp(LevelUp),
    Ending(Ending),
    Replace(Replace),
}

/// What a screen asks of the stack.
pub(crate) enum Change {
    Push(Screen),
    Pop,
    /// Closes the top screen, and puts this in its place.
    Swap(Screen),
    /// Closes all but the menu, and puts this on it.
    Open(Screen),
    ToMenu,
    Quit,
}

impl Screen {
    pub(crate) fn show_top(stack: &mut [Self], ui: &mut Ui, shared: &mut Shared) -> Option<Change> {
        match stack {
            [.., Self::Menu(menu)] => menu.show(ui, shared),
            [.., Self::Scores(scores)] => scores.show(ui, shared),
            [.., Self::Loading(loading)] => loading.show(ui, shared),
            [.., Self::Play(play)] => play.show(ui, shared),
            [_, Self::Play(play), .., dialog] => play.show_still(ui, shared).or_else(|| match dialog {
                Self::Pause(pause) => pause.show(ui, &play.session, shared),
                Self::LevelUp(level_up) => level_up.show(ui, &mut play.session, shared),
                Self::Ending(ending) => ending.show(ui, &play.session, shared),
                Self::Replace(replace) => replace.show(ui, shared),
                _ => Some(Change::Pop),
            }),
            [.., Self::Replace(replace)] => replace.show(ui, shared),
            _ => Some(Change::ToMenu),
        }
    }

    pub(crate) fn title(stack: &[Self]) -> String {
        let part = |screen: &Self| match screen {
            Self::Menu(_) => "Throng",
            Self::Scores(_) => "Best runs",
            Self::Loading(_) => "Loading",
            Self::Play(play) => play.session.info().title,
            Self::Pause(_) => "Paused",
            Self::LevelUp(_) => "Level up",
            Self::Ending(ending) => ending.heading,
            Self::Replace(_) => "Start anew?",
        };
        stack.iter().map(part).collect::<Vec<_>>().join(" - ")
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        if let Self::Play(play) = self { Some(&play.session) } else { None }
    }

    /// Stores what the screen must not take with it.
    pub(crate) fn close(self, shared: &mut Shared) {
        if let Self::Play(play) = self {
            play.close(shared);
        }
    }
}
