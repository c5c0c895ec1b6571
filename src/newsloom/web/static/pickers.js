// The search box above a list of groups to choose from, and the filter above a list of boxes to tick.

const TYPING_PAUSE_MILLISECONDS = 200;

for (const picker of document.querySelectorAll("[data-picks]")) {
  const [input, select, nothing] = picker.children;
  const offered = [...select.options];
  let timer;

  const search = async () => {
    clearTimeout(timer);
    const words = input.value.trim();
    const found = words && await (await fetch(`${picker.dataset.picks}&${new URLSearchParams({ words })}`)).json();
    if (words !== input.value.trim()) return;
    select.replaceChildren(...(words ? found.map(({ id, label }) => new Option(label, id)) : offered));
    select.selectedIndex = words ? 0 : -1;
    nothing.hidden = select.length > 0;
  };

  input.addEventListener("input", () => {
    select.selectedIndex = -1;
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MILLISECONDS);
  });
  input.addEventListener("keydown", async (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    if (select.selectedIndex < 0) await search();
    if (select.length) select.focus();
  });
}

for (const input of document.querySelectorAll("[data-narrows]")) {
  const rows = [...document.getElementById(input.dataset.narrows).children];
  const narrow = () => {
    const words = input.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      // A ticked row stays in sight, since it will be acted on.
      const matches = words.every((word) => row.textContent.toLowerCase().includes(word));
      row.hidden = !matches && !row.querySelector(":checked");
    }
  };
  input.parentElement.hidden = false;
  input.nextElementSibling.addEventListener("click", () => {
    for (const row of rows) row.querySelector("input").checked = !row.hidden;
  });
  input.addEventListener("input", narrow);
  narrow();
}

// Enter while choosing what to act on must not yet act on it.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-narrows], .ticks input")) return;
  event.preventDefault();
  if (event.target.type === "checkbox") event.target.click();
});

for (const list of document.querySelectorAll(".ticks")) {
  const ticked = list.querySelector(":checked")?.closest("li");
  if (ticked) list.scrollTop = ticked.offsetTop - list.clientHeight / 3;
}
