// The room's link and its QR code, for the next friend's phone.
import { byId, write } from "./dom.js";

const MARGIN = 4;

/** @param {Catalogue} catalogue */
export function drawInvitation({ link, qr, private: isPrivate }) {
	const size = qr.length + 2 * MARGIN;
	const squares = qr.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
	byId("qr").setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${size} ${size}`);
	byId("qr").firstElementChild?.setAttribute("d", squares.join(""));
	byId("qr").toggleAttribute("hidden", isPrivate || !qr.length);
	byId("private").hidden = !isPrivate;
	write(byId("link"), link);
}
