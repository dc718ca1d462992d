// Added to each page by `betverdict serve`, and never published.

const POLL_MS = 500;

const ownBuild = new URL(import.meta.url).searchParams.get("build");
const banner = Object.assign(document.createElement("pre"), { role: "alert", hidden: true });
banner.style.cssText =
  "position: sticky; top: 0; z-index: 9; max-height: 50vh; overflow: auto; margin: 0; padding: 1rem; background: #7e2a1a; color: white; font-size: 0.85rem; white-space: pre-wrap";
document.body.prepend(banner);

async function poll() {
  // A server that has stopped may be started again.
  const state = await fetch(new URL("state", import.meta.url)).then(
    (response) => response.json(),
    () => null,
  );
  if (state?.build && state.build !== ownBuild) return location.reload();
  const words = state?.fault ? `The build failed, so this is the last good site.\n\n${state.fault}` : "";
  if (banner.textContent !== words) Object.assign(banner, { textContent: words, hidden: !words });
  setTimeout(poll, POLL_MS);
}

poll();
