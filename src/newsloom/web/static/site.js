// Conveniences for reading. Every page also works without them.

const POLL_MILLISECONDS = 300;
let latestSwap = 0;

// Refills the elements with these ids from the page at that address, unless a later call overtakes it.
async function swap(ids, address, isWanted = () => true) {
  const began = performance.now();
  const response = await fetch(address, { headers: { Prefer: "wait=1" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const pause = began + POLL_MILLISECONDS - performance.now();
  if (!isWanted()) return false;
  for (const id of ids) {
    const [shown, fresh] = [document, page].map((each) => each.getElementById(id));
    if (!shown || !fresh) throw new Error(`no ${id} at ${address}`);
    for (const fallback of fresh.querySelectorAll("noscript")) fallback.remove();
    shown.replaceChildren(...fresh.childNodes);
    if (shown.toggleAttribute("data-polls", fresh.hasAttribute("data-polls"))) poll(shown, pause);
  }
  return true;
}

// Changes the address without leaving the page, and refills what depends on it.
function goInPlace(ids, address) {
  const mine = ++latestSwap;
  history.replaceState(null, "", address);
  return swap(ids, address, () => mine === latestSwap).catch(() => location.reload());
}

function poll(element, pause = POLL_MILLISECONDS) {
  clearTimeout(element.timer);
  element.timer = setTimeout(() => {
    const asked = latestSwap;
    swap([element.id], location.href, () => asked === latestSwap)
      .then((swapped) => !swapped && element.hasAttribute("data-polls") && poll(element))
      .catch(() => location.reload());
  }, pause);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", async (event) => {
  closeMenus(event.target);
  const link = event.target.closest("a[data-swaps], a[data-back]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.dataset.swaps) {
    event.preventDefault();
    const ids = link.dataset.swaps.split(" ");
    const choices = `#${ids[0]} [aria-label="${link.parentElement.ariaLabel}"] [aria-current]`;
    if (await goInPlace(ids, link.href)) document.querySelector(choices)?.focus({ preventScroll: true });
  } else if (document.referrer && document.referrer !== location.href && history.length > 1) {
    event.preventDefault();
    if (event.detail < 2) history.back();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.target.closest(".menu")?.querySelector("summary").focus();
    closeMenus(null);
  } else if (event.key === "/" && !event.target.closest("input, textarea, select, dialog")) {
    event.preventDefault();
    document.querySelector("[role=search] input")?.focus();
  }
});

document.querySelectorAll("[data-polls]").forEach((element) => poll(element, 0));
