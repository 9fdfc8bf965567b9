//! Frames, and how single agents are drawn.

use super::{ThrongWorld2D, report};
use crate::convert::{Options, Result, number, refuse, rgba, whole};
use crate::game::Game;
use crate::view::{Canvas, Scenery, Sorted, draw_overlays};
use godot::prelude::*;
use throng::Style;
use throng::draw::{Camera, Look, Pose};

/// What a world that is in the tree keeps for drawing.
pub(super) struct Screen {
    canvas: Canvas,
    scenery: Scenery,
    sorted: Sorted,
}

impl Screen {
    fn new(node: &Gd<ThrongWorld2D>) -> Self {
        Self { canvas: Canvas::new(node), scenery: Scenery::new(node), sorted: Sorted::default() }
    }
}

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Changes how agents are drawn, for as long as they live. What `style` leaves out stays as it is.
    ///
    /// Its keys are `tint`, `outline` (a colour), `palette_row`, `scale`, `hidden`, `never_buried`, `custom` (0 to 255,
    /// which a shader reads as `throng_custom`), `look` (a `ThrongLook`, or `null` for the kind's) and `animation` (a
    /// name, or `null`).
    #[func]
    fn set_style(&mut self, agents: Variant, style: Variant) -> i64 {
        self.edit("set_style", &agents, |game, agents| {
            let known =
                ["tint", "outline", "palette_row", "scale", "hidden", "never_buried", "custom", "look", "animation"];
            let options = Options::new(&style, &known)?;
            let tint = options.get("tint")?.map(|tint| rgba(tint, "tint")).transpose()?;
            let outline = options.get("outline")?.map(|outline| rgba(outline, "outline")).transpose()?;
            let palette_row = options.get("palette_row")?.map(|row| whole(row, "palette_row")).transpose()?;
            let scale = options.get("scale")?;
            let (hidden, never_buried) = (options.get("hidden")?, options.get("never_buried")?);
            let custom = options.get("custom")?.map(|custom| whole(custom, "custom")).transpose()?;
            let look = options.get("look")?.map(|look| game.look(&look)).transpose()?;
            let named = |name: &Variant| (!name.is_nil()).then(|| pose_named(game, &name.to_string())).transpose();
            let pose = options.variant("animation").map(named).transpose()?;
            let change = |old: Style| {
                old.tint(tint.unwrap_or(old.tint))
                    .outline(outline.unwrap_or(old.outline))
                    .palette_row(palette_row.unwrap_or(old.palette_row))
                    .scale(scale.unwrap_or(old.scale))
                    .hidden(hidden.unwrap_or(old.hidden))
                    .never_buried(never_buried.unwrap_or(old.never_buried))
                    .custom(custom.unwrap_or(old.custom))
                    .look(look.unwrap_or(old.look))
                    .pose(pose.unwrap_or(old.pose))
            };
            game.styles.is_stale = true;
            let (mut handles, art) = (Vec::new(), &mut game.art);
            game.world.select(agents, &mut handles);
            handles.into_iter().map(|agent| art.set_style(&game.world, agent, change(art.looks.style(agent)))).sum()
        })
    }

    /// Plays an animation once, on those of the agents whose look has it.
    #[func]
    fn play(&mut self, agents: Variant, animation: StringName) -> i64 {
        self.edit("play", &agents, |game, agents| {
            let pose = pose_named(game, &animation.to_string())?;
            Ok(game.art.looks.play(&game.world, agents, pose))
        })
    }

    /// Builds the picture now. It is done before every drawn frame, so only a headless run has any use for this.
    #[func]
    pub fn update_drawing(&mut self) {
        if let Err(error) = self.draw_frame() {
            report(&self.base(), "drawing", error);
        }
    }
}

fn pose_named(game: &Game, name: &str) -> Result<Pose> {
    game.registry.find_pose(name).map_or_else(|| refuse(format!("no look has an animation named {name:?}")), Ok)
}

impl ThrongWorld2D {
    pub(super) fn follow_effects(&mut self) {
        let Some(Game { art, .. }) = &mut self.game else { return };
        if let Err(error) = art.follow(self.damage_numbers.as_ref(), &self.status_tints) {
            report(&self.base(), "damage_numbers or status_tints", error);
        }
    }

    /// What each viewport shows of the world, or would if the world were not hidden.
    pub(super) fn views(&mut self) -> Vec<Rect2> {
        let node = self.to_gd();
        if !node.is_inside_tree() {
            return Vec::new();
        }
        let scenery = &mut self.screen.get_or_insert_with(|| Screen::new(&node)).scenery;
        scenery.find_views(&node);
        scenery.sight.views.clone()
    }

    fn draw_frame(&mut self) -> Result<()> {
        self.follow_effects();
        self.look_at_props();
        let (node, alpha) = (self.to_gd(), self.alpha());
        let (Some(game), Some(pool), true) = (&mut self.game, &self.pool, node.is_inside_tree()) else { return Ok(()) };
        let Screen { canvas, scenery, sorted } = self.screen.get_or_insert_with(|| Screen::new(&node));
        if !scenery.look(&node) {
            return Ok(());
        }
        let (sight, margin) = (&scenery.sight, number(self.sorted_margin, "sorted_margin")?);
        let agents = game.links.iter().filter(|it| it.is_added && !it.is_fixed() && game.world.contains(it.agent));
        let props = self.scene.props.within(sight.bounds.grow(margin), game);
        sorted.find(&node, props.chain(agents.map(|link| link.node)), (sight, margin));

        let (art, layer, view) = (&mut game.art, Look::default().layer, sight.bounds);
        art.list.begin(&Camera::new(view.center().to_array(), view.size.to_array()), alpha)?;
        game.world.draw_on(&mut art.looks, &mut art.list, pool)?;
        art.effects.views.clone_from(&sight.views);
        art.effects.draw(&game.world, &mut art.list)?;
        sorted.cuts.iter().zip(0..).try_for_each(|(&y, id)| art.list.cut(layer, y, id))?;
        art.list.finish_on(pool);

        draw_overlays(canvas.overlay(), self.debug_draw, &game.world, view);
        canvas.show(&node.upcast(), art, &sorted.cuts, sight)
    }
}
