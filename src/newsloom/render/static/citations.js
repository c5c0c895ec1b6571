// A cited sentence opens its source in a panel. Without this script it is an ordinary link.
{
  const panel = document.getElementById("source-panel");
  const body = panel.querySelector(".panel-body");

  const findSource = async (link) => {
    const address = link.getAttribute("href");
    if (address.startsWith("#")) return document.getElementById(address.slice(1));
    const page = await (await fetch(address)).text();
    return new DOMParser().parseFromString(page, "text/html").querySelector("[data-source]");
  };

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-citation]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const source = await findSource(link).catch(() => null);
    if (!source) return location.assign(link.href);
    body.replaceChildren(...source.cloneNode(true).children);
    panel.showModal();
    panel.scrollTop = 0;
    body.querySelector("mark")?.scrollIntoView({ block: "center" });
  });

  panel.addEventListener("click", (event) => {
    if (event.target === panel || event.target.closest(".close")) panel.close();
  });
}
