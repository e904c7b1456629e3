// Runs before the first paint, so that the plain page never flashes. Without it the page stays plain.
document.documentElement.classList.add("one-screen");
