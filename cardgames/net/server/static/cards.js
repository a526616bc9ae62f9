// The faces of the cards, drawn on a sheet of 100 by 140.
import { kept, make } from "./dom.js";

/** @type {Record<string, [string, string]>} Each suit's name, and its pip about the origin. */
const SUITS = {
	S: ["Spades", "M0-11C3-6 9-3 9 2c0 5-6 6-8 2 0 3 1 5 3 6h-8c2-1 3-3 3-6-2 4-8 3-8-2 0-5 6-8 9-13z"],
	H: ["Hearts", "M0 10C-3 5-9.5 1-9.5-4.5-9.5-11-1.5-11.5 0-5 1.5-11.5 9.5-11 9.5-4.5 9.5 1 3 5 0 10z"],
	D: ["Diamonds", "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z"],
	C: ["Clubs", "M-3-2a4.8 4.8 0 1 1 6 0A4.7 4.7 0 1 1 1 4q0 4 3 6h-8q3-2 3-6a4.7 4.7 0 1 1-2-6z"],
};
/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @type {Record<string, [number[], number[]]>} Heights of the paired pips, and of the middle ones. */
const PIPS = {
	2: [[], [32, 108]],
	3: [[], [32, 70, 108]],
	4: [[32, 108], []],
	5: [[32, 108], [70]],
	6: [[32, 70, 108], []],
	7: [[32, 70, 108], [51]],
	8: [[32, 70, 108], [51, 89]],
	9: [[25, 55, 85, 115], [70]],
	T: [[25, 55, 85, 115], [40, 100]],
};

const ROBE = { robe: "M25 70v-8q4-9 17-11h16q13 2 17 11v8z", gold: "M36 53l14 17 14-17-5-2-9 11-9-11z" };
const FACE = { skin: "M41 30h18v12a9 10 0 0 1-18 0z", line: "M45.5 38v1.5m9-1.5v1.5M47.5 46q2.5 2 5 0" };
/** @type {Record<string, Record<string, string>[]>} The top half of each picture, back to front. */
const COURTS = {
	K: [
		ROBE,
		{ snow: "M38 30h24l2 17q0 5-6 4H42q-6 1-6-4z" },
		FACE,
		{ snow: "M41 42q5 3 9 0 4 3 9 0 1 11-9 17-10-6-9-17z", line: "M47.5 48h5" },
		{ gold: "M38 32l-3-15 8 6 7-10 7 10 8-6-3 15z", robe: "M50 23l3 3.5-3 3.5-3-3.5z" },
	],
	Q: [
		{ hair: "M50 25q14 0 14 16 0 7 5 13l-19 5-19-5q5-6 5-13 0-16 14-16z" },
		ROBE,
		{ skin: "M45 49h10l2 5-7 8-7-8z" },
		FACE,
		{ hair: "M40 39q-1-12 10-12t10 12q-7-2-10-8-3 6-10 8z" },
		{ gold: "M40 29l-3-10 7 4 6-8 6 8 7-4-3 10q-10-4-20 0z", robe: "M50 20l2 2.5-2 2.5-2-2.5z" },
	],
	J: [
		ROBE,
		{ gold: "M39 30h22l2 14q0 5-6 4H43q-6 1-6-4z" },
		{ snow: "M39 50h22l-3 7-8-3-8 3z" },
		FACE,
		{ gold: "M53 25q3-12 18-11-2 11-18 11z", robe: "M35 31q0-11 15-11 13 0 15 9l-5 4q-10-3-20 1z" },
	],
};

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
	element.append(...children);
	return element;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size Below 0 is upside down. */
function pip(suit, x, y, size) {
	return shape("path", { d: SUITS[suit][1], transform: `translate(${x} ${y})scale(${size})` });
}

/** @param {Element[]} half */
function bothWaysUp(half) {
	const copies = half.map((part) => part.cloneNode(true));
	return [...half, shape("g", { transform: "rotate(180 50 70)" }, ...copies)];
}

/** @param {string} rank @param {number} x @param {number} y */
function figure(rank, x, y) {
	const narrow = { x, y, textLength: x * 1.6, lengthAdjust: "spacingAndGlyphs" };
	return rank === "T" ? shape("text", narrow, "10") : shape("text", { x, y }, rank);
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
	const court = COURTS[rank];
	if (court) {
		const layers = court.flatMap(Object.entries).map(([ink, d]) => shape("path", { class: ink, d }));
		const frame = shape("rect", { class: "frame", x: 25, y: 10, width: 50, height: 120, rx: 4 });
		return [frame, ...bothWaysUp(layers)];
	}
	if (!PIPS[rank]) return [pip(suit, 50, 70, 2.6)];
	const [paired, centred] = PIPS[rank];
	// Pairs keep clear of the index on one side, and of the middle pips on the other.
	const size = paired.length ? 0.82 : 1.05;
	const at = (/** @type {number} */ x, /** @type {number} */ y) => pip(suit, x, y, y > 70 ? -size : size);
	return [...paired.flatMap((y) => [at(37.5, y), at(62.5, y)]), ...centred.map((y) => at(50, y))];
}

/** @param {string} code */
function face([rank, suit]) {
	const corners = bothWaysUp([figure(rank, 13, 25), pip(suit, 13, 39, 0.75)]);
	return shape(
		"svg",
		{ viewBox: "0 0 100 140", class: "HD".includes(suit) ? "face red" : "face", "aria-hidden": "true" },
		shape("g", { class: "full" }, ...middle(rank, suit), ...corners),
		// The stylesheet shows this one instead when a card is too small for its pips.
		shape("g", { class: "brief" }, figure(rank, 27, 43), pip(suit, 27, 68, 1.8), pip(suit, 68, 110, 2)),
	);
}

/** @type {Map<string, Element>} */
const faces = new Map();

/** @param {string | null} code Such as "TD", or null for a back. */
export function drawCard(code) {
	return code ? kept(faces, code, () => face(code)).cloneNode(true) : shape("svg", { class: "back" });
}

/** @param {string} suit */
export const drawSuit = (suit) => shape("svg", { viewBox: "-11 -11 22 22" }, pip(suit, 0, 0, 1));

/** @param {string} code */
export function cardName([rank, suit]) {
	return `${RANKS[rank] ?? rank} of ${SUITS[suit][0]}`;
}

/** @param {string | null} code */
export function newCard(code, playable = false) {
	const card = make(playable ? "button" : "div", "card", drawCard(code));
	card.dataset.face = code ?? "";
	if (!code) card.ariaHidden = "true";
	else if (!playable) {
		card.setAttribute("role", "img");
		card.ariaLabel = cardName(code);
	}
	return card;
}
