/** A link to something that is folded away opens its fold. Not every browser does that by itself. */
export function openLinkedFolds() {
  function open() {
    const target = document.querySelector(":target");
    const fold = target?.closest("details");
    if (!target || !fold || fold.open) return;
    fold.open = true;
    target.scrollIntoView();
  }
  addEventListener("hashchange", open);
  addEventListener("load", open);
  open();
}
