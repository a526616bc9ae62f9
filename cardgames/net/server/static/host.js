// Who hosts, and what only they can do.
import { send } from "./connection.js";
import { byId, write } from "./dom.js";
import { addNote } from "./notices.js";
import { closePanel, isOpen } from "./panel.js";
import { canGrow, drawPicker, needsCompany } from "./picker.js";
import { listed, say } from "./words.js";

const MOST_NAMED = 4;
const CROWD = 4;
const unwanted = /** @type {HTMLSelectElement} */ (byId("unwanted"));
const all = (/** @type {string} */ selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** Whether the last cards were dealt to more than one seat. */
let hadCompany = false;
/** @type {Room | null} */
let shown = null;

/** @param {Room} room @param {string} me */
export function drawHosting(room, me) {
	shown = room;
	const hosts = room.host === me;
	const playing = room.phase === "playing";
	const seated = room.people.filter((person) => person.seat);
	if (room.phase !== "between") hadCompany = playing && seated.length > 1;
	byId("app").classList.toggle("hosting", hosts);
	if (!hosts && isOpen("picker")) closePanel();
	byId("start").hidden = playing;
	for (const button of all(".fill")) button.hidden = playing || seated.length >= room.seats;
	for (const button of all(".unqueue")) button.hidden = !room.next;
	write(byId("lock"), room.locked ? "Unlock the room" : "Lock the room");
	byId("lock").onclick = () => send({ type: "lock", locked: !room.locked });
	if (room.locked) byId("keep-out").hidden = true;
	const others = room.people.filter((person) => !(playing && person.computer)).map((person) => person.name);
	offerRemoval([...others, ...room.absent].filter((name) => name !== me && name !== room.stands_in_for));
	drawPicker(room);
	drawLine(room, hosts);
	// The lobby has a button of its own, and at Blackjack playing alone may be the plan.
	const isAlone = room.phase === "between" && seated.length === 1 && seated[0].name === me && room.seats > 1;
	byId("alone").hidden = !(hosts && isAlone && !room.next && (hadCompany || needsCompany()));
}

/** In play, and at a crowded table, it is one thin row, since the cards need the rest. @param {Room} room @param {boolean} hosts */
function drawLine(room, hosts) {
	const names = room.people.filter((person) => person.in_line).map(({ name, away }) => (away ? `${name} (away)` : name));
	const named = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names;
	const thin = room.phase === "playing" || !!room.next || (room.seats > CROWD && !canGrow());
	byId("line").hidden = !hosts || !names.length;
	byId("line").classList.toggle("thin", thin);
	const sentence = `${listed(named)} ${names[1] ? "are waiting for seats" : "is waiting for a seat"}.`;
	say(byId("line-text"), thin ? `In line: ${listed(named)}` : sentence);
	write(byId("widen"), canGrow() ? "Add seats" : "Change game");
}

/** @param {Room} before @param {Room} room @param {string} me */
export function tellOfHost(before, room, me) {
	const { host, stands_in_for: absentee } = room;
	// A room remembers the name of a host who has left, but not one that was changed.
	const isRenamed = !!before.host && ![...room.people.map((person) => person.name), ...room.absent].includes(before.host);
	if (!host || ((host === before.host || isRenamed) && absentee === before.stands_in_for)) return;
	const who = host === me ? "You are" : `${host} is`;
	if (absentee) addNote(`${who} standing in as host while ${absentee} is away.`);
	else addNote(`${who} ${host === before.stands_in_for ? "the host again" : "now the host"}.`);
}

/** A name is chosen first, so that no slip of a thumb removes anyone. @param {string[]} names */
function offerRemoval(names) {
	byId("removal").hidden = !names.length;
	// A new list would close the one that the host is looking at.
	if (["", ...names].join("\n") === [...unwanted.options].map((option) => option.value).join("\n")) return;
	const chosen = unwanted.value;
	unwanted.replaceChildren(new Option("Choose someone", ""), ...names.map((name) => new Option(name, name)));
	chooseUnwanted(names.includes(chosen) ? chosen : "");
}

/** @param {string} name */
function chooseUnwanted(name) {
	unwanted.value = name;
	byId("remove").toggleAttribute("disabled", !name);
}

/** A token is refused once it is removed, but a new window has none. */
function remove() {
	const name = unwanted.value;
	if (!send({ type: "remove", name })) return;
	chooseUnwanted("");
	say(byId("keep-out-text"), `${name} could come back as someone new, unless you lock the room.`);
	byId("keep-out").hidden = !mayLock(name);
}

/** @param {string} name */
const mayLock = (name) => !!shown && !shown.locked && !shown.people.some((person) => person.computer && person.name === name);

for (const button of all(".fill")) button.onclick = () => send({ type: "fill" }) && closePanel();
for (const button of all(".unqueue")) button.onclick = () => send({ type: "cancel" }) && closePanel();
byId("start").onclick = () => send({ type: "start" }) && closePanel();
unwanted.onchange = () => chooseUnwanted(unwanted.value);
byId("remove").onclick = remove;
byId("lock-now").onclick = () => send({ type: "lock", locked: true });
byId("people").addEventListener("close", () => (byId("keep-out").hidden = true));
