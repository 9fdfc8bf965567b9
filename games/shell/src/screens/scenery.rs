//! The menu's pictures, made of the games' own sprites.

use crate::widgets::{self, theme::NIGHT};
use eframe::egui::{Align2, Color32, Mesh, Painter, Rect, Vec2, pos2, vec2};
use throng::random::Random;
use throng_games::{GameInfo, Icon};

const DUSK: Color32 = Color32::from_rgb(84, 44, 92);
const GRASS: Color32 = Color32::from_rgb(44, 78, 66);
const PALETTES: [&str; 6] = ["", "red", "blue", "violet", "gold", "ash"];
/// Points to a texel in a crowd.
const SCALE: f32 = 2.0;
/// Points from one rank's feet to the next's.
const RANK_DEPTH: f32 = 22.0;

/// A dusk sky over the whole window, and the first game's creatures fading into it.
pub(super) fn paint_horde(painter: &Painter, window: Rect, games: &[&GameInfo]) {
    paint_sky(painter, window);
    let ground = window.with_min_y(window.center().y);
    if let Some(info) = games.first() {
        paint_ranks(painter, ground, info, Color32::from_rgb(170, 150, 190));
    }
}

/// A game's hero in front of the rest of its cast.
pub(super) fn paint_cast(painter: &Painter, place: Rect, info: &GameInfo, lit: bool) {
    let painter = painter.with_clip_rect(place);
    let ground = place.with_min_y(place.top() + place.height() * 0.3);
    paint_sky(&painter, place.with_max_y(ground.top()));
    painter.rect_filled(ground, 0.0, GRASS);
    paint_ranks(&painter, ground.with_max_y(place.bottom() - 44.0), info, Color32::WHITE);
    let spot = Align2::CENTER_BOTTOM
        .anchor_size(place.center_bottom() - vec2(0.0, 2.0), Vec2::splat(place.height().min(88.0)));
    widgets::paint_icon_in(&painter, &info.cast.first().map(Icon::from).unwrap_or_default(), spot, Color32::WHITE);
    if !lit {
        painter.rect_filled(place, 0.0, NIGHT.gamma_multiply(0.35));
    }
}

fn paint_sky(painter: &Painter, place: Rect) {
    let mut sky = Mesh::default();
    let corners = [place.left_top(), place.right_top(), place.left_bottom(), place.right_bottom()];
    corners.into_iter().zip([NIGHT, NIGHT, DUSK, DUSK]).for_each(|(corner, color)| sky.colored_vertex(corner, color));
    sky.indices = vec![0, 1, 2, 1, 2, 3];
    painter.add(sky);
}

/// Fills `ground` with all the cast but the hero, back to front, from dark up to `light`.
fn paint_ranks(painter: &Painter, ground: Rect, info: &GameInfo, light: Color32) {
    let icons = info.cast.iter().skip(1).flat_map(|&name| PALETTES.map(|palette| (name, palette)));
    let texture = |(name, palette): (&str, &str)| {
        widgets::icon_texture(painter.ctx(), &Icon { name: name.into(), palette: palette.into() })
    };
    let creatures: Vec<_> = icons.filter_map(texture).collect();
    let (mut random, ranks) = (Random::new(1), (ground.height() / RANK_DEPTH) as u16 + 1);
    for rank in 1..=ranks {
        let nearness = f32::from(rank) / f32::from(ranks);
        let tint = NIGHT.lerp_to_gamma(light, 0.25 + 0.75 * nearness);
        let feet = ground.bottom() + 10.0 - f32::from(ranks - rank) * RANK_DEPTH;
        let mut left = ground.left() - random.between(0.0, 30.0);
        while left < ground.right()
            && let Some(creature) = creatures.get(random.below(creatures.len() as u32) as usize)
        {
            let size = creature.resolution_vec2() * SCALE;
            let place = Align2::LEFT_BOTTOM.anchor_size(pos2(left, feet + random.between(-6.0, 6.0)), size);
            widgets::paint_texture(painter, creature, place, tint);
            left += size.x * random.between(0.8, 1.2) + (1.0 - nearness) * random.between(0.0, 40.0);
        }
    }
}
