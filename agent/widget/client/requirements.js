// A job advertisement's requirements in its own words, each with its evidence or its gap. Nothing is counted.
function requirementList(t, requirements, { sources, askOwner }) {
  const row = ({ text, evidence, missing }) => {
    const answer = new Answer(t, sources);
    evidence.forEach((sentence) => answer.add({ ...sentence, opens: "paragraph" }));
    const lacks = evidence.length ? missing.length && t.missing.replace("{names}", () => missing.join(", ")) : t.gap;
    const ask = labelled(`${t.ask_owner}: ${text}`, button("outline", () => askOwner(text), t.ask_owner));
    const gap = lacks && label(t, ".gap", h("span", null, lacks), ask);
    return h("li", null, own("b", text), evidence.length && answer.node, gap);
  };
  return h("ul.requirements", null, requirements.map(row));
}
