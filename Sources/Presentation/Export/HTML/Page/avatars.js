// Avatars follow this script in the file as unparsed CSS rules. A rule is inserted when a card first needs it.

const activeAvatarStylesheet = document.head.appendChild(document.createElement("style")).sheet;
const loadedAvatarIDs = new Set();
const pendingAvatarIDs = new Set();
const avatarSourcesByID = new Map();
let lastIndexedElement = document.currentScript;

/** Adds the stylesheets that the browser has read since the last call to `avatarSourcesByID`. */
function indexAvatarSources() {
  // While the file is loading, its last element may be incomplete.
  const isComplete = (element) => element && (element.nextElementSibling || document.readyState !== "loading");
  while (isComplete(lastIndexedElement.nextElementSibling)) {
    lastIndexedElement = lastIndexedElement.nextElementSibling;
    for (const id of lastIndexedElement.dataset.avatarIds?.split(" ") ?? []) avatarSourcesByID.set(id, lastIndexedElement);
  }
}

/** Inserts the CSS rules for `ids`. An ID stays pending until the browser has read its rule. */
function loadAvatars(ids = []) {
  for (const id of ids) if (!loadedAvatarIDs.has(id)) pendingAvatarIDs.add(id);
  indexAvatarSources();
  for (const id of pendingAvatarIDs) {
    const css = avatarSourcesByID.get(id)?.textContent;
    if (!css) continue;
    const ruleStart = css.indexOf(`.avatar-${id} `);
    const rule = css.slice(ruleStart, css.indexOf("}", ruleStart) + 1);
    activeAvatarStylesheet.insertRule(rule, activeAvatarStylesheet.cssRules.length);
    loadedAvatarIDs.add(id);
    pendingAvatarIDs.delete(id);
  }
}

new MutationObserver(() => loadAvatars()).observe(document.body, { childList: true });
document.addEventListener("DOMContentLoaded", () => loadAvatars());
