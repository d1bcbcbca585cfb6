// Parses the search input with the grammar of `ghcache query`. A qualifier that the page has no data for is an error.

const textQualifiers = ["login", "name", "bio", "company", "location"];
const quotePattern = /["“”]/g;

/** An invalid or unsupported query. `hint` describes how to correct it. */
class QueryError extends Error {
  constructor(message, hint) {
    super(message);
    this.hint = hint;
  }
}

/** Returns a term that matches `input` in `field`, or in any field if `field` is undefined. */
function makeTextTerm(input, field) {
  const unquotedText = input.replace(quotePattern, "").trim();
  const variants = field === "company" ? makeCompanyVariants(unquotedText) : makeVariants(unquotedText);
  if (!variants.length) return { field, symbols: unquotedText || input };
  // A quoted phrase matches whole tokens. Otherwise the last token matches as a prefix.
  const suffix = input.match(quotePattern)?.length >= 2 ? " " : "";
  return { field, text: unquotedText.replace(/^@/, ""), phrases: variants.map((variant) => ` ${variant}${suffix}`) };
}

/** Returns `[key, value]`, or `[]` if `token` is not a qualifier, such as a URL, `std::vector` or `12:30`. */
function splitQualifier(token) {
  const [, key, value] = token.match(/^([a-zA-Z][\w-]*):(?!:|\/\/|[\p{M}\u200d])(.*)$/su) ?? [];
  return key ? [key.toLowerCase(), value] : [];
}

function parseCondition(token) {
  const [key, value] = splitQualifier(token);
  const profileURLMatch = token.match(/^(?:https?:\/\/[^/]*github[^/]*|(?:www\.)?github\.com)\/([\w-]+)\/?(?:[?#].*)?$/i);
  if (!key) return makeTextTerm(profileURLMatch?.[1] ?? token);
  if (!getSearchData().qualifiers.includes(key)) {
    if (!value) return makeTextTerm(token);
    throw new QueryError(`Unknown qualifier “${key}:”`, "To search for the text, put it in double quotes.");
  }
  if (!textQualifiers.includes(key)) {
    const supportedQualifiers = textQualifiers.map((name) => `${name}:`).join(" ");
    const hint = `Use “ghcache query” instead. This page supports words, "phrases", -word and ${supportedQualifiers}`;
    throw new QueryError(`This page cannot search by “${key}:”`, hint);
  }
  if (value.replace(quotePattern, "").trim()) return makeTextTerm(value, key);
  throw new QueryError(`Missing value for “${token}”`, "Add a value after the colon, without a space.");
}

function parseTerm(token) {
  const isNegated = /^-[^\p{M}\u200d]/su.test(token);
  const conditionText = isNegated ? token.slice(1) : token;
  return { isNegated, isQualifier: splitQualifier(conditionText).length > 0, ...parseCondition(conditionText) };
}

/** Throws a `QueryError` if `token` is `and` in any case, or `or` in any case other than `OR`. */
function validateOperator(token) {
  const word = token.toLowerCase();
  if (token === "OR" || !["and", "or"].includes(word)) return;
  const hint = word === "and" ? "Remove it: all terms must match by default." : "To match either qualifier, write OR.";
  throw new QueryError(`Invalid operator “${token}”`, `${hint} To search for the word, put it in double quotes.`);
}

/** Returns a conjunction of clauses, each of which is a disjunction of terms. Throws a `QueryError`. */
function parseQuery(queryText) {
  const tokens = queryText.match(/(?:["“”][^"“”]*["“”]?|[^\p{White_Space}"“”])+/gu) ?? [];
  const terms = tokens.map(parseTerm);
  const clauses = [];
  for (let index = 0; index < terms.length; index++) {
    const isBetweenQualifiers = terms[index - 1]?.isQualifier && terms[index + 1]?.isQualifier;
    if (isBetweenQualifiers) validateOperator(tokens[index]);
    if (isBetweenQualifiers && tokens[index] === "OR") clauses.at(-1).push(terms[++index]);
    else clauses.push([terms[index]]);
  }
  return clauses;
}
