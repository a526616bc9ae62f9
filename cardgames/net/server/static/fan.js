// Where each card of a hand or pile lies in the box that it has been given.

const TALL = 1.4;
const TOUCH = 44;
/** Seven to a row on the narrowest phone. */
const NARROWEST = 40;
const SMALLEST_TO_TOUCH = 50;

/** @param {number} count @param {number} room @param {number} width */
const rowsFor = (count, room, width) =>
	Math.ceil(count / Math.max(1, Math.floor((room - width) / NARROWEST) + 1));

/** @param {number} count @param {number} room @param {number} width */
const heightFor = (count, room, width) => width * TALL + (rowsFor(count, room, width) - 1) * TOUCH;

/**
 * Cards that can be played, or that are marked, keep a finger's width each, in as few rows as that takes.
 * @param {HTMLElement} box
 * @param {number} count
 * @param {number} largest
 */
function sizeToTouch(box, count, largest) {
	const room = box.clientWidth;
	box.style.minHeight = `${heightFor(count, room, SMALLEST_TO_TOUCH)}px`;
	const height = box.clientHeight;
	const rows = rowsFor(count, room, SMALLEST_TO_TOUCH);
	let width = largest;
	const tooBig = () => rowsFor(count, room, width) > rows || heightFor(count, room, width) > height;
	while (width > SMALLEST_TO_TOUCH && tooBig()) width -= 2;
	return { width, rows };
}

/**
 * Cards to look at shrink until each one's corner shows.
 * @param {HTMLElement} box
 * @param {number} count
 * @param {number} largest
 */
function sizeToRead(box, count, largest) {
	box.style.minHeight = "";
	const shown = box.querySelector(".face") ? 0.42 : 0.04;
	const rows = count > 6 && box.matches(".tricks #others :has(.face)") ? 2 : 1;
	const fits = box.clientWidth / (1 + (Math.ceil(count / rows) - 1) * shown);
	return { width: Math.min(largest, box.clientHeight / (TALL + (rows - 1) * 0.9), fits), rows };
}

/** The stylesheet gives the box its `--largest` card and widest `--spread`. @param {HTMLElement} box */
export function fan(box) {
	const cards = /** @type {HTMLElement[]} */ ([...box.children]);
	const place = box.parentElement ?? box;
	if (!box.clientWidth) return place.style.removeProperty("--slack");
	const style = getComputedStyle(box);
	const size = box.querySelector("button, [data-mark]") ? sizeToTouch : sizeToRead;
	// A seat's hands are all sized for its longest, so that they match.
	const hands = box.closest(".hands")?.querySelectorAll(".cards") ?? [box];
	const most = Math.max(1, ...[...hands].map((hand) => hand.childElementCount));
	const { width, rows } = size(box, most, Number(style.getPropertyValue("--largest")));
	const spread = box.querySelector(".face") ? Number(style.getPropertyValue("--spread")) : 0.2;
	const across = Math.ceil(cards.length / rows);
	const widest = Math.max(width * spread, size === sizeToTouch ? TOUCH : 0);
	const step = Math.min(widest, (box.clientWidth - width) / Math.max(1, across - 1));
	const spare = box.clientHeight - width * TALL;
	const drop = Math.min(width * 0.9, spare / Math.max(1, rows - 1));
	place.style.setProperty("--width", `${width}px`);
	place.style.setProperty("--slack", `${(spare - drop * (rows - 1)) / 2}px`);
	cards.forEach((card, at) => {
		const row = Math.floor(at / across);
		const inRow = Math.min(across, cards.length - row * across);
		const x = ((at % across) - (inRow - 1) / 2) * step;
		card.classList.toggle("near", row > 0 && row === rows - 1); // A mark above it would hide the row behind.
		card.style.translate = `${x}px ${(row - (rows - 1) / 2) * drop}px`;
	});
}
