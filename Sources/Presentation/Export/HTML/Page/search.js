// Each account has one string per field, in the order of `textQualifiers`, with one line per normalized variant.

const employersColumnIndex = textQualifiers.length;
let cachedSearchRows;

/** Surrounds every token with spaces, so that a substring test can match whole tokens and token prefixes. */
const padTokens = (text) => ` ${text.replaceAll("\n", " \n ")} `;

function getSearchRows() {
  return cachedSearchRows ??= getSearchData().accountTokens.map((columns, index) => (
    { id: membershipData.accountIDs[index], index, columns: columns.map(padTokens) }));
}

const containsPhrase = (text, { phrases }) => phrases.some((phrase) => text.includes(phrase));

/** Returns whether `term` matches the row, ignoring `term.isNegated`. */
function matchesTerm(term, { columns, index }) {
  const columnIndex = textQualifiers.indexOf(term.field);
  if (term.symbols) {
    const symbols = getSearchData().accountSymbols[index];
    return (term.field ? [symbols[columnIndex]] : symbols).some((text) => text.includes(term.symbols));
  }
  if (term.field) return containsPhrase(columns[term.field === "company" ? employersColumnIndex : columnIndex], term);
  return columns.some((text, columnIndex) => columnIndex < employersColumnIndex && containsPhrase(text, term));
}

/** Returns 0 for an exact login match, 1 if every term matches the login or the name, and 2 otherwise. */
function getRelevanceTier({ columns, index }, freeTextTerms) {
  const anchor = membershipData.accountAnchors[index].toLowerCase();
  if (freeTextTerms.some(({ text }) => anchor === `@${text.toLowerCase()}`)) return 0;
  return freeTextTerms.every((term) => containsPhrase(columns[0], term) || containsPhrase(columns[1], term)) ? 1 : 2;
}

/** Returns the teams whose slug matches every term. A term with a slash is matched against `ORG/SLUG`. */
function findTeams(freeTextTerms) {
  return sections.filter((section, index) => {
    const [slug, fullName] = getSearchData().teamTokens[index] ?? [];
    return slug && freeTextTerms.every((term) => containsPhrase(padTokens(term.text.includes("/") ? fullName : slug), term));
  });
}

/** Returns the matching `accountIDs` and `teams`, or an `error` if `queryText` is invalid or unsupported. */
function runQuery(queryText) {
  let clauses;
  try {
    clauses = parseQuery(queryText);
  } catch (error) {
    if (error instanceof QueryError) return { error };
    throw error;
  }
  const freeTextTerms = clauses.flat().filter((term) => term.phrases && !term.field && !term.isNegated);
  const relevanceTiers = [[], [], []];
  for (const row of getSearchRows()) {
    const isMatch = clauses.every((clause) => clause.some((term) => matchesTerm(term, row) !== term.isNegated));
    if (isMatch) relevanceTiers[getRelevanceTier(row, freeTextTerms)].push(row.id);
  }
  return { accountIDs: relevanceTiers.flat(), teams: freeTextTerms.length === clauses.length ? findTeams(freeTextTerms) : [] };
}
