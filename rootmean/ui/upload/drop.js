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
  const input = uploader();
  if (input && event.dataTransfer.files.length && !input.parentElement.contains(event.target)) {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
};
