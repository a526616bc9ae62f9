// A guest's seat: each message from the server goes to the part of the page that shows it.
import { drawAway } from "./away.js";
import { clearCall, countDown, drawCall } from "./call.js";
import { mayBeElsewhere, noteReplaced, playHere, showPrivateLink, takeToken } from "./carry.js";
import { allowResend, hearChat, offerPhrases, openChat } from "./chat.js";
import { connect, disconnect, listener, send, wake } from "./connection.js";
import { deal } from "./dealing.js";
import { byId, inputById, write } from "./dom.js";
import { fillName, openDoor, showDoor, showFinding, showKnocking } from "./door.js";
import { clearFelt, drawFelt } from "./felt.js";
import { drawHosting, tellOfHost } from "./host.js";
import { drawInvitation } from "./invite.js";
import "./keys.js";
import { watchForLateSnap } from "./late.js";
import { answered, clearMoves, follow } from "./moves.js";
import { flash, pinNote } from "./notices.js";
import { drawRules, drawStandings } from "./pages.js";
import { closePanel } from "./panel.js";
import { listGames, reopenPicker } from "./picker.js";
import { offerPick, showChosen } from "./pick.js";
import { stayAwake } from "./pocket.js";
import { askFirst, drawRoom } from "./room.js";
import { drawSheets } from "./sheets.js";
import { cue, soundScene } from "./sound.js";
import { lasting, savedTicket, saveTicket } from "./storage.js";
import "./thumb.js";
import { drawTray } from "./tray.js";

const GONE = "The server is not answering.";
const STILL_TRYING = "This page will keep trying; if it goes on, ask the host.";
const ELSEWHERE = "You may be playing on another device or in another window.";
const STALE_LINK = "That private link no longer works. Type your name to join.";
const TRIES_BEFORE_GONE = 4;

/** @type {Welcome | null} */
let me = null;
let code = "";
let wantsSeat = false;
let wantsName = "";
/** The token of the private link that is being followed. */
let followed = "";
/** @type {Room | null} */
let lastRoom = null;

/** @param {Ticket} ticket @param {boolean} inLine */
function knock(ticket, inLine) {
	[code, wantsSeat, followed] = [ticket.code, inLine, ""];
	playHere(ticket.token);
	// A token brings its own name, so another that is typed at the door is a change of name.
	const known = savedTicket(code)?.name;
	wantsName = known && known !== ticket.name.trim() ? ticket.name.trim() : "";
	showKnocking(true);
	connect(ticket);
}

/** It asks only to watch: a token keeps its seat anyway, and a stale one must take none. @param {string} table @param {string} token */
function followLink(table, token) {
	leaveTable();
	showFinding(table);
	knock({ code: table, name: "", token, watch: true }, false);
	followed = token;
}

/** The server has made a newcomer of a token that it did not know. */
function dropStaleLink() {
	send({ type: "leave" });
	disconnect();
	showDoor("", STALE_LINK);
}

/** @param {Welcome} welcome */
function comeIn(welcome) {
	if (followed && welcome.token !== followed) return dropStaleLink();
	const { name, seat, note = "" } = welcome;
	if (note || welcome.game !== me?.game) pinNote(note);
	[me, code] = [welcome, welcome.code];
	remember(welcome);
	if (!location.pathname.endsWith(`/${code}`)) history.replaceState(null, "", code);
	byId("door").hidden = true;
	byId("app").hidden = false;
	showAdrift("");
	openChat(welcome.token);
	byId("watching").hidden = !!seat;
	clearFelt();
	clearCall();
	clearMoves();
	drawTray([]);
	if (wantsSeat && !seat) send({ type: "sit" });
	if (wantsName && wantsName !== name) send({ type: "rename", name: wantsName });
	[wantsSeat, wantsName] = [false, ""];
}

/** @param {Welcome} welcome */
function remember({ name, token, seat }) {
	saveTicket(code, { code, name, token, watch: !seat });
	fillName(name);
}

/** @param {string} name */
function takeName(name) {
	if (!me) return;
	me.name = name;
	remember(me);
	lasting.set("name", name);
	inputById("new-name").value = "";
	inputById("new-name").blur();
}

/** @param {string} cause @param {string} sentence */
function goOut(cause, sentence) {
	// What is saved may be someone else's ticket, if a private link has been turned away.
	const saved = me || !followed ? savedTicket(code) : null;
	// A closed door makes the token useless. The window that has replaced this one is using it.
	if (saved && cause === "closed") saveTicket(code, null);
	else if (saved && cause !== "replaced") saveTicket(code, { ...saved, left: true });
	if (me && cause === "replaced") noteReplaced(me.token);
	leaveTable();
	showDoor(cause, sentence);
}

function leaveTable() {
	disconnect();
	me = lastRoom = null;
	stayAwake(false);
	drawAway();
	allowResend();
	countDown(null);
	closePanel();
}

/** @param {Scene} scene */
function showScene(scene) {
	const lobby = !scene.places.some((place) => place.seat || place.cards.some(Boolean));
	byId("lobby").hidden = !lobby;
	const betting = scene.actions.some((action) => action.amount);
	const score = scene.seats.find((seat) => seat.mine)?.score;
	write(byId("purse"), lobby && betting && score ? `You have ${score}` : "");
	byId("felt").classList.toggle("dealt", !lobby);
	offerPick(scene);
	drawSheets(scene.sheets);
	drawTray(scene.actions, lobby || !!scene.waiting);
	drawCall(scene);
	deal(scene, () => drawFelt(scene));
	showChosen();
	follow(scene, me?.seat ?? null);
	watchForLateSnap(scene);
	stayAwake(true);
	soundScene(scene);
	if (scene.rules) drawRules(scene.rules);
}

/** @param {Room} room */
function showRoom(room) {
	if (!me) return;
	if (lastRoom?.phase === "playing" && room.phase === "between") cue("result");
	if (lastRoom) tellOfHost(lastRoom, room, me.name);
	lastRoom = room;
	drawAway(room.people.find((person) => person.name === me?.name));
	drawRoom(room, me);
	drawHosting(room, me.name);
	drawStandings(room.standings, me.name);
	offerPhrases(room.phrases);
}

/** @param {Catalogue} catalogue */
function showCatalogue(catalogue) {
	listGames(catalogue.games);
	drawInvitation(catalogue);
}

/** @param {string} note Why the table on show may be out of date, or "". */
function showAdrift(note) {
	write(byId("offline-note"), note);
	byId("offline").hidden = !note;
	byId("app").classList.toggle("adrift", !!note);
}

listener.checking = () => showAdrift("Checking the table…");

listener.heard = (/** @type {Message} */ message) => {
	if (message.type === "welcome") comeIn(message);
	else if (message.type === "updates") showScene(message.scene);
	else if (message.type === "room") showRoom(message);
	else if (message.type === "catalogue") showCatalogue(message);
	else if (message.type === "pong") showAdrift("");
	else if (message.type === "renamed") takeName(message.name);
	else if (message.type === "chat") hearChat(message, message.name === me?.name);
	else if (message.type === "goodbye") goOut(message.locked ? "locked" : message.cause, message.reason);
	else if (message.type === "link") showPrivateLink(message, me?.token ?? "");
	else if (message.type === "refused") {
		answered();
		allowResend();
		reopenPicker();
		flash("toast", message.reason);
	}
};

listener.lost = (tries, reason) => {
	if (me && mayBeElsewhere(me.token)) return goOut("replaced", ELSEWHERE);
	// Until it is answered, a private link has no name to knock with.
	if (!followed) showKnocking(false);
	// After one try it is not yet known whether the server or the browser is at fault.
	if (!me) return write(byId("trouble"), reason || tries > 1 ? `${reason || GONE} ${STILL_TRYING}` : "Trying again…");
	const sentences = tries > TRIES_BEFORE_GONE ? [reason || GONE, STILL_TRYING] : [reason, "Reconnecting…"];
	showAdrift(sentences.join(" ").trim());
	allowResend();
	countDown(null);
};

byId("retry").onclick = wake;
byId("leave").onclick = () => askFirst(leave);

function leave() {
	send({ type: "leave" });
	goOut("left", "You have left the table.");
}

/** Come in unasked, by a private link or by the ticket that was saved here. */
function start() {
	const token = takeToken();
	const linked = openDoor(knock, followLink);
	if (!linked) return;
	if (token) return followLink(linked, token);
	const ticket = savedTicket(linked);
	if (!ticket || ticket.left) return;
	if (mayBeElsewhere(ticket.token)) return showDoor("replaced", ELSEWHERE);
	write(byId("invited"), "Finding your seat…");
	knock(ticket, false);
}

// A link that differs only after its # does not load the page again.
addEventListener("hashchange", () => {
	const token = takeToken();
	if (token) followLink(location.pathname.split("/").pop()?.toUpperCase() ?? "", token);
});
start();
