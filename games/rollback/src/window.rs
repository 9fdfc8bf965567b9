//! One side of the game in a window. It never pauses, since the other side would not.

use std::error::Error;
use std::time::{Duration, Instant};
use throng::clock::Clock;
use throng_games::files::Folder;
use throng_games::{CoopInput, Outcome, STEP, Sound};
use throng_rollback::Peer;
use throng_shell::eframe::egui::{Context, RawInput, Ui, ViewportCommand};
use throng_shell::{Viewer, devices, eframe, open_window};

/// The controls are shown for this many steps.
const HINT_STEPS: u64 = 300;

struct App<'a> {
    peer: &'a mut Peer,
    viewer: Viewer,
    clock: Clock,
    last_frame: Instant,
    input: CoopInput,
    has_sounded_end: bool,
    /// What closed the window, if the player did not.
    failure: &'a mut Option<Box<dyn Error>>,
}

/// Returns when the window has closed.
pub(crate) fn play(peer: &mut Peer) -> Result<(), Box<dyn Error>> {
    let (title, mut failure) = (format!("Throng - Co-op - Player {}", peer.terms().player + 1), None);
    let (played, failed) = (&mut *peer, &mut failure);
    open_window(&title, &"wizard".into(), move |context, gpu| {
        let (mut viewer, clock, input) = (Viewer::new(context, gpu)?, Clock::default(), CoopInput::default());
        viewer.set_speaker(devices::open_speaker());
        Folder::for_user().into_iter().for_each(|folder| viewer.set_storage(folder));
        viewer.gamepads().watch();
        Ok(App {
            peer: played,
            viewer,
            clock,
            last_frame: Instant::now(),
            input,
            has_sounded_end: false,
            failure: failed,
        })
    })?;
    failure.map_or(Ok(()), Err)?;
    Ok(peer.ending().cloned().unwrap_or(Ok(()))?)
}

/// What the player should know before anything that the game has to say.
fn news(peer: &Peer) -> Option<String> {
    let (terms, game) = (peer.terms(), peer.game());
    Some(match (peer.ending(), game.outcome()) {
        (Some(Err(error)), _) => format!("The game has stopped: {error}"),
        (_, Outcome::Won) if peer.is_settled() => "You both saw the dawn".into(),
        (_, Outcome::Lost) if peer.is_settled() => "A hero has fallen".into(),
        _ if peer.is_calling() => format!("Waiting for the other player at {}", terms.peer),
        _ if peer.is_interrupted() => "The other player has gone silent".into(),
        _ if game.world().steps() < HINT_STEPS => {
            "WASD or a stick walks. Either of you picks an upgrade with 1, 2 or 3, or LB, Y or RB".into()
        }
        _ => return None,
    })
}

impl App<'_> {
    fn show(&mut self, ui: &Ui) -> Result<(), Box<dyn Error>> {
        self.input.control(&self.viewer.controls(ui, self.peer.game().scene()));
        // A game that stands still would shake between its last two steps.
        let peer = &mut *self.peer;
        let is_moving = !peer.is_interrupted() && peer.ending().is_none() && peer.game().outcome() == Outcome::Running;
        let alpha = if is_moving { self.clock.fraction() } else { 1.0 };
        peer.game_mut().draw(Viewer::viewport(ui), alpha, &self.clock)?;

        // Until both sides have confirmed an ending, a rollback may undo it.
        let mut cues = peer.game_mut().take_cues();
        if peer.is_settled() && !std::mem::replace(&mut self.has_sounded_end, true) {
            cues.add_if(peer.game().outcome() == Outcome::Won, Sound::Win);
            cues.add_if(peer.game().outcome() == Outcome::Lost, Sound::Loss);
        }
        let mut hud = peer.game().hud();
        hud.banner = news(peer).unwrap_or(hud.banner);
        Ok(self.viewer.show(ui, peer.game().scene(), hud, &cues)?)
    }
}

impl eframe::App for App<'_> {
    /// eframe calls this even while the window is hidden.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        for _ in 0..self.clock.advance(seconds).unwrap_or(0) {
            self.peer.tick(&mut self.input);
        }
        match self.peer.ending() {
            None if context.input(|input| input.viewport().visible() == Some(false)) => {
                context.request_repaint_after(Duration::from_secs_f32(STEP));
            }
            None => context.request_repaint(),
            Some(_) if self.peer.terms().steps.is_some() => context.send_viewport_cmd(ViewportCommand::Close),
            Some(_) => {}
        }
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.viewer.read_gamepads(context, input);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Err(error) = self.show(ui) {
            *self.failure = Some(error);
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
