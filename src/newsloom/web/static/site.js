// Conveniences. Every page also works without them.

const POLL_MILLISECONDS = 300;
const TYPING_PAUSE_MILLISECONDS = 200;

async function swap(id, address) {
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const fresh = page.getElementById(id);
  if (!fresh) throw new Error(`no ${id} at ${address}`);
  for (const fallback of fresh.querySelectorAll("noscript")) fallback.remove();
  document.getElementById(id).replaceWith(fresh);
  poll(fresh);
  return fresh;
}

function poll(element) {
  if (!element.hasAttribute("data-polls")) return;
  const again = () => swap(element.id, location.href).catch(() => location.reload());
  setTimeout(again, POLL_MILLISECONDS);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

async function findGroups(kinds, words) {
  const byId = /^[es]\d+$/i.test(words) && kinds.find((kind) => kind[0] === words[0].toLowerCase());
  const named = byId && (await fetch(`/api/${byId}/${words}`));
  if (named && named.ok) return [await named.json()];
  const query = new URLSearchParams({ query: words, sort: "rank", limit: 15 });
  const lists = kinds.map(async (kind) => (await (await fetch(`/api/${kind}?${query}`)).json()).items);
  return (await Promise.all(lists)).flatMap((items) => items ?? []);
}

for (const picker of document.querySelectorAll("[data-picks]")) {
  const [input, select] = picker.children;
  let timer;
  const search = async () => {
    const words = input.value.trim();
    const found = await findGroups(picker.dataset.picks.split(" "), words);
    if (words !== input.value.trim()) return;
    select.replaceChildren(...found.map(({ id, title }) => new Option(`${id} · ${title}`, id)));
    select.selectedIndex = 0;
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MILLISECONDS);
  });
  // Enter here must not submit a correction.
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

document.addEventListener("click", async (event) => {
  closeMenus(event.target);
  const link = event.target.closest("a[data-swaps], a[data-back]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.dataset.swaps) {
    event.preventDefault();
    history.replaceState(null, "", link.href);
    const fresh = await swap(link.dataset.swaps, link.href).catch(() => location.reload());
    fresh?.querySelector("[aria-current]")?.focus({ preventScroll: true });
  } else if (document.referrer) {
    event.preventDefault();
    history.back();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    event.target.closest(".menu")?.querySelector("summary").focus();
    closeMenus(null);
  } else if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[role=search] input").focus();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files.length) {
    const tooLarge = target.files[0].size > Number(target.dataset.limit);
    target.setCustomValidity(tooLarge ? target.dataset.refusal : "");
    target.form.requestSubmit();
  } else if (target.hasAttribute("data-submits")) {
    target.form.requestSubmit();
  }
});

for (const name of ["dragenter", "dragleave", "drop"]) {
  const zone = document.querySelector(".drop");
  zone?.addEventListener(name, () => zone.classList.toggle("over", name === "dragenter"));
}

// Keep empty filters out of the address.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method !== "get") return;
  for (const name of new Set(formData.keys())) {
    if (!formData.getAll(name).some(Boolean)) formData.delete(name);
  }
});

document.querySelectorAll("[data-polls]").forEach(poll);
