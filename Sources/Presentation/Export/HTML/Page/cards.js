"use strict";

const parseJSONElement = (id) => JSON.parse(document.getElementById(id).textContent);
const formatCount = (count) => count.toLocaleString("en");
const membershipData = parseJSONElement("_membership-data");

function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// With scripts enabled, the browser parses `<noscript>` content as text, so a card costs nothing until it is created.
const cardSourcesByID = new Map(
  [...document.querySelectorAll("[data-account-id]")].map((source) => [source.dataset.accountId, source]));
const parserTemplate = document.createElement("template");

/** Returns a new card element for each of `ids`. If `badgesByID` is given, it replaces the default badges. */
function createCards(ids, badgesByID) {
  parserTemplate.innerHTML = ids.map((id) => cardSourcesByID.get(id).textContent).join("");
  const cards = [...parserTemplate.content.children];
  cards.forEach((card, index) => {
    card.removeAttribute("id");
    if (badgesByID) card.querySelector(".badge").textContent = badgesByID[ids[index]] ?? "";
  });
  loadAvatars(ids);
  return cards;
}
