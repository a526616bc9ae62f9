// The last sentences of this table, newest first.
import { byId, make } from "./dom.js";
import { isolated } from "./words.js";

const KEPT = 50;
let table = "";

/** @param {string[]} sentences */
export function addToLog(sentences) {
	const log = byId("log");
	if (table !== location.pathname) log.replaceChildren();
	table = location.pathname;
	for (const sentence of sentences) log.prepend(make("p", "", ...isolated(sentence)));
	while (log.childElementCount > KEPT) log.lastElementChild?.remove();
}
