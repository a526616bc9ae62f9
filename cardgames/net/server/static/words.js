// A scene's sentences and figures, as elements.
import { drawSuit } from "./cards.js";
import { make } from "./dom.js";

const RIGHT_TO_LEFT = /([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+(?:[ \u200c\u200d]+[\u0590-\u08ff]+)*)/;

/** Left loose, a right-to-left name swaps places with the name or number beside it. @param {string} text */
export const isolated = (text) => text.split(RIGHT_TO_LEFT).map((part, at) => (at % 2 ? make("bdi", "", part) : part));

/** @param {Element} element @param {string} text */
export function say(element, text) {
	if (element.textContent !== text) element.replaceChildren(...(text ? isolated(text) : []));
}

/** Such as "Ana, Bo and Cy". @param {string[]} names */
export const listed = (names) => (names[1] ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : (names[0] ?? ""));

/** @param {Figure} figure */
export function drawFigure({ label, text, kind, suit }) {
	const value = make("b", "", ...(suit ? [drawSuit(suit)] : []), ...isolated(text));
	const figure = make("span", "figure", ...isolated(label), " ", value);
	figure.dataset.kind = kind;
	if (suit) figure.dataset.suit = suit;
	return figure;
}
