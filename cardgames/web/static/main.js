// A guest's seat: each message from the server goes to the part of the page that shows it.
import { clearCall, countDown, drawCall } from "./call.js";
import { allowResend, hearChat, offerPhrases, openChat } from "./chat.js";
import { connect, disconnect, listener, send, wake } from "./connection.js";
import { deal } from "./dealing.js";
import { byId, inputById, write } from "./dom.js";
import { fillName, openDoor, showDoor, showKnocking } from "./door.js";
import { clearFelt, drawFelt } from "./felt.js";
import { drawHosting } from "./host.js";
import { drawInvitation } from "./invite.js";
import "./keys.js";
import { answered, clearMoves, follow } from "./moves.js";
import { flash, pinNote } from "./notices.js";
import { drawRules, drawStandings } from "./pages.js";
import { closePanel } from "./panel.js";
import { listGames, reopenPicker } from "./picker.js";
import { offerPick, showChosen } from "./pick.js";
import { followScene } from "./pocket.js";
import { askFirst, drawRoom } from "./room.js";
import { drawSheets } from "./sheets.js";
import { cue, soundScene } from "./sound.js";
import { lasting, savedTicket, saveTicket } from "./storage.js";
import "./thumb.js";
import { drawTray } from "./tray.js";

const GONE = "The server is not answering.";
const STILL_TRYING = "This page will keep trying; if it goes on, ask the host.";
const TRIES_BEFORE_GONE = 4;

/** @type {Welcome | null} */
let me = null;
let code = "";
let wantsSeat = false;
let wantsName = "";
let phase = "";

/** @param {Ticket} ticket @param {boolean} inLine */
function knock(ticket, inLine) {
	[code, wantsSeat] = [ticket.code, inLine];
	// A token brings its own name, so another that is typed at the door is a change of name.
	const known = savedTicket(code)?.name;
	wantsName = known && known !== ticket.name.trim() ? ticket.name.trim() : "";
	showKnocking(true);
	connect(ticket);
}

/** @param {Welcome} welcome */
function comeIn(welcome) {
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
	const saved = savedTicket(code);
	// A closed door makes the token useless. The window that has replaced this one is using it.
	if (cause === "closed") saveTicket(code, null);
	else if (saved && cause !== "replaced") saveTicket(code, { ...saved, left: true });
	[me, phase] = [null, ""];
	followScene(null);
	allowResend();
	countDown(null);
	closePanel();
	showDoor(cause, sentence);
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
	followScene(scene);
	soundScene(scene);
	if (scene.rules) drawRules(scene.rules);
}

/** @param {Room} room */
function showRoom(room) {
	if (!me) return;
	if (phase === "playing" && room.phase === "between") cue("result");
	phase = room.phase;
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
	else if (message.type === "goodbye") goOut(message.cause, message.reason);
	else if (message.type === "refused") {
		answered();
		allowResend();
		reopenPicker();
		flash("toast", message.reason);
	}
};

listener.lost = (tries, reason) => {
	showKnocking(false);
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
	disconnect();
	goOut("left", "You have left the table.");
}

const linked = openDoor(knock);
const ticket = linked && savedTicket(linked);
if (ticket && !ticket.left) {
	write(byId("invited"), "Finding your seat…");
	knock(ticket, false);
}
