// What the table calls out: whose turn it is, the last result, who is awaited, and what happened.
import { byId, dotted, make, write } from "./dom.js";
import { addToLog } from "./log.js";
import { announce } from "./notices.js";
import { drawFigure, isolated, say } from "./words.js";

const BANNER_MS = 1800;
const HURRY_SECONDS = 5;
const STORY_LETTERS = 56;
const HEADLINE_LETTERS = 18;
let ticking = 0;
let bannerAlarm = 0;
let bannerCard = 0;
/** The question that a screen reader was last given, which is not repeated. */
let asked = "";
/** @type {string[]} The last sentences, which stay while scenes bring no more. */
let latest = [];

export function clearCall() {
	latest = [];
	byId("banner").hidden = true;
	asked = "";
	countDown(null);
}

/** @param {Scene} scene */
export function drawCall(scene) {
	const { name, title } = scene;
	const myTurn = scene.seats.some((seat) => seat.mine && seat.to_move);
	write(byId("title"), name);
	write(byId("subtitle"), title.slice(`${name} · `.length));
	document.title = dotted(myTurn && !scene.race && "Your turn", name, "cardgames");
	for (const id of ["status", "meanwhile"]) {
		say(byId(id), scene.status.text);
		byId(id).dataset.tone = scene.status.tone;
	}
	byId("status").classList.toggle("long", scene.status.text.length > HEADLINE_LETTERS);
	drawLasting(scene);
	drawStory(scene);
	addToLog(scene.sentences);
	countDown(scene.seconds);
	drawBanner(scene);
	const question = scene.advice || scene.question || (myTurn ? scene.status.text : "");
	announce([...scene.sentences, ...scene.asides, question === asked ? "" : question].join(" ").trim());
	asked = question;
}

/** Leaves out what the status says, and the figures that are shown at their seats. @param {Scene} scene */
function drawLasting({ status, result, seats, waiting, goal, advice, figures, notes, warning }) {
	const unseated = (result?.figures ?? []).filter((figure) => !seats.some(({ seat }) => seat === figure.seat));
	const unsaid = (/** @type {string} */ text) => (status.text.includes(text) ? "" : text);
	const outcome = make("strong", "", ...isolated(unsaid(result?.text ?? "")));
	outcome.dataset.tone = result?.tone;
	byId("result").replaceChildren(...(outcome.textContent ? [outcome] : []), ...unseated.map(drawFigure));
	say(byId("advice"), advice);
	byId("facts").replaceChildren(...(goal && !advice ? [make("i", "", goal)] : []), ...figures.map(drawFigure));
	say(byId("waiting"), unsaid(waiting));
	byId(unsaid(waiting) ? "waiting" : "status").after(byId("timer"));
	say(byId("warning"), warning);
	// Four hands that time out need only one "You ran out of time."
	say(byId("recap"), [...new Set(notes.flatMap((note) => note.split(/(?<=\.) /)))].join(" "));
}

/** The last sentence or two that nothing else on the felt says. @param {Scene} scene */
function drawStory({ sentences, status, result, waiting, notes }) {
	if (sentences.length) latest = sentences;
	const said = [status.text, result?.text, waiting, ...notes].join("\n");
	// "Your turn, on 14." adds only a total, which is under the cards.
	const isSaid = (/** @type {string} */ text) => said.includes(text.slice(0, -1)) || status.text.endsWith(text.split(", ")[0]);
	const news = latest.slice(-2).filter((sentence) => !isSaid(sentence));
	const both = news.join(" ");
	say(byId("story"), both.length > STORY_LETTERS ? (news.at(-1) ?? "") : both);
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
	say(fresh, banner.text);
	fresh.dataset.tone = banner.tone;
	fresh.className = race && !card ? "burst" : "";
	fresh.hidden = !banner.text;
	element.remove();
	byId(fresh.className ? "felt" : "headline").append(fresh);
	clearTimeout(bannerAlarm);
	bannerAlarm = setTimeout(() => (fresh.hidden = true), BANNER_MS);
}
