//! Co-op in a `Viewer`, with a gamepad and a speaker.

use crate::sound::Ear;
use throng::exec::Serial;
use throng_games::files::Folder;
use throng_games::{Coop, CoopInput, CoopSnapshot, Cues, Sound};
use throng_shell::Viewer;
use throng_shell::devices::{Pad, PadButton};
use throng_shell::eframe::egui::{Context, RawInput};

struct Seat {
    context: Context,
    viewer: Viewer,
    game: Coop,
    time: f64,
}

impl Seat {
    fn new() -> Self {
        let context = Context::default();
        Self { viewer: Viewer::new(&context, None).unwrap(), context, game: Coop::new(1, 0).unwrap(), time: 0.0 }
    }

    /// A frame of a second, so that any sound may start again.
    fn frame(&mut self, pad: Pad, cues: &Cues) -> CoopInput {
        self.time += 1.0;
        let (mut raw, mut input) = (RawInput { time: Some(self.time), ..RawInput::default() }, CoopInput::default());
        self.viewer.gamepads().report(0, Some(pad));
        self.viewer.read_gamepads(&self.context, &mut raw);
        let mut output = self.context.run_ui(raw, |ui| {
            input.control(&self.viewer.controls(ui, self.game.scene()));
            self.viewer.show(ui, self.game.scene(), self.game.hud(), cues).unwrap();
        });
        output.textures_delta.clear();
        input
    }

    fn push(&mut self, button: PadButton) -> CoopInput {
        self.frame(Pad::default(), &Cues::default());
        self.frame(Pad::default().with(button, true), &Cues::default())
    }

    /// A step in which nobody takes an upgrade, and what it sounds like.
    fn step(&mut self) -> Vec<Sound> {
        self.game.step([0, 1].map(|player| self.game.autopilot(player).held()), &Serial).unwrap();
        self.game.take_cues().iter().map(|cue| cue.sound).collect()
    }
}

#[test]
fn an_offer_sounds_once_and_a_gamepad_walks_and_takes_it() {
    let (mut seat, mut before, mut heard) = (Seat::new(), CoopSnapshot::default(), Vec::new());
    while seat.game.hud().panel.is_none() {
        assert!(seat.game.world().steps() < 3000, "no level-up came");
        seat.game.snapshot(&mut before);
        heard.extend(seat.step());
    }
    seat.game.restore(&before);
    assert_eq!(seat.step(), [], "a step that is played again is silent");
    (0..30).for_each(|_| heard.extend(seat.step()));
    assert_eq!(heard.iter().filter(|&&sound| sound == Sound::LevelUp).count(), 1);

    let tilted = Pad { buttons: 0, sticks: [[0.0, -1.0], [0.0; 2]] };
    assert_eq!(seat.frame(tilted, &Cues::default()).movement, [0, -127]);
    let buttons = [PadButton::LeftBumper, PadButton::North, PadButton::RightBumper, PadButton::Start];
    assert_eq!(buttons.map(|button| seat.push(button).choice), [1, 2, 3, 0]);
}

#[test]
fn cues_are_heard_at_the_volume_that_the_player_steps_to() {
    let (mut seat, ear, mut cues) = (Seat::new(), Ear::default(), Cues::default());
    seat.viewer.set_speaker(Some(Box::new(ear.clone())));
    cues.add(Sound::Hurt);
    let mut gains_after = |button: PadButton, presses: usize| {
        (0..presses).for_each(|_| _ = seat.push(button));
        ear.gains();
        seat.frame(Pad::default(), &cues);
        ear.gains()
    };
    assert_eq!(gains_after(PadButton::Right, 10), [1.0]);
    assert_eq!(gains_after(PadButton::Left, 5), [0.25]);
    assert!(gains_after(PadButton::Left, 5).is_empty());
}

#[test]
fn the_volume_is_kept_for_the_next_match() {
    let (folder, ear, mut cues) = (tempfile::tempdir().unwrap(), Ear::default(), Cues::default());
    let [mut first, mut second] = [Seat::new(), Seat::new()];
    first.viewer.set_storage(Folder::new(folder.path()));
    (0..10).for_each(|_| _ = first.push(PadButton::Right));
    (0..5).for_each(|_| _ = first.push(PadButton::Left));
    drop(first);

    second.viewer.set_storage(Folder::new(folder.path()));
    second.viewer.set_speaker(Some(Box::new(ear.clone())));
    cues.add(Sound::Hurt);
    second.frame(Pad::default(), &cues);
    assert_eq!(ear.gains(), [0.25]);
}
