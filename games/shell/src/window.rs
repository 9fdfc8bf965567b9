//! A desktop window for the shell.

use crate::{Launch, Platform, Shell};
use eframe::egui::{Context, IconData, ViewportBuilder};
use eframe::egui_wgpu::{RenderState, SurfaceConfig, WgpuConfiguration};
use std::sync::{Arc, OnceLock};
use throng_games::{Icon, paint_icon};

const ICON_SIDE: u32 = 64;

/// Why there is no window.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WindowError {
    /// There is no screen to open one on.
    #[error("there is no display ({0})")]
    NoDisplay(String),
    /// There is nothing to draw it with.
    #[error("no usable GPU was found ({0})")]
    NoGpu(String),
    /// The GPU went away during play. The run was saved as on leaving.
    #[error("the GPU was lost ({0})")]
    GpuLost(String),
}

/// Opens a window, at the menu or straight in a game, and returns when it has closed.
///
/// # Errors
/// If there is no display or no GPU.
pub fn run(platform: Platform, launch: Option<Launch>) -> Result<(), WindowError> {
    let hero = platform.games.first().and_then(|game| game.cast.first()).map(Icon::from).unwrap_or_default();
    open_window("Throng", &hero, |context, gpu| {
        let mut shell = Shell::new(context, gpu, platform, launch)?;
        shell.set_speaker(throng_devices::open_speaker());
        shell.gamepads().watch();
        Ok(shell)
    })
}

/// Opens a window for the app that `create` makes, and returns when it has closed.
///
/// # Errors
/// If there is no display or no GPU.
pub fn open_window<App: eframe::App>(
    title: &str,
    icon: &Icon,
    create: impl FnOnce(&Context, Option<&RenderState>) -> Result<App, throng_wgpu::Error>,
) -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(WindowError::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".into()));
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("throng")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([320.0, 200.0])
        .with_icon(window_icon(icon).unwrap_or_default());
    // This waits for vsync, and its default handler sets up an outdated or lost surface anew.
    let wgpu_options = WgpuConfiguration::default().with_surface_config(SurfaceConfig::LOW_LATENCY);
    let options = eframe::NativeOptions { viewport, wgpu_options, dithering: false, ..Default::default() };

    let lost = Arc::new(OnceLock::new());
    let shown = eframe::run_native(
        title,
        options,
        Box::new(|creation| {
            if let Some(state) = &creation.wgpu_render_state {
                close_if_lost(&state.device, creation.egui_ctx.clone(), Arc::clone(&lost));
            }
            Ok(Box::new(create(&creation.egui_ctx, creation.wgpu_render_state.as_ref())?))
        }),
    );
    match shown {
        Ok(()) => lost.get().map_or(Ok(()), |cause| Err(WindowError::GpuLost(cause.clone()))),
        Err(cause @ (eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_))) => {
            // The cause comes last, after a place in winit's source.
            Err(WindowError::NoDisplay(cause.to_string().rsplit(": ").next().unwrap_or_default().to_owned()))
        }
        Err(cause) => Err(WindowError::NoGpu(cause.to_string())),
    }
}

/// eframe cannot take a new device, so the window closes in good order, which saves the run.
fn close_if_lost(device: &eframe::wgpu::Device, context: Context, lost: Arc<OnceLock<String>>) {
    let errors_after_loss = Arc::clone(&lost);
    device.on_uncaptured_error(Arc::new(move |error| assert!(errors_after_loss.get().is_some(), "{error}")));
    device.set_device_lost_callback(move |reason, cause| {
        if reason != eframe::wgpu::DeviceLostReason::Destroyed && lost.set(cause).is_ok() {
            context.send_viewport_cmd(eframe::egui::ViewportCommand::Close);
        }
    });
}

/// The picture, enlarged by a whole number.
fn window_icon(icon: &Icon) -> Option<IconData> {
    let hero = paint_icon(icon)?;
    let scale = (ICON_SIDE / hero.size().into_iter().max()?).max(1);
    let [left, top] = hero.size().map(|side| ICON_SIDE.saturating_sub(side * scale) / 2);
    let pixel = |x: u32, y: u32| hero.pixel(x.checked_sub(left)? / scale, y.checked_sub(top)? / scale);
    let rgba = (0..ICON_SIDE.pow(2)).flat_map(|place| pixel(place % ICON_SIDE, place / ICON_SIDE).unwrap_or_default());
    Some(IconData { rgba: rgba.collect(), width: ICON_SIDE, height: ICON_SIDE })
}
