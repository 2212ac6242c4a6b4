const ORIGIN = new URL(SCRIPT.src).origin;
const SILENCE_MS = 30000; // the server sends a keep-alive every ten seconds

function failure(code, details) {
  return Object.assign(new Error(code), { code }, details);
}

function offline() {
  throw failure("offline");
}

function unlessGone(error) {
  if (error.status !== 404) throw error;
}

async function request(method, path, body, { accept = "application/json", signal } = {}) {
  const response = await fetch(`${ORIGIN}/api/${path}`, {
    method,
    credentials: "omit",
    signal: signal ?? AbortSignal.timeout(SILENCE_MS),
    headers: { Accept: accept, ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
  }).catch(offline);
  if (response.ok) return response;
  const { code, fields } = await response.json().catch(() => ({}));
  throw failure(code, { fields, status: response.status, wait: Number(response.headers.get("Retry-After")) });
}

async function call(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json().catch(offline);
}

const onTheirWay = []; // each question's request, which settles once the twin has taken or refused it

// Yields [name, data] for each server-sent event of a turn.
async function* turnEvents(route, body) {
  const line = new AbortController();
  const watched = (promise) => {
    const timer = setTimeout(() => line.abort(), SILENCE_MS);
    return promise.finally(() => clearTimeout(timer));
  };
  const sent = watched(request("POST", route, body, { accept: "text/event-stream", signal: line.signal }));
  onTheirWay.push(sent);
  const reader = (await sent).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { done, value } = await watched(reader.read()).catch(offline);
    if (done) return;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (.+)\ndata: (.+)$/) ?? [];
      if (name) yield [name, JSON.parse(data)];
    }
  }
}
