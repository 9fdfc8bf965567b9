//! A frame painted on the CPU, one quad at a time, for pictures made with no GPU. It is plain rather than fast.

use crate::art::Art;
use crate::{Error, Icon, Line, Scene};
use glam::{Mat2, Vec2, Vec3, Vec4};
use throng::draw::{Batch, Blend, Camera, Instance};
use throng_assets::Image;

/// Opaque pixels, row by row from the top.
struct Canvas {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    fn place(&self, x: u32, y: u32) -> usize {
        y as usize * self.size[0] as usize + x as usize
    }

    /// Blends `color_at(point)` into each pixel whose centre is in a parallelogram. `point` runs from 0 to 1 along
    /// each of its `edges`.
    fn fill(&mut self, center: Vec2, edges: Mat2, blend: Blend, color_at: impl Fn(Vec2) -> Vec4) {
        if !edges.determinant().is_normal() {
            return;
        }
        let (to_point, reach) = (edges.inverse(), (edges.x_axis.abs() + edges.y_axis.abs()) * 0.5);
        let span =
            |axis: usize| (center - reach)[axis] as u32..((center + reach)[axis].ceil() as u32).min(self.size[axis]);
        let (columns, rows) = (span(0), span(1));
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            // Nudged off the centre, so that a pixel on the edge between two tiles belongs to just one of them.
            let point = to_point * (Vec2::new(x as f32, y as f32) + 0.502 - center) + 0.5;
            if point.min_element() >= 0.0 && point.max_element() < 1.0 {
                self.blend(self.place(x, y), color_at(point), blend);
            }
        }
    }

    fn blend(&mut self, place: usize, color: Vec4, blend: Blend) {
        if color.w == 0.0 {
            return;
        }
        let pixel = &mut self.pixels[place];
        let (below, over) = (fractions(*pixel).truncate(), color.truncate() * color.w);
        let mixed = match blend {
            Blend::Add => over + below,
            Blend::Multiply => below * (over + 1.0 - color.w),
            _ => over + below * (1.0 - color.w),
        };
        *pixel = mixed.extend(1.0).to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
    }
}

/// The last frame drawn into `scene`: tiles, sprites and lines, but no HUD.
///
/// # Errors
/// If the viewport is too large for an image.
pub fn paint(scene: &Scene) -> Result<Image, Error> {
    let (camera, [red, green, blue]) = (scene.camera(), scene.background);
    let size = camera.viewport.map(|side| side as u32);
    let backdrop = Image::from_fn("the frame", size, |_, _| [red, green, blue, 255])?;
    let mut canvas = Canvas { size, pixels: backdrop.rgba().as_chunks().0.to_vec() };

    let chunks = scene.tiles.chunks().map(|chunk| (chunk.offset, chunk.instances, chunk.batches));
    let sources = chunks.chain([([0.0; 2], scene.list.instances(), scene.list.batches())]);
    let mut batches: Vec<_> =
        sources.flat_map(|(offset, quads, batches)| batches.iter().map(move |batch| (batch, offset, quads))).collect();
    batches.sort_by_key(|(batch, ..)| batch.layer);
    for (batch, offset, quads) in batches {
        let camera = camera.center(Vec2::from(camera.center) - Vec2::from(offset));
        let quads = &quads[batch.range.start as usize..batch.range.end as usize];
        quads.iter().for_each(|quad| paint_quad(&mut canvas, &camera, batch, quad));
    }
    scene.lines.iter().for_each(|line| paint_line(&mut canvas, camera, line));
    Ok(Image::from_fn("the frame", size, |x, y| canvas.pixels[canvas.place(x, y)])?)
}

/// An icon in its palette, cut down to what is not clear. `None` if the art has none of that name.
pub fn paint_icon(icon: &Icon) -> Option<Image> {
    let art = Art::get();
    let frame = art.icon(&icon.name)?;
    let sheet = art.textures().get(frame.texture.0 as usize)?;
    let palette = art.palette_row(&icon.palette).and_then(|(id, row)| Some((art.palettes().get(id.0 as usize)?, row)));
    let [left, top, width, height] = frame.source.map(u32::from);
    let texels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x, y]));
    let shown = texels.filter(|&[x, y]| sheet.pixel(x, y).is_some_and(|color| color[3] > 0));
    let corner =
        |pick: fn(u32, u32) -> u32| shown.clone().reduce(|one, other| [0, 1].map(|axis| pick(one[axis], other[axis])));
    let (low, high) = (corner(u32::min)?, corner(u32::max)?);
    let pixel = |x, y| {
        let color = sheet.pixel(low[0] + x, low[1] + y).unwrap_or_default();
        palette.map_or(color, |(palette, row)| swapped(palette, row, color))
    };
    Image::from_fn(&icon.name, [0, 1].map(|axis| high[axis] - low[axis] + 1), pixel).ok()
}

/// What `color` becomes in a row of a palette.
fn swapped(palette: &Image, row: u8, color: [u8; 4]) -> [u8; 4] {
    let column = (0..palette.size()[0]).find(|&x| palette.pixel(x, 0).is_some_and(|listed| listed[..3] == color[..3]));
    let swap = column.and_then(|x| palette.pixel(x, row.into()));
    swap.map_or(color, |[red, green, blue, _]| [red, green, blue, color[3]])
}

fn paint_quad(canvas: &mut Canvas, camera: &Camera, batch: &Batch, instance: &Instance) {
    let art = Art::get();
    let Some(sheet) = art.textures().get(batch.texture.0 as usize) else { return };
    let palette = batch.palette.and_then(|id| art.palettes().get(id.0 as usize)).filter(|_| instance.palette_row != 0);
    let texels = Vec2::new(instance.source[2].into(), instance.source[3].into());
    // An outline needs one more texel on every side.
    let margin = if instance.outline[3] == 0 { 0.0 } else { 1.0 };
    let grown = texels + 2.0 * margin;

    let scale = Vec2::new(camera.zoom, if camera.y_up { -camera.zoom } else { camera.zoom });
    let [across, down, center] = instance.transform(camera.y_up).map(Vec2::from);
    let edges = Mat2::from_cols(across * scale, down * scale) * Mat2::from_diagonal(grown / texels);
    canvas.fill(camera.to_screen(center).into(), edges, batch.blend, |point| {
        let texel = (point * grown).min(grown - 1.0).floor() - margin;
        shade(sheet, palette, instance, texel.x as i32, texel.y as i32)
    });
}

/// One texel with the effects that [`Instance`] describes.
fn shade(sheet: &Image, palette: Option<&Image>, instance: &Instance, x: i32, y: i32) -> Vec4 {
    let [left, top, width, height] = instance.source.map(i32::from);
    let read = |x: i32, y: i32| {
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        inside.then(|| sheet.pixel((left + x) as u32, (top + y) as u32)).flatten().unwrap_or_default()
    };
    let (own, tint) = (read(x, y), fractions(instance.tint));
    let borders_image =
        || [read(x + 1, y), read(x - 1, y), read(x, y + 1), read(x, y - 1)].iter().any(|next| next[3] >= 128);
    let color = if instance.outline[3] != 0 && own[3] < 128 && borders_image() {
        fractions(instance.outline)
    } else {
        let palette = palette.filter(|_| own[3] != 0);
        let color = fractions(palette.map_or(own, |palette| swapped(palette, instance.palette_row, own)));
        (color * tint).truncate().lerp(Vec3::ONE, f32::from(instance.flash) / 255.0).extend(color.w)
    };
    color.with_w(color.w * tint.w)
}

fn paint_line(canvas: &mut Canvas, camera: &Camera, line: &Line) {
    let [from, to] = [line.from, line.to].map(|end| Vec2::from(camera.to_screen(end)));
    let cap = (to - from).normalize_or(Vec2::X) * line.width;
    let edges = Mat2::from_cols(to - from + cap, cap.perp());
    canvas.fill(from.midpoint(to), edges, Blend::Alpha, |_| fractions(line.color));
}

fn fractions(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}
