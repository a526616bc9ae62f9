// What the server sends, as docs/protocol.md describes it. Only the type checker reads this.
// It exports nothing, so its types are global.

/**
 * @typedef {{text: string, tone: string}} Status
 * @typedef {{label: string, text: string, kind: string, seat?: number, suit?: string}} Figure
 * @typedef {Status & {winners: number[], figures: Figure[], ends_game: boolean}} Result
 * @typedef {{seat: number, name: string, score: string, state: string, mine: boolean,
 *   to_move: boolean, computer: boolean, rank: number}} Seat
 * @typedef {{name: string, label: string, count: number, cards: (string | null)[],
 *   seat: number | null, figures: Figure[], to_move: boolean, note: string, lies: string,
 *   marks: {card: string, text: string}[]}} Place
 * @typedef {{label: string, key: string, columns: string[], rows: string[][],
 *   cards: string[]}} Sheet
 * @typedef {{least: number, most: number, usual: number, unit: number}} Amount
 * @typedef {{label: string, key: string, move: string, words: string[]}} Choice
 * @typedef {Choice & {enabled: boolean, card: string | null, choices: Choice[], picked: string,
 *   amount: Amount | null, timed: boolean, price: string, place: string, asks: string,
 *   usual: string, pick: {count: number, cards: string[]} | null}} Action
 * @typedef {{card: number, counts: boolean, winnable: boolean, restart: boolean,
 *   raced: number[]}} Race
 * @typedef {{source: string, target: string, count: number}} Moved
 * @typedef {{title: string, sections: Record<string, string[]>}} Rules
 * @typedef {{name: string, title: string, state: number, seats: Seat[], places: Place[],
 *   status: Status, seconds: number | null, question: string, actions: Action[], race: Race | null,
 *   moved: Moved[], sentences: string[], asides: string[], banner: Status | null,
 *   warning: string, rules: Rules | null, result: Result | null, waiting: string, goal: string,
 *   figures: Figure[], sheets: Sheet[], advice: string, notes: string[]}} Scene
 *
 * @typedef {{name: string, seat: number | null, ready: boolean, away: boolean,
 *   computer: boolean, in_line: boolean}} Person
 * @typedef {{games: string[], rows: {name: string, total: number, wins: number[]}[],
 *   note: string}} Standings
 * @typedef {{type: "room", title: string, next: string, phase: string, seats: number,
 *   free: number, host: string, stands_in_for: string, people: Person[], absent: string[],
 *   standings: Standings, phrases: string[], locked: boolean, table: string,
 *   options: Record<string, Value>}} Room
 *
 * @typedef {string | number | boolean} Value
 * @typedef {{name: string, label: string, default: Value, values: [Value, string][]}} Field
 * @typedef {{label: string, options: Field[], presets: Record<string, Record<string, Value>>}} Group
 * @typedef {{table: string, title: string, about: string, given: Record<string, Value>,
 *   options: Field[], groups: Group[]}} Listing
 * @typedef {{type: "catalogue", games: Listing[], link: string, qr: string[],
 *   private: boolean}} Catalogue
 *
 * @typedef {{type: "welcome", game: string, code: string, seat: number | null, name: string,
 *   token: string, note?: string}} Welcome
 * @typedef {{type: "chat", name: string, text: string}} Chat
 * @typedef {{type: "goodbye", cause: string, reason: string, locked?: boolean}} Goodbye
 * @typedef {{type: "link", link: string, qr: string[]}} PrivateLink
 * @typedef {Welcome | Room | Catalogue | Chat | Goodbye | PrivateLink | {type: "updates", scene: Scene}
 *   | {type: "refused", reason: string} | {type: "renamed", name: string} | {type: "pong"}} Message
 *
 * @typedef {{code: string, name: string, token: string, watch: boolean, left?: boolean}} Ticket
 *   What a hello says. One that has `left` is used only when its holder asks to join again.
 */
