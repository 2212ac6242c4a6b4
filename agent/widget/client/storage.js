// Browsers may forbid storage. The chat then works as usual, and forgets on reload.
function remembered(area) {
  const key = `twin ${ORIGIN}`;
  const values = {};
  try {
    Object.assign(values, JSON.parse(window[area].getItem(key)));
  } catch {}
  return new Proxy(values, {
    set(_, name, value) {
      values[name] = value;
      try {
        // Merged with what is there, since another tab may have written it.
        window[area].setItem(key, JSON.stringify({ ...JSON.parse(window[area].getItem(key)), [name]: value }));
      } catch {}
      return true;
    },
  });
}

const saved = remembered("localStorage"); // ids only: conversation, requests
const tab = remembered("sessionStorage"); // draft, pending, open
