// Save a text as a file, once, though Streamlit calls this again when the theme changes.
const saved = new Set();

export default function ({ data, key }) {
  if (saved.has(key)) return;
  saved.add(key);
  const href = URL.createObjectURL(new Blob([data.text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
  return () => URL.revokeObjectURL(href);
}
