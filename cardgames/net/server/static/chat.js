// Chat. A line stays in its field until the server says it back, so a refusal loses nothing.
import { send } from "./connection.js";
import { avatar, byId, inputById, make, write } from "./dom.js";
import { announce, flash } from "./notices.js";
import { isOpen } from "./panel.js";
import { lasting, thisTab } from "./storage.js";

const LONGEST = 200;
const LINES_KEPT = 100;
const draft = inputById("draft");
const lines = byId("lines");
let muted = false;
let unread = 0;
/** @type {string | null} What to take out of the field when our line comes back. */
let pending = null;
/** @type {[name: string, text: string, mine: boolean][]} */
let heard = [];
let table = "";

/** Bring back what this tab heard at this table. @param {string} token No two tables give the same one. */
export function openChat(token) {
	if (token === table) return;
	table = token;
	if (thisTab.get("table") !== token) for (const key of ["chat", "draft"]) thisTab.set(key, "");
	thisTab.set("table", token);
	draft.value = thisTab.get("draft");
	heard = JSON.parse(thisTab.get("chat") || "[]");
	lines.replaceChildren(...heard.map((line) => drawLine(...line)));
	markUnread(0);
	flash("glimpse");
}

/** @param {string} name @param {string} text */
const words = (name, text) => [make("bdi", "name", name), " ", make("bdi", "", text)];

/** @param {string} name @param {string} text @param {boolean} mine */
function drawLine(name, text, mine) {
	return make("div", mine ? "line own" : "line", avatar(name), make("p", "", ...words(name, text)));
}

/** @param {string} text @param {string} typed */
function say(text, typed) {
	const length = [...text].length;
	if (!length || pending !== null) return;
	if (length > LONGEST) flash("toast", `A line may have ${LONGEST} characters, and that has ${length}.`);
	else if (send({ type: "say", text })) pending = typed;
	else flash("toast", "That was not sent. Send it again when the table is back.");
}

/** After a refusal or a lost connection. */
export function allowResend() {
	pending = null;
}

/** @param {Chat} chat @param {boolean} mine */
export function hearChat({ name, text }, mine) {
	if (mine) {
		if (pending && draft.value.startsWith(pending)) draft.value = draft.value.slice(pending.length);
		thisTab.set("draft", draft.value);
		pending = null;
	} else if (muted) return;
	heard = [...heard.slice(1 - LINES_KEPT), [name, text, mine]];
	thisTab.set("chat", JSON.stringify(heard));
	const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
	lines.append(drawLine(name, text, mine));
	if (lines.childElementCount > LINES_KEPT) lines.firstElementChild?.remove();
	if (atEnd || mine) lines.scrollTop = lines.scrollHeight;
	if (mine) return;
	announce(`${name} says: ${text}`);
	if (isOpen("chat")) return;
	markUnread(unread + 1);
	flash("glimpse", ...words(name, text));
}

/** @param {string[]} phrases */
export function offerPhrases(phrases) {
	if (byId("phrases").textContent === phrases.join("")) return;
	const buttons = phrases.map((phrase) => {
		const button = make("button", "", phrase);
		button.onclick = () => say(phrase, "");
		return button;
	});
	byId("phrases").replaceChildren(...buttons);
}

/** @param {number} count */
function markUnread(count) {
	unread = count;
	byId("unread").hidden = !count;
	write(byId("unread"), count > 9 ? "9+" : `${count}`);
	byId("unread").parentElement?.setAttribute("aria-description", count ? `${count} unread` : "");
}

/** @param {boolean} on */
function mute(on) {
	muted = on;
	lasting.set("muted", on ? "yes" : "");
	byId("mute").ariaPressed = String(on);
	draft.placeholder = on ? "Others are muted" : "Say something";
}

byId("say").onsubmit = (event) => {
	event.preventDefault();
	say(draft.value.trim(), draft.value);
};
byId("chat").addEventListener("open", () => {
	markUnread(0);
	flash("glimpse");
	lines.scrollTop = lines.scrollHeight;
});
byId("mute").onclick = () => {
	mute(!muted);
	if (!isOpen("chat")) flash("glimpse", muted ? "Chat is muted." : "Chat is on.");
};
draft.oninput = () => thisTab.set("draft", draft.value);
mute(!!lasting.get("muted"));
