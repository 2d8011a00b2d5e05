/** Says when an element comes onto the screen, and when it leaves. */

/**
 * A sliver at the foot of the screen does not count as in view.
 * @type {(element: Element, signal: AbortSignal, tell: (isInView: boolean) => void) => void}
 */
export function watchView(element, signal, tell) {
  const observer = new IntersectionObserver((seen) => tell(seen[seen.length - 1].isIntersecting), {
    rootMargin: "0px 0px -24px",
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
