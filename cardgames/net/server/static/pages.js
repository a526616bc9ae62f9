// The standings and the rules.
import { avatar, byId, dotted, make } from "./dom.js";

/** Each game goes under the name, since columns would not fit a phone. @param {Standings} standings @param {string} me */
export function drawStandings({ games, rows, note }, me) {
	const entries = rows.map(({ name, total, wins }) => {
		const rank = rows.findIndex((row) => row.total === total) + 1;
		return make(
			"li",
			`${name === me ? "own" : ""} ${total && rank === 1 ? "leader" : ""}`,
			make("span", "rank", total ? `${rank}` : "–"),
			avatar(name),
			make("bdi", "name", name),
			make("small", "", dotted(...games.map((game, at) => `${game}\u00a0${wins[at]}`))),
			make("b", "total", `${total}`, make("span", "unseen", " won")),
		);
	});
	byId("standings").replaceChildren(
		make("p", "aside", games.length ? "Games won this evening" : "Nobody has won a game yet."),
		make("ol", "", ...entries),
		make("p", "aside", note),
	);
}

/** @param {Rules} rules */
export function drawRules({ title, sections }) {
	const parts = Object.entries(sections).flatMap(([heading, points]) => [
		make("h4", "", heading),
		make("ul", "", ...points.map((point) => make("li", "", point))),
	]);
	byId("rules").replaceChildren(make("h3", "", title), ...parts);
}
