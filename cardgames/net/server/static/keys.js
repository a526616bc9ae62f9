// The keyboard. Its keys are the terminal's, and nothing typed in a field makes a move.
import { stepAmount } from "./amount.js";
import { byId } from "./dom.js";
import { hold, play } from "./moves.js";
import { closePanel, coversTable, startTyping, togglePanel } from "./panel.js";
import { KEY_REPEAT_MS } from "./stopwatch.js";
import { actionAt, choose, offerChoices, offered } from "./tray.js";

/** @type {Record<string, string>} */
const PANELS = { "?": "rules", g: "standings", o: "people" };
/** @type {Record<string, string>} */
const BUTTONS = { u: "mute", j: "sit" };
/** @type {Map<string, number>} As in ui/key_guard.py: a key pressed too early stays dead until it is let go. */
const deadUntil = new Map();

/** @param {KeyboardEvent} event */
function pressed(event) {
	if (byId("app").hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
	const key = event.key === " " ? "space" : (event.key ?? "").toLowerCase();
	if (key === "escape") return back();
	if (event.target instanceof Element && event.target.matches("#panel :is(input, select, summary)")) return;
	const sheet = [...byId("sheets").querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === key);
	if (key === "m" || key === "/") {
		event.preventDefault();
		startTyping();
	} else if (PANELS[key]) {
		event.preventDefault();
		if (!event.repeat) togglePanel(PANELS[key]);
	} else if (BUTTONS[key]) {
		if (!event.repeat) byId(BUTTONS[key]).click();
	} else if (sheet) {
		if (!event.repeat) sheet.click();
	} else if (!coversTable() && (adjust(key) || act(key, event))) event.preventDefault();
}

function back() {
	if (offered().choosing) offerChoices(null);
	else closePanel();
}

/** Arrows and digits, for an amount, a choice or a card. @param {string} key */
function adjust(key) {
	const step = { arrowleft: -1, arrowdown: -1, arrowright: 1, arrowup: 1 }[key];
	if (byId("panel").contains(document.activeElement)) return false;
	if (!byId("amount").hidden) {
		if (/^\p{Nd}$/u.test(key)) byId("sum").focus();
		if (!step || (document.activeElement === byId("sum") && /left|right/.test(key))) return false;
		stepAmount(step > 0);
		return true;
	}
	const row = [...document.querySelectorAll(offered().choosing ? "#choices button" : "[aria-disabled=false]")];
	if (!step || !row.length) return false;
	const at = row.indexOf(document.activeElement ?? document.body);
	/** @type {HTMLElement} */ (row.at(at < 0 ? Math.min(0, step) : (at + step) % row.length)).focus();
	return true;
}

/** Says whether the key was the game's. @param {string} key @param {KeyboardEvent} event */
function act(key, event) {
	const { actions, choosing } = offered();
	const at = event.timeStamp;
	const choice = choosing?.choices.find((choice) => choice.key === key);
	if (choosing && choice) {
		if (!event.repeat) play(choosing, at, choice.move);
		return true;
	}
	const sends = key === "enter" && actions.some((action) => action.pick && action.picked && action.enabled);
	const onButton = ["enter", "space"].includes(key) && event.target instanceof HTMLButtonElement && !(sends && event.target.dataset.card);
	const action = onButton
		? actionAt(event)
		: (actions.find((action) => action.key === key) ?? actions.find((action) => action.words.includes(key)));
	if (!action) return onButton && event.repeat;
	if (action.timed) {
		if (event.repeat) hold(at);
		else choose(action, at);
	} else if (!action.enabled || at < (deadUntil.get(key) ?? 0)) {
		// At a race table, being early for one's turn is part of the rhythm.
		if (!actions.some((other) => other.timed)) deadUntil.set(key, at + KEY_REPEAT_MS);
	} else if (!event.repeat) choose(action, at);
	return true;
}

addEventListener("keydown", pressed);
// Some browsers click a button as Space comes up, even if its press was taken.
addEventListener("keyup", (event) => event.key === " " && actionAt(event) && event.preventDefault());
// A button that was clicked must not keep the focus, or Space and Enter would be its own.
byId("app").addEventListener("mousedown", (event) => {
	if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});
