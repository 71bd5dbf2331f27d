// A file dropped anywhere on the page goes to the uploader. The browser would otherwise open it
// in the page's place, which ends the session.
const uploader = () => document.querySelector('[data-testid="stFileUploaderDropzoneInput"]');
const outline = (on) => document.body.classList.toggle("dropping", on);

document.ondragover = (event) => {
  if (event.dataTransfer.types.includes("Files")) {
    event.preventDefault();
    outline(Boolean(uploader()));
  }
};
document.ondragleave = () => outline(false);
document.ondrop = (event) => {
  outline(false);
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const input = uploader();
  if (input && !input.parentElement.contains(event.target)) {
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
};
