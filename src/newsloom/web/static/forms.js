// Conveniences for forms. Every form also works without them.

const DOUBLE_CLICK_MILLISECONDS = 1000;
const TYPED = "newsloom-typed";

const fieldsOfPage = () => [...document.querySelectorAll("main :is(input, textarea, select)")]
  .filter(({ type }) => !["hidden", "file", "password"].includes(type));

// A change of language fetches the page again, so what was typed is carried over.
function keepTyped() {
  const fields = fieldsOfPage().map(({ name, value, checked, selectedOptions }) => (
    { name, value, checked, label: selectedOptions?.[0]?.text }
  ));
  sessionStorage.setItem(TYPED, JSON.stringify(fields));
}

function restoreTyped() {
  const kept = JSON.parse(sessionStorage.getItem(TYPED) ?? "[]");
  sessionStorage.removeItem(TYPED);
  const fields = fieldsOfPage();
  if (kept.length !== fields.length) return;
  fields.forEach((field, at) => {
    const { name, value, checked, label } = kept[at];
    if (name !== field.name) return;
    if (["checkbox", "radio"].includes(field.type)) return void (field.checked = checked && value === field.value);
    field.value = value;
    if (field.value !== value) field.add(new Option(label, value, false, true), 0);
  });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.name === "theme") {
    event.preventDefault();
    document.documentElement.dataset.theme = submitter.value;
    form.querySelector(`[name=theme]:not([value=${submitter.value}])`).focus();
    const body = new URLSearchParams({ theme: submitter.value });
    return fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual", keepalive: true });
  }
  if (submitter?.name === "language") {
    if (!form.dataset.fixed) form.elements.back.value = location.pathname + location.search;
    return keepTyped();
  }
  // The same button pressed again at once is a double click.
  if (form.sent?.by === submitter && event.timeStamp - form.sent.at < DOUBLE_CLICK_MILLISECONDS) {
    if (submitter && form.getAttribute("method") === "post") return event.preventDefault();
  }
  form.sent = { by: submitter, at: event.timeStamp };
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files.length) {
    const tooLarge = target.files[0].size > Number(target.dataset.limit);
    target.setCustomValidity(tooLarge ? target.dataset.refusal : "");
    target.form.requestSubmit();
  } else if (target.form?.dataset.previews && target.matches("select")) {
    const chosen = new URLSearchParams([...new FormData(target.form)].filter(([, value]) => value));
    const ids = [...document.querySelectorAll("[data-previewed]")].map(({ id }) => id);
    goInPlace(ids, `${target.form.dataset.previews}?${chosen}`);
  }
});

// After Back, the same file can be chosen again, and any button pressed again.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("[type=file]")) input.value = "";
  for (const form of document.forms) form.sent = null;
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

restoreTyped();
