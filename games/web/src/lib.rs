//! The shell on a page's canvas. `page/main.js` loads it, and lends it the player's files.

#![cfg(target_arch = "wasm32")]
#![deny(unsafe_code)]

#[cfg(not(target_feature = "simd128"))]
compile_error!(
    "the page is built with SIMD: use the `pack` program, and add -Ctarget-feature=+simd128 to any RUSTFLAGS"
);

mod inspect;
mod speaker;
mod storage;

use eframe::egui::{Context, RawInput, Ui, Visuals};
use speaker::Speaker;
use storage::Files;
use throng_games::Instruments;
use throng_shell::devices::Pad;
use throng_shell::{Platform, Shell, eframe};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds since the page was opened.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The games, running on a canvas.
#[wasm_bindgen]
pub struct Games(eframe::WebRunner);

#[wasm_bindgen]
impl Games {
    /// Shows the menu on `canvas`.
    ///
    /// # Errors
    /// If WebGL2 cannot draw the games.
    pub async fn start(canvas: web_sys::HtmlCanvasElement, files: Files) -> Result<Self, JsValue> {
        let mut platform = Platform::new(files);
        platform.options.instruments = Instruments {
            timer: Some(|| (now() * 1e6) as u64),
            allocated: Some(throng_alloc::allocated),
            in_use: Some(throng_alloc::in_use),
        };
        let create = |creation: &eframe::CreationContext| {
            let shell = Shell::new(&creation.egui_ctx, creation.wgpu_render_state.as_ref(), platform, None)?;
            Ok(Box::new(Tab { shell, context: creation.egui_ctx.clone(), title: String::new() }) as _)
        };
        let (runner, options) =
            (eframe::WebRunner::new(), eframe::WebOptions { dithering: false, ..Default::default() });
        runner.start(canvas, options, Box::new(create)).await?;
        Ok(Self(runner))
    }

    /// Gives the games somewhere to play sound.
    #[wasm_bindgen(js_name = setSpeaker)]
    pub fn set_speaker(&self, speaker: Speaker) {
        self.with_shell(|shell| shell.set_speaker(Some(Box::new(speaker))));
    }

    /// Says how a gamepad stands: a bit for each button, and its axes, both in the standard order. With no `buttons`,
    /// it has been unplugged.
    #[wasm_bindgen(js_name = reportGamepad)]
    pub fn report_gamepad(&self, id: usize, buttons: Option<u32>, axes: &[f32]) {
        let sticks = [[0, 1], [2, 3]].map(|stick| stick.map(|axis| axes.get(axis).copied().unwrap_or(0.0)));
        if let Some(tab) = self.0.app_mut::<Tab>() {
            tab.shell.gamepads().report(id, buttons.map(|buttons| Pad { buttons, sticks }));
        }
    }

    /// Stores the run up to its last step, and stays in it.
    pub fn save(&self) {
        self.with_shell(Shell::save);
    }

    /// Leaves any run as a player who quits does.
    pub fn close(&self) {
        self.with_shell(Shell::close);
    }

    /// Shows the player a problem.
    pub fn warn(&self, problem: &str) {
        self.with_shell(|shell| shell.warn(problem));
    }

    /// Lays the screens out for fingers, without waiting for the first touch.
    pub fn expect_touch(&self) {
        if let Some(tab) = self.0.app_mut::<Tab>() {
            Shell::expect_touch(&tab.context);
            tab.context.request_repaint();
        }
    }

    /// The step, the seed and the quick hash of the run in progress, by which a check tells what a reload has kept.
    pub fn run(&self) -> Option<String> {
        let tab = self.0.app_mut::<Tab>()?;
        let session = tab.shell.session()?;
        Some(format!("{} {} {:016x}", session.steps(), session.setup().seed, session.game().quick_hash()))
    }

    /// Draws no more.
    pub fn stop(&self) {
        self.0.destroy();
    }
}

impl Games {
    fn with_shell(&self, change: impl FnOnce(&mut Shell)) {
        if let Some(mut tab) = self.0.app_mut::<Tab>() {
            change(&mut tab.shell);
            tab.context.request_repaint();
        }
    }
}

/// The shell, with its title on the browser's tab.
struct Tab {
    shell: Shell,
    context: Context,
    title: String,
}

impl eframe::App for Tab {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.shell.show(ui);
        if self.title != self.shell.title()
            && let Some(document) = web_sys::window().and_then(|window| window.document())
        {
            self.shell.title().clone_into(&mut self.title);
            document.set_title(&self.title);
        }
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.shell.raw_input_hook(context, input);
    }

    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.shell.logic(context, frame);
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        self.shell.clear_color(visuals)
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
