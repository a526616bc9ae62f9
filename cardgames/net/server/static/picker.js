// The host's form for the next game. Its rows come from the catalogue, so it knows no game.
import { send } from "./connection.js";
import { byId, make, write } from "./dom.js";
import { flash } from "./notices.js";
import { closePanel, isOpen, togglePanel } from "./panel.js";
import { listed, say } from "./words.js";

const list = /** @type {HTMLSelectElement} */ (byId("game"));
/** @type {Listing[]} */
let games = [];
/** @type {Map<Listing, Record<string, Value>>} What the host has changed since the form was opened. */
const changes = new Map();
/** @type {Room | null} */
let room = null;
let awaitsAnswer = false;
/** @type {Value | undefined} */
let seatsShown;

/** @param {Listing[]} listings */
export function listGames(listings) {
	if (JSON.stringify(listings) === JSON.stringify(games)) return; // Each reconnection brings them again.
	games = listings;
	list.replaceChildren(...games.map((game) => new Option(`${game.title} · ${seating(game)}`, game.title)));
	if (isOpen("picker")) startAfresh();
}

/** The numbers of seats that it can have. A value of 0 means the most. @param {Listing} [game] */
const sizes = (game) => game?.options.find((field) => field.name === "seats")?.values.map(([seats]) => +seats).filter(Boolean) ?? [];

/** @param {Listing} game */
function seating(game) {
	const [fewest, most] = [Math.min(...sizes(game)), Math.max(...sizes(game))];
	return `${fewest < most ? `${fewest}–${most}` : most} seats`;
}

/** The game on the table. A variant is listed after its table, and fits only if its options do. */
function current() {
	const fits = (/** @type {Listing} */ { table, given }) =>
		table === room?.table && Object.entries(given).every(([name, value]) => room?.options[name] === value);
	return games.filter(fits).at(-1);
}

/** In the order that they would get seats. */
const players = () => room?.people.filter((one) => !one.computer && (one.seat || one.in_line)).map((one) => one.name) ?? [];

export const canGrow = () => Math.min(players().length, Math.max(...sizes(current()))) > (room?.seats ?? 0);
export const needsCompany = () => !sizes(current()).includes(1);

/**
 * What would be sent. This table's game keeps every option that it has, even one with no row, and
 * another keeps the time for a turn. Seats are added for all who want one.
 * @param {Listing} game
 * @returns {Record<string, Value>}
 */
function optionsFor(game) {
	const fields = [...game.options, ...game.groups.flatMap((group) => group.options)];
	const options = Object.fromEntries(fields.map((field) => [field.name, field.default]));
	if (game === current()) Object.assign(options, room?.options);
	else if (room && "turn_seconds" in options) options.turn_seconds = room.options.turn_seconds ?? options.turn_seconds;
	if (options.seats) options.seats = Math.min(Math.max(+options.seats, players().length), Math.max(...sizes(game)));
	return { ...options, ...changes.get(game), ...game.given };
}

/** @param {Room} latest */
export function drawPicker(latest) {
	[room, awaitsAnswer] = [latest, false];
	const playing = room.phase === "playing";
	byId("play-now").hidden = byId("stop-note").hidden = !playing;
	write(byId("play-next"), playing ? "After this game" : "Play it next");
	const game = games[list.selectedIndex];
	if (!game || !isOpen("picker")) return;
	// New rows would close a list that the host is looking at, so they are drawn only if they must be.
	if (optionsFor(game).seats === seatsShown) nameLeftOut();
	else drawForm();
}

/** After a refusal, so that a mix of options which the server would not take can be mended. */
export function reopenPicker() {
	if (awaitsAnswer && !isOpen("picker")) togglePanel("picker");
	awaitsAnswer = false;
}

function startAfresh() {
	changes.clear();
	list.value = (current() ?? games[0])?.title ?? "";
	drawForm();
}

function drawForm() {
	const game = games[list.selectedIndex];
	if (!game) return;
	write(byId("about"), game.about);
	byId("options").replaceChildren(
		...game.options.filter((field) => field.values.length > 1).map((field) => row(field, game)),
		...game.groups.flatMap((group) => groupRows(group, game)),
	);
	nameLeftOut();
}

function nameLeftOut() {
	const game = games[list.selectedIndex];
	seatsShown = optionsFor(game).seats;
	const names = players().slice(+seatsShown || Math.max(...sizes(game)));
	say(byId("left-out"), names.length ? `${listed(names)} would have no seat.` : "");
}

/** @param {Listing} game @param {Record<string, Value> | undefined} values */
const change = (game, values) => changes.set(game, { ...changes.get(game), ...values });

/** @param {Field} field @param {Listing} game */
function row({ name, label, values }, game) {
	const now = optionsFor(game)[name];
	// A flag can give a value that the form does not usually offer.
	const offered = values.some(([value]) => value === now) ? values : [...values, /** @type {const} */ ([now, `${now}`])];
	const select = make("select", "", ...offered.map(([value, words]) => new Option(words, words, false, value === now)));
	select.onchange = () => change(game, { [name]: offered[select.selectedIndex][0] });
	return make("label", "", make("span", "", label), select);
}

/** A preset sets every row, and the rows name the preset that they make. @param {Group} group @param {Listing} game */
function groupRows({ label, options, presets }, game) {
	const names = Object.keys(presets);
	const select = make("select", "", ...names.map((name) => new Option(name)), new Option("Custom"));
	const rows = make("div");
	const drawRows = () => rows.replaceChildren(...options.map((field) => row(field, game)));
	const holds = (/** @type {string} */ name) =>
		options.every((field) => presets[name]?.[field.name] === optionsFor(game)[field.name]);
	const namePreset = () => {
		select.value = names.find(holds) ?? "Custom";
	};
	select.onchange = () => {
		change(game, presets[select.value]);
		drawRows();
	};
	rows.onchange = namePreset;
	drawRows();
	namePreset();
	return [make("label", "", make("span", "", label), select), make("details", "", make("summary", "", "Each rule"), rows)];
}

/** @param {boolean} now */
function ask(now) {
	const game = games[list.selectedIndex];
	if (!game) return;
	awaitsAnswer = send({ type: "next", table: game.table, options: optionsFor(game), now });
	if (awaitsAnswer) closePanel();
	else flash("toast", "That was not sent. Try again when the table is back.");
}

byId("picker").addEventListener("open", () => (awaitsAnswer ? drawForm() : startAfresh()));
byId("options").onchange = nameLeftOut;
list.onchange = drawForm;
byId("play-next").onclick = () => ask(false);
byId("play-now").onclick = () => ask(true);
