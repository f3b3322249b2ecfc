// A scenario that is being written lives only in its form, so leaving the page asks first.
let unsaved = false;
const inEditor = (event) => event.target.closest(".mx-editor");

document.addEventListener("input", (event) => (unsaved ||= Boolean(inEditor(event))));
document.addEventListener("submit", (event) => (unsaved &&= !inEditor(event) || event.target.matches("[data-screen]")));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
