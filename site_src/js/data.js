// Fetches the data that a page was built with, which is JSON compressed by zlib. See site/addresses.py.

/**
 * It fails if the site has been built again since the page was loaded, and the data is no longer the page's.
 * @param {string} link which ends with the data's hash
 */
export async function fetchData(link) {
  const hash = link
    .slice(link.lastIndexOf("=") + 1)
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const { body } = await fetch(link, { integrity: `sha256-${hash}=` });
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}
