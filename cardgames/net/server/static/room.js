// Who is here, and one's own seat and name.
import { send } from "./connection.js";
import { avatar, byId, dotted, inputById, make, shareColours, write } from "./dom.js";
import { isolated } from "./words.js";

let midGame = false;

/** Leaving a game that is in play may cost the game. @param {() => void} leave */
export function askFirst(leave) {
	if (!midGame) return leave();
	showQuestion(true);
	byId("stay").focus();
	byId("go").onclick = leave;
}

/** @param {boolean} asking */
function showQuestion(asking) {
	byId("sure").hidden = !asking;
	byId("exits").hidden = asking;
}

/** @param {Room} room @param {Welcome} me */
export function drawRoom(room, me) {
	midGame = !!me.seat && room.phase === "playing";
	if (!midGame) showQuestion(false);
	shareColours(room.people);
	const watchers = room.people.filter((person) => !person.seat);
	const host = room.host && `${room.host} ${room.stands_in_for ? `stands in for ${room.stands_in_for}` : "is the host"}`;
	const locked = room.locked && "The room is locked";
	const next = room.next && `Next: ${room.next}`;
	byId("gathering").replaceChildren(
		make("h2", "", room.title),
		make("p", "", dotted(`Table ${me.code}`, host, locked)),
		make("ul", "chairs", ...chairs(room, me)),
		// The host has the line in a bar, with a button.
		roster("In line", room.host === me.name ? [] : watchers.filter((person) => person.in_line)),
		roster("Watching", watchers.filter((person) => !person.in_line)),
	);
	byId("roll").replaceChildren(
		make("p", "aside", dotted(room.title, host, locked, next)),
		make("ul", "", ...chairs(room, me), ...watchers.map((person) => entry(person, room, me))),
	);
	write(byId("next"), next);
	byId("shut").hidden = !room.locked;
	inputById("new-name").placeholder = me.name;
	offerSeat(room, me);
}

/** @param {string} heading @param {Person[]} people */
const roster = (heading, people) => make("p", "", ...(people.length ? isolated(`${heading}: ${people.map(({ name }) => name).join(", ")}`) : []));

/** @param {Room} room @param {Welcome} me */
function chairs(room, me) {
	return Array.from({ length: room.seats }, (_, at) => {
		const person = room.people.find((person) => person.seat === at + 1);
		return person ? entry(person, room, me) : make("li", "empty", make("span", "avatar"), make("span", "name", "Empty seat"));
	});
}

/** @param {Person} person @param {Room} room @param {Welcome} me */
function entry(person, room, me) {
	const state = dotted(
		person.name === me.name && "you",
		person.name === room.host && "host",
		person.computer && "computer",
		!person.seat && (person.in_line ? "in line" : "watching"),
		person.away ? "away" : person.ready && "ready",
	);
	const mood = person.away ? "away" : person.ready ? "ready" : "";
	return make("li", mood, avatar(person.name), make("bdi", "name", person.name), make("small", "", state));
}

/** @param {Room} room @param {Welcome} me */
function offerSeat(room, me) {
	const place = room.people.filter((person) => person.in_line).findIndex((person) => person.name === me.name) + 1;
	const toSit = room.free ? "Take a seat" : "Join the line";
	for (const button of [byId("sit"), byId("seat")]) {
		write(button, me.seat ? "Give up my seat" : place ? "Leave the line" : toSit);
		button.onclick = () => askFirst(() => send({ type: me.seat || place ? "stand" : "sit" }));
	}
	byId("sit").toggleAttribute("disabled", !!me.seat);
	byId("sit").className = place ? "" : "gold";
	write(byId("watching-note"), place ? `You are number ${place} in line. ${prospect(room, me, place)}` : "You are watching.");
}

/** Computers give way to the line at each deal. @param {Room} room @param {Welcome} me @param {number} place */
function prospect(room, me, place) {
	const ahead = room.people.filter((person) => person.in_line).slice(0, place - 1).filter((person) => !person.away);
	const kept = room.people.filter((person) => person.seat && !person.computer);
	if (ahead.length < room.seats - kept.length) return "You play from the next deal.";
	return room.host === me.name ? "" : "Ask the host for a seat.";
}

for (const id of ["stay", "go"]) byId(id).addEventListener("click", () => showQuestion(false));
byId("people").addEventListener("open", () => showQuestion(false));
byId("rename").onsubmit = (event) => {
	event.preventDefault();
	const name = inputById("new-name").value.trim();
	if (name) send({ type: "rename", name });
};
