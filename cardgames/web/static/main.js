// A guest's seat: each message from the server goes to the part of the page that shows it.
/** @import {Message, Room, Scene, Ticket, Welcome} from "./types.js" */
import { clearCall, countDown, drawCall } from "./call.js";
import { allowResend, hearChat, offerPhrases } from "./chat.js";
import { connect, disconnect, listener, send, wake } from "./connection.js";
import { deal } from "./dealing.js";
import { byId, write } from "./dom.js";
import { openDoor, showDoor } from "./door.js";
import { clearFelt, drawFelt } from "./felt.js";
import "./keys.js";
import { answered, clearMoves, follow } from "./moves.js";
import { flash } from "./notices.js";
import { drawRules, drawStandings } from "./pages.js";
import { closePanel } from "./panel.js";
import { drawRoom } from "./room.js";
import { savedTicket, saveTicket } from "./storage.js";
import { drawTray } from "./tray.js";

const GONE = "The server is not answering.";
const STILL_TRYING = "This page will keep trying; if it goes on, ask the host.";
const TRIES_BEFORE_GONE = 4;

/** @type {Welcome | null} */
let me = null;
let code = "";
let wantsSeat = false;

/** @param {Ticket} ticket @param {boolean} inLine */
function knock(ticket, inLine) {
  [code, wantsSeat] = [ticket.code, inLine];
  connect(ticket);
}

/** @param {Welcome} welcome */
function comeIn(welcome) {
  const { name, token, seat } = welcome;
  [me, code] = [welcome, welcome.code];
  saveTicket(code, { code, name, token, watch: !seat });
  if (!location.pathname.endsWith(`/${code}`)) history.replaceState(null, "", code);
  byId("door").hidden = byId("offline").hidden = true;
  byId("app").hidden = false;
  byId("app").classList.remove("adrift");
  byId("watching").hidden = !!seat;
  clearFelt();
  clearCall();
  clearMoves();
  drawTray([]);
  if (wantsSeat && !seat) send({ type: "sit" });
  wantsSeat = false;
}

/** @param {string} cause @param {string} sentence */
function goOut(cause, sentence) {
  // The window that has the seat now needs the ticket, and so does "Play here".
  if (cause !== "replaced") saveTicket(code, null);
  me = null;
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
  drawTray(scene.actions, lobby);
  drawCall(scene);
  deal(scene, () => drawFelt(scene));
  follow(scene, me?.seat ?? null);
  if (scene.rules) drawRules(scene.rules);
}

/** @param {Room} room */
function showRoom(room) {
  if (!me) return;
  drawRoom(room, me);
  drawStandings(room.standings, me.name);
  offerPhrases(room.phrases);
}

listener.heard = (/** @type {Message} */ message) => {
  if (message.type === "welcome") comeIn(message);
  else if (message.type === "updates") showScene(message.scene);
  else if (message.type === "room") showRoom(message);
  else if (message.type === "chat") hearChat(message, message.name === me?.name);
  else if (message.type === "goodbye") goOut(message.cause, message.reason);
  else if (message.type === "refused") {
    answered();
    allowResend();
    flash("toast", message.reason);
  }
};

listener.lost = (tries, reason) => {
  if (!me) return write(byId("trouble"), `${reason || GONE} ${STILL_TRYING}`);
  const sentences = tries > TRIES_BEFORE_GONE ? [reason || GONE, STILL_TRYING] : [reason, "Reconnecting…"];
  write(byId("offline-note"), sentences.join(" ").trim());
  byId("offline").hidden = false;
  byId("app").classList.add("adrift");
  allowResend();
  countDown(null);
};

byId("retry").onclick = wake;
byId("leave").onclick = () => {
  send({ type: "leave" });
  disconnect();
  goOut("closed", "You have left the table.");
};

const linked = openDoor(knock);
const ticket = linked && savedTicket(linked);
if (ticket) {
  write(byId("invited"), "Finding your seat…");
  knock(ticket, false);
}
