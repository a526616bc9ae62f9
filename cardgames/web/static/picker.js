// The host's form for the next game. Its rows come from the catalogue, so it knows no game.
import { send } from "./connection.js";
import { byId, make, write } from "./dom.js";
import { flash } from "./notices.js";
import { closePanel, togglePanel } from "./panel.js";

const list = /** @type {HTMLSelectElement} */ (byId("game"));
/** @type {Listing[]} */
let games = [];
/** @type {Map<string, Record<string, Value>>} What has been chosen for each game, by its title. */
const answers = new Map();
/** @type {Room | null} */
let room = null;
let awaitsAnswer = false;

/** @param {Listing[]} listed */
export function listGames(listed) {
	if (JSON.stringify(listed) === JSON.stringify(games)) return; // Each reconnection brings them again.
	games = listed;
	answers.clear();
	list.replaceChildren(...games.map((game) => new Option(game.title)));
	list.selectedIndex = -1;
	if (room) drawPicker(room);
}

const current = () => Math.max(0, games.findIndex((game) => game.title.endsWith(`${room?.title}`)));

/** @param {Room} latest */
export function drawPicker(latest) {
	[room, awaitsAnswer] = [latest, false];
	const playing = room.phase === "playing";
	byId("play-now").hidden = byId("stop-note").hidden = !playing;
	write(byId("play-next"), playing ? "After this game" : "Play it next");
	const grows = games[current()]?.options.some((field) => field.name === "seats" && +usual(field) > latest.seats);
	write(byId("widen"), grows ? "Add seats" : "Change game");
}

/** After a refusal, so that the options can be mended. */
export function reopenPicker() {
	if (awaitsAnswer) togglePanel("picker");
	awaitsAnswer = false;
}

function drawForm() {
	const game = games[list.selectedIndex];
	if (!game) return;
	const chosen = answers.get(game.title) ?? {};
	answers.set(game.title, chosen);
	write(byId("about"), game.about);
	byId("options").replaceChildren(
		...game.options.filter((field) => field.values.length > 1).map((field) => row(field, chosen)),
		...game.groups.flatMap((group) => groupRows(group, chosen)),
	);
}

/** Until the host says otherwise, there are seats for all who want one. @param {Field} field */
function usual({ name, default: value, values }) {
	if (name !== "seats" || !value) return value;
	const people = room?.people.filter((one) => !one.computer && (one.seat || one.in_line));
	return Math.min(Math.max(+value, people?.length ?? 0), Math.max(...values.map(([seats]) => +seats)));
}

/** @param {Field} field @param {Record<string, Value>} chosen */
function row(field, chosen) {
	const now = chosen[field.name] ?? usual(field);
	const select = make("select", "", ...field.values.map(([value, words]) => new Option(words, "", false, value === now)));
	select.onchange = () => (chosen[field.name] = field.values[select.selectedIndex][0]);
	return make("label", "", make("span", "", field.label), select);
}

/** A preset sets every row, and the rows name the preset that they make. @param {Group} group @param {Record<string, Value>} chosen */
function groupRows({ label, options, presets }, chosen) {
	const names = Object.keys(presets);
	const select = make("select", "", ...names.map((name) => new Option(name)), new Option("Custom"));
	const rows = make("div");
	const drawRows = () => rows.replaceChildren(...options.map((field) => row(field, chosen)));
	const holds = (/** @type {string} */ name) =>
		options.every((field) => presets[name]?.[field.name] === (chosen[field.name] ?? field.default));
	const namePreset = () => {
		select.value = names.find(holds) ?? "Custom";
	};
	select.onchange = () => {
		Object.assign(chosen, presets[select.value]);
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
	const shown = Object.fromEntries(game.options.map((field) => [field.name, usual(field)]));
	const options = { ...shown, ...answers.get(game.title), ...game.given };
	awaitsAnswer = send({ type: "next", table: game.table, options, now });
	if (awaitsAnswer) closePanel();
	else flash("toast", "That was not sent. Try again when the table is back.");
}

byId("picker").addEventListener("open", () => {
	if (list.selectedIndex < 0) list.selectedIndex = current();
	drawForm();
});
byId("widen").addEventListener("click", () => {
	list.selectedIndex = current();
	delete answers.get(list.value)?.seats;
	drawForm();
});
list.onchange = drawForm;
byId("play-next").onclick = () => ask(false);
byId("play-now").onclick = () => ask(true);
