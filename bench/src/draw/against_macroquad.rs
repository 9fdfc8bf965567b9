//! The CPU's part of a frame, beside macroquad drawing the same sprites. It needs a display, such as `xvfb-run`'s.

use std::sync::mpsc;

use macroquad::prelude::*;
use throng::draw::{DrawList, Flips, TextureId};
use throng_wgpu::{Filter, Offscreen, Renderer, View};

use super::horde::{FRAMES, Horde, KINDS, PlainList, SIDE, with_looks};
use crate::kit::{Report, cpu_clock, grouped, percentile, ratio, time};

const ROUNDS: usize = 15;
const SCREEN: u32 = 1024;
const SHEET: [u16; 2] = [FRAMES * SIDE, KINDS * SIDE];

/// Seconds of one frame: sorting, handing sprites over, and everything with the driver and its rasteriser.
type Times = [f64; 3];

struct Outcome {
    frames: Vec<Times>,
    /// The last frame, as RGBA from the top row down.
    pixels: Vec<u8>,
}

pub fn against_macroquad(report: &mut Report) {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        return report.require("macroquad needs a display: run this under `xvfb-run`", false);
    }
    let counts = report.sizes(&[10_000, 100_000]);
    for (count, theirs) in counts.clone().into_iter().zip(in_macroquad(counts)) {
        let ours = match in_throng(count) {
            Ok(ours) => ours,
            Err(error) => return report.require(&error.to_string(), false),
        };
        let [our_times, their_times] = [&ours, &theirs].map(Outcome::medians);
        let row = |name: &str, [sorting, handing, all]: Times| {
            [name.into(), time(sorting), time(handing), time(sorting + handing), time(all)]
        };
        let title = format!("{} sprites", grouped(count));
        report.table(
            [&title, "cull and sort", "hand over", "both", "with the driver"],
            [row("DrawList and throng-wgpu", our_times), row("`sort_by` and macroquad", their_times)],
        );
        let gain = (their_times[0] + their_times[1]) / (our_times[0] + our_times[1]);
        report.note(&format!("Before the driver, macroquad's frame takes {} the CPU time.", ratio(gain)));
        let pairs = ours.pixels.chunks(4).zip(theirs.pixels.chunks(4));
        let alike = pairs.filter(|(a, b)| a[..3] == b[..3]).count() as f64 / f64::from(SCREEN * SCREEN);
        report.require(
            &format!("The two pictures agree in {:.1}% of pixels (at least 98%)", alike * 100.0),
            alike >= 0.98,
        );
    }
}

impl Outcome {
    fn medians(&self) -> Times {
        [0, 1, 2].map(|part| percentile(&self.frames.iter().map(|times| times[part]).collect::<Vec<_>>(), 50))
    }
}

/// Handing over is the upload, the encoding and the submission.
fn in_throng(count: usize) -> Result<Outcome, throng_wgpu::Error> {
    let (device, queue) = pollster::block_on(throng_wgpu::headless_device())?;
    let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Rgba8Unorm)?;
    renderer.set_texture(
        TextureId(0),
        throng_wgpu::Image::new("sheet", SHEET.map(u32::from), &sheet()),
        Filter::Nearest,
    )?;
    let (mut view, target) = (View::new(&renderer), Offscreen::new(&renderer, [SCREEN; 2])?);
    let (mut horde, mut list) = (Horde::new(count, 1.0), with_looks(DrawList::default()));
    let mut frames = Vec::new();
    for _ in 0..ROUNDS {
        horde.step();
        let (process_start, start) = (cpu_clock(), thread_clock());
        horde.draw(&mut list);
        let sorted = thread_clock();
        view.set_list(&renderer, &list)?;
        target.render(Some(wgpu::Color::BLACK), |pass| view.draw(&renderer, pass));
        let handed = thread_clock();
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the frame is drawn");
        frames.push([sorted - start, handed - sorted, cpu_clock() - process_start]);
    }
    Ok(Outcome { frames, pixels: target.read()? })
}

/// Handing over is only the calls of `draw_texture_ex`. Its upload cannot be told apart from the driver's drawing, so
/// that counts as the driver's.
fn in_macroquad(counts: Vec<usize>) -> Vec<Outcome> {
    let miniquad_conf = Conf { window_width: SCREEN as i32, window_height: SCREEN as i32, ..Conf::default() };
    // The largest batches that its 16-bit indices allow.
    let conf = macroquad::conf::Conf {
        miniquad_conf,
        draw_call_vertex_capacity: 65_532,
        draw_call_index_capacity: 98_298,
        ..Default::default()
    };
    let (sender, outcomes) = mpsc::channel();
    macroquad::Window::from_config(conf, async move {
        let texture = Texture2D::from_rgba8(SHEET[0], SHEET[1], &sheet());
        texture.set_filter(FilterMode::Nearest);
        for count in counts {
            let (mut horde, mut list) = (Horde::new(count, 1.0), PlainList::new());
            let mut frames = Vec::new();
            for _ in 0..ROUNDS {
                horde.step();
                let (process_start, start) = (cpu_clock(), thread_clock());
                list.draw(&horde);
                let sorted = thread_clock();
                draw_each(&horde, &list, &texture);
                let handed = thread_clock();
                next_frame().await;
                frames.push([sorted - start, handed - sorted, cpu_clock() - process_start]);
            }
            draw_each(&horde, &list, &texture);
            let pixels = get_screen_data().bytes.rchunks(SCREEN as usize * 4).flatten().copied().collect();
            sender.send(Outcome { frames, pixels }).expect("the receiver outlives the window");
        }
    });
    outcomes.try_iter().collect()
}

fn draw_each(horde: &Horde, list: &PlainList, texture: &Texture2D) {
    clear_background(BLACK);
    let (zoom, [corner, _]) = (horde.camera.zoom, horde.camera.bounds());
    for instance in &list.instances {
        let size = Vec2::from(instance.size) * zoom;
        let top_left = (Vec2::from(instance.position) - Vec2::from(corner)) * zoom - size * 0.5;
        let [left, top, width, height] = instance.source.map(f32::from);
        let options = DrawTextureParams {
            dest_size: Some(size),
            source: Some(Rect::new(left, top, width, height)),
            flip_x: instance.flips == Flips::HORIZONTAL,
            ..Default::default()
        };
        draw_texture_ex(texture, top_left.x, top_left.y, WHITE, options);
    }
}

/// A lopsided patch in each frame, each in its own colour.
fn sheet() -> Vec<u8> {
    let texel = |x: u16, y: u16| {
        let inside = (2..10).contains(&(x % SIDE)) && (2..14).contains(&(y % SIDE));
        [(x / SIDE * 60) as u8, (y / SIDE * 60) as u8, 200, if inside { 255 } else { 0 }]
    };
    (0..SHEET[1]).flat_map(|y| (0..SHEET[0]).flat_map(move |x| texel(x, y))).collect()
}

/// Seconds of CPU time on this thread alone, which leaves out a software rasteriser's threads.
#[cfg(unix)]
fn thread_clock() -> f64 {
    crate::kit::read_clock(libc::CLOCK_THREAD_CPUTIME_ID)
}

#[cfg(not(unix))]
use cpu_clock as thread_clock;
