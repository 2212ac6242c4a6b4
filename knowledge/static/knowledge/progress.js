// Redraws each unfinished import until none is left. Finished ones stay put, so their buttons keep the focus.
async function refresh() {
  const unfinished = document.querySelectorAll("#jobs section:has(progress)");
  if (!unfinished.length) return;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const job of unfinished) {
      const fresh = page.getElementById(job.id);
      if (fresh && fresh.outerHTML !== job.outerHTML) job.replaceWith(fresh);
    }
  } finally {
    setTimeout(refresh, 1000);
  }
}

setTimeout(refresh, 500);
