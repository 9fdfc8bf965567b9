// Plays the games' sounds. The browser mixes them on a thread of its own, so a slow frame tears none.

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, AudioBuffer>} */
  #buffers = new Map();

  constructor() {
    // A browser lets a page make sound only once it has been touched, and warns of any try before that.
    const wake = () => {
      if (!("AudioContext" in window) || navigator.userActivation?.hasBeenActive === false) return;
      this.#context ??= new AudioContext();
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    };
    for (const event of ["keydown", "pointerup", "touchend", "gamepadconnected"]) {
      addEventListener(event, wake, { capture: true });
    }
  }

  /** @param {number} id */
  knows(id) {
    return this.#buffers.has(id) || !this.#context;
  }

  /**
   * @param {number} id
   * @param {Float32Array<ArrayBuffer>} samples
   * @param {number} sampleRate
   */
  learn(id, samples, sampleRate) {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    this.#buffers.set(id, buffer);
  }

  /**
   * @param {number} id
   * @param {number} playbackRate
   * @param {number[]} gains Left and right.
   */
  start(id, playbackRate, ...gains) {
    const context = this.#context;
    // Sounds that were started while it is stopped would all come at once later.
    if (context?.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer: this.#buffers.get(id), playbackRate });
    const sides = new ChannelMergerNode(context, { numberOfInputs: 2 });
    gains.forEach((gain, side) => source.connect(new GainNode(context, { gain })).connect(sides, 0, side));
    sides.connect(context.destination);
    source.onended = () => sides.disconnect();
    source.start();
  }
}
