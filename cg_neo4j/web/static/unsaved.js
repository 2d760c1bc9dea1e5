// Corrections that are not in the database yet. They outlive a reload, a closed tab and an outage.

const PREFIX = "cgneo unsaved ";
const keyOf = (draft) => `${PREFIX}${draft.edges ? "sentence" : "query"} ${draft.text}`;

/** `draft` is the API's, with the version that the correction, `sketch`, was made over. */
export const keep = (draft, sketch) =>
  localStorage.setItem(keyOf(draft), JSON.stringify({ draft, sketch }));

export const drop = (draft) => localStorage.removeItem(keyOf(draft));

export const find = (draft) => JSON.parse(localStorage.getItem(keyOf(draft)));

export const all = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .map((key) => JSON.parse(localStorage.getItem(key)));
