// The navigation list highlights the section at the top of the viewport, and keeps that item visible.

const nav = document.querySelector("nav");

function highlightCurrentSection() {
  const thresholdY = document.querySelector(".toolbar").getBoundingClientRect().bottom + 80;
  const currentSection = sections.find(({ element }) => !element.hidden && element.getBoundingClientRect().bottom > thresholdY);
  const link = currentSection && nav.querySelector(`a[href="#${CSS.escape(currentSection.anchor)}"]`);
  const previousLink = nav.querySelector("[aria-current]");
  if (link === previousLink) return;
  previousLink?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  scrollToCurrentNavItem();
}

function scrollToCurrentNavItem() {
  const itemRect = nav.querySelector("[aria-current]")?.getBoundingClientRect();
  const { top, bottom } = nav.getBoundingClientRect();
  if (!itemRect?.height || (itemRect.top > top + 40 && itemRect.bottom < Math.min(bottom, innerHeight) - 40)) return;
  nav.scrollTop += itemRect.top - top - nav.clientHeight / 3;
}

if (nav) {
  addEventListener("scroll", highlightCurrentSection, { passive: true });
  nav.addEventListener("toggle", scrollToCurrentNavItem);
  nav.onclick = ({ target }) => target.closest("a") && nav.hidePopover?.();
}
