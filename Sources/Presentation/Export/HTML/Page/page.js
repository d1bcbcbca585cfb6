const searchField = document.querySelector(".search input");
const layoutPicker = document.querySelector(".layout-picker");
const countLabels = [...document.querySelectorAll(".account-count, .team-count")].map(
  (label) => ({ label, totalText: label.textContent }));
const notice = document.querySelector(".notice");
const teamResults = document.querySelector(".team-results");
const accountResults = document.querySelector(".account-results");
const maxTeamLinkCount = 12;
/** The fragment and scroll position to restore when the profile dialog closes. */
const previousView = { hash: "", scrollY: 0 };

/** Shows a message above the results, or hides it if `heading` is empty. */
function showNotice(heading, hint) {
  notice.hidden = !heading;
  notice.querySelector("b").textContent = heading;
  notice.querySelector("span").textContent = hint;
}

function renderResults() {
  const queryText = searchField.value.trim();
  const { accountIDs = [], teams = [], error } = queryText ? runQuery(queryText) : {};
  for (const section of sections) section.element.hidden = queryText !== "" && !teams.includes(section);
  accountResults.hidden = accountIDs.length === 0;
  accountResults.querySelector(".count").textContent = formatCount(accountIDs.length);
  setMembers(accountResults, accountIDs);
  teamResults.hidden = teams.length === 0 || accountIDs.length + teams.length === 1;
  teamResults.replaceChildren(...teams.slice(0, maxTeamLinkCount).map((team) => createSectionLink(team, team.memberIDs.length)));
  if (teams.length > maxTeamLinkCount) teamResults.append(`and ${formatCount(teams.length - maxTeamLinkCount)} more teams below`);
  countLabels.forEach(({ label, totalText }, index) => {
    label.textContent = queryText && !error ? `${formatCount([accountIDs, teams][index].length)} of ${totalText}` : totalText;
  });
  if (error) showNotice(error.message, error.hint);
  else if (!queryText || accountIDs.length || teams.length) showNotice("", "");
  else showNotice(`No results for “${queryText}”`, "Try the start of a name, login, company or location.");
  renderInitialBatches();
  if (nav) highlightCurrentSection();
}

/** Replaces the URL fragment without adding a history entry. */
function replaceHash(hash) {
  previousView.hash = hash;
  history.replaceState(null, "", hash || location.href.split("#")[0]);
}

function setSearchText(text) {
  searchField.value = text;
  renderResults();
  const headerHeight = document.querySelector(".page-header").offsetHeight;
  if (scrollY > headerHeight) scrollTo(0, headerHeight);
  replaceHash(text.trim() && `#q=${encodeURIComponent(text)}`);
}

/** Shows the target of the URL fragment: a profile (`#@LOGIN`), a search (`#q=TERMS`) or a section. */
function handleHashChange() {
  // Unlike `decodeURIComponent`, `URLSearchParams` does not throw on an invalid percent escape.
  const anchor = new URLSearchParams(`to=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("to");
  const accountIndex = membershipData.accountAnchors.findIndex((candidate) => candidate.toLowerCase() === anchor.toLowerCase());
  if (accountIndex >= 0) {
    previousView.scrollY = scrollY;
    return showProfile(membershipData.accountIDs[accountIndex]);
  }
  const isBackNavigation = dialog.open && location.hash === previousView.hash;
  previousView.hash = location.hash;
  dialog.close();
  if (isBackNavigation) return scrollTo(0, previousView.scrollY);
  searchField.value = anchor.startsWith("q=") ? anchor.slice(2) : "";
  renderResults();
  if (anchor.startsWith("@")) showNotice(`${anchor} is not on this page`, "The account may have been removed or renamed.");
  sections.find((section) => section.anchor === anchor)?.element.scrollIntoView();
}

searchField.oninput = () => setSearchText(searchField.value);
layoutPicker.onchange = ({ target }) => { document.body.dataset.layout = target.value; };
dialog.onclose = () => {
  if (!dialog.open && location.hash.startsWith("#@")) replaceHash(previousView.hash);
};
addEventListener("hashchange", handleHashChange);
addEventListener("beforeprint", () => getVisibleBatches().forEach(renderBatch));

if (matchMedia("(max-width: 640px)").matches) searchField.placeholder = "Search";
layoutPicker.elements.layout.value = document.body.dataset.layout;
for (const { element, memberIDs, badgesByID } of sections) {
  setMembers(element, memberIDs, { ...membershipData.ownerBadgesByID, ...badgesByID });
}
document.body.classList.add("ready");
renderResults();
if (location.hash) handleHashChange();
