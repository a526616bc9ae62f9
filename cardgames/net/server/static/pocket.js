// A phone's screen: it is kept awake at the table, and its keyboard covers nothing.

let atTable = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;
/** @type {WakeLockSentinel | null} */
let held = null;

/** @param {boolean} on */
export function stayAwake(on) {
	if (on === atTable) return;
	atTable = on;
	askForLock();
}

/** A browser takes the lock back whenever the page is hidden. */
function askForLock() {
	lock?.then((old) => old?.release());
	held = null;
	const wanted = atTable && !document.hidden;
	lock = wanted ? navigator.wakeLock?.request("screen").then((given) => (held = given), () => null) : undefined;
}

document.addEventListener("visibilitychange", askForLock);
// WebKit refuses a page that has never asked during a touch, as after a reload.
addEventListener("pointerup", () => (!held || held.released) && askForLock(), true);

// iOS lays its keyboard over the page instead of making the page shorter.
const view = window.visualViewport;
view?.addEventListener("resize", () => {
	const covered = view.scale < 1.01 && view.height < document.documentElement.clientHeight - 1;
	document.body.style.height = covered ? `${view.height}px` : "";
	if (covered) scrollTo(0, 0);
});
