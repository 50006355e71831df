// The keyboard's shortcuts. Each is declared once, with the words that the help sheet shows.

const MAC = navigator.platform.startsWith("Mac");
const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc", "-": "−" };
const FIELDS = "input:not([type=checkbox], [type=radio]), textarea";
const MOVES = /^(Arrow|Page|Home$|End$)/;

export const shortcuts = [];

// `keys` is one such as "Ctrl+Shift+Z", or several. Ctrl stands for Command too. A shortcut is silent
// in a field unless it is for `typing`, and the latest one whose `when` holds is taken.
export function addKey(keys, label, action, { group = "Editing", typing, when = () => true } = {}) {
  shortcuts.push({ keys: [keys].flat(), label, action, group, typing, when });
}

export function keyName(key) {
  const parts = key.split(/\+(?=.)/).map((part) => SIGNS[part] ?? part.replace(/^Page/, "Page "));
  return parts.map((part) => (MAC && part === "Ctrl" ? "⌘" : part)).join("+");
}

function pressed({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  // A sign such as "?" needs Shift on some keyboards and not on others.
  const shift = shiftKey && (key.length > 1 || /[\p{L} ]/u.test(key));
  const parts = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shift && "Shift"];
  return [...parts.filter(Boolean), key === " " ? "Space" : key].join("+").toLowerCase();
}

// Whether the key already means something to the control that has the focus.
function isTaken({ target, key, ctrlKey, metaKey }) {
  if (target.closest(FIELDS)) return true;
  if (ctrlKey || metaKey || key === "Escape") return false;
  if (target.closest("input, select")) return true;
  if (key === "Enter" || key === " ") return Boolean(target.closest("button, a, summary"));
  return MOVES.test(key) && Boolean(target.closest("#panes, #problems"));
}

addEventListener("keydown", (event) => {
  if (!event.key || event.defaultPrevented || event.isComposing) return;
  if (document.querySelector("dialog:modal, :popover-open")) return;
  const [name, taken] = [pressed(event), isTaken(event)];
  const shortcut = shortcuts.findLast(
    ({ keys, typing, when }) =>
      keys.some((key) => key.toLowerCase() === name) && (typing || !taken) && when(),
  );
  if (!shortcut) return;
  event.preventDefault();
  shortcut.action(event);
});
