// Sends only a folder's documents, with their paths, and says at once when there are too many.
const form = document.getElementById("upload");
const { documents: files, folder, folder_paths: paths } = form.elements;
const suffixes = [...files.accept.split(","), ".doc", ".odt", ".rtf", ".pages"];

function isDocument(file) {
  const hidden = /\/(\.|node_modules\/)/.test(file.webkitRelativePath);
  return !hidden && suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix));
}

function chosenFromFolder() {
  return [...folder.files].filter(isDocument);
}

form.addEventListener("change", () => {
  const limit = Number(files.dataset.limit);
  const count = files.files.length + chosenFromFolder().length;
  files.setCustomValidity(count > limit ? `That is ${count} files. Import at most ${limit} at a time.` : "");
  paths.value = chosenFromFolder().map((file) => file.webkitRelativePath).join("\n");
});

form.addEventListener("formdata", ({ formData }) => {
  formData.delete(folder.name);
  for (const file of chosenFromFolder()) formData.append(folder.name, file);
});

form.addEventListener("submit", ({ submitter }) => submitter && (submitter.textContent = "Sending…"));
