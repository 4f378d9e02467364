"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [filter, words, standing, shown] = ["filter", "words", "standing", "shown"].map(id =>
  document.getElementById(id));
const sections = all("#bugs, main section").map(element => ({ element, items: all(".item", element) }));
const cardsAtFirst = 8;

// A word is found anywhere; one with * or ? is a glob over a whole name, with or without its family.
function matcher(word) {
  if (!/[*?]/.test(word)) return text => text.includes(word);
  const glob = word.replace(/[^\w*?]/g, "\\$&").replace(/\*+/g, "\\S*").replace(/\?/g, "\\S");
  const pattern = new RegExp(`(^|[ .])${glob}( |$)`);
  return text => pattern.test(text);
}

function applyFilter() {
  const matchers = words.value.toLowerCase().split(/\s+/).filter(Boolean).map(matcher);
  for (const section of sections) {
    let count = 0;
    for (const item of section.items) {
      const text = item.dataset.find.toLowerCase();
      item.hidden = !matchers.every(matches => matches(text)) ||
        (standing.value !== "" && !item.classList.contains(standing.value));
      count += !item.hidden;
      if (section.more) item.classList.toggle("folded", !section.isUnfolded && count > cardsAtFirst);
    }
    section.element.hidden = count === 0;
    if (section.more) {
      section.more.hidden = count <= cardsAtFirst;
      section.more.textContent = section.isUnfolded ? "Show fewer" : `Show all ${count}`;
    }
    if (section.element.id === "cases") shown.value = `${count} of ${section.items.length} cases`;
  }
}

function addButton(parent, text, act) {
  const button = parent.appendChild(document.createElement("button"));
  button.textContent = text;
  button.onclick = () => act(button);
  return button;
}

function copy(code, button) {
  getSelection().selectAllChildren(code);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target || target.tagName !== "DETAILS") return;
  target.open = true;
  target.scrollIntoView();
}

for (const section of sections.filter(each => each.element.classList.contains("gallery"))) {
  section.more = addButton(section.element, "", () => {
    section.isUnfolded = !section.isUnfolded;
    applyFilter();
  });
}
for (const replay of all(".replay")) addButton(replay, "Copy", button => copy(replay.firstChild, button));
for (const cell of all("[data-pair]")) {
  cell.onclick = () => {
    words.value = cell.dataset.pair;
    standing.value = "";
    applyFilter();
  };
}
filter.hidden = false;
filter.oninput = applyFilter;
filter.onsubmit = event => event.preventDefault();
window.onhashchange = unfoldTarget;
applyFilter();
unfoldTarget();
