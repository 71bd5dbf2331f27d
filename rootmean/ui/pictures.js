// Streamlit tells the server the theme with each run, but starts no run when the theme changes.
export default function ({ data, setTriggerValue }) {
  const app = document.querySelector(".stApp");
  const check = () => {
    const dark = getComputedStyle(app).colorScheme === "dark";
    if (dark !== data.dark) setTriggerValue("changed", true);
  };
  const observer = new MutationObserver(check);
  observer.observe(app, { attributeFilter: ["class"] });
  check();
  return () => observer.disconnect();
}
