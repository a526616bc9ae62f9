// The slower player's snap. By the time their finger lands another card may be on the pile, or
// "Play again" where the button was, but they are still owed their time.
import { snapLate } from "./moves.js";
import { coversTable } from "./panel.js";
import { LATE_SNAP_MS } from "./thumb.js";
import { PILE } from "./tray.js";

/** @type {Action | undefined} The snap that was on offer in the last race. */
let snap;
/** While it still is, the tray answers for its button, its key and the pile. */
let isOffered = false;
let wasWinnable = false;
let endedAt = -Infinity;

/** @param {Scene} scene */
export function watchForLateSnap({ race, actions }) {
	const offered = actions.find((action) => action.timed && action.enabled);
	if (race?.winnable) snap = offered;
	else if (wasWinnable) endedAt = performance.now();
	// Once another card counts, a snap would answer that one.
	if (!race || race.restart || (race.card && race.counts)) endedAt = -Infinity;
	[isOffered, wasWinnable] = [!!offered, !!race?.winnable];
}

/** @param {Event} event @param {(target: Element) => unknown} isAimed */
function answer({ target, timeStamp }, isAimed) {
	if (snap && timeStamp < endedAt + LATE_SNAP_MS && target instanceof Element && isAimed(target)) snapLate(snap, timeStamp);
}

/** @param {Element} target */
const isWhereItWas = (target) => (isOffered ? target.closest("#centre") && !target.closest(PILE) : target.closest("#centre, #tray"));

// On the window, since thumb.js drops a touch on the button that has taken Snap's place.
addEventListener("pointerdown", (event) => event.button || answer(event, isWhereItWas), true);
addEventListener("keydown", (event) => {
	if (isOffered || event.repeat || coversTable() || event.key?.toLowerCase() !== snap?.key) return;
	answer(event, (target) => !target.matches("input, select"));
});
