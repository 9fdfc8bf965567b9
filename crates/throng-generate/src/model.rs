//! The one description of the API, and the files that follow from it.

use crate::abi::Abi;
use crate::library::Library;
use crate::released::Released;
use crate::{source, targets};
use anyhow::Result;
use serde::Serialize;
use std::path::Path;

const LAYOUTS: &str = "api/c_layouts.txt";

#[derive(Serialize)]
pub(crate) struct Model {
    pub(crate) library: Library,
    /// What the C crate declares by hand, and the mirrors of the library's types that it names.
    pub(crate) abi: Abi,
    /// Each generated file's path in the project, and its text.
    #[serde(skip)]
    pub(crate) files: Vec<(&'static str, String)>,
}

impl Model {
    /// `root` is the project's folder.
    pub(crate) fn read(root: &Path) -> Result<Self> {
        Self::of(Library::read(&root.join("crates/throng/src"))?, root)
    }

    pub(crate) fn of(library: Library, root: &Path) -> Result<Self> {
        let mut abi = Abi::read(&root.join("crates/throng-c/src/api"))?;
        let mut released = Released::parse(&source::read(&root.join(LAYOUTS))?);
        let resources = targets::godot_resources::read(&root.join("adapters/godot/src/definitions"))?;
        let mirrors = targets::c_mirrors::mirrors(&library, &mut abi, &mut released)?;
        abi.check()?;
        let files = vec![
            ("crates/throng-c/src/api/mirrors.rs", mirrors),
            (LAYOUTS, released.listing()),
            ("crates/throng-c/include/throng.h", targets::header::header(&abi)),
            ("crates/throng-c/csharp/Native.g.cs", targets::csharp::native(&abi)),
            ("crates/throng-c/csharp/Wrapper.g.cs", targets::csharp_wrapper::wrapper(&abi)),
            ("crates/throng-c/lua/throng/model.lua", targets::lua::model(&abi)),
            ("adapters/js/src/model.js", targets::typescript::model(&abi)),
            ("adapters/js/src/index.js", targets::typescript::exports(&abi)),
            ("adapters/js/src/index.d.ts", targets::typescript::declarations(&abi)),
            ("adapters/godot/src/definitions/mirrored.rs", targets::godot_resources::mirrored(&library, &resources)?),
            ("adapters/godot/src/reports/events.rs", targets::godot::events(&library)?),
        ];
        Ok(Self { library, abi, files })
    }
}
