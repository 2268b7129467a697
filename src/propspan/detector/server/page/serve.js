// The form of `propspan serve`. This follows the view's script, and uses its helpers.

const NO_ANSWER = "propspan does not answer. Is `propspan serve` still running?";

const form = one("#request");
const limits = JSON.parse(form.dataset.limits);
let files = [];
// The results as the server spelt them. Parsing would round long numbers, such as the ids of posts.
let results = [];
let downloaded = false;
let work; // Stops the request that is under way.

function setFiles(chosen) {
  files = chosen;
  const remove = (file) => {
    setFiles(files.filter((other) => other !== file));
    one("#choose").focus();
  };
  const item = (file) =>
    element("li", {}, element("bdi", {}, file.name), button("×", () => remove(file), { className: "quiet", ariaLabel: `Remove ${file.name}` }));
  one("#chosen").replaceChildren(...files.map(item));
}

function addFiles(added) {
  const identity = (file) => `${file.name}/${file.size}/${file.lastModified}`;
  setFiles([...new Map([...files, ...added].map((file) => [identity(file), file])).values()]);
}

function dropFiles({ dataTransfer }) {
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  const isFolder = (item) => item.webkitGetAsEntry()?.isDirectory;
  if (one("#start").hidden) startAfresh();
  showFaults(form, items.some(isFolder) ? "Open the folder, and drop the files in it." : "");
  addFiles(items.filter((item) => !isFolder(item)).map((item) => item.getAsFile()));
}

// A message that names an option of the command line gets a button to the same option here.
function withOptions(message) {
  return message.replace(/ \(in Python, [^)]*\)\.$/, ".").split(/(--[a-z-]+)/).map((part) => {
    const field = part.startsWith("--") && one(`#options [name="${part.slice(2).replace("-", "_")}"]`);
    if (!field) return part;
    const goThere = () => {
      if (one("#start").hidden) showForm();
      one("#options").open = true;
      field.focus();
    };
    return button(field.previousElementSibling.textContent, goThere, { className: "quiet" });
  });
}

function showFaults(place, headline, faults = []) {
  const list = element("ul", {}, ...faults.map((fault) => element("li", {}, ...withOptions(fault))));
  const summary = element("summary", {}, `${counted(faults.length, "input")} could not be read, in whole or in part`);
  const parts = [
    headline && element("strong", {}, ...withOptions(headline)),
    // Above results the list is folded, so that it does not push them off the screen.
    faults.length && element("details", { open: place === form }, summary, list),
  ];
  one(".faults", place).replaceChildren(...parts.filter(Boolean));
}

async function post(address, options) {
  const response = await fetch(address, { method: "POST", ...options });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

// What `fetch` throws when the connection fails says nothing that a reader could use.
const explained = (error) => (error instanceof TypeError ? NO_ANSWER : error.message);

const converted = (lines, query) => post(`api/convert?${query}`, { body: `{"results": [${lines.join(",")}]}` });

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    yield* lines;
  }
}

// Gather results and faults into `outcome`, which keeps them if the work is cut short.
async function detect(body, outcome) {
  const say = (stage) => (one("#stage").textContent = stage);
  say("Reading…");
  const response = await post("api/detect", { body, headers: { Accept: "application/jsonl" }, signal: work.signal });
  let progress = 0;
  for await (const line of linesOf(response)) {
    const event = JSON.parse(line);
    if ("error" in event) throw new Error(event.error);
    if ("spans" in event) outcome.results.push(line);
    if ("fault" in event) outcome.faults.push(event.fault);
    if ("articles" in event) {
      outcome.articles = event.articles;
      say("Loading the model. Its first use downloads it, which can take minutes.");
    }
    if ("progress" in event) {
      progress = event.progress;
      if (progress) one("#progress").value = progress;
      say(`Marking: ${number(outcome.results.length)} of ${counted(outcome.articles, "article")} done`);
    }
  }
  if (progress < 1) throw new Error(NO_ANSWER);
}

function setWorking(working) {
  work = working ? new AbortController() : undefined;
  one("#inputs").disabled = one("#find").hidden = working;
  one("#stop").hidden = one("#progress").hidden = !working;
  one("#progress").removeAttribute("value");
  one("#stage").replaceChildren();
  one(working ? "#stop" : "#find").focus();
}

async function submit() {
  const body = new FormData(form);
  if (!body.get("text").trim()) body.delete("text");
  for (const file of files) body.append("file", file);
  const bytes = files.reduce((sum, file) => sum + file.size, one("#pasted").value.length);
  if (!body.has("text") && !files.length) return showFaults(form, "Paste a text or choose a file first.");
  if (bytes > limits.bytes || files.length > limits.files) return showFaults(form, limits.message);

  showFaults(form, "");
  setWorking(true);
  const outcome = { articles: 0, results: [], faults: [] };
  let failure = "";
  try {
    await checkReadable(files);
    await detect(body, outcome);
  } catch (error) {
    failure = work.signal.aborted ? "Stopped." : explained(error);
  }
  try {
    if (outcome.results.length) await showResults(outcome, failure);
    else showFaults(form, failure, outcome.faults);
  } catch (error) {
    showFaults(form, explained(error));
  }
  setWorking(false);
}

// A browser cannot send a file that has changed since it was chosen, and blames the network.
async function checkReadable(chosen) {
  for (const file of chosen) {
    await file.slice(0, 1).arrayBuffer().catch(() => {
      setFiles(files.filter((other) => other !== file));
      throw new Error(`${file.name} has changed or moved since it was chosen. Choose it again.`);
    });
  }
}

// The view shows the articles of the very report that can be downloaded.
async function showResults(outcome, failure) {
  const page = await (await converted(outcome.results, "format=html")).text();
  one("#articles").replaceChildren(...one("#articles", new DOMParser().parseFromString(page, "text/html")).children);
  results = outcome.results;
  downloaded = false;
  const partly = failure && `${failure} These are the results for ${number(results.length)} of ${counted(outcome.articles, "article")}.`;
  showFaults(one("#view"), partly, outcome.faults);
  history.pushState(null, "", "#");
  showPlace();
  showReport();
}

async function download() {
  try {
    const response = await converted(results, one("#download-format").value);
    const name = response.headers.get("Content-Disposition").split("filename=")[1];
    const link = element("a", { href: URL.createObjectURL(await response.blob()), download: name });
    link.click();
    URL.revokeObjectURL(link.href);
    downloaded = true;
  } catch (error) {
    one("#view .faults").append(element("p", {}, explained(error)));
  }
}

// The form has entries of its own in the history, so Back leads to it and Forward to the results.
function showPlace() {
  const onForm = Boolean(history.state?.onForm) || !results.length;
  if (one("#view").hidden === onForm) return;
  one("#view").hidden = onForm;
  one("#start").hidden = !onForm;
  if (onForm) document.title = PAGE_TITLE;
  scrollTo(0, 0);
  one(onForm ? "#start h1" : "#view h1").focus();
}

function showForm() {
  history.pushState({ onForm: true }, "", location.pathname);
  showPlace();
}

function startAfresh() {
  one("#pasted").value = "";
  setFiles([]);
  showForm();
}

function listenToForm() {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  const showDragging = (on) => document.body.classList.toggle("dragging", on);
  // The whole page takes a drop. The browser would otherwise leave it to open the file.
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDragging(true);
  });
  addEventListener("dragleave", () => showDragging(false));
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDragging(false);
    dropFiles(event);
  });
  addEventListener("popstate", showPlace);
  addEventListener("beforeunload", (event) => {
    if (work || (results.length > 1 && !downloaded)) event.preventDefault();
  });
  form.addEventListener("submit", submit);
  one("#choose").onclick = () => one("#picker").click();
  one("#picker").onchange = ({ target }) => {
    addFiles(target.files);
    target.value = "";
  };
  one("#stop").onclick = () => work.abort();
  one("#again").onclick = startAfresh;
  one("#edit").onclick = showForm;
  one("#download").onclick = download;
}

history.replaceState({ onForm: true }, "", location.pathname);
listenToForm();
