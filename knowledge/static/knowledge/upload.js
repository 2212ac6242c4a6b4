// Sends a folder as one file with a list of its paths, and says at once when there is too much.
const form = document.getElementById("upload");
const { documents: files, folder, folder_paths: paths } = form.elements;
const endings = [...files.accept.split(","), ...folder.dataset.also.split(",")];
const TOOL_FOLDER = /^.*?\/(\.[^/]+|node_modules)\//;

// Of pictures and the like only the name goes, and of a tool's folder one name: the report still tells of them.
function chosenFromFolder() {
  const chosen = new Map();
  for (const file of folder.files) {
    const tool = file.webkitRelativePath.match(TOOL_FOLDER);
    const isRead = !tool && endings.some((ending) => file.name.toLowerCase().endsWith(ending));
    chosen.set(tool ? `${tool[0]}unsent` : file.webkitRelativePath, isRead ? file : new Blob());
  }
  return [...chosen];
}

form.addEventListener("change", () => {
  const count = files.files.length;
  const limit = Number(files.dataset.limit);
  files.setCustomValidity(count > limit ? `That is ${count} files. Import at most ${limit} at a time.` : "");
  const chosen = chosenFromFolder();
  const bytes = chosen.reduce((sum, [, file]) => sum + file.size, 0);
  const fits = chosen.length <= Number(folder.dataset.files) && bytes <= Number(folder.dataset.bytes);
  folder.setCustomValidity(fits ? "" : `A folder may hold at most ${folder.dataset.limit}.`);
});

form.addEventListener("formdata", ({ formData }) => {
  const chosen = chosenFromFolder();
  if (!chosen.length) return;
  formData.set(paths.name, JSON.stringify(chosen.map(([path, file]) => [path, file.size])));
  formData.set(folder.name, new File(chosen.map(([, file]) => file), "folder"));
});

form.addEventListener("submit", ({ submitter }) => submitter && (submitter.textContent = "Sending…"));
