//! The page's sound, as `page/speaker.js` plays it.

use js_sys::Float32Array;
use throng_shell::devices::{self, Note, SAMPLE_RATE};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The class of the same name in `page/speaker.js`.
    pub type Speaker;

    #[wasm_bindgen(method)]
    fn knows(this: &Speaker, id: usize) -> bool;

    #[wasm_bindgen(method)]
    fn learn(this: &Speaker, id: usize, samples: Float32Array, rate: u32);

    #[wasm_bindgen(method)]
    fn start(this: &Speaker, id: usize, pitch: f32, left: f32, right: f32);
}

impl devices::Speaker for Speaker {
    fn play(&mut self, Note { samples, pitch, gains: [left, right] }: Note) {
        // Samples last as long as the page, so their address names them.
        let id = samples.as_ptr().addr();
        if !self.knows(id) {
            self.learn(id, samples.into(), SAMPLE_RATE);
        }
        self.start(id, pitch, left, right);
    }
}
