// A phone's screen: it is kept awake, a race waits while it is off, and its keyboard covers nothing.
import { send } from "./connection.js";

/** @type {Scene | null} */
let scene = null;
let asked = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

/** @param {Scene | null} next Null on leaving the table. */
export function followScene(next) {
	const moved = !scene !== !next;
	scene = next;
	if (moved) keepAwake();
	pauseIfHidden();
}

/** Even if someone else has paused, since they may play on. Only once, so that the others can in time. */
function pauseIfHidden() {
	if (!document.hidden || !scene?.actions.some(({ move }) => move === "pause" || move === "resume")) asked = false;
	else if (!asked) asked = send({ type: "move", move: "pause", state: scene.state });
}

/** A browser takes the lock back whenever the page is hidden. */
function keepAwake() {
	lock?.then((held) => held?.release());
	lock = scene && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
}

document.addEventListener("visibilitychange", () => {
	pauseIfHidden();
	keepAwake();
});

// iOS lays its keyboard over the page instead of making the page shorter.
const view = window.visualViewport;
view?.addEventListener("resize", () => {
	const covered = view.scale < 1.01 && view.height < document.documentElement.clientHeight - 1;
	document.body.style.height = covered ? `${view.height}px` : "";
	if (covered) scrollTo(0, 0);
});
