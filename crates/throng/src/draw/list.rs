//! The draw list: cull, interpolate, sort, bury, batch.

use super::assemble::{Assembler, Cut, Parts};
use super::block::SpriteWriter;
use super::bury::Burier;
use super::catalog::{Catalog, Material, ReelId};
use super::posing::Lens;
use super::sort::{Sorter, ordered, rank};
use super::sprite::NO_ID;
use super::stage::Staging;
use super::view::View;
use super::{Batch, Camera, DrawSettings, DrawStats, Instance, Look, LookId, Pose, Sprite, TextureId};
use crate::error::{Error, MAX_COORDINATE, check, check_count, check_point, check_signed, check_size};
use crate::exec::{Executor, Serial, Simd, Workers};
use crate::heap::HeapBytes;
use std::borrow::Borrow;
use std::ops::Range;

/// With fewer sprites, handing out the work costs more than it saves.
const FEW_FOR_THREADS: usize = 4096;

/// Turns sprites into one buffer of instances and a few batches. Keep it from frame to frame: it holds the looks, the
/// last order and its memory, and allocates nothing once it has seen its busiest frame.
///
/// A frame is [`begin`](Self::begin), any number of adds, then [`finish`](Self::finish).
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    settings: DrawSettings,
    camera: Camera,
    catalog: Catalog,
    stage: Staging,
    cuts: Vec<Cut>,
    cut_ids: Vec<u64>,
    sorter: Sorter,
    burier: Burier,
    assembler: Assembler,
    stats: DrawStats,
}

heap_bytes!(DrawList { settings, camera, catalog, stage, cuts, cut_ids, sorter, burier, assembler, stats });

impl DrawList {
    /// An empty list with no looks.
    ///
    /// # Errors
    /// A setting is out of range.
    pub fn new(settings: DrawSettings) -> Result<Self, Error> {
        let mut list = Self::default();
        list.set_settings(settings)?;
        Ok(list)
    }

    /// How it works now.
    pub fn settings(&self) -> DrawSettings {
        self.settings
    }

    /// Changes how it works. Call it between frames.
    ///
    /// # Errors
    /// A setting is out of range.
    pub fn set_settings(&mut self, settings: DrawSettings) -> Result<(), Error> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Makes a look known, for as long as the list lives.
    ///
    /// # Errors
    /// A value is out of range, or the look has no frame.
    pub fn add_look(&mut self, look: Look) -> Result<LookId, Error> {
        self.catalog.add(look)
    }

    /// Changes a look for all that name it. It takes as long as adding every look did, and drops whatever has been
    /// added since [`begin`](Self::begin), so call it between frames.
    ///
    /// # Errors
    /// There is no such look, or as for [`add_look`](Self::add_look).
    pub fn replace_look(&mut self, id: LookId, look: Look) -> Result<(), Error> {
        self.catalog.replace(id, look).map(|()| self.stage.clear())
    }

    /// A look that was added.
    pub fn look(&self, id: LookId) -> Option<&Look> {
        self.known_look(id).ok()
    }

    #[inline]
    pub(crate) fn known_look(&self, id: LookId) -> Result<&Look, Error> {
        self.catalog.entry(id).map(|entry| &entry.look)
    }

    /// How far a sprite of this look and scale can reach from its position along either axis, with its shadow and
    /// bar. To cull through an index, grow [`Camera::bounds`] by this and by a step's motion.
    ///
    /// # Errors
    /// There is no such look, or `scale` is out of range.
    pub fn reach(&self, look: LookId, scale: f32) -> Result<f32, Error> {
        check_size("scale", scale)?;
        Ok(self.catalog.entry(look)?.reach(scale))
    }

    /// Makes room for this many visible sprites, each with a shadow and a bar.
    ///
    /// # Errors
    /// `sprites` is 2^24 or more.
    pub fn reserve(&mut self, sprites: usize) -> Result<(), Error> {
        check_count("the number of sprites", sprites)?;
        self.stage.columns.reserve(sprites);
        self.sorter.reserve(sprites);
        self.burier.reserve(sprites);
        self.assembler.reserve(sprites);
        Ok(())
    }

    /// Starts a frame. `alpha` is how far through the latest step to show things: 0 before it, 1 after it.
    ///
    /// # Errors
    /// A value of the camera is out of range, or `alpha` is not between 0 and 1.
    pub fn begin(&mut self, camera: &Camera, alpha: f32) -> Result<(), Error> {
        camera.check()?;
        check((0.0..=1.0).contains(&alpha), "alpha", alpha, "between 0 and 1")?;
        self.camera = *camera;
        self.cuts.clear();
        self.stage.clear();
        let teleport_distance = self.settings.teleport_distance.min(MAX_COORDINATE);
        self.stage.lens = Lens { view: View::new(camera), lag: 1.0 - alpha, teleport_distance };
        Ok(())
    }

    /// The camera that the frame began with.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The `alpha` that the frame began with.
    pub fn alpha(&self) -> f32 {
        1.0 - self.stage.lens.lag
    }

    /// Adds a sprite, if any of it is in view.
    ///
    /// # Errors
    /// There is no such look, a value is out of range, or 2^24 things are in view.
    pub fn add(&mut self, sprite: Sprite) -> Result<(), Error> {
        self.all_or_nothing(|list| list.stage.add_sprite(&list.catalog, &sprite))
    }

    /// Adds a list of sprites, or sprites made on the fly from the game's own arrays. If one is refused, none is added.
    ///
    /// # Errors
    /// As for [`add`](Self::add); the error names the sprite.
    #[inline]
    pub fn add_all(&mut self, sprites: impl IntoIterator<Item: Borrow<Sprite>>) -> Result<(), Error> {
        let mark = self.stage.mark();
        for (place, sprite) in sprites.into_iter().enumerate() {
            if let Err(error) = self.stage.add_sprite(&self.catalog, sprite.borrow()) {
                self.stage.undo(mark);
                return Err(error.at(place));
            }
        }
        Ok(())
    }

    /// Adds ready-made quads, such as a line of text, moved by `offset`. They stay in their order, sort together at
    /// the offset's y, are alpha-blended with no palette, and are never buried.
    ///
    /// # Errors
    /// A value is out of range, or 2^24 things are in view. Then none is added.
    pub fn add_instances(
        &mut self,
        layer: u8,
        texture: TextureId,
        offset: impl Into<[f32; 2]>,
        instances: &[Instance],
    ) -> Result<(), Error> {
        let offset = offset.into();
        check_point("offset", offset)?;
        self.all_or_nothing(|list| {
            instances.iter().enumerate().try_for_each(|(place, instance)| {
                instance.check().map_err(|error| error.at(place))?;
                let position = [instance.position[0] + offset[0], instance.position[1] + offset[1]];
                list.add_quad(Instance { position, palette_row: 0, ..*instance }, texture, layer, offset[1], NO_ID)
            })
        })
    }

    /// Ends the batches where a sprite in `layer` at `y` would be drawn, so that the host can draw something of its
    /// own there. `id` is the host's name for it; see [`cuts`](Self::cuts).
    ///
    /// # Errors
    /// `y` is NaN or beyond ±1e9.
    pub fn cut(&mut self, layer: u8, y: f32, id: u64) -> Result<(), Error> {
        check_signed("a cut's y", y)?;
        self.cuts.push(Cut { rank: rank(layer, ordered(y * self.stage.lens.view.down)), id });
        Ok(())
    }

    /// Sorts, buries and batches what was added.
    pub fn finish(&mut self) -> DrawStats {
        self.finish_on(&Serial)
    }

    /// As [`finish`](Self::finish), on an executor's threads. The frame is the same on any number of them.
    pub fn finish_on(&mut self, executor: &impl Executor) -> DrawStats {
        self.finish_with(executor)
    }

    fn finish_with(&mut self, executor: &dyn Executor) -> DrawStats {
        profiling::scope!("draw list");
        let Self { settings, catalog, stage, cuts, sorter, burier, assembler, .. } = self;
        let executor = if stage.visible() < FEW_FOR_THREADS { &Serial } else { executor };
        let workers = Workers { executor, simd: Simd::off() };
        let sorted_by = sorter.sort(stage, settings.sorting, assembler.lend(stage.visible()), workers);
        let (shown, verdicts) = if let Some(rules) = &settings.burying {
            burier.bury(rules, catalog, stage, sorter.order());
            (&burier.shown[..], &burier.verdicts[..])
        } else {
            burier.forget();
            (sorter.order(), &[][..])
        };
        cuts.sort_unstable_by_key(|cut| (cut.rank, cut.id));
        assembler.assemble(&Parts { settings, catalog, stage, shown, verdicts, cuts }, workers);

        self.cut_ids.clear();
        self.cut_ids.extend(cuts.iter().map(|cut| cut.id));
        let (visible, drawn) = (stage.visible() as u32, shown.len() as u32);
        let (instances, batches) = (self.instances().len() as u32, self.batches().len() as u32);
        self.stats = DrawStats { visible, buried: visible - drawn, drawn, instances, batches, sorted_by };
        self.stats
    }

    /// The quads of the last finished frame, to upload.
    pub fn instances(&self) -> &[Instance] {
        self.assembler.batcher.taken()
    }

    /// The draw calls of the last finished frame, in order.
    pub fn batches(&self) -> &[Batch] {
        &self.assembler.batcher.batches
    }

    /// The ids of the last finished frame's cuts, back to front. The host's thing `cuts()[n]` is drawn after the
    /// batches of [band](Batch::band) `n` and before those of band `n + 1`.
    pub fn cuts(&self) -> &[u64] {
        &self.cut_ids
    }

    /// The counts of the last finished frame.
    pub fn stats(&self) -> DrawStats {
        self.stats
    }

    /// Bytes that it holds on the heap: its working memory and its looks.
    pub fn heap_bytes(&self) -> usize {
        HeapBytes::heap_bytes(self)
    }

    /// Takes back whatever `add` added, if it fails.
    pub(crate) fn all_or_nothing(&mut self, add: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let mark = self.stage.mark();
        add(self).inspect_err(|_| self.stage.undo(mark))
    }

    /// Gets ready for sprites of this look to be added in bulk in this frame.
    pub(crate) fn expect(&mut self, look: LookId) -> Result<(), Error> {
        self.catalog.entry(look).map(|entry| self.stage.expect(entry))
    }

    /// A look in a pose; none if there is no such look.
    #[inline]
    pub(crate) fn reel(&self, look: LookId, pose: Pose) -> ReelId {
        self.catalog.reel(look, pose)
    }

    /// Shares out `count` things among tasks. Each writes at most a sprite for each of its things, of the looks that
    /// were given to [`expect`](Self::expect).
    pub(crate) fn add_in_bulk(
        &mut self,
        count: usize,
        workers: Workers<'_>,
        write: impl Fn(Range<usize>, &mut SpriteWriter<'_>) + Sync,
    ) -> Result<(), Error> {
        self.stage.add_in_bulk(&self.catalog, count, workers, write)
    }

    /// Adds a quad that is known to be sound, sorted as if it stood at `y`.
    pub(super) fn add_quad(
        &mut self,
        quad: Instance,
        texture: TextureId,
        layer: u8,
        y: f32,
        id: u64,
    ) -> Result<(), Error> {
        self.add_quad_of(quad, Material::plain(texture), layer, y, id)
    }

    pub(super) fn add_quad_of(
        &mut self,
        quad: Instance,
        material: Material,
        layer: u8,
        y: f32,
        id: u64,
    ) -> Result<(), Error> {
        let material = self.catalog.material(material);
        self.stage.add_instance(quad, material, layer, y, id)
    }
}
