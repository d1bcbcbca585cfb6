// Cards are rendered in batches as they approach the viewport. Rows have a fixed height, so an empty batch already has
// its final size, and the scroll bar and anchor positions are correct from the start.

/** This size is divisible by every column count from 1 to 6, so a full batch has no partial row. */
const batchSize = 60;
const maxEagerCardCount = 300;
/** Maps each batch that has not been rendered to the function that creates its cards. */
const pendingBatches = new WeakMap();
const viewportObserver = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => renderBatch(entry.target)),
  { rootMargin: "100%", scrollMargin: "0px 100%" });

function renderBatch(batch) {
  if (!pendingBatches.has(batch)) return;
  batch.append(...pendingBatches.get(batch)());
  pendingBatches.delete(batch);
  viewportObserver.unobserve(batch);
}

const getVisibleBatches = () => [...document.querySelectorAll("section:not([hidden]) .batch")];

/** Renders all cards, for screen readers and find-in-page. Above `maxEagerCardCount`, renders only the first batch. */
function renderInitialBatches() {
  const batches = getVisibleBatches();
  const cardCount = batches.reduce((sum, batch) => sum + Number(batch.style.getPropertyValue("--card-count")), 0);
  batches.slice(0, cardCount <= maxEagerCardCount ? Infinity : 1).forEach(renderBatch);
}

/** Replaces the cards in `sectionElement` with pending batches for `ids`. */
function setMembers(sectionElement, ids, badgesByID) {
  const container = sectionElement.querySelector(".members");
  for (const batch of container.children) viewportObserver.unobserve(batch);
  container.replaceChildren();
  for (let startIndex = 0; startIndex < ids.length; startIndex += batchSize) {
    const batchIDs = ids.slice(startIndex, startIndex + batchSize);
    const batch = container.appendChild(createElement("div", { className: "batch", style: `--card-count: ${batchIDs.length}` }));
    pendingBatches.set(batch, () => createCards(batchIDs, badgesByID));
    viewportObserver.observe(batch);
  }
}

const sections = membershipData.sections.map((section) => ({ ...section, element: document.getElementById(section.anchor) }));

function createSectionLink({ anchor, name }, detail) {
  const link = createElement("a", { href: `#${anchor}` }, createElement("bdi", {}, name));
  if (detail) link.append(createElement("small", {}, detail));
  return link;
}
