// What the browser remembers. Storage may be forbidden or full, and play goes on without it.

/** @param {() => Storage} open */
function shelf(open) {
	/** @type {Map<string, string>} What storage would not take. It lasts until a reload. */
	const spare = new Map();
	return {
		/** @param {string} key */
		get(key) {
			try {
				return spare.get(key) ?? open().getItem(`cardgames:${key}`) ?? "";
			} catch {
				return "";
			}
		},
		/** An empty value is forgotten. @param {string} key @param {string} value */
		set(key, value) {
			try {
				if (value) open().setItem(`cardgames:${key}`, value);
				else open().removeItem(`cardgames:${key}`);
				spare.delete(key);
			} catch {
				spare.set(key, value);
			}
		},
	};
}

export const lasting = shelf(() => localStorage);
export const thisTab = shelf(() => sessionStorage);

/** One server may stand behind each path of a proxy. @param {string} code */
const ticketKey = (code) => new URL(code, location.href).pathname;

/** @param {string} code @returns {Ticket | null} */
export function savedTicket(code) {
	try {
		const { name, token, watch, left } = JSON.parse(lasting.get(ticketKey(code)));
		return name && token ? { code, name: `${name}`, token: `${token}`, watch: !!watch, left: !!left } : null;
	} catch {
		return null;
	}
}

/** @param {string} code @param {Ticket | null} ticket */
export function saveTicket(code, ticket) {
	lasting.set(ticketKey(code), ticket ? JSON.stringify(ticket) : "");
}
