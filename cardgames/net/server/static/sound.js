// A short sound and a buzz for your turn, a snap and a result. None tells of a match.
import { byId, write } from "./dom.js";
import { lasting } from "./storage.js";

const NOTES_HZ = { turn: [660, 880], snap: [220], result: [523, 659, 784] };
const NOTE_SECONDS = 0.09;
/** @type {AudioContext | undefined} */
let audio;
let wasMyTurn = false;

const isOn = () => !lasting.get("silent");

/** @param {keyof typeof NOTES_HZ} name */
export function cue(name) {
	if (!isOn() || !audio) return;
	navigator.vibrate?.(NOTES_HZ[name].flatMap(() => [40, 50]));
	if (audio.state !== "running") return; // Or the notes would all come at the next touch.
	for (const [place, frequency] of NOTES_HZ[name].entries()) {
		const at = audio.currentTime + place * NOTE_SECONDS;
		const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
		volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
		note.connect(volume).connect(audio.destination);
		note.start(at);
		note.stop(at + 2 * NOTE_SECONDS);
	}
}

/** At a race table the turn comes round too often to announce. @param {Scene} scene */
export function soundScene({ seats, race, banner }) {
	const myTurn = !race && seats.some((seat) => seat.mine && seat.to_move);
	if (myTurn && !wasMyTurn) cue("turn");
	if (race && banner) cue("snap");
	wasMyTurn = myTurn;
}

/** A browser allows sound only after a touch or a key. */
function allow() {
	if (!isOn() || !window.AudioContext || !navigator.userActivation?.isActive) return;
	audio ??= new AudioContext();
	audio.resume().catch(() => {});
}

// Safari and Firefox have no vibration, and a laptop's Chrome has the function but no motor.
const vibrates = !!navigator.vibrate && navigator.maxTouchPoints > 0;
const label = () => write(byId("sound"), `${vibrates ? "Sound and vibration" : "Sound"}: ${isOn() ? "on" : "off"}`);
byId("sound").onclick = () => {
	lasting.set("silent", isOn() ? "yes" : "");
	label();
};
label();
for (const type of ["click", "keyup"]) addEventListener(type, allow);
