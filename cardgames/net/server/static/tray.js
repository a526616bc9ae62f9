// The buttons for a scene's actions, and the touches that choose one.
import { offerAmount } from "./amount.js";
import { arrange, byId, kept, make, write } from "./dom.js";
import { play } from "./moves.js";
import { asPicked, showChosen, toggle } from "./pick.js";
import { KEY_REPEAT_MS } from "./stopwatch.js";

/** A touch here is a snap: on a card, or where the cards were until someone quicker took them. */
export const PILE = "#centre .card, #centre .cards:empty";
const [tray, choices] = [byId("tray"), byId("choices")];
/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();
/** @type {Action[]} */
let actions = [];
/** @type {Action | null} The action whose choices are on offer. */
let choosing = null;
let touchedAt = -Infinity;
let inLobby = false;

export const offered = () => ({ actions, choosing });

/** @param {Action[]} next @param {boolean} lobby */
export function drawTray(next, lobby = inLobby) {
	[actions, inLobby] = [next.map(asPicked), lobby];
	const loose = actions.filter((action) => !action.card);
	const shown = worthShowing(loose);
	arrange(byId("moves"), shown.map(drawButton));
	byId("moves").dataset.count = loose.length > 3 && shown.length > 2 ? "many" : `${shown.length}`;
	tray.classList.toggle("tall", loose.length > 3 || loose.some((action) => action.timed));
	offerAmount(shown.find((action) => action.enabled && action.amount)?.amount ?? null);
	if (!actions.some((action) => action.enabled && action.move === choosing?.move)) offerChoices(null);
}

/**
 * A few actions keep their places while they cannot be used. The one on Enter starts a round, so
 * it has the tray between rounds and gives it up during them.
 * @param {Action[]} loose
 */
function worthShowing(loose) {
	const starters = loose.filter((action) => action.key === "enter" && !action.pick);
	const rest = thinned(loose.filter((action) => !starters.includes(action)));
	const canStart = starters.some((action) => action.enabled);
	if (rest.some((action) => action.enabled || action.pick)) return canStart ? [...rest, ...starters] : rest;
	return starters.length && (canStart || inLobby || !rest.length) ? starters : rest;
}

/** Of many actions, those that can be used now get all the room. @param {Action[]} all */
function thinned(all) {
	const usable = all.filter((action) => action.enabled);
	return all.length <= 3 ? all : usable.length ? usable : all.slice(0, 2);
}

/** @param {Choice} choice */
function newButton({ key }) {
	const hint = make("kbd", "", key);
	hint.ariaHidden = "true";
	const button = make("button", "", make("span"), make("small"), hint);
	if (key) button.ariaKeyShortcuts = key;
	return button;
}

/** @param {Action} action */
function drawButton(action) {
	const button = kept(buttons, action.key || action.move, () => newButton(action));
	write(button.children[0], action.label);
	write(button.children[1], action.price && ` ${action.price}`);
	button.dataset.move = action.move;
	button.className = action.timed ? "timed" : "gold";
	button.disabled = !action.enabled;
	return button;
}

/** @param {Action | null} action */
export function offerChoices(action) {
	if (action === choosing) return;
	choosing = action;
	const options = (action?.choices ?? []).map((choice) => {
		const button = newButton(choice);
		const sign = choice.words.find((word) => /^\p{S}$/u.test(word));
		write(button.children[0], choice.label);
		if (sign) button.prepend(make("i", "♥♦".includes(sign) ? "red" : "", `${sign}\ufe0e`));
		button.dataset.move = choice.move;
		button.ariaLabel = choice.label;
		button.onclick = (event) => action && play(action, event.timeStamp, choice.move);
		return button;
	});
	const cancel = make("button", "cancel", "Cancel");
	cancel.onclick = () => offerChoices(null);
	choices.replaceChildren(...(action ? [...options, cancel] : []));
	choices.hidden = !action;
	choices.ariaLabel = action?.asks || "Choose one";
	(options.find((option) => option.dataset.move === action?.usual) ?? options[0])?.focus();
}

/** @param {Action} action @param {number} at */
export function choose(action, at) {
	if (!action.enabled) {
		// The table knows why a card may not be played, and says so.
		if (action.card && byId("felt").matches(".choosing")) play(action, at);
	} else if (action.pick && action.card) {
		toggle(action.card, action.pick.count);
		drawTray(actions);
		showChosen();
	} else if (action.picked) play({ ...action, move: action.picked }, at);
	else if (action.choices.length) offerChoices(action);
	else play(action, at);
}

/** The action of the button, card or pile that an event came from. @param {Event} event */
export function actionAt({ target }) {
	if (!(target instanceof Element)) return undefined;
	const place = target.closest(".touchable")?.parentElement?.dataset.place;
	if (place) return actions.find((action) => action.place === place);
	const button = target.closest("button");
	if (!button || button.disabled || !button.matches("#moves > *, .card")) return undefined;
	const { card, move } = button.dataset;
	return actions.find((action) => (card ? action.card === card : action.move === move));
}

/** A race is answered as the finger lands, on the button or on the pile itself. @param {PointerEvent} event */
function land(event) {
	const onPile = event.target instanceof Element && event.target.closest(PILE);
	const action = onPile ? actions.find((action) => action.timed) : actionAt(event);
	if (event.button || !action) return;
	if (!action.card) touchedAt = event.timeStamp;
	if (action.timed) choose(action, event.timeStamp);
}

/** @param {MouseEvent} event */
function click(event) {
	const action = actionAt(event);
	// A screen reader may click with no finger. Otherwise lifting one must not answer a race.
	const lifted = event.detail || event.timeStamp < touchedAt + KEY_REPEAT_MS;
	if (action && !(action.timed && lifted)) choose(action, event.timeStamp);
}

for (const area of [tray, byId("felt")]) {
	area.addEventListener("pointerdown", land);
	area.addEventListener("click", click);
}
tray.addEventListener("contextmenu", (event) => actionAt(event) && event.preventDefault());
