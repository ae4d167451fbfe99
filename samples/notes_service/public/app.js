// The page's side of the service. The token lasts until the page is closed.
const element = (id) => document.getElementById(id);
let token = "";

async function call(method, path, body) {
  const response = await fetch(path, { method, body, headers: { authorization: `Bearer ${token}` } });
  if (response.ok) return response;
  const reason = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(reason.error);
}

// Runs an action, shows why if it fails, and otherwise shows the notes as they now are.
const acting = (action) => async (event) => {
  event.preventDefault();
  try {
    await action(event);
    const notes = await (await call("GET", "/notes")).json();
    element("notes").replaceChildren(...notes.map(show));
    element("problem").textContent = "";
  } catch (error) {
    element("problem").textContent = error.message;
  }
};

function button(label, action) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: acting(action) });
}

async function download(note) {
  const file = await (await call("GET", `/notes/${note.id}/file`)).blob();
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: note.filename }).click();
}

function show(note) {
  const article = Object.assign(document.createElement("article"), { innerHTML: `<hr>${note.html}` });
  if (note.filename !== null) article.append(button(note.filename, () => download(note)));
  article.append(button("Delete", () => call("DELETE", `/notes/${note.id}`)));
  return article;
}

element("account").onsubmit = acting(async ({ target: form, submitter }) => {
  const fields = JSON.stringify(Object.fromEntries(new FormData(form)));
  ({ token } = await (await call("POST", submitter.value, fields)).json());
  form.hidden = true;
  element("note").hidden = false;
});

element("note").onsubmit = acting(async ({ target: form }) => {
  const fields = new FormData(form);
  const note = await (await call("POST", "/notes", JSON.stringify({ text: fields.get("text") }))).json();
  if (fields.get("file").name) await call("POST", `/notes/${note.id}/file`, fields);
  form.reset();
});
