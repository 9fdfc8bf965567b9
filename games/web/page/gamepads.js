// Tells the games of gamepads. A browser has no event for their buttons, so they are read each frame while there are any.

/** @param {import("./games.js").Games} games */
export function watchGamepads(games) {
  let isReading = false;
  const read = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const { index, buttons, axes } of pads) {
      const bits = buttons.slice(0, 16).reduce((bits, button, place) => bits | (Number(button.pressed) << place), 0);
      games.reportGamepad(index, bits, Float32Array.from(axes));
    }
    isReading = pads.length > 0;
    if (isReading) requestAnimationFrame(read);
  };
  addEventListener("gamepadconnected", () => isReading || read());
  addEventListener("gamepaddisconnected", ({ gamepad }) => games.reportGamepad(gamepad.index, undefined, new Float32Array()));
  try {
    // One may have been pressed while the games were loading.
    read();
  } catch {
    // The page is not served securely, or is in a frame that may not use gamepads.
  }
}
