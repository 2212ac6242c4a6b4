// Redraws a run's status while it is under way, and loads its results when it has ended.
async function refresh() {
  try {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("status");
    const shown = document.getElementById("status");
    if (fresh && !fresh.querySelector("progress")) location.reload();
    else if (fresh && fresh.innerHTML !== shown.innerHTML) shown.replaceChildren(...fresh.childNodes);
  } finally {
    setTimeout(refresh, 1000);
  }
}

setTimeout(refresh, 500);
