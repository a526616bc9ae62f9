// One WebSocket to the page's own directory, opened again whenever it dies.

const HELLO = { type: "hello", protocol: 2, scenes: true, views: false, can_host: true, catalogue: true };
const WORTH_RETRYING = ["busy", "too_fast", "restarting"];
const QUIET_MS = 5000;
const PONG_MS = 4000;
const WELCOME_MS = 10000; // A hello may queue for 5 s behind wrong codes.
const LONGEST_WAIT_MS = 5000;
const NO_SOCKET = "The server is up, but this browser cannot connect to the game. Try another browser.";

export const listener = {
	/** @type {(message: Message) => void} A goodbye that gets here is final. */
	heard() {},
	/** @type {(tries: number, reason: string) => void} */
	lost() {},
	/** The page has woken, and the next pong or welcome will show that it is up to date. */
	checking() {},
};

/** @type {Ticket | null} */
let ticket = null;
/** @type {WebSocket | null} */
let socket = null;
let welcomed = false;
/** What the server was last told of the page being hidden. */
let toldAway = false;
let tries = 0;
let lastReason = "";
let alarm = 0;
/** Sockets in a row that never opened, though the server answered in between. */
let unopened = 0;
let asking = new AbortController();

/** @param {Ticket} wanted */
export function connect(wanted) {
	ticket = wanted;
	tries = unopened = 0;
	lastReason = "";
	dial();
}

export function disconnect() {
	ticket = null;
	hangUp();
}

/** Says whether it went: nothing is queued, since a late move is a wrong one. @param {object} message */
export function send(message) {
	if (!welcomed || socket?.readyState !== WebSocket.OPEN) return false;
	socket.send(JSON.stringify(message));
	return true;
}

/** Find out now whether the table can be reached. */
export function wake() {
	if (welcomed) ping();
	else if (ticket && socket?.readyState !== WebSocket.OPEN) redial();
}

/** Firefox delays a socket by up to a minute after failed ones, so a plain request goes first. */
async function redial() {
	hangUp();
	if (document.hidden) return; // Showing the page wakes it.
	const { signal } = asking;
	after(PONG_MS, unanswered);
	const answer = await fetch("health", { signal, cache: "no-store" }).catch(() => null);
	if (signal.aborted) return;
	if (answer?.ok) dial();
	else unanswered();
}

function unanswered() {
	unopened = 0;
	retry();
}

function dial() {
	hangUp();
	const url = new URL(".", location.href);
	url.protocol = url.protocol.replace("http", "ws");
	const opening = new WebSocket(url);
	unopened++;
	opening.onopen = () => {
		unopened = 0;
		toldAway = document.hidden;
		opening.send(JSON.stringify({ ...HELLO, ...ticket, left: undefined, away: toldAway }));
	};
	opening.onmessage = (event) => hear(JSON.parse(event.data));
	opening.onclose = retry;
	socket = opening;
	after(WELCOME_MS, retry);
}

function hangUp() {
	clearTimeout(alarm);
	asking.abort();
	asking = new AbortController();
	if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
	socket?.close();
	socket = null;
	welcomed = false;
}

/** @param {Message} message */
function hear(message) {
	after(QUIET_MS, ping);
	if (message.type === "welcome") {
		const { code, name, token, seat } = message;
		ticket = { code, name, token, watch: seat === null };
		welcomed = true;
		tries = 0;
		lastReason = "";
		tellPresence(); // The page may have been hidden or shown since its hello.
	} else if (message.type === "renamed" && ticket) {
		ticket.name = message.name;
	} else if (message.type === "goodbye") {
		lastReason = message.reason;
		if (WORTH_RETRYING.includes(message.cause)) return retry();
		disconnect();
	}
	listener.heard(message);
}

function tellPresence() {
	const away = document.hidden;
	if (away !== toldAway && send({ type: away ? "away" : "back" })) toldAway = away;
}

/** A dead socket may never close, so silence is taken for one. */
function ping() {
	send({ type: "ping" });
	after(PONG_MS, retry);
}

function retry() {
	hangUp();
	// The jitter keeps a roomful of phones from all knocking at once.
	after(Math.min(LONGEST_WAIT_MS, 250 * 2 ** tries) * (0.75 + Math.random() / 4), redial);
	listener.lost(++tries, unopened > 1 ? NO_SOCKET : lastReason);
}

/** There is one alarm, so each call replaces the last. @param {number} ms @param {() => void} then */
function after(ms, then) {
	clearTimeout(alarm);
	alarm = setTimeout(then, ms);
}

addEventListener("online", wake);
document.addEventListener("visibilitychange", () => {
	tellPresence(); // At once: a phone stops a hidden page within about 300 ms.
	if (document.hidden || !ticket) return;
	listener.checking();
	wake();
});
