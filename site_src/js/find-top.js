// Inlined in the 404 page, which may be shown at any depth. Looks upward for a file that only the site's top has.

const base = /** @type {HTMLBaseElement} */ (document.querySelector("base"));
const mark = document.querySelector("[data-mark]")?.getAttribute("data-mark") ?? "";
const folders = location.pathname.split("/").slice(0, -1);
const candidates = folders.map((_, index) => `${location.origin}${folders.slice(0, index + 1).join("/")}/`);

for (const top of location.protocol === "file:" ? [] : new Set([base.href, ...candidates])) {
  if ((await fetch(top + mark, { method: "HEAD" })).ok) {
    base.href = top;
    break;
  }
}

export {};
