// The panel: beside the table, or over it on a phone.
import { byId, write } from "./dom.js";

const wide = matchMedia("(min-width: 960px) and (min-height: 501px)");
const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-panel]")]);
const panel = byId("panel");
let open = "";

export const isOpen = (/** @type {string} */ name) => open === name;
export const coversTable = () => !!open && !wide.matches;

/** A section hears "open" and "close". @param {string} name A section's id, or "" for none. */
function show(name) {
	if (open && open !== name) byId(open).dispatchEvent(new Event("close"));
	open = name;
	// An entry of its own, so that Back closes the panel and not the page.
	if (name && !history.state?.panel) history.pushState({ panel: true }, "");
	panel.hidden = !name;
	for (const section of panel.querySelectorAll("section")) section.hidden = section.id !== name;
	for (const tab of tabs) {
		const id = tab.dataset.panel ?? "";
		tab.ariaExpanded = String(id === name);
		if (id === name) write(byId("panel-title"), tab.dataset.title ?? tab.ariaLabel ?? tab.textContent);
	}
	if (name) byId(name).dispatchEvent(new Event("open"));
}

/** @param {string} name */
export function togglePanel(name) {
	if (open === name) return closePanel();
	show(name);
	// On a phone, the keyboard would cover the phrases.
	const types = name === "chat" && matchMedia("(pointer: fine)").matches;
	(types ? byId("draft") : panel).focus();
}

export function startTyping() {
	show("chat");
	byId("draft").focus();
}

export function closePanel() {
	if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
	show("");
}

for (const tab of tabs) tab.onclick = () => togglePanel(tab.dataset.panel ?? "");
addEventListener("popstate", ({ state }) => {
	if (state?.panel || location.hash) return; // Opening a private link is not Back.
	if (open) closePanel();
	else history.back(); // The entry was left by a panel that had been closed.
});
byId("close").onclick = closePanel;
show("");
