// A player's own timing of a race, by the same rules as table/stopwatch.py.

export const KEY_REPEAT_MS = 700;
export const LET_GO = "Holding or hammering does not count. Let go for a moment, then press.";

/** @typedef {{card: number, at: number, winnable: boolean}} Frame */

export class Stopwatch {
	/** @type {Frame[]} Newest first. */
	#shown = [];
	#latest = 0;
	#heldUntil = 0;
	/** @type {Frame | null} */
	#answered = null;

	/** Call this as a scene arrives, and `saw` in the frame that shows it. @param {Race} race @param {number} seat */
	follow(race, seat) {
		if (race.restart) {
			this.#shown = [];
			this.#latest = 0;
		}
		if (race.raced.includes(seat)) this.#heldUntil = 0;
	}

	/** @param {Race} race @param {number} at */
	saw({ card, counts, winnable }, at) {
		if (!card || card === this.#latest) return;
		this.#latest = card;
		if (counts) this.#shown = [{ card, at, winnable }, ...this.#shown.slice(0, 7)];
	}

	/** The key is still down. @param {number} at */
	hold(at) {
		this.#heldUntil = at + KEY_REPEAT_MS;
	}

	/** Whether the last card that could be snapped has been. */
	get hasAnswered() {
		return this.#answered === this.#shown[0];
	}

	/** The card on show at that moment, and for how long; null if the press may not count. @param {number} at */
	press(at) {
		const held = at < this.#heldUntil;
		this.hold(at);
		const frame = this.#shown.find((frame) => frame.at <= at);
		if (!frame) return { card: 0, ms: 0 };
		if (held && frame.winnable && this.#answered !== frame) return null;
		this.#answered = frame;
		return { card: frame.card, ms: Math.round(at - frame.at) };
	}
}
