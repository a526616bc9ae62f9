// What only the host can do, in the lobby and in the panel.
import { send } from "./connection.js";
import { byId, write } from "./dom.js";
import { closePanel, isOpen } from "./panel.js";
import { drawPicker } from "./picker.js";
import { say } from "./words.js";

const unwanted = /** @type {HTMLSelectElement} */ (byId("unwanted"));
const fillers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fill")]);

/** @param {Room} room @param {string} me */
export function drawHosting(room, me) {
	const hosts = room.host === me;
	const playing = room.phase === "playing";
	const seated = room.people.filter((person) => person.seat);
	byId("app").classList.toggle("hosting", hosts);
	if (!hosts && isOpen("picker")) closePanel();
	byId("start").hidden = playing;
	for (const button of fillers) button.hidden = playing || seated.length >= room.seats;
	write(byId("lock"), room.locked ? "Unlock the room" : "Lock the room");
	byId("lock").onclick = () => send({ type: "lock", locked: !room.locked });
	const others = room.people.filter((person) => person.name !== me && !(playing && person.computer));
	offerRemoval(others.map((person) => person.name));
	const line = room.people.filter((person) => person.in_line && !person.away);
	byId("line").hidden = !hosts || playing || !!room.next || !line.length;
	say(byId("line-text"), line[1] ? `${line.length} people are waiting for seats.` : `${line[0]?.name} is waiting for a seat.`);
	drawPicker(room);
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

for (const button of fillers) button.onclick = () => send({ type: "fill" }) && closePanel();
byId("start").onclick = () => send({ type: "start" }) && closePanel();
unwanted.onchange = () => chooseUnwanted(unwanted.value);
byId("remove").onclick = () => send({ type: "remove", name: unwanted.value }) && chooseUnwanted("");
