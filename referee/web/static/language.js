// The page's language. Phrases are written in English, and looked up in the server's catalogue.

// A page that comes in one language only says so itself.
const asked = new URLSearchParams({ lang: document.documentElement.lang || (localStorage.getItem("language") ?? "") });
const { language, names, forms, plurals } = await (await fetch(`phrases?${asked}`)).json();
document.documentElement.lang = language;

export { language, names as languages };

const filled = (template, blanks) =>
  template.replace(/\{(\w+)(?::\.(\d)f)?\}/g, (_, name, digits) =>
    digits
      ? blanks[name].toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits })
      : blanks[name],
  );

/** Give the English as a literal, so that `python -m tools.phrases` finds it. */
export const t = (english, blanks) => filled(forms[english]?.[0] ?? english, blanks);

export function tn(one, many, count, blanks) {
  const form = plurals[count < plurals.length ? count : 100 + (count % 100)];
  return filled(forms[one]?.[form] ?? (count === 1 ? one : many), { count, ...blanks });
}

export function switchTo(code) {
  localStorage.setItem("language", code);
  location.reload();
}
