// The way in: a code and a name, and a way on from whatever went wrong.
import { drawCard } from "./cards.js";
import { byId, inputById, make, write } from "./dom.js";
import { lasting, savedTicket } from "./storage.js";

/** @type {Record<string, string>} */
const WAYS_ON = { full: "Watch and join the line", locked: "Try again", replaced: "Play here", closed: "Join again", left: "Join again" };
const code = inputById("code");
const name = inputById("name");
let cause = "";

/** The code in what was typed or pasted, or "" if there is none. @param {string} typed */
function codeIn(typed) {
	const text = typed.normalize("NFKC").replace(/\p{Cf}/gu, "");
	const link = text.split(/\s+/).find((word) => /[\w\]]\/+[\w-]/.test(word));
	const last = link?.split(/[?#]/)[0]?.match(/\/([\w-]+)\W*$/)?.[1];
	const found = (last ?? text.replace(/\s/g, "").replace(/^[^\w-]+|[^\w-]+$/g, "")).toUpperCase();
	return /^[\w-]{1,32}$/.test(found) ? found : "";
}

/**
 * Returns the link's code, if it has one.
 * @param {(ticket: Ticket, wantsSeat: boolean) => void} knock
 */
export function openDoor(knock) {
	/** @param {boolean} watch */
	function submit(watch) {
		const wanted = codeIn(code.value);
		if (!wanted) return showDoor("wrong_code", "Type the table's code, or paste its link.");
		if (!name.value.trim()) return showDoor("bad_name", "Type your name first.");
		const token = savedTicket(wanted)?.token ?? "";
		const inLine = cause === "full" && !watch;
		lasting.set("name", name.value.trim());
		write(byId("trouble"), "");
		write(byId("invited"), "Knocking…");
		knock({ code: wanted, name: name.value, token, watch: watch || inLine }, inLine);
	}
	byId("join").onsubmit = (event) => {
		event.preventDefault();
		submit(false);
	};
	byId("watch").onclick = () => submit(true);
	const fan = ["TC", "JD", "QS", "KH", "AS"].map((card) => make("div", "card", drawCard(card)));
	byId("flourish").append(...fan);
	code.value = codeIn(location.pathname.split("/").pop() ?? "");
	name.value = savedTicket(code.value)?.name ?? lasting.get("name");
	showDoor("", "");
	return code.value;
}

/** A second knock, before the first has brought a token, would take a second seat. @param {boolean} on */
export function showKnocking(on) {
	for (const id of ["enter", "watch"]) byId(id).toggleAttribute("disabled", on);
}

/** @param {string} given The name that the server knows this person by. */
export function fillName(given) {
	name.value = given;
}

/** @param {string} why A goodbye's cause, "left" or "". @param {string} sentence */
export function showDoor(why, sentence) {
	// A lock has no cause of its own, since released terminals would not know it. It has no line.
	cause = why === "full" && /\blocked\b/.test(sentence) ? "locked" : why;
	const asksCode = why === "wrong_code" || !code.value;
	showKnocking(false);
	byId("app").hidden = true;
	byId("door").hidden = false;
	if (asksCode || why === "closed" || why === "left") byId("code-row").hidden = false;
	byId("name-row").hidden = byId("watch").hidden = why === "replaced";
	write(byId("invited"), asksCode ? "The host has the code." : `Table ${codeIn(code.value)}`);
	write(byId("trouble"), sentence);
	write(byId("enter"), WAYS_ON[cause] ?? "Take a seat");
	document.title = "cardgames";
	// After a goodbye, a key that was meant for the game must not knock again.
	if (asksCode) code.focus();
	else if (!sentence || why === "bad_name") name.focus();
}
