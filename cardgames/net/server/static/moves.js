// Turning a chosen action into a move on the wire.
import { readAmount } from "./amount.js";
import { send } from "./connection.js";
import { flash, pinNote } from "./notices.js";
import { LET_GO, Stopwatch } from "./stopwatch.js";

let stopwatch = new Stopwatch();
/** @type {Scene | null} */
let scene = null;
/** The move that has been sent and not answered. Sent again, it would be refused as stale. */
let awaited = "";
/** Further taps on it, where a card is only ever placed and no tap can be a wrong one. */
let owed = 0;

export function clearMoves() {
	stopwatch = new Stopwatch();
	[scene, owed] = [null, 0];
}

/** Call this as a scene is drawn. @param {Scene} next @param {number | null} seat */
export function follow(next, seat) {
	scene = next;
	const [again, taps] = [next.actions.find((action) => action.move === awaited && action.enabled), owed];
	answered();
	if (again && taps) {
		play(again, performance.now());
		owed = taps - 1;
	}
	if (!next.race) return;
	stopwatch.follow(next.race, seat ?? 0);
	// A scene that is replaced before the next frame was never on show.
	requestAnimationFrame(() => scene?.race && stopwatch.saw(scene.race, performance.now()));
}

export function answered() {
	[awaited, owed] = ["", 0];
}

/** @param {Action} snap @param {number} at */
export function snapLate(snap, at) {
	if (!stopwatch.hasAnswered) play(snap, at);
}

/** @param {number} at */
export function hold(at) {
	stopwatch.hold(at);
}

/**
 * @param {Action} action
 * @param {number} at The time stamp of the touch or key.
 * @param {string} move
 */
export function play(action, at, move = action.move) {
	if (!scene) return;
	const request = { type: "move", move, state: scene.state };
	if (action.timed) {
		const claim = stopwatch.press(at);
		if (claim) send({ ...request, ...claim });
		else flash("toast", LET_GO);
	} else if (move !== awaited) {
		const amount = action.amount ? readAmount(action.amount) : 0;
		if (amount !== null && send({ ...request, amount })) awaited = move;
		pinNote(""); // Whoever plays has seen it, and the table needs the room.
	} else if (action.place && scene.race && !scene.actions.some((other) => other.timed)) owed++;
}
