// The room's link and its QR code, for the next friend's phone.
import { byId, write } from "./dom.js";

/** In squares. A scanner needs this much white round a code. */
const MARGIN = 4;

/** @param {Element} picture An svg that holds one path. @param {string[]} rows None hides it. */
export function drawQr(picture, rows) {
	const size = rows.length + 2 * MARGIN;
	const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
	picture.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${size} ${size}`);
	picture.firstElementChild?.setAttribute("d", squares.join(""));
	picture.toggleAttribute("hidden", !rows.length);
}

/** @param {Catalogue} catalogue */
export function drawInvitation({ link, qr, private: isPrivate }) {
	drawQr(byId("qr"), isPrivate ? [] : qr);
	for (const warning of document.querySelectorAll(".only-here")) warning.toggleAttribute("hidden", !isPrivate);
	write(byId("link"), link);
}
