// Someone whose turns have run out is away, though their page is on show, until they touch it.
import { send } from "./connection.js";
import { byId, write } from "./dom.js";

const SEATED = "You are away, so the computer plays for you.";
const notice = byId("away");

/** @param {Person} [me] */
export function drawAway(me) {
	const away = me?.away && !document.hidden;
	write(notice, away ? `${me.seat ? SEATED : "You are away."} Touch anywhere to come back.` : "");
}

function comeBack() {
	if (notice.textContent) send({ type: "back" });
}

// On the window, so that even a touch that thumb.js drops is heard.
for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, comeBack, true);
