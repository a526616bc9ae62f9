// A scene's sheets: a button for each, and the one that was asked for in the panel.
import { newCard } from "./cards.js";
import { arrange, byId, kept, make, write } from "./dom.js";
import { closePanel, isOpen, togglePanel } from "./panel.js";

/** @type {Map<string, HTMLElement>} */
const buttons = new Map();
let wanted = "";

/** @param {Sheet[]} sheets */
export function drawSheets(sheets) {
	arrange(byId("sheets"), sheets.map(drawButton));
	if (isOpen("sheet")) show(sheets.find((sheet) => sheet.label === wanted));
}

/** @param {Sheet} sheet */
function drawButton(sheet) {
	const button = kept(buttons, sheet.label, () => make("button", "", sheet.label));
	button.ariaKeyShortcuts = sheet.key;
	button.onclick = () => {
		if (!isOpen("sheet") || wanted === sheet.label) togglePanel("sheet");
		show(sheet);
	};
	return button;
}

/** @param {"th" | "td"} tag @param {(Node | string)[]} cells */
const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));

/** @param {Sheet} [sheet] */
function show(sheet) {
	if (!sheet) return closePanel();
	wanted = sheet.label;
	write(byId("panel-title"), wanted);
	const rows = [sheet.cards.map((code) => newCard(code)), ...sheet.rows].map((cells) => row("td", cells));
	byId("sheet").replaceChildren(make("table", "", row("th", sheet.columns), ...rows));
}
