// Moving to another device: the private link that is shown here, and the one that brings someone here.
import { send } from "./connection.js";
import { byId, write } from "./dom.js";
import { drawQr } from "./invite.js";
import { isOpen } from "./panel.js";
import { lasting, thisTab } from "./storage.js";

/** The token at the end of a private link, or "". @param {string} link */
export const tokenIn = (link) => link.match(/#([\w-]+\.[\w-]+)/)?.[1] ?? "";

/** The token in the page's address, which is then left out of the address bar and the history. */
export function takeToken() {
	const token = tokenIn(location.hash);
	if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
	return token;
}

/** @param {PrivateLink} message @param {string} token */
export function showPrivateLink({ link, qr }, token) {
	if (!isOpen("carry")) return;
	drawLink(link, qr);
	// This device may be asleep when the link is used, and so never hear that it was.
	lasting.set("carried", token);
}

/** @param {string} link @param {string[]} qr */
function drawLink(link, qr) {
	write(byId("own-link"), link);
	drawQr(byId("own-qr"), qr);
	byId("reveal").hidden = !!link;
}

/** Only for this tab: the window that replaced it may share its ticket. @param {string} token */
export const noteReplaced = (token) => thisTab.set("replaced", token);

/** If so, connecting unasked could take the seat from the other device. @param {string} token */
export const mayBeElsewhere = (token) => !!token && [lasting.get("carried"), thisTab.get("replaced")].includes(token);

/** Its holder has asked to play on this device. @param {string} token */
export function playHere(token) {
	if (lasting.get("carried") === token) lasting.set("carried", "");
	thisTab.set("replaced", "");
}

byId("reveal").onclick = () => send({ type: "carry" });
byId("carry").addEventListener("close", () => drawLink("", []));
