// The sprite sheet, painted at the start so that the examples need no files.

const CELL = 8;
/** @type {Record<string, string>} */
const COLORS = { g: "#73b861", b: "#4d8cff", s: "#fda", r: "#f33", k: "#112", y: "#fe6", w: "#fff", p: "#6b4d73" };

/** Each frame of an animation, as its rows. */
const PICTURES = {
  zombie: [
    "..kkkk.. .kggggk. .kgrgrk. .kggggk. kppppggk kppppkk. .kp.pk.. .kk.kk..",
    "........ ..kkkk.. .kggggk. .kgrgrk. kppgggkk kppppggk ..kpk... ..kkk...",
  ],
  hero: ["..bbbb.. .bbbbbb. .bsksks. ..ssss.. .bbbbbb. sbbyybbs ..b..b.. ..w..w.."],
  bolt: ["........ ........ ........ .yyyyww. .yyyyww. ........ ........ ........"],
  wall: ["pppkpppp pppkpppp pppkpppp kkkkkkkk pppppppk pppppppk pppppppk kkkkkkkk"],
};
const IMAGES = Object.values(PICTURES).flat();

/** A clear texel follows each image, so that none bleeds into the next. */
export const SHEET_SIZE = { width: IMAGES.length * (CELL + 1), height: CELL };

/** The left, top, width and height of each frame. */
export const FRAMES = /** @type {Record<keyof typeof PICTURES, [number, number, number, number][]>} */ ({});
for (const name of /** @type {(keyof typeof PICTURES)[]} */ (Object.keys(PICTURES))) {
  FRAMES[name] = PICTURES[name].map((image) => [IMAGES.indexOf(image) * (CELL + 1), 0, CELL, CELL]);
}

export function paintSheet() {
  const canvas = Object.assign(document.createElement("canvas"), SHEET_SIZE);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  IMAGES.forEach((image, cell) => {
    [...image.replaceAll(" ", "")].forEach((letter, at) => {
      pen.fillStyle = COLORS[letter] ?? "transparent";
      pen.fillRect(cell * (CELL + 1) + (at % CELL), Math.floor(at / CELL), 1, 1);
    });
  });
  return canvas;
}
