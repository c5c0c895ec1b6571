// A cited sentence opens its source in a panel. Without this script it is an ordinary link.
// An open panel is a step in the browser's history, so that Back closes it.
{
  const panel = document.getElementById("source-panel");
  const body = panel.querySelector(".panel-body");
  let wanted = null;
  let pressedOutside = false;

  const findSource = async (address) => {
    if (address.startsWith("#")) return document.getElementById(address.slice(1));
    const page = await (await fetch(address)).text();
    return new DOMParser().parseFromString(page, "text/html").querySelector("[data-source]");
  };

  const show = async (address) => {
    wanted = address;
    const source = await findSource(address).catch(() => null);
    if (wanted !== address) return;
    if (!source) return location.assign(address);
    body.replaceChildren(...source.cloneNode(true).children);
    if (history.state?.source !== address) history.pushState({ source: address }, "");
    panel.returnValue = "";
    if (!panel.open) panel.showModal();
    panel.scrollTop = 0;
    body.querySelector("mark")?.scrollIntoView({ block: "center" });
  };

  const followHistory = () => {
    wanted = null;
    if (history.state?.source) show(history.state.source);
    else panel.close("by history");
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-citation]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // A drag that selects words ends in a click too. A click by the keyboard has no count.
    const selecting = event.detail > 0 && getSelection().containsNode(link, true) && !getSelection().isCollapsed;
    if (event.detail < 2 && !selecting) show(link.getAttribute("href"));
  });

  // A selection that ends outside the panel does not close it, nor a double click's second half.
  panel.addEventListener("mousedown", (event) => {
    pressedOutside = event.clientX < panel.getBoundingClientRect().left;
  });
  panel.addEventListener("click", (event) => {
    const closing = event.target.closest(".close") || (event.target === panel && pressedOutside);
    if (closing && event.detail < 2) panel.close();
  });
  // This event comes late: after Back, a quick Forward may have come first.
  panel.addEventListener("close", () => {
    if (!panel.open && !panel.returnValue && history.state?.source) history.back();
  });
  addEventListener("popstate", followHistory);
  followHistory();
}
