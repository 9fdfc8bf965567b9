//! The player's files, as `page/files.js` keeps them.

use throng_games::Error;
use throng_games::files::Storage;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The class of the same name in `page/files.js`.
    pub type Files;

    #[wasm_bindgen(method)]
    fn get(this: &Files, name: &str) -> Option<Vec<u8>>;

    /// `None` removes the file.
    #[wasm_bindgen(method, catch)]
    fn set(this: &Files, name: &str, bytes: Option<&[u8]>) -> Result<(), js_sys::Error>;
}

impl Files {
    fn replace(&self, name: &str, bytes: Option<&[u8]>) -> Result<(), Error> {
        self.set(name, bytes).map_err(|cause| Error::in_file(self.locate(name), String::from(cause.message())))
    }
}

impl Storage for Files {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.get(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.replace(name, Some(bytes))
    }

    fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.replace(name, None)
    }

    fn locate(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}
