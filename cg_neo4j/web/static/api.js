// Calls to the JSON API. A failure throws an error with `status` and the reply's fields.

import { $, capitalised } from "./dom.js";

export const token = new URLSearchParams(location.search).get("token");

function outage(message) {
  $("outage").hidden = !message;
  $("outage").textContent = message
    ? `${message} Unsaved corrections are kept in this browser.`
    : "";
}

export async function request(path, { query = {}, body } = {}) {
  let response;
  try {
    response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
      method: body ? "POST" : "GET",
      headers: {
        Authorization: `Bearer ${token}`,
        "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
  } catch {
    outage("The workbench does not answer.");
    throw new Error("The workbench does not answer. Is `cgneo serve` still running?");
  }
  if (response.status === 503) outage("The database is down.");
  else if (response.status === 401) outage("The workbench was restarted. Open its new address.");
  else if (response.ok) outage(null);
  if (response.ok) return response;
  const reply = await response
    .json()
    .catch(() => ({ error: "the workbench failed; see its terminal" }));
  throw Object.assign(new Error(capitalised(reply.error)), reply, { status: response.status });
}

const json = (response) => (response.status === 204 ? null : response.json());

export const get = (path, query) => request(path, { query }).then(json);

export const post = (path, body = {}) => request(path, { body }).then(json);
