// Words that come and go: for the eye, and for a screen reader.
import { byId, make } from "./dom.js";
import { isolated, say } from "./words.js";

const SHOWN_MS = 4500;
/** @type {Map<string, number>} */
const alarms = new Map();

/** @param {"toast" | "glimpse"} id @param {(Node | string)[]} words */
export function flash(id, ...words) {
	byId(id).replaceChildren(...words.map((word) => (typeof word === "string" ? make("span", "", ...isolated(word)) : word)));
	clearTimeout(alarms.get(id));
	byId(id).className = "";
	alarms.set(id, setTimeout(() => (byId(id).className = "past"), SHOWN_MS));
}
// A past notice keeps its row until now, or buttons would move from under a finger.
addEventListener("click", () => {
	for (const notice of document.querySelectorAll(".past")) notice.replaceChildren();
});

/** It stays until it is dismissed or a move is made, since the phone may still be in a pocket. @param {string} text */
export function pinNote(text) {
	say(byId("note-text"), text);
	say(byId("note-more"), "");
	byId("note").hidden = !text;
	announce(text);
}

/** Beside any note that is still unread, and in place of the last that was added. @param {string} text */
export function addNote(text) {
	say(byId("note-more"), text);
	byId("note").hidden = false;
	announce(text);
}

/** For a screen reader. @param {string} text */
export function announce(text) {
	if (!text) return;
	const live = byId("live");
	live.append(make("p", "", text));
	if (live.childElementCount > 8) live.firstElementChild?.remove();
}

byId("noted").onclick = () => pinNote("");
