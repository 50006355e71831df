// What the viewer offers to the editor's modules. They load before the first state is announced.
//
// A spot is `{index, page, figure, x, y, event}`: a page's place in the outline, its record and its
// element, and a point on it, in points from its top left. The events, for `on`:
//
//   state     each new state of the server
//   pages     a new outline has been laid out
//   figure    `{figure, page, index}`: a page's element, with its flatplan labels, was filled again
//   problem   `{found, item}`: a problem's item was made for the list
//   moved     the pages were scrolled or zoomed
//   flatplan  whether the flatplan now shows
//   click     a spot, or null beside the pages
//   dblclick  a spot
//   pick      a spot: a page of the flatplan was chosen
//   escape    Esc was pressed: a listener that closes something returns true

export { button, choice, dialog, field, menu, notice } from "./controls.js";
export { $, count, el, setArea } from "./dom.js";
export { on } from "./events.js";
export { showFlatplan } from "./flatplan.js";
export { addStatus, addTool, pane } from "./frame.js";
export { addGesture } from "./help.js";
export { icon } from "./icons.js";
export { addKey } from "./keys.js";
export { originAt } from "./origin.js";
export { current, figures, goTo, inView, isFlat, isWithin, overlay, reveal, spotAt, storyAt } from "./pages.js";
export { closeProblems, errorsFirst, MOST_LISTED, tally } from "./problems.js";
export { state, withSecret } from "./state.js";
