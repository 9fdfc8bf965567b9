//! Plays a scene frame by frame: step, respawn, draw.

use super::canvas::Canvas;
use crate::output;
use crate::scenario::Scene;
use throng::Error;
use throng::exec::Rayon;
use throng::profile::Profiler;

/// What the frames took and did. The world's own profiler has the steps.
#[derive(Default)]
pub(super) struct Frames {
    pub(super) whole: Profiler,
    pub(super) draw_lists: Option<Profiler>,
    pub(super) hits: u64,
    pub(super) deaths: u64,
    pub(super) respawns: u64,
    /// In the last frame.
    pub(super) sprites: u32,
}

impl Frames {
    pub(super) fn play(scene: &mut Scene, steps: u64, executor: &Rayon) -> Result<Self, Error> {
        let Scene { world, respawner, camera, .. } = scene;
        let canvas = camera.map(|camera| Canvas::new(camera, world)).transpose()?;
        let mut drawing = canvas.map(|canvas| (canvas, Profiler::default()));
        let (mut frames, progress) = (Self::default(), output::progress(Some(steps)));
        for _ in 0..steps {
            frames.whole.begin_step();
            world.step(executor);
            frames.hits += world.events().hits().len() as u64;
            frames.deaths += world.events().deaths().len() as u64;
            frames.respawns += respawner.top_up(world)? as u64;
            if let Some((canvas, profiler)) = &mut drawing {
                profiler.begin_step();
                frames.sprites = canvas.draw(world, executor)?;
                profiler.end_step();
            }
            frames.whole.end_step();
            progress.inc(1);
        }
        progress.finish_and_clear();
        Ok(Self { draw_lists: drawing.map(|(_, profiler)| profiler), ..frames })
    }
}
