// The slower player's snap. By the time their finger lands another card may be on the pile, or
// "Play again" where the button was, but they are still owed their time.
import { snapLate } from "./moves.js";
import { LATE_SNAP_MS } from "./thumb.js";
import { PILE } from "./tray.js";

/** @type {Action | undefined} */
let snap;
let wasWinnable = false;
let endedAt = -Infinity;

/** @param {Scene} scene */
export function watchForLateSnap({ race, actions }) {
	snap = actions.find((action) => action.timed && action.enabled);
	if (wasWinnable && !race?.winnable) endedAt = performance.now();
	// Once another card counts, a snap would answer that one.
	if (!race || race.restart || (race.card && race.counts)) endedAt = -Infinity;
	wasWinnable = !!race?.winnable;
}

/** @param {PointerEvent} event */
function touched({ target, button, timeStamp }) {
	if (!snap || button || timeStamp > endedAt + LATE_SNAP_MS || !(target instanceof Element)) return;
	const wasThere = target.closest("#centre, #tray:not(:has(.timed))");
	if (wasThere && !target.closest(PILE)) snapLate(snap, timeStamp);
}

// On the window, since thumb.js drops a touch on the button that has taken Snap's place.
addEventListener("pointerdown", touched, true);
