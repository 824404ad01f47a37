/** Fits the page above the on-screen keyboard on iOS, which covers a page instead of resizing it. */
export function fitAboveKeyboard() {
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () => {
    // A change of scale comes from a pinch, and not from a keyboard.
    if (viewport.scale > 1.01) return;
    document.documentElement.style.setProperty("--visible-height", `${viewport.height}px`);
    window.scrollTo(0, 0);
  });
}
