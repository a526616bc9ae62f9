// The way in: a code and a name, and a way on from whatever went wrong.
import { drawCard } from "./cards.js";
import { tokenIn } from "./carry.js";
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
 * @param {(code: string, token: string) => void} follow For a private link that is pasted.
 */
export function openDoor(knock, follow) {
	/** @param {boolean} watch */
	function submit(watch) {
		const wanted = codeIn(code.value);
		if (!wanted) return showDoor("wrong_code", "Type the table's code, or paste its link.");
		if (tokenIn(code.value)) return follow(wanted, tokenIn(code.value));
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

/** For someone who is known by a token, and so is asked nothing. @param {string} table */
export function showFinding(table) {
	code.value = table;
	showDoor("", "");
	byId("name-row").hidden = true;
	write(byId("invited"), "Finding your seat…");
}

/** @param {string} given The name that the server knows this person by. */
export function fillName(given) {
	name.value = given;
}

/** @param {string} why A goodbye's cause, "locked", "left" or "". @param {string} sentence */
export function showDoor(why, sentence) {
	cause = why;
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
