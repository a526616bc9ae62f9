// Who a seat is and how it stands: its plate in play, and its row in the ranking at the end.
import { shape } from "./cards.js";
import { avatar, dotted, make } from "./dom.js";
import { drawFigure } from "./words.js";

const BADGES = {
	ahead: "M1 11 0 3l3.5 3L6 1l2.5 5L12 3l-1 8z",
	computer: "M5.3 0h1.4v3H10q1.5 0 1.5 1.5v5Q11.5 11 10 11H2Q.5 11 .5 9.5v-5Q.5 3 2 3h3.3zM3 5.5v2.5h2V5.5zm4 0v2.5h2V5.5z",
};

/** @param {keyof typeof BADGES} kind */
function badge(kind) {
	const attributes = { class: `badge ${kind}`, viewBox: "0 0 12 12", role: "img", "aria-label": kind };
	return shape("svg", attributes, shape("path", { d: BADGES[kind] }));
}

/** A lead that most of the table shares is no news. @param {Seat} seat @param {Scene} scene */
function drawName({ name, computer, rank }, { seats }) {
	const leaders = seats.filter((seat) => seat.rank === 1);
	const crown = rank === 1 && leaders.length <= seats.length / 2 ? [badge("ahead")] : [];
	return make("bdi", "name", ...crown, name, ...(computer && name !== "Computer" ? [badge("computer")] : []));
}

/** What the last race or hand earned it, unless its score says the same. @param {Seat} seat @param {Scene} scene */
const earned = (seat, { result }) =>
	(result?.figures ?? [])
		.filter((figure) => figure.seat === seat.seat && figure.text !== seat.score)
		.map((figure) => drawFigure({ ...figure, label: "" }));

/** @param {Seat} seat @param {Scene} scene */
export function plateOf(seat, scene) {
	const score = make("span", "score", dotted(seat.score, seat.state), ...earned(seat, scene));
	return [avatar(seat.name), drawName(seat, scene), score];
}

/** A review needs the hands back on the table. @param {Scene} scene */
export const isRanked = ({ result, seats, advice }) => !!result?.ends_game && !advice && seats.some((seat) => seat.rank);

/** @param {Scene} scene */
export function drawRanking(scene) {
	const rows = [...scene.seats].sort((a, b) => a.rank - b.rank).map((seat) => drawRow(seat, scene));
	const ranking = make("ol", "ranking", ...rows);
	ranking.ariaLabel = "Ranking";
	return ranking;
}

/** It stands in for the seat, so it says what lay there. @param {Seat} seat @param {Scene} scene */
function drawRow(seat, scene) {
	const hands = scene.places.filter((place) => place.seat === seat.seat && place.lies === "seat");
	const left = hands.reduce((sum, hand) => sum + hand.count, 0);
	const figures = hands.flatMap((hand) => hand.figures.map(({ label, text }) => `${label} ${text}`));
	const notes = make("small", "", dotted(!!left && `${left} card${left === 1 ? "" : "s"} left`, ...figures, seat.state));
	const rank = make("span", "rank", `${seat.rank}`);
	const row = make("li", "", rank, avatar(seat.name), drawName(seat, scene), notes, make("b", "", seat.score));
	row.classList.toggle("own", seat.mine);
	row.classList.toggle("leader", !!scene.result?.winners.includes(seat.seat));
	return row;
}
