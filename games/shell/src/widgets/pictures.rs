//! The games' art as egui textures.

use eframe::egui::{Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, TextureOptions, pos2};
use eframe::emath::GuiRounding;
use throng::draw::TextureId;
use throng_games::art::Art;
use throng_games::{Icon, paint_icon};

/// Made on first use and kept in egui's memory. There are only as many as the art has names.
fn cached(context: &Context, id: Id, make: impl FnOnce() -> Option<ColorImage>) -> Option<TextureHandle> {
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let texture = make().map(|image| context.load_texture("art", image, TextureOptions::NEAREST));
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

fn color_image(size: [u32; 2], rgba: &[u8]) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), rgba)
}

pub(super) fn sheet(context: &Context, id: TextureId) -> Option<TextureHandle> {
    let make = || Art::get().textures().get(id.0 as usize).map(|image| color_image(image.size(), image.rgba()));
    cached(context, Id::unique(("sheet", id.0)), make)
}

pub(crate) fn icon_texture(context: &Context, icon: &Icon) -> Option<TextureHandle> {
    cached(context, Id::unique(icon), || paint_icon(icon).map(|image| color_image(image.size(), image.rgba())))
}

/// Paints an icon in the middle of `place`, as large as fits with whole pixels to a texel.
pub(crate) fn paint_icon_in(painter: &Painter, icon: &Icon, place: Rect, tint: Color32) {
    let Some(texture) = icon_texture(painter.ctx(), icon) else { return };
    let fit = (place.size() / texture.resolution_vec2()).min_elem() * painter.pixels_per_point();
    let scale = if fit >= 1.0 { fit.floor() } else { fit } / painter.pixels_per_point();
    paint_texture(painter, &texture, Rect::from_center_size(place.center(), texture.resolution_vec2() * scale), tint);
}

pub(crate) fn paint_texture(painter: &Painter, texture: &TextureHandle, place: Rect, tint: Color32) {
    let place = Rect::from_min_size(place.min.round_to_pixels(painter.pixels_per_point()), place.size());
    painter.image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
}
