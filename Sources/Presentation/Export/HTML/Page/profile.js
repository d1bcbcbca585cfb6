const dialog = document.querySelector("dialog");

function showProfile(id) {
  const profile = dialog.querySelector(".profile");
  profile.replaceChildren(...createCards([id])[0].children);
  profile.querySelector("details").open = true;
  profile.querySelector(".name").replaceChildren(profile.querySelector(".name bdi"));
  const sourceSections = sections.filter(({ hasSource, memberIDs }) => hasSource && memberIDs.includes(id));
  if (sourceSections.length) {
    const links = sourceSections.map((section) => createSectionLink(section, section.badgesByID[id]));
    const label = sourceSections.every(({ isTeam }) => isTeam) ? "Teams" : "Lists";
    profile.querySelector("dl").prepend(createElement("dt", {}, label), createElement("dd", { className: "chips" }, ...links));
  }
  dialog.setAttribute("aria-label", profile.querySelector(".name").textContent);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

dialog.onclick = ({ target }) => {
  if (target === dialog || target.closest(".chips a")) dialog.close();
};
