// The twin picks the first of these that it speaks, and sends that language's texts alone.
function wantedLanguages(element) {
  const tags = [element.closest("[lang]")?.lang, ...navigator.languages].filter(Boolean);
  return [...new Set(tags.map((tag) => tag.toLowerCase().split("-")[0]))].map(encodeURIComponent).join();
}

function textsOf({ texts, name, language, direction }) {
  const named = (key, text) => (typeof text === "string" ? text.replaceAll("{name}", () => name) : text);
  return { ...JSON.parse(JSON.stringify(texts), named), language, direction };
}

function fromNow(t, seconds) {
  const [size, unit] = seconds > 5400 ? [3600, "hour"] : seconds > 90 ? [60, "minute"] : [1, "second"];
  return new Intl.RelativeTimeFormat(t.language).format(Math.ceil(seconds / size), unit);
}

function explain(t, error) {
  return (t.errors[error.code] ?? t.errors.other).replace("{when}", () => fromNow(t, error.wait));
}
