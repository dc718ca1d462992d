import { element } from "./dom.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} type
 */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(title: string, ending: string) => string} */
export const fileNameFor = (title, ending) =>
  `${
    title
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 60)
      .replace(/-$/, "") ?? "betverdict"
  }.${ending}`;

/** @type {(rows: (string | number)[][]) => string} of our own headings, which have no comma, and numbers */
export const asCsv = (rows) => rows.map((row) => `${row.join(",")}\r\n`).join("");
