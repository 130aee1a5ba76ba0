// A classic script, which holds up the first paint until the chosen theme is set.

try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // With storage blocked, the page follows the system.
}
