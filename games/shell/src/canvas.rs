//! Shows a scene under the interface, through `throng-wgpu` and inside egui's own render pass.

use eframe::egui::{Color32, PaintCallbackInfo, Ui, Vec2};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use eframe::wgpu;
use throng::draw::{PaletteId, TextureId};
use throng_games::Scene;
use throng_games::art::Art;
use throng_wgpu::{Error, Filter, Image, Line, Renderer, View};

/// Room made before play, so that a growing horde makes no new buffer.
const RESERVED_INSTANCES: usize = 65_536;

/// A handle on the GPU's side of the scene, which egui keeps for its paint callbacks.
pub(crate) struct Canvas(RenderState);

struct Resources {
    renderer: Renderer,
    /// Made for each run, so that its buffers go when the run does.
    view: Option<View>,
}

impl Canvas {
    /// Makes the pipelines and uploads all the art.
    pub(crate) fn new(state: &RenderState) -> Result<Self, Error> {
        let mut renderer = Renderer::new(&state.device, &state.queue, state.target_format)?;
        upload_art(&mut renderer)?;
        state.renderer.write().callback_resources.insert(Resources { renderer, view: None });
        Ok(Self(state.clone()))
    }

    pub(crate) fn upload(&self, scene: &Scene) -> Result<(), Error> {
        let mut egui_renderer = self.0.renderer.write();
        let Some(Resources { renderer, view }) = egui_renderer.callback_resources.get_mut() else { return Ok(()) };
        let view = view.get_or_insert_with(|| View::new(renderer));
        view.reserve(renderer, RESERVED_INSTANCES)?;
        upload_scene(renderer, view, scene)
    }

    /// Fills `ui` with what was last uploaded.
    pub(crate) fn paint(&self, ui: &Ui, [red, green, blue]: [u8; 3]) {
        ui.painter().rect_filled(ui.max_rect(), 0.0, Color32::from_rgb(red, green, blue));
        ui.painter().add(Callback::new_paint_callback(ui.max_rect(), Paint));
    }

    pub(crate) fn release(&self) {
        if let Some(resources) = self.0.renderer.write().callback_resources.get_mut::<Resources>() {
            resources.view = None;
        }
    }
}

/// The pixels that `ui` covers.
pub(crate) fn viewport(ui: &Ui) -> Vec2 {
    (ui.max_rect().size() * ui.pixels_per_point()).round()
}

fn upload_art(renderer: &mut Renderer) -> Result<(), Error> {
    let art = Art::get();
    for (id, sheet) in (0..).zip(art.textures()) {
        let name = sheet.path().to_string_lossy();
        renderer.set_texture(TextureId(id), Image::new(&name, sheet.size(), sheet.rgba()), Filter::Nearest)?;
    }
    (0..).zip(art.palettes()).try_for_each(|(id, palette)| {
        let name = palette.path().to_string_lossy();
        renderer.set_palette(PaletteId(id), Image::new(&name, palette.size(), palette.rgba()))
    })
}

fn upload_scene(renderer: &Renderer, view: &mut View, scene: &Scene) -> Result<(), Error> {
    let line = |&throng_games::Line { from, to, color, width }| Line { from, to, color, width };
    view.set_list(renderer, &scene.list)?;
    view.set_tiles(renderer, &scene.tiles)?;
    view.set_lines(renderer, &scene.lines.iter().map(line).collect::<Vec<_>>())
}

struct Paint;

impl CallbackTrait for Paint {
    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        if let Some(Resources { renderer, view: Some(view) }) = resources.get() {
            view.draw(renderer, pass);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use throng_games::{GAMES, Options, Session, paint};
    use throng_wgpu::Offscreen;

    #[test]
    #[ignore = "needs a GPU, or llvmpipe"]
    fn every_game_looks_the_same_on_the_gpu_as_in_the_software_painter() {
        let (device, queue) = pollster::block_on(throng_wgpu::headless_device()).unwrap();
        let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        upload_art(&mut renderer).unwrap();
        assert!(!GAMES.is_empty());
        for info in GAMES {
            let mut session = Session::start(info, &info.setup(None, 1).unwrap(), Options::default()).unwrap();
            (0..600).for_each(|_| session.step_autopilot().unwrap());
            session.draw([960.0, 540.0]).unwrap();

            let (mut view, frame) = (View::new(&renderer), Offscreen::new(&renderer, [960, 540]).unwrap());
            upload_scene(&renderer, &mut view, session.scene()).unwrap();
            let [r, g, b] = session.scene().background.map(|channel| f64::from(channel) / 255.0);
            frame.render(Some(wgpu::Color { r, g, b, a: 1.0 }), |pass| view.draw(&renderer, pass));

            let (drawn, painted) = (frame.read().unwrap(), paint(session.scene()).unwrap());
            // The two may round differently where a pixel's centre is on the edge of a texel.
            let unlike =
                drawn.iter().zip(painted.rgba()).filter(|(drawn, painted)| drawn.abs_diff(**painted) > 3).count();
            assert!(unlike < drawn.len() / 100, "{}: {unlike} of {} bytes differ", info.name, drawn.len());
        }
    }
}
