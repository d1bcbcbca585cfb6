// The arrow keys move the focus between cards, including across sections.

function focusCard(card) {
  card?.querySelector("a").focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Renders the batch of `card` and the two adjacent batches, and returns their cards. */
function loadNearbyCards(card) {
  const batches = getVisibleBatches();
  const batchIndex = batches.indexOf(card.parentElement);
  const nearbyBatches = batches.slice(Math.max(batchIndex - 1, 0), batchIndex + 2);
  nearbyBatches.forEach(renderBatch);
  return nearbyBatches.flatMap((batch) => [...batch.children]);
}

/** Returns the card in the next row that is horizontally closest to `card`. `candidates` are ordered nearest first. */
function findCardInNextRow(card, candidates) {
  const getRect = (element) => element.getBoundingClientRect();
  const firstInNextRow = candidates.find((candidate) => getRect(candidate).top !== getRect(card).top);
  const row = candidates.filter((candidate) => firstInNextRow && getRect(candidate).top === getRect(firstInNextRow).top);
  const getDistance = (candidate) => Math.abs(getRect(candidate).left - getRect(card).left);
  return row.sort((a, b) => getDistance(a) - getDistance(b))[0];
}

function findAdjacentCard(card, key) {
  const cards = loadNearbyCards(card);
  const index = cards.indexOf(card);
  const isBackward = key === "ArrowLeft" || key === "ArrowUp";
  const candidates = isBackward ? cards.slice(0, index).reverse() : cards.slice(index + 1);
  return key === "ArrowUp" || key === "ArrowDown" ? findCardInNextRow(card, candidates) : candidates[0];
}

document.onkeydown = (event) => {
  const { key, target } = event;
  if (dialog.open || event.isComposing || event.metaKey || event.altKey && key !== "/") return;
  const card = target.closest(".card");
  if (target === searchField) {
    if (key === "Escape") setSearchText("");
    else if (key === "Enter" || key === "ArrowDown") focusCard(document.querySelector("section:not([hidden]) .card"));
    else return;
  } else if (card && key.startsWith("Arrow")) focusCard(findAdjacentCard(card, key));
  else if (key === "/" || key === "Escape" && card) searchField.focus();
  else return;
  event.preventDefault();
};
