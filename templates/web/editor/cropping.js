// Dragging a picture's crop and focus, on the whole picture laid over its page.
//
// Edges and points are shares of the whole picture. A crop to a shape has no edges of its own: it
// is as large as it can be about the focus, until one of its handles is moved.

import { address } from "./act.js";
import * as viewer from "/preview/viewer.js";

const { button, el } = viewer;
const LEAST = 0.05;
const WHOLE = [0, 0, 1, 1];
const HANDLES = { "top left": [0, 1], top: [1], "top right": [2, 1], left: [0], right: [2], "bottom left": [0, 3], bottom: [3], "bottom right": [2, 3] };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let finish = null; // of the cropping under way; it is told whether to keep what was done

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const percents = (shares) => shares.map((share) => `${Math.round(share * 100)}%`).join(" ");

export function stopCropping() {
  const was = finish;
  finish?.(false);
  return Boolean(was);
}
viewer.on("escape", stopCropping);

// `done` is given the settings that have changed, or null.
export async function startCropping(placed, typed, done) {
  stopCropping();
  const image = el("img", { src: address("/edit/picture", { file: placed.source }), alt: "", draggable: false });
  try {
    await image.decode();
  } catch {
    return void viewer.notice("The picture cannot be shown for cropping.", { kind: "error" });
  }
  stopCropping();
  const ratio = image.naturalWidth / image.naturalHeight;
  let shape = typed.crop?.length === 2 ? typed.crop[0] / typed.crop[1] : null;
  let edges = typed.crop?.length === 4 ? typed.crop : WHOLE;
  let focus = typed.focus ?? [0.5, 0.5];
  const heedsFocus = () => shape || (percents(edges) === percents(WHOLE) ? typed.focusIfWhole : typed.focusIfCropped);
  const values = () => ({
    crop: shape ? typed.settings.crop : percents(edges) === percents(WHOLE) ? null : percents(edges),
    focus: heedsFocus() && percents(focus) !== "50% 50%" ? percents(focus) : null,
  });
  const first = values();

  const moveEdges = (sides) => (shift) => {
    [shape, edges] = [null, [...edges]];
    for (const side of sides) {
      const [least, most] = side < 2 ? [0, edges[side + 2] - LEAST] : [edges[side - 2] + LEAST, 1];
      edges[side] = clamp(edges[side] + shift[side % 2], least, most);
    }
  };
  const moveFocus = (shift) => (focus = focus.map((share, n) => clamp(share + shift[n], 0, 1)));
  const moveAll = (shift) => {
    const within = shift.map((by, n) => clamp(by, -edges[n], 1 - edges[n + 2]));
    if (shape) focus = within.map((by, n) => (edges[n] + edges[n + 2]) / 2 + by);
    else edges = edges.map((edge, n) => edge + within[n % 2]);
  };

  // Something that the pointer drags and the arrow keys nudge.
  function grip(className, ariaLabel, move) {
    const element = el("div", { className, ariaLabel, role: "application", tabIndex: 0 });
    element.onpointerdown = (down) => {
      down.stopPropagation();
      element.setPointerCapture(down.pointerId);
      const [start, { width, height }] = [[edges, focus], image.getBoundingClientRect()];
      element.onpointermove = ({ clientX, clientY }) => {
        [edges, focus] = start;
        move([(clientX - down.clientX) / width, (clientY - down.clientY) / height]);
        draw();
      };
    };
    element.onlostpointercapture = () => (element.onpointermove = null);
    element.onkeydown = (event) => {
      if (event.target !== element || !(event.key in ARROWS || event.key === "Enter")) return;
      event.preventDefault();
      if (event.key === "Enter") return finish(true);
      move(ARROWS[event.key].map((by) => by * (event.shiftKey ? 0.1 : 0.01)));
      draw();
    };
    return element;
  }

  const kept = grip("crop-kept", "What is kept. The arrow keys move it.", moveAll);
  for (const [name, sides] of Object.entries(HANDLES)) {
    kept.append(grip(`crop-handle ${name.replace(/\w+/g, "at-$&")}`, `The crop's ${name}`, moveEdges(sides)));
  }
  const dot = grip("crop-focus", "The focus, which stays in view", moveFocus);
  const shade = el("div", { className: "crop-shade" }, el("div"));
  const stage = el("div", { className: "crop-stage" }, image, shade, kept, dot);
  const said = el("p", { className: "muted", role: "status" });

  function draw() {
    if (shape) {
      const size = [Math.min(shape / ratio, 1), Math.min(ratio / shape, 1)];
      const corner = size.map((across, n) => clamp(focus[n] - across / 2, 0, 1 - across));
      edges = [...corner, ...corner.map((edge, n) => edge + size[n])];
    }
    dot.hidden = !heedsFocus();
    const shares = { left: edges[0], top: edges[1], right: edges[2], bottom: edges[3], across: focus[0], down: focus[1] };
    for (const [name, share] of Object.entries(shares)) stage.style.setProperty(`--${name}`, `${share * 100}%`);
    const size = percents([edges[2] - edges[0], edges[3] - edges[1]]).replace(" ", " by ");
    const left = size === "100% by 100%" ? "" : ` It keeps ${size}.`;
    said.textContent = `Drag the edges to crop${dot.hidden ? "" : ", or the ring to what must stay in view"}.${left}`;
  }

  function reset() {
    [shape, edges, focus] = [null, WHOLE, [0.5, 0.5]];
    draw();
  }

  const buttons = [button("Reset", reset), button("Cancel", () => finish(false)), button("Done", () => finish(true), { kind: "primary" })];
  const bar = el("div", { className: "crop-bar card" }, said, ...buttons);
  const [[index, area]] = placed.areas;
  const { width, height } = viewer.state.outline;
  const layer = el("div", { className: "cropping" }, viewer.setArea(stage, stageArea(area, ratio, width, height)));
  viewer.overlay(index, [0, 0, width, height], layer);
  viewer.$("notices").append(bar);
  finish = (keeps) => {
    finish = null;
    layer.remove();
    bar.remove();
    const changed = Object.entries(values()).filter(([key, value]) => value !== first[key]);
    done(keeps && changed.length ? Object.fromEntries(changed) : null);
  };
  draw();
  kept.focus({ preventScroll: true });
}

// The whole picture covers its place on the page, is large enough to work on, and keeps to the paper.
function stageArea([x, y, across, down], ratio, width, height) {
  const [margin, foot] = [0.04 * width, 0.14 * height]; // the foot is for the buttons
  const most = Math.min(width - 2 * margin, (height - margin - foot) * ratio);
  const wide = Math.min(Math.max(across, down * ratio, 0.6 * width), most);
  const left = clamp(x + (across - wide) / 2, margin, width - margin - wide);
  return [left, clamp(y + (down - wide / ratio) / 2, margin, height - foot - wide / ratio), wide, wide / ratio];
}
