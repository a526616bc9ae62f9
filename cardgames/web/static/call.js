// What the table calls out: whose turn it is, the timer, what happened, and the banner.
/** @import {Scene} from "./types.js" */
import { byId, dotted, write } from "./dom.js";
import { announce } from "./notices.js";

const BANNER_MS = 1800;
const HURRY_SECONDS = 5;
const STORY_LETTERS = 56;
let ticking = 0;
let bannerAlarm = 0;
let bannerCard = 0;
let asked = "";

export function clearCall() {
  write(byId("story"), "");
  byId("banner").hidden = true;
  asked = "";
  countDown(null);
}

/** @param {Scene} scene */
export function drawCall(scene) {
  const [name = "", ...notes] = scene.title.split(" · ");
  const myTurn = scene.seats.some((seat) => seat.mine && seat.to_move);
  write(byId("title"), name);
  write(byId("subtitle"), dotted(...notes));
  document.title = dotted(myTurn && !scene.race && "Your turn", name, "cardgames");
  for (const id of ["status", "meanwhile"]) {
    write(byId(id), scene.status.text);
    byId(id).dataset.tone = scene.status.tone;
  }
  const lastTwo = scene.sentences.slice(-2).join(" ");
  const story = scene.warning || (lastTwo.length > STORY_LETTERS ? scene.sentences.at(-1) : lastTwo);
  if (story) write(byId("story"), story === scene.status.text ? "" : story);
  countDown(scene.seconds);
  drawBanner(scene);
  const question = scene.question || (myTurn ? scene.status.text : "");
  announce([...scene.sentences, ...scene.asides, question === asked ? "" : question].join(" ").trim());
  asked = question;
}

/** @param {number | null} seconds */
export function countDown(seconds) {
  const timer = byId("timer");
  clearInterval(ticking);
  timer.hidden = seconds === null;
  if (seconds === null) return;
  const end = performance.now() + seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.round((end - performance.now()) / 1000));
    write(timer, `${left} s`);
    timer.classList.toggle("hurry", left <= HURRY_SECONDS);
  };
  tick();
  ticking = setInterval(tick, 1000);
}

/** It bursts over the table only while there is no card to race for. @param {Scene} scene */
function drawBanner({ banner, race }) {
  const element = byId("banner");
  const card = race?.card ?? 0;
  if (card && card !== bannerCard) element.hidden = true;
  bannerCard = card;
  if (!banner) return;
  const fresh = /** @type {HTMLElement} */ (element.cloneNode()); // So that it plays again.
  fresh.textContent = banner.text;
  fresh.dataset.tone = banner.tone;
  fresh.className = race && !card ? "burst" : "";
  fresh.hidden = !banner.text;
  element.remove();
  byId(fresh.className ? "felt" : "call").append(fresh);
  clearTimeout(bannerAlarm);
  bannerAlarm = setTimeout(() => (fresh.hidden = true), BANNER_MS);
}
