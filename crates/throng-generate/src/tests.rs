//! The generator on the project's own source, and on that source with something added.

use crate::library::Library;
use crate::model::Model;
use crate::{outdated, parity, root};

fn library() -> Library {
    Library::read(&root().join("crates/throng/src")).unwrap()
}

fn declared(source: &str) -> Library {
    let mut library = Library::default();
    library.extend(syn::parse_file(source).unwrap().items, "throng").unwrap();
    library
}

fn with_field(definition: &str, field: &str) -> anyhow::Result<Model> {
    let mut added = declared(&format!("definition! {{ pub struct Added {{ {field}, }} }}"));
    let mut library = library();
    let fields = &mut library.structs.iter_mut().find(|it| it.name == definition).unwrap().fields;
    fields.insert(0, added.structs.remove(0).fields.remove(0));
    Model::of(library, &root())
}

fn assert_writes(model: &Model, expected: &[(&str, &str)]) {
    for (name, wanted) in expected {
        let (_, text) = model.files.iter().find(|(path, _)| path.ends_with(name)).unwrap();
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(words.contains(wanted), "{name} lacks {wanted}");
    }
}

#[test]
fn the_generated_files_are_current() {
    let model = Model::read(&root()).unwrap();
    let paths = Vec::from_iter(outdated(&model).map(|(path, _)| path));
    assert!(paths.is_empty(), "{paths:?} are out of date; run `cargo run -p throng-generate`");
}

#[test]
fn a_new_field_reaches_every_binding_after_all_that_was_released() {
    let field = "/// How bold it is.\n#[range(\"morale\", 0, 1)] pub morale: f32 = 0.5";
    let model = with_field("Kind", field).unwrap();
    assert_writes(
        &model,
        &[
            ("throng.h", "// How bold it is. From 0 to 1. The default is `0.5`. float morale; } ThrongKind;"),
            ("mirrors.rs", "made.morale = self.morale.import(\"ThrongKind.morale\", context)?;"),
            ("c_layouts.txt", " morale"),
            ("Wrapper.g.cs", "public float Morale;"),
            ("model.lua", "{ name = \"morale\", type = \"float\" }"),
            ("model.js", "{ name: \"morale\", type: \"f32\", offset: "),
            ("index.d.ts", "morale?: number;"),
            ("mirrored.rs", "/// How bold it is. From 0 to 1. #[export(range = (0.0, 1.0))] morale: f32,"),
        ],
    );
}

#[test]
fn a_new_field_never_lies_in_the_padding_of_an_older_struct() {
    // `Camera` ends in a flag and three bytes of padding.
    let last_two = |field: &str| {
        let model = with_field("Camera", field).unwrap();
        let fields = &model.abi.find_struct("ThrongCamera").unwrap().fields;
        Vec::from_iter(fields[fields.len() - 2..].iter().map(|field| field.name.clone()))
    };
    assert_eq!(last_two("pub shakes: bool = false"), ["unused_5", "shakes"]);
    assert_eq!(last_two("pub tilt: f32 = 0.0"), ["y_up", "tilt"]);
}

#[test]
fn a_field_that_a_binding_cannot_show_is_refused() {
    let error = with_field("Kind", "pub ids: Vec<Layers> = Vec::new()").err().unwrap();
    assert_eq!(error.to_string(), "ThrongKind needs a field of its own for Kind.ids, or `except`");
    let error = with_field("Kind", "pub wait: Duration = Duration::ZERO").err().unwrap();
    assert_eq!(format!("{error:#}"), "cannot mirror Kind in C: C has no type for Duration");
}

#[test]
fn a_change_that_would_break_older_programs_is_refused() {
    let changed = |change: fn(&mut Vec<crate::library::Field>)| {
        let mut library = library();
        change(&mut library.structs.iter_mut().find(|it| it.name == "Magnet").unwrap().fields);
        format!("{:#}", Model::of(library, &root()).err().unwrap())
    };
    assert!(changed(|fields| drop(fields.remove(0))).contains("ThrongMagnet.range is in api/c_layouts.txt"));
    assert!(changed(|fields| fields[0].type_name = "u64".into()).contains("a released layout has changed"));
    let error = with_field("Magnet", "pub data: u64 = 0").err().unwrap();
    assert!(error.to_string().starts_with("ThrongMagnet would need more alignment"));
}

#[test]
fn the_definitions_that_can_hold_themselves_are_guarded_in_every_binding() {
    let model = Model::read(&root()).unwrap();
    let nesting = Vec::from_iter(model.abi.structs.iter().map(|it| &it.name).filter(|name| model.abi.nests(name)));
    assert_eq!(nesting, ["ThrongPattern", "ThrongProjectileBurst", "ThrongProjectile"]);
    assert_writes(
        &model,
        &[
            ("throng.h", "typedef struct ThrongProjectileBurst ThrongProjectileBurst;"),
            (
                "mirrors.rs",
                "Outcome<throng::combat::ProjectileBurst> { let _level = crate::nesting::Level::enter(name)?;",
            ),
            ("Wrapper.g.cs", "sizeof(RawProjectileBurst); internal override bool Nests => true;"),
            ("model.lua", "init = \"throng_projectile_burst_init\", nests = true,"),
            ("model.js", "init: \"throng_projectile_burst_init\", nests: true,"),
        ],
    );
}

#[test]
fn a_new_event_reaches_every_binding() {
    let mut added = declared(
        "events! { movement { /// Those who fled.\n routs: Rout, } }
         event! { pub struct Rout { /// Who fled.\n pub agent: Handle, /// How far.\n pub distance: f32, } }",
    );
    let mut library = library();
    library.events.append(&mut added.events);
    library.structs.append(&mut added.structs);
    let model = Model::of(library, &root()).unwrap();
    assert_writes(
        &model,
        &[
            ("throng.h", "ThrongStatus throng_world_routs(ThrongWorld *world, ThrongRout *out, size_t item_size,"),
            ("mirrors.rs", "ThrongRout: distance,"),
            ("Wrapper.g.cs", "public Rout[] Routs()"),
            ("model.lua", "method = \"routs\""),
            ("index.d.ts", "routsInto(buffer: ResultBuffer): "),
            ("events.rs", "/// Who fled. rout_agents: PackedInt64Array = game.stamp.show(event.agent),"),
        ],
    );
    let error = parity::check(&model, &root()).unwrap_err().to_string();
    assert!(error.contains("Bevy has no message for Events::routs"), "{error}");
}

#[test]
fn parity_finds_what_is_forgotten_and_what_is_listed_in_vain() {
    let listing = "pub fn throng::World::step(&mut self)
pub fn throng::World::rally<'a>(&mut self, impl Into<throng::Selection<'a>>) -> usize
pub fn throng::World::clone(&self) -> Self
pub fn throng::Kind::morale(self, f32) -> Self
pub throng::Kind::morale: f32
pub throng::Steering::Orbit(f32)
pub fn throng::index::List::len(&self) -> usize";
    let model = Model::read(&root()).unwrap();
    let (items, names) = (parity::library_items(listing, &model.library), parity::c_names(&model.abi));
    let faults = |differences: &str| parity::compare(&items, &names, &toml::from_str(differences).unwrap());
    let forgotten = ["Kind::morale", "Steering::Orbit", "World::rally", "index::List::len"];
    assert_eq!(faults(""), forgotten.map(|item| format!("{item} is neither bound nor listed")));

    let listed = "renamed.world_steer = ['World::rally']
        omitted = [{ reason = 'Rust only.', items = ['index', '{Kind::morale, Steering::Orbit}'] }]";
    assert_eq!(faults(listed), [""; 0]);
    assert_eq!(faults(&listed.replace("world_steer", "world_rout")), ["the binding has no world_rout"]);
    assert!(faults(&listed.replace("Rust only.", ""))[0].ends_with("is omitted with no reason"));
    assert!(faults(&listed.replace("'index'", "'index', 'World::step'"))[0].starts_with("World::step is listed, but"));
}
