// Choosing several cards for one move.

/** @type {string[]} */
let chosen = [];
let offer = "";
let advised = "";

/** Gives each card that may be picked an action. The choice lasts while the same cards are on offer. @param {Scene} scene */
export function offerPick({ actions, places }) {
	const action = actions.find((action) => action.pick && action.enabled);
	const cards = action?.pick?.cards ?? [];
	const best = places.flatMap((place) => place.marks).filter((mark) => mark.text === "best").map((mark) => mark.card);
	// A hint makes the choice once, and the player may then change it.
	if (`${cards}` !== offer) chosen = [];
	if (best.length && `${best}` !== advised) chosen = best;
	[offer, advised] = [`${cards}`, `${best}`];
	if (action) actions.push(...cards.map((card) => ({ ...action, card, key: "", words: [], label: "Choose" })));
}

/** One too many takes the place of the first. @param {string} card @param {number} count */
export function toggle(card, count) {
	chosen = chosen.includes(card) ? chosen.filter((other) => other !== card) : [...chosen, card].slice(-count);
}

/** @param {Action} action @returns {Action} */
export function asPicked(action) {
	if (!action.pick || action.card) return action;
	const { count } = action.pick;
	return { ...action, enabled: chosen.length === count, picked: chosen.join("+"), price: `${chosen.length} of ${count} chosen` };
}

export function showChosen() {
	for (const card of document.querySelectorAll("button")) {
		if (card.dataset.card) card.ariaPressed = offer ? `${chosen.includes(card.dataset.card)}` : null;
	}
}
