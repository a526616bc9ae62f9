// Small helpers for the document. Text only ever goes in as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
	const element = document.createElement(tag);
	if (className) element.className = className;
	element.append(...children);
	return element;
}

/** @param {Element} element @param {string} text */
export function write(element, text) {
	if (element.textContent !== text) element.textContent = text;
}

/**
 * Set the children without lifting out any that stay, which would lose a touch or the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
	for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
	children.forEach((child, at) => {
		if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
	});
}

/**
 * @template Key, Value
 * @param {Map<Key, Value>} map
 * @param {Key} key
 * @param {() => Value} create
 */
export function kept(map, key, create) {
	const value = map.get(key) ?? create();
	map.set(key, value);
	return value;
}

// By seat, as in a terminal's themes. The rest are for people who have no seat.
const COLOURS = ["#ffd166", "#7fd4ff", "#ffb0e0", "#c5f277", "#ffab80", "#c9b8ff", "#8fe8c8", "#e8d5b7"];
const NOT_HERE = "#d0d0d0";
/** @type {Map<string, string>} */
let colours = new Map();

/** @param {HTMLElement} disc */
const paint = (disc) => disc.style.setProperty("--colour", colours.get(disc.dataset.name ?? "") ?? NOT_HERE);

/** @param {{ name: string, seat: number | null }[]} people In the room's order, so that every device agrees. */
export function shareColours(people) {
	const spare = COLOURS.filter((_, at) => !people.some(({ seat }) => seat === at + 1));
	colours = new Map(people.map(({ name, seat }) => [name, (seat ? COLOURS[seat - 1] : spare.pop()) ?? NOT_HERE]));
	for (const disc of document.querySelectorAll("span")) if (disc.dataset.name) paint(disc);
}

/** A coloured initial. @param {string} name */
export function avatar(name) {
	// A number at the end is all that tells some names apart, and it is the first thing cut off.
	const disc = make("span", "avatar", ([...name][0] ?? "").toUpperCase(), name.match(/ (\d)$/)?.[1] ?? "");
	disc.dataset.name = name;
	paint(disc);
	disc.ariaHidden = "true";
	return disc;
}

/** @param {(string | false | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
