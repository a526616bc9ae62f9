// The seats, hands and piles of a scene. Elements last from one scene to the next.
import { cardName, newCard } from "./cards.js";
import { arrange, byId, dotted, kept, make } from "./dom.js";
import { fan } from "./fan.js";
import { drawRanking, isRanked, plateOf } from "./plates.js";
import { drawFigure } from "./words.js";

/** @type {Map<string, ReturnType<typeof newPlace>>} */
const places = new Map();
/** @type {Map<number, ReturnType<typeof newSeat>>} */
const seats = new Map();
const resizes = new ResizeObserver(() => requestAnimationFrame(fanAll));
const [felt, others] = [byId("felt"), byId("others")];
let feltSize = "";

export function clearFelt() {
	feltSize = "";
	places.clear();
	seats.clear();
	resizes.disconnect();
}

/** @param {Scene} scene */
export function drawFelt(scene) {
	const playable = new Map(scene.actions.map((action) => [action.card, action]));
	const trick = scene.places.filter((place) => place.lies === "trick");
	// Round a trick the seats go clockwise from the bottom, where yours is, or for a watcher the last.
	const me = trick.length ? scene.seats.findIndex((seat) => seat.mine) : -1;
	const round = [...scene.seats.slice(me + 1), ...scene.seats.slice(0, me + 1)];
	const isNear = (/** @type {Seat} */ seat) => (trick.length ? seat === round.at(-1) : seat.mine);
	const seatsOf = (/** @type {boolean} */ near) =>
		round.filter((seat) => isNear(seat) === near).map((seat) => drawSeat(seat, scene, playable));
	const shared = scene.places.filter((place) => place.seat === null && place.lies !== "aside");
	shared.push(...round.flatMap(({ seat }) => trick.filter((place) => place.seat === seat)));
	const ranked = isRanked(scene);
	arrange(others, ranked ? [drawRanking(scene)] : seatsOf(false));
	arrange(byId("centre"), shared.map((place) => drawPlace(place)));
	arrange(byId("mine"), ranked ? [] : seatsOf(true));
	felt.classList.toggle("ranked", ranked);
	felt.classList.toggle("crowded", others.childElementCount > 2);
	felt.classList.toggle("packed", others.childElementCount > 3);
	felt.classList.toggle("tricks", !!trick.length);
	felt.classList.toggle("racing", !!scene.race && !ranked);
	felt.classList.toggle("choosing", scene.actions.some((action) => action.enabled));
	for (const [name, { box }] of places) {
		box.classList.toggle("touchable", scene.actions.some((action) => action.enabled && action.place === name));
	}
	fanAll();
	if (!scene.race) felt.querySelector(".to-move")?.scrollIntoView({ block: "nearest" });
}

/** The box that holds a place's cards, if it is on the table. @param {string} name */
export function boxOf(name) {
	const box = places.get(name)?.box;
	return box?.offsetParent ? box : undefined;
}

const overflows = () => others.scrollHeight > others.clientHeight + 2;

/** Where the table does not fit, the stylesheet drops what is said elsewhere too. */
function tighten() {
	const size = `${felt.offsetWidth} ${felt.offsetHeight}`;
	// A race stays tight, or the pile would jump with the length of each sentence.
	if (size !== feltSize || !felt.matches(".racing")) felt.classList.remove("tight");
	feltSize = size;
	if (felt.scrollHeight > felt.clientHeight + 1 || overflows()) felt.classList.add("tight");
}

function fanAll() {
	tighten();
	// A hand that needs another row takes the space from the rest, so it goes first.
	const boxes = [...places.values()].map((place) => place.box);
	for (const box of [...boxes.filter((box) => box.querySelector("button")), ...boxes]) fan(box);
	others.classList.toggle("overflows", overflows());
	lowerNotices();
}

/** They lie just below the far row of names, or over it where a trick is just below. */
function lowerNotices() {
	const plates = [...others.querySelectorAll(".plate")].map((plate) => plate.getBoundingClientRect());
	const row = plates.filter(({ top }) => top === plates[0].top && !felt.matches(".tricks")).map(({ bottom }) => bottom);
	byId("notices").style.top = `${Math.max(2, Math.max(...row) - felt.getBoundingClientRect().top) + 2}px`;
}

function newSeat() {
	const [plate, hands] = [make("div", "plate"), make("div", "hands")];
	return { root: make("section", "seat", plate, hands), plate, hands };
}

/** @typedef {Map<string | null, Action>} Playable */

/** @param {Seat} seat @param {Scene} scene @param {Playable} playable */
function drawSeat(seat, scene, playable) {
	const { root, plate, hands } = kept(seats, seat.seat, newSeat);
	const own = scene.places.filter((place) => place.seat === seat.seat && place.lies === "seat");
	plate.replaceChildren(...plateOf(seat, scene));
	root.ariaLabel = dotted(seat.name, seat.mine && "you", seat.to_move && "to move");
	root.classList.toggle("to-move", seat.to_move);
	root.classList.toggle("winner", !!scene.result?.winners.includes(seat.seat));
	root.style.setProperty("--hands", String(own.length || 1));
	arrange(hands, own.map((place) => drawPlace(place, seat.mine ? playable : undefined)));
	return root;
}

/** @param {string} name */
function newPlace(name) {
	const [box, caption] = [make("div", "cards"), make("p", "caption")];
	const root = make("div", "place", box, caption);
	root.dataset.place = name;
	resizes.observe(box);
	return { root, box, caption, cards: /** @type {Map<string, HTMLElement>} */ (new Map()) };
}

/** @param {Place} place @param {Playable} [playable] */
function drawPlace(place, playable) {
	const drawn = kept(places, place.name, () => newPlace(place.name));
	const isPile = place.count > place.cards.length;
	const faceDown = !place.cards.some(Boolean);
	drawn.caption.replaceChildren(...captionOf(place, isPile || faceDown));
	drawn.root.classList.toggle("deciding", place.to_move);
	drawn.root.classList.toggle("pile", isPile);
	drawn.root.classList.toggle("face-down", faceDown);
	const before = drawn.cards;
	drawn.cards = new Map();
	for (const code of place.cards) {
		const action = code ? playable?.get(code) : undefined;
		let key = `${code} ${!!action}`;
		// Backs are all alike, and a shoe has several of each card.
		while (drawn.cards.has(key)) key += "+";
		const card = before.get(key) ?? newCard(code, !!action);
		const mark = place.marks.find((mark) => mark.card === code)?.text;
		if (mark) card.dataset.mark = mark;
		else delete card.dataset.mark;
		if (action && code) {
			card.ariaDisabled = `${!action.enabled}`;
			card.ariaLabel = dotted(`${action.label} ${cardName(code)}`, mark);
			card.dataset.card = code;
		}
		drawn.cards.set(key, card);
	}
	arrange(drawn.box, [...drawn.cards.values()]);
	return drawn.root;
}

/** @param {Place} place @param {boolean} needsCount Its cards cannot be counted by eye. */
function captionOf({ label, count, figures, lies, note }, needsCount) {
	if (lies === "trick") return note ? [note] : [];
	const cards = `${count} card${count === 1 ? "" : "s"}`;
	const text = needsCount && (count || !(label || figures.length)) && !figures.some((figure) => figure.text === cards) ? cards : "";
	return [...(label || text ? [{ label, text, kind: "cards" }] : []), ...figures].map(drawFigure);
}
