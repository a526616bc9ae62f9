// Cards in flight. The felt is always drawn as it now stands, and copies fly over it.
import { drawCard } from "./cards.js";
import { byId, make } from "./dom.js";
import { boxOf } from "./felt.js";

const FLIGHT_MS = 320;
const GAP_MS = 60;
const MOST_AT_ONCE = 6;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{card: HTMLElement, box: Element | null, rect: DOMRect}} Lying */

/** @param {Element | undefined} within */
const cardsIn = (within) => /** @type {HTMLElement[]} */ ([...(within?.querySelectorAll(".cards > .card") ?? [])]);

/** Call `draw`, then show how the cards got there. @param {Scene} scene @param {() => void} draw */
export function deal(scene, draw) {
	if (stillness.matches || document.hidden) return draw();
	const felt = byId("felt");
	const before = cardsIn(felt).map((card) => ({ card, box: card.parentElement, rect: card.getBoundingClientRect() }));
	draw();
	if (!felt.offsetParent || getComputedStyle(felt).visibility === "hidden") return;
	// In a race no card is ever held back: only backs fly, and they pass beneath the table's cards.
	const known = new Set(before.map((lying) => lying.card));
	const fresh = new Set(scene.race ? [] : cardsIn(felt).filter((card) => !known.has(card)));
	let flown = 0;
	for (const moved of scene.moved) {
		for (let n = 0; n < Math.min(moved.count, MOST_AT_ONCE); n++) {
			move(moved, before, fresh, Math.min(flown++, 12) * GAP_MS);
		}
	}
	const wasShown = (/** @type {HTMLElement} */ card) =>
		card.dataset.face && before.some((lying) => lying.card.dataset.face === card.dataset.face && lying.box === card.parentElement);
	for (const card of fresh) if (!wasShown(card)) turnOver(card);
}

/**
 * A new card stays unseen until its copy lands, and on a pile the card that it covers stands in.
 * @param {Moved} moved @param {Lying[]} before @param {Set<HTMLElement>} fresh @param {number} delay
 */
function move(moved, before, fresh, delay) {
	const [source, target] = [boxOf(moved.source), boxOf(moved.target)];
	if (!source || !target) return;
	const card = cardsIn(target).find((card) => fresh.has(card));
	const face = card?.dataset.face || null;
	const left = before.filter((lying) => lying.box === source);
	const from = (left.find((lying) => lying.card.dataset.face === face) ?? left.pop())?.rect;
	const to = (card ?? target.lastElementChild)?.getBoundingClientRect();
	if (!to) return;
	if (card) {
		fresh.delete(card);
		card.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
		const covered = before.find((lying) => lying.box === target && !lying.card.isConnected);
		if (covered && target.matches(".pile > *")) fly(covered.card.dataset.face || null, to, to, delay);
	}
	fly(face, from ?? source.lastElementChild?.getBoundingClientRect() ?? to, to, delay);
}

/** @param {string | null} face @param {DOMRect} from @param {DOMRect} to @param {number} delay */
function fly(face, from, to, delay) {
	const copy = make("div", "card", drawCard(face));
	copy.style.setProperty("--width", `${to.width}px`);
	byId("flights").append(copy);
	const at = (/** @type {DOMRect} */ rect) => `translate(${rect.x}px, ${rect.y}px) scale(${rect.width / to.width})`;
	const flight = copy.animate(
		{ transform: [at(from), at(to)] },
		{ duration: FLIGHT_MS, delay, easing: "cubic-bezier(.3, .6, .3, 1)", fill: "both" },
	);
	flight.onfinish = flight.oncancel = () => copy.remove();
}

/** @param {HTMLElement} card */
function turnOver(card) {
	const delay = Math.min(8, [...(card.parentElement?.children ?? [])].indexOf(card)) * 35;
	card.firstElementChild?.animate({ scale: ["0 1", "1 1"] }, { duration: 180, delay, fill: "backwards" });
}
