import { findAll } from "./dom.js";

/** Marks the section that is being read in the contents rail. */
export function followReader() {
  const links = findAll(document, ".rail a", HTMLAnchorElement);
  function mark() {
    const reached = links.filter((link) => {
      const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
      return target && !target.hidden && target.getBoundingClientRect().top < Math.min(scrollY, 120);
    });
    for (const link of links) link.ariaCurrent = link === reached.at(-1) ? "location" : null;
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
}
