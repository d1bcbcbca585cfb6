// Profiles were normalized at export time by the code that `ghcache query` uses. This file normalizes only the search
// input, with the tables exported from that code.

let cachedSearchData;

/** Parses the search data on first use, so that it does not delay the initial page load. */
function getSearchData() {
  return cachedSearchData ??= parseJSONElement("_search-data");
}

// Indic vowel signs and Japanese voicing marks are excluded, because they distinguish letters.
const diacriticPattern = /(?=\p{M})[\u0300-\u08ff\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe2f]|[\xad\u0640\u200c\u200d\u{e0100}-\u{e01ef}]/gu;

/** Lowercases `text`. The round trip through upper case maps ß to ss and ς to σ. */
const normalizeCase = (text) => [...text.toLowerCase().toUpperCase()].map((character) => character.toLowerCase()).join("");

/** Returns "standalone", "letter", "suffix" (as in C++ and C#) or "separator". */
function classifyCharacter(character, previousClass) {
  if (getSearchData().singleCharacterTokens.includes(character)) return "standalone";
  if (/[\p{L}\p{N}\p{M}]/u.test(character)) return "letter";
  if (/[+#]/.test(character) && (previousClass === "letter" || previousClass === "suffix")) return "suffix";
  return /[^\0-\x7f]/.test(character) && /\p{Emoji}/u.test(character) ? "standalone" : "separator";
}

/** Returns the tokens of `text`, lowercased, without diacritics, and separated by single spaces. */
function normalizeTokens(text) {
  const { letterReplacements } = getSearchData();
  const baseCharacters = [...normalizeCase(text.normalize("NFKD")).replace(diacriticPattern, "")];
  const normalizedText = baseCharacters.map((character) => letterReplacements[character] ?? character).join("").normalize("NFKC");
  const tokens = [];
  let previousClass = "separator";
  for (const character of normalizedText) {
    const characterClass = classifyCharacter(character, previousClass);
    const continuesToken = characterClass === "suffix" || characterClass === "letter" && previousClass === "letter";
    if (continuesToken) tokens[tokens.length - 1] += character;
    else if (characterClass !== "separator") tokens.push(character);
    previousClass = characterClass;
  }
  return tokens.join(" ");
}

/** Returns the distinct normalized variants of `text`: unchanged, with `ü` as `ue`, and without apostrophes. */
function makeVariants(text) {
  const { umlautExpansions, apostrophes } = getSearchData();
  // The text is split into graphemes, because an apostrophe with a combining mark does not count as an apostrophe.
  const graphemes = text.normalize("NFC").match(/.[\p{Grapheme_Extend}\p{Mc}\p{Emoji_Modifier}\u200d]*/gsu) ?? [];
  const variants = [graphemes, graphemes.map((grapheme) => umlautExpansions[grapheme] ?? grapheme)];
  const withoutApostrophes = variants.map((variant) => variant.filter((grapheme) => !apostrophes.includes(grapheme)));
  return [...new Set([...variants, ...withoutApostrophes].map((variant) => normalizeTokens(variant.join(""))))].filter(Boolean);
}

const removeSpaces = (text) => text.replaceAll(" ", "");

/** Returns the variants of a company name. `Green Heron B.V.` yields `green heron` and `greenheron`. */
function makeCompanyVariants(text) {
  const isLegalForm = (word) => ["", ...getSearchData().legalForms].includes(removeSpaces(normalizeTokens(word)));
  const removeLegalForm = (words) => {
    while (words.length > 1 && isLegalForm(words.at(-1))) words.pop();
    return words.join(" ");
  };
  const name = removeLegalForm(text.match(/[^\p{White_Space},;|()·•]+/gu) ?? []);
  const variants = makeVariants(name).map((variant) => removeLegalForm(variant.split(" ")));
  return [...variants, ...variants.slice(0, 1).map(removeSpaces)];
}
