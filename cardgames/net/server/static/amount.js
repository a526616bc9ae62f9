// The number that goes with an action, such as a bet.
import { byId, inputById } from "./dom.js";
import { flash } from "./notices.js";

const STEPS = [1, 2, 5];
for (let tens = 1; tens <= 1e9; tens *= 10) STEPS.push(...[10, 15, 20, 25, 50, 75].map((n) => n * tens));

const sum = inputById("sum");
/** @type {Amount | null} */
let range = null;

/** Unicode keeps every script's digits in runs of ten, from zero. @param {string} digit */
function plainDigit(digit) {
	let below = 0;
	while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below++;
	return `${below % 10}`;
}

/** In any script's digits, with or without marks between the thousands. */
const typed = () => Number(sum.value.normalize("NFKC").replace(/\p{Nd}/gu, plainDigit).replace(/\s|[,٬](?=\d{3})/g, "") || NaN);
/** @param {number} wanted @param {Amount} within */
const clamped = (wanted, { least, most }) => `${Math.min(most, Math.max(least, wanted))}`;

/** The last number is offered again, if it is still allowed. @param {Amount | null} amount */
export function offerAmount(amount) {
	if (amount && !range) sum.value = clamped(Math.floor(typed()) || amount.usual, amount);
	range = amount;
	byId("amount").hidden = !amount;
}

/** @param {boolean} up */
export function stepAmount(up) {
	if (!range) return;
	const now = typed() || 0;
	const next = up ? STEPS.find((step) => step > now) : STEPS.filter((step) => step < now).pop();
	sum.value = clamped(next ?? now, range);
}

/** What to send; or null, having said what is wrong. @param {Amount} amount */
export function readAmount({ least, most, unit }) {
	const number = typed();
	if (Number.isInteger(number) && number >= least && number <= most) return number * unit;
	flash("toast", `Choose a whole number from ${least} to ${most}.`);
	return null;
}

byId("less").onclick = () => stepAmount(false);
byId("more").onclick = () => stepAmount(true);
sum.onfocus = () => sum.select();
