// One guard for every touch: it drops the second of a double tap, and one meant for a button that has gone.

const DOUBLE_MS = 350;
/** For this long after a race has ended, a touch may still be meant for it. */
export const LATE_SNAP_MS = 1000;
/** These are meant to be tapped fast. */
const QUICK = ".timed, .racing .place, .racing ~ #tray [aria-keyshortcuts=space], #less, #more";

/** @type {Map<Element, {does: string, liveAt: number}>} The buttons on show. */
let known = new Map();
let racing = false;
/** The last touch that counted. */
let last = { at: -Infinity, quick: false, card: "" };
let downAt = 0;

/** A button is new if it has just appeared, has moved along its row, or does something else. */
function noteButtons() {
	const wasRacing = racing;
	racing = !!document.querySelector(".timed");
	const now = performance.now();
	const shown = [...document.querySelectorAll("button")].filter((button) => !button.closest("[hidden]"));
	const entries = shown.map((button) => {
		const { move } = button.dataset;
		const does = move ? `${move} ${[...(button.parentElement?.children ?? [])].indexOf(button)}` : button.ariaLabel || button.innerHTML;
		const old = known.get(button);
		const liveAt = now + (move && wasRacing && !racing ? LATE_SNAP_MS : DOUBLE_MS);
		return /** @type {const} */ ([button, old?.does === does ? old : { does, liveAt }]);
	});
	known = new Map(entries);
}

/** For how many more ms a touch there is ignored. @param {Element} target @param {number} at */
export function deadFor(target, at) {
	const fresh = (known.get(target)?.liveAt ?? 0) - at;
	// Several cards may be picked in quick succession.
	if (last.card && target.matches(".card[aria-pressed]") && target.ariaLabel !== last.card) return fresh;
	const double = last.at + DOUBLE_MS - at;
	if (!target.matches(QUICK)) return Math.max(fresh, double);
	// A snap is dropped only if it is the second tap on the button that started the game.
	return last.quick ? 0 : Math.min(fresh, double);
}

/** A click is judged by when its finger landed. @param {MouseEvent} event */
function guard(event) {
	const clicked = event.type === "click";
	if (!clicked) downAt = event.timeStamp;
	const target = event.target instanceof Element && event.target.closest("button, .place");
	// A key or a screen reader clicks with no finger.
	if (!target || (clicked && !event.detail)) return;
	const quick = target.matches(QUICK);
	if (deadFor(target, downAt) > 0) {
		event.stopPropagation();
		if (clicked) event.preventDefault();
		// A finger that is still hammering has not seen the new button.
		const button = known.get(target);
		if (button && button.liveAt > downAt) button.liveAt = Math.max(button.liveAt, downAt + DOUBLE_MS);
	} else if (clicked) last = { at: downAt, quick, card: target.ariaPressed ? `${target.ariaLabel}` : "" };
}

new MutationObserver(noteButtons).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "data-move"] });
for (const type of /** @type {const} */ (["pointerdown", "click"])) document.addEventListener(type, guard, true);
