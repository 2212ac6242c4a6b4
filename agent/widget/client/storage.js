// Read anew each time, since another tab may have written. Where storage is forbidden, a reload forgets.
function remembered(area) {
  const key = `twin ${ORIGIN}`;
  let values = {};
  let works = true;
  const read = () => {
    try {
      if (works) values = JSON.parse(window[area].getItem(key)) ?? {};
    } catch {}
    return values;
  };
  return new Proxy(values, {
    get: (_, name) => read()[name],
    set(_, name, value) {
      read()[name] = value;
      try {
        window[area].setItem(key, JSON.stringify(values));
      } catch {
        works = false;
      }
      return true;
    },
  });
}

const saved = remembered("localStorage"); // no text: conversation, shelved, requests
const tab = remembered("sessionStorage"); // conversation, unanswered, draft, advertisement, contact, erasing, open
