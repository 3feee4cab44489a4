// Our drawings: wrestlers as stick figures, scrapyard robots, and icons.

import { svg } from "./dom.js";

// On a 200 by 120 sheet, facing right: head | neck and hip | arms as elbow and hand | legs as knee and foot.
const POSES = {
  stance: "86,33|75,45 52,70|78,65 96,64;88,55 99,46|71,86 65,110;42,90 26,110",
  fours: "141,72|126,77 84,80|130,94 134,110|92,108 62,110",
  riding: "113,41|99,50 60,68|106,68 102,88;119,61 128,82|62,107 36,110;38,82 20,108",
  on_back: "156,101|140,103 98,102|152,84 168,76|76,78 60,110;92,70 70,54",
  pinning: "141,72|127,81 88,72|114,99 132,108|58,88 32,110;76,100 50,110",
  shooting: "113,57|100,66 62,82|112,83 131,81|86,108 58,110;40,94 18,108",
  toppling: "160,24|150,36 126,64|132,30 116,36;168,48 183,42|114,85 122,105;138,86 145,108",
  arching: "135,54|120,56 94,76|116,40 100,38|76,88 82,110;92,93 100,110",
  flying: "151,32|135,27 94,25|144,47 157,62|70,13 47,18;72,33 52,44",
  breaking: "166,30|156,42 138,70|172,58 186,48;138,44 126,56|158,86 156,110;126,92 106,104",
  victor: "132,23|132,38 132,70|149,27 154,7;115,27 110,7|124,90 120,110;140,90 144,110",
  standing: "66,23|65,38 62,70|70,56 84,60;54,54 58,68|70,90 69,110;55,90 48,110",
  kneeling: "74,44|67,57 58,88|76,73 88,79|83,85 82,110;54,109 30,110",
  ground: "36,80|44,91 72,105|34,102 46,110|90,84 98,110",
};

function figure(pose, seat, mirrored) {
  const [head, trunk, arms, legs] = POSES[pose].split("|");
  const [neck, hip] = trunk.split(" ");
  const [cx, cy] = head.split(",");
  const from = (joint, limbs) =>
    limbs
      .split(";")
      .map((limb) => `M${joint} ${limb}`)
      .join(" ");
  const limbs = `${from(neck, arms)} ${from(hip, legs)}`;
  const layer = (selector, extra) =>
    svg(
      selector,
      svg("path", { d: limbs, "stroke-width": 9 + extra }),
      svg("path", { d: `M${trunk}`, "stroke-width": 17 + extra }),
      svg("circle", { cx, cy, r: 5, "stroke-width": 10 + extra }),
    );
  const transform = mirrored && "matrix(-1 0 0 1 200 0)";
  return svg(`g.seat-${seat}`, { transform }, layer("g.outline", 4), layer("g.body", 0));
}

// Back to front, as [pose, whether it is the leading wrestler's, mirrored].
const SCENES = {
  neutral: [
    ["stance", true],
    ["stance", false, true],
  ],
  top: [
    ["fours", false],
    ["riding", true],
  ],
  pin: [
    ["on_back", false],
    ["pinning", true],
  ],
  takedown: [
    ["toppling", false],
    ["shooting", true],
  ],
  throw: [
    ["flying", false],
    ["arching", true],
  ],
  escape: [
    ["shooting", false],
    ["breaking", true],
  ],
  victory: [
    ["kneeling", false],
    ["victor", true],
  ],
};

export const isScene = (name) => Object.hasOwn(SCENES, name);

const sheet = (figures) => svg("svg.wrestlers", { viewBox: "0 0 200 120", "aria-hidden": "true" }, figures);

/** Two wrestlers, of whom `seat` is doing the move. */
export const wrestlers = (scene, seat = 0) =>
  sheet(SCENES[scene].map(([pose, leads, mirrored]) => figure(pose, leads ? seat : 1 - seat, mirrored)));

/** Two wrestlers apart: `seat` on the left. */
export const facing = (seat, left, right) => sheet([figure(left, seat), figure(right, 1 - seat, true)]);

const ICONS = {
  shield: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  bolt: "M14 2L5 14h6l-1 8 9-12h-6z",
  clock: "M12 6a8 8 0 1 0 .01 0M12 10v4l3 2M9 2.5h6",
  star: "M12 2.5l2.9 6.2 6.6.9-4.8 4.7 1.2 6.7-5.9-3.3L6.1 21l1.2-6.7-4.8-4.7 6.6-.9z",
  claws: "M9 3C8 9 6 14 2.5 18M15 3c-1 8-3.5 14-7.5 18M21 5c-1 7-3 12-6.5 16",
  split: "M9 4v16M15 4v16M5 9l-3 3 3 3M19 9l3 3-3 3",
  twins: "M9 9h11v12H9zM15 5V3H4v12h2",
  swap: "M4 11a8 8 0 0 1 14-4.5M19 2v5h-5M20 13a8 8 0 0 1-14 4.5M5 22v-5h5",
  climb: "M2 19l7-7 4 3 8-9M15 5h7v7",
  out: "M13 3H4v18h9M10 12h12M18 8l4 4-4 4",
  flag: "M5 22V3M5 4h15l-4 4.5 4 4.5H5",
  bell: "M3 18h18c-3-3-2-6-3-9a6.2 6.2 0 0 0-12 0c-1 3 0 6-3 9zM10 21.5h4",
  sword: "M21 3l-1 5-10 9-3-3 9-10zM5 12l7 7M8 16l-5 5",
  coin: "M12 3a9 9 0 1 0 .01 0M12 7.5l4 4.5-4 4.5L8 12z",
  magnet: "M4 3h5v9a3 3 0 0 0 6 0V3h5v9a8 8 0 0 1-16 0zM4 7.5h5M15 7.5h5",
  drop: "M12 2.5c4 5 7 8.5 7 12a7 7 0 0 1-14 0c0-3.5 3-7 7-12z",
  teeth: "M2 13a10 8 0 0 0 20 0l-2.5-5-2.5 5-2.5-5-2.5 5-2.5-5L7 13 4.5 8z",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  arrow: "M12 20V5M6 10l6-6 6 6",
};

export const icon = (name) =>
  svg(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] ?? ICONS.star }),
  );

const HEADS = [
  "M7 11h26v25H7z",
  "M6 36V24a14 14 0 0 1 28 0v12z",
  "M4 11h32l-6 25H10z",
  "M13 10h14l9 12-7 14H11L4 22z",
];
const CRESTS = ["M20 11V4M18 3h4", "M11 12L6 3M29 12l5-9", "M13 11V4M20 11V2M27 11V4", "M27 11V3h5"];
const EYES = ["M13 21h1M26 21h1", "M13 21h14", "M19.5 21h1", "M12 19l4 2M28 19l-4 2"];
const JAWS = ["M14 30h12", "M15 28v4M20 28v4M25 28v4", "M13 31l3.5-3 3.5 3 3.5-3 3.5 3", "M15 29q5 4 10 0"];

/** The nth robot. No two of the first 256 are alike. */
export function robot(number) {
  const mixed = (number * 101) % 256;
  const [head, crest, eyes, jaw] = [HEADS, CRESTS, EYES, JAWS].map(
    (parts, place) => parts[(mixed >> (2 * place)) & 3],
  );
  const parts = Object.entries({ crest, head, eyes, jaw }).map(([part, d]) => svg(`path.${part}`, { d }));
  return svg("svg.robot", { viewBox: "0 0 40 40", "aria-hidden": "true" }, parts);
}
